package cfront

import (
	"regexp"
	"strings"
	"sync"
)

// The instructions of x86, ARM and RISC-V that a single thread of C cannot tell from nothing.
// Each pattern is for a whole instruction, in lower case and with one space between its words.
const (
	// Waiting, and hints to the processor or its caches.
	waits = `nop[lwq]?(\.[nw])?|c\.nop|pause|rep ?nop|hlt|yield|wfi|wfe|sevl?|endbr(32|64)|(pld|pldw|pli|prfm|prefetch\w*) .*`
	// Barriers. The last is x86's oldest: a locked operation that changes nothing.
	barriers = `[lms]fence|serialize|(dmb|dsb|isb)( \S+)?|csdb|clrex|fence(\.i|\.tso| [iorw]+ ?, ?[iorw]+)?|lock (add|or)[lq]? \$0 ?, ?(-?\d+)?\(%+[er]sp\)`
	// Masking interrupts. On RISC-V, bits 1 and 3 of the status register enable them.
	masks = `cli|sti|cpsi[de] [aif]+|msr (primask|faultmask|basepri|basepri_max|daif|daifset|daifclr) ?,.*|` +
		`csr[cs]i? [ms]status ?,.*|csr[csw]i? [ms]ie ?,.*`
	// Reading the mask into an operand, as code does that will restore it.
	maskReads = `mrs %\S+ ?, ?(primask|faultmask|basepri|daif)|csrr([cs]i?)? %\S+ ?, ?[ms](status|ie)( ?,.*)?`
	// A constant on its way to the mask.
	constantMoves = `mov %\S+ ?, ?[%#]\S+`
)

var (
	hintPattern     = lazyPattern(`^(` + waits + `|` + barriers + `|` + masks + `)$`)
	maskPattern     = lazyPattern(`^(` + masks + `)$`)
	maskReadPattern = lazyPattern(`^(` + maskReads + `)$`)
	movePattern     = lazyPattern(`^(` + constantMoves + `)$`)
	// asmComment matches the comments of the three assemblers. ARM writes constants with "#" too, but with no space after it.
	asmComment = lazyPattern(`(?m)/\*.*?\*/|(//|@|# |^\s*#).*`)
	asmPrefix  = lazyPattern(`\b(rep|lock)\s*[;\n]`)
)

// lazyPattern compiles a pattern on first use, since most programs have no assembly.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// onlyHints reports whether the text of an asm statement has no effect on a run, except
// that it may leave the mask of interrupts in its outputs, if it has any.
func onlyHints(template string, hasOutputs bool) bool {
	text := asmPrefix().ReplaceAllString(asmComment().ReplaceAllString(strings.ToLower(template), ""), "$1 ")
	usesMask, moves := false, false
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == ';' }) {
		switch instruction := strings.Join(strings.Fields(line), " "); {
		case instruction == "" || hintPattern().MatchString(instruction):
			usesMask = usesMask || maskPattern().MatchString(instruction)
		case maskReadPattern().MatchString(instruction):
			usesMask = true
		case movePattern().MatchString(instruction):
			moves = true
		default:
			return false
		}
	}
	return usesMask || !hasOutputs && !moves
}
