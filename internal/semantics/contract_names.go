package semantics

import (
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
