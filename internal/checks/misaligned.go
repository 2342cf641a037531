package checks

import (
	"fmt"

	"github.com/lutra/lutra/checker"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// objectAlignment is what the start of every object is supposed to be a multiple of, as it is under
// AddressSanitizer. Only the offset then decides, and no verdict depends on where objects lie.
const objectAlignment = 16

// misaligned finds an access through a pointer that is not aligned for its type. One that has
// another fault is not also reported as this.
func misaligned(pass *checker.Pass) {
	for n := range pass.Nodes() {
		for i, align := range n.Align {
			if align = min(align, objectAlignment); align <= 1 {
				continue
			}
			c := pass.Before(n)
			offset := c.Offset(n.Args[i])
			if by := semantics.Displacement(n); by%int64(align) != 0 {
				offset = c.Op(term.OpAdd, offset, checker.Const(by))
			}
			excess := c.Op(term.OpAnd, offset, checker.Const(int64(align-1)))
			pass.After(n).Report(excess, fmt.Sprintf("the address is not a multiple of %d", align))
		}
	}
}
