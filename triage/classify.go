package triage

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
)

// sourceText matches the code that a message quotes, or that cppcheck puts last. A
// variable's name must not be taken for a word of the message.
var sourceText = lazily("‘[^’]*’|(?:^|[ (-])['`][^']*'|\"[^\"]*\"|: [^ ]+$")

// wordings are tried in order on a warning's rule and message. Those with no kind
// sound like a fault, but are about something that no check of Lutra's would see.
var wordings = []struct {
	kind    lutra.FaultKind
	pattern func() *regexp.Regexp
}{
	{symbolic.OutOfBounds, lazily(`objectindex|accessed at non-zero index|invalidscanfformatwidth |larger than destination buffer`)},
	{symbolic.NullDereference, lazily(`directive argument is null|stream pointer might be null`)},
	{"", lazily(`returnptrrange|points outside the original object|pointer.?arithmetic|pointeroutofbounds|(file|fd|resource|stream|handle|descriptor).?leak|leak of file|` +
		`unix\.stream|fclose|va_?list|stackaddressescape|returndangling|danglinglifetime|address of (stack|local)|deadcode|` +
		`never (read|used)|unused|left operand is negative|shiftnegativelhs|shifttoomanybitssigned|insecureapi|zero-allocated|` +
		`zero.?sized?|mismatch\w*.?(alloc|dealloc)|compar(e[ds]?\b|ing|ison (?:[^f]|f[^u]))|after already deref|uninitialized whenever|testforoverflow|stack overflow|` +
		`nullable|nullability|truncat|incrementing past`)},
	{symbolic.Shift, lazily(`shift.?count|shift(negative|toomanybits)|shifting by|right operand is negative|shift exponent`)},
	{symbolic.Division, lazily(`(div(ision|ide)?|modulo|remainder).?(by.?)?zero|zerodiv|tainted value, possibly zero|tainted-divisor`)},
	{symbolic.Leak, lazily(`\bleak|memleak|leak(novar|returnval)`)},
	{symbolic.InvalidFree, lazily(`double.?free|double-$|double-\s|freed twice|free released|free.of.non.?heap|free-nonheap|` +
		`argument to (free|realloc)\(\)|invalid.?(free|deallocation)|bad.?free|not on the heap|should not be deallocated`)},
	{symbolic.UseAfterFree, lazily(`use.?after.?(free|scope|return)|use after\s+of|after it is (freed|deallocated)|deallocuse|deallocret|` +
		`stale.stack.frame|invalidlifetime|dangling.pointer`)},
	{symbolic.OutOfBounds, lazily(`out.?of.?bound|array.?bound|negative.?(array.)?index|buffer.?(overflow|overrun|underflow|over-?read)|` +
		`stringop-over|format-overflow|tainted-(array-index|offset|size)|size argument is (greater|too large)|array argument is too small|past the end|overflows (the )?destination|will always overflow`)},
	{symbolic.Uninitialised, lazily(`uninit|garbage|undefined pointer`)},
	{symbolic.NullDereference, lazily(`null.?(pointer.?)?deref|deref\w* (of )?(a )?(possibly.)?null|nullpointer|nonnullparam|` +
		`null.?arg|null (pointer )?(is )?passed|non-null expected|null pointer argument|function pointer is null`)},
	{symbolic.ReadOnlyWrite, lazily(`write.to.(const|string.literal)|stringliteralwrite|modifying string literal`)},
	{symbolic.SignedOverflow, lazily(`\bsigned.(integer.)?overflow|integer overflow in expression`)},
	{symbolic.Assertion, lazily(`assertion.*(fail|violat)`)},
}

// kindsByWeakness has the entries of the Common Weakness Enumeration that name one fault.
var kindsByWeakness = map[int]lutra.FaultKind{
	119: symbolic.OutOfBounds, 121: symbolic.OutOfBounds, 122: symbolic.OutOfBounds, 124: symbolic.OutOfBounds,
	125: symbolic.OutOfBounds, 126: symbolic.OutOfBounds, 127: symbolic.OutOfBounds, 786: symbolic.OutOfBounds,
	787: symbolic.OutOfBounds, 788: symbolic.OutOfBounds, 369: symbolic.Division, 401: symbolic.Leak,
	415: symbolic.InvalidFree, 590: symbolic.InvalidFree, 761: symbolic.InvalidFree, 416: symbolic.UseAfterFree,
	457: symbolic.Uninitialised, 476: symbolic.NullDereference, 690: symbolic.NullDereference, 617: symbolic.Assertion,
}

var weakness = lazily(`(?i)\bcwe[-/ ]?(\d{1,5})\b`)

// classify sets w.Kind. tags may name a weakness, which counts where the words say nothing.
func (w *Warning) classify(tags ...string) {
	text := strings.ToLower(w.Rule + " " + sourceText().ReplaceAllString(w.Message, " "))
	for _, wording := range wordings {
		if wording.pattern().MatchString(text) {
			w.Kind = wording.kind
			return
		}
	}
	for _, match := range weakness().FindAllStringSubmatch(text+" "+strings.Join(tags, " "), -1) {
		if number, _ := strconv.Atoi(match[1]); kindsByWeakness[number] != "" {
			w.Kind = kindsByWeakness[number]
			return
		}
	}
}

var (
	namedVariable = lazily(`^[^‘']*[‘']([A-Za-z_]\w*)[’'][^‘']*$|: ([A-Za-z_]\w*)$`)
	declaredBare  = lazily(`^'(\w+)' declared without an initial value`)
	argumentWords = lazily(`(?i)non-?null|null.?arg|null (pointer )?(is )?passed|null pointer argument`)
	argumentPlace = lazily(`\b(\d{1,3})(?:st|nd|rd|th) parameter|\bargument (\d{1,3})\b`)
)

// variable returns the one identifier that the message quotes, if there is one.
func (w Warning) variable() string {
	if match := namedVariable().FindStringSubmatch(w.Message); match != nil {
		return match[1] + match[2]
	}
	// clang names it on the way.
	for _, step := range w.Trace {
		if match := declaredBare().FindStringSubmatch(step.Message); match != nil && w.Kind == symbolic.Uninitialised {
			return match[1]
		}
	}
	return ""
}

// nullArgument reports whether w is about passing a null pointer and not about using
// one, and as which argument, from 1. That is 0 if w does not say.
func (w Warning) nullArgument() (position int, ok bool) {
	texts := []string{w.Message}
	if len(w.Trace) > 0 {
		texts = append(texts, w.Trace[len(w.Trace)-1].Message)
	}
	for _, text := range texts {
		if match := argumentPlace().FindStringSubmatch(text); match != nil && position == 0 {
			position, _ = strconv.Atoi(match[1] + match[2])
		}
	}
	return position, argumentWords().MatchString(w.Rule + " " + w.Message)
}
