package semantics

import (
	"bytes"
	"regexp"
	"slices"
	"sync"

	"github.com/lutra/lutra/icfg"
)

// This file lists the few functions of the library that have a property which no clause states.

var (
	repeatableNames = []string{
		"getenv", "secure_getenv", "strlen", "strnlen", "strchr", "strrchr", "index", "rindex", "strchrnul", "strstr", "strpbrk",
		"strspn", "strcspn", "strcmp", "strncmp", "memchr", "memrchr", "memcmp",
	}
	closerNames = []string{"fclose", "pclose", "closedir", "close"}
)

// IsRepeatable reports whether f is a function of the library that gives the same result for the same
// arguments, so long as nothing writes the memory that it reads, and no other function is called.
func IsRepeatable(f *icfg.Function) bool {
	return ContractOf(f) != nil && slices.Contains(repeatableNames, f.Name)
}

// Closes reports whether f is a function of the library that releases the stream or the descriptor
// that is its argument, even if it fails.
func Closes(f *icfg.Function) bool {
	return ContractOf(f) != nil && slices.Contains(closerNames, f.Name)
}

// takesPointer matches the conversions of printf that do. A match may be needless.
var takesPointer = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[^a-zA-Z]*[IhlLqjzZt]*[^a-zA-Z]*[hlLqjzZt]*[sSn]`) })

// IsPrintedNumber reports whether an operand of a call is one that its format, which is a literal,
// can use only as a number.
func (c *Contract) IsPrintedNumber(call *icfg.Node, operand int) bool {
	format, isLiteral := c.formatOf(call)
	return isLiteral && c.Rest == printed && operand > c.format && !takesPointer().Match(format)
}

// PrintsPointers reports whether a call has a format of printf that may have it read or write through
// other arguments, which may then be missing.
func (c *Contract) PrintsPointers(call *icfg.Node) bool {
	return c.format != 0 && !c.IsPrintedNumber(call, len(call.Args))
}

// takesLongDouble and takesEightBytes match the conversions of printf that do. A match may be needless.
var (
	takesLongDouble = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[^a-zA-Z]*I?[^a-zA-Z]*(L|(ll|q)[aAeEfFgG])`) })
	takesEightBytes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[^a-zA-Z]*I?[^a-zA-Z]*(ll|[qj]|l?[aAeEfFgG])`) })
)

// knownFormat matches the formats of printf that have only the conversions of C and glibc, with no positions.
var knownFormat = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([^%]|%[-+ #0'I]*(\*|\d*)(\.(\*|\d*))?(hh|ll|[hlLqjzZt])?[diuoxXbBcCsSaAeEfFgGpnm%])*$`)
})

// MayLackArguments reports whether a direct call may give fewer arguments than its callee reads,
// where a pointer has a width. Nothing tells what an unknown conversion reads, and the model refuses one.
func (c *Contract) MayLackArguments(call *icfg.Node, width uint8) bool {
	f := call.Callee()
	further := len(call.Args) - 1 - len(f.Params)
	if f.Varargs == icfg.NoReg {
		return further < 0
	}
	format, isLiteral := c.formatOf(call)
	if !isLiteral || c.Rest != printed || !knownFormat().Match(format) {
		return true
	}
	format = bytes.ReplaceAll(format, []byte("%%"), nil)
	if takesLongDouble().Match(format) || width < 64 && takesEightBytes().Match(format) {
		return true
	}
	return further < bytes.Count(format, []byte("%"))+bytes.Count(format, []byte("*"))
}
