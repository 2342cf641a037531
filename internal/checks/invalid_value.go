package checks

import (
	"github.com/lutra/lutra/checker"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// invalidValue finds a value that its use does not allow, where no other fault comes of it. The front
// end itself has the check for a zero that is given to __builtin_clz or __builtin_ctz.
func invalidValue(pass *checker.Pass) {
	for n := range pass.Nodes() {
		switch {
		case n.Kind == icfg.Load && n.Type != nil && n.Type.Kind == icfg.Bool && !n.InBitField:
			c := pass.After(n)
			c.Report(c.Op(term.OpUlt, always, n.Result()), "a _Bool holds neither 0 nor 1")
		case n.Kind == icfg.Alloc && n.Site.Sizing == icfg.VariableLength:
			c := pass.Before(n)
			c.Report(not(c, n.Args[0]), "a variable-length array has no elements")
		}
	}
	for call := range pass.Calls("aligned_alloc") {
		if call.Callee.Model {
			c, align := call.Before, call.Args[0]
			spareBits := c.Op(term.OpAnd, align, c.Op(term.OpSub, align, checker.Const(1)))
			c.Report(or(c, not(c, align), c.Op(term.OpNe, spareBits, never)), "the alignment is not a power of two")
		}
	}
	for call := range pass.Calls("malloc", "calloc", "realloc") {
		sizes := call.Args
		if call.Callee.Name == "realloc" {
			sizes = sizes[min(1, len(sizes)):]
		}
		for _, size := range sizes {
			if c := call.Before; call.Callee.Model {
				c.Report(c.Op(term.OpSlt, size, never), "the size is negative, or more than half the address space")
			}
		}
	}
	// These may be told to touch no bytes, and so return though a pointer is null.
	for call := range pass.Calls("memcpy", "memmove", "mempcpy", "memset", "memcmp", "memchr", "strncpy", "strncat", "strncmp", "qsort", "bsearch") {
		contract := semantics.ContractOf(call.Callee)
		for i := 0; contract != nil && i < len(contract.Parameters); i++ {
			if c := call.After; contract.Parameters[i].NeedsNonNull() {
				isNull := and(c, c.SameObject(call.Args[i], never), not(c, c.Offset(call.Args[i])))
				c.Report(isNull, "a null pointer is passed, which "+call.Callee.Name+" does not allow even with a size of zero")
			}
		}
	}
}
