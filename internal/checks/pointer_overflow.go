package checks

import (
	"github.com/lutra/lutra/checker"
	"github.com/lutra/lutra/solve/term"
)

// highestAddress bounds those of a 64-bit process. A pointer that far below its object has wrapped in any layout.
const highestAddress = 1 << 47

// pointerOverflow finds pointer arithmetic that moves null, gives null, or wraps round the address
// space wherever its object lies.
func pointerOverflow(pass *checker.Pass) {
	flow := newDataflow()
	for n := range pass.Nodes() {
		if !movesPointer(n) || flow.isOnlyAccessed(n) {
			continue
		}
		c, by := pass.Before(n), n.Args[1]
		if n.Op == term.OpSub {
			by = c.Convert(term.OpNeg, by, by.Width)
		}
		by = c.Offset(by) // it is a number, unless the program rebuilds an address
		isNumber, from := c.SameObject(n.Args[0], never), c.Offset(n.Args[0])
		to := c.Op(term.OpAdd, from, by)
		changesNull := c.Op(term.OpNe, not(c, from), not(c, to))
		wraps := c.Op(term.OpNe, c.Op(term.OpUlt, to, from), c.Op(term.OpSlt, by, never))
		c.Report(and(c, isNumber, or(c, changesNull, wraps)), "arithmetic moves a null pointer, or wraps")
		if pass.Program.PointerSize == 8 {
			c.Report(and(c, not(c, isNumber), c.Op(term.OpSlt, to, checker.Const(-highestAddress))), "the pointer wraps round the address space")
		}
	}
}
