package classify

import (
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/triage/internal/pattern"
)

// wording is a way of saying what is wrong. One with no kind may sound like a fault, but is
// about something that no check of Lutra's would see.
type wording struct {
	kind    semantics.Kind
	isStyle bool
	pattern pattern.Pattern
}

// wordings are tried in order, on a warning's rule and message in lower case.
var wordings = []wording{
	{kind: bounds, pattern: pattern.New(`accessed at non-zero index|larger than destination buffer`)},
	{kind: null, pattern: pattern.New(`directive argument is null|stream pointer might be null`)},
	{kind: unclosed, pattern: pattern.New(`(file|fd|resource|stream|handle|descriptor).?leak|leak of file|stream never closed`)},
	{kind: dangling, pattern: pattern.New(`stream that might be already closed|closing a previously closed|dangling pointer\s+to\b`)},
	{kind: overflow, pattern: pattern.New(`left operand is negative|shift(ing)? (of )?(a )?negative|left operand is too large|shift of .* (is not representable|overflows the capacity)|shifting .* is not representable`)},
	{kind: overlap, pattern: pattern.New(`overlapping (buffers|read/write in)`)},
	{isStyle: true, pattern: pattern.New(`never (read|used)|\bunused (variable|parameter|function|label)|dead (store|assignment)|set but not used`)},
	{pattern: pattern.New(`points outside the original object|pointer.?(arithmetic|addition|subtraction)|` +
		`fclose|va_?list|address of (stack|local)|unused|` +
		`insecureapi|zero-allocated|zero.?sized?|mismatch\w*.?(alloc|dealloc)|` +
		`compar(e[ds]?\b|ing|ison (?:[^f]|f[^u]))|after already deref|uninitialized whenever|stack.overflow|nullable|nullability|truncat|incrementing past`)},
	{kind: shift, pattern: pattern.New(`shift.?count|shifting by|shift by|right operand is negative|right operand.* is not smaller|shift exponent|shifting \S+ value by`)},
	{kind: division, pattern: pattern.New(`(div(ision|ide)?|modulo|remainder).?(by.?)?zero|tainted value, possibly zero`)},
	{kind: leak, pattern: pattern.New(`\bleak|memory.?leak|memleak`)},
	{kind: badFree, pattern: pattern.New(`double.?free|double-$|double-\s|freed twice|(free|release) (already )?released|free.of.non.?heap|` +
		`argument to (free|realloc)\(\)|argument to\s+is (the address|a constant|offset)|invalid.?(free|deallocation)|bad.?free|not on the heap|should not be deallocated`)},
	{kind: dangling, pattern: pattern.New(`use.?after.?(free|scope|return)|used? after\s|after it is (freed|released|deallocated)|` +
		`stale.stack.frame|dangling.pointer`)},
	{kind: bounds, pattern: pattern.New(`out.?of.?bound|array.?bound|negative.?(array.)?index|buffer.?(overflow|overrun|underflow|over-?read)|` +
		`format-overflow|size argument is (greater|too large)|array argument is too small|past the end|after the end of|overflows (the )?destination|will always overflow`)},
	{kind: unset, pattern: pattern.New(`uninit|garbage|undefined pointer`)},
	{kind: null, pattern: pattern.New(`null.?(pointer.?)?deref|deref\w* (of )?(a )?(possibly.)?null|nullpointer|null.?arg|` +
		`null (pointer )?(is )?passed|non-null expected|null pointer argument|function pointer is null|could be null.* dereferenced|(load of|store to|within) null pointer`)},
	{kind: readOnly, pattern: pattern.New(`write.to.(const|string.literal)|modifying string literal`)},
	{kind: overflow, pattern: pattern.New(`\bsigned.(integer.)?overflow|integer overflow in expression`)},
	{kind: assertion, pattern: pattern.New(`assertion.*(fail|violat)`)},
}
