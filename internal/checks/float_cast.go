package checks

import (
	"fmt"

	"github.com/lutra/lutra/checker"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// floatCast finds a float that does not fit the integer type that it is converted to. A NaN fits none.
// The model that converts a long double has the check itself.
func floatCast(pass *checker.Pass) {
	for n := range pass.Nodes() {
		if !semantics.IsFloatCast(n) {
			continue
		}
		c, x, width, signed := pass.Before(n), n.Args[0], uint8(8*n.Type.Size), n.Type.Kind == icfg.Signed
		r := semantics.RangeOf(width, signed, x.Width)
		above := c.Op(r.Above, semantics.FloatConstant(x.Width, r.Least-1), x)
		below := c.Op(term.OpFLt, x, semantics.FloatConstant(x.Width, r.Limit))
		integer := "an unsigned integer"
		if signed {
			integer = "a signed integer"
		}
		c.Report(not(c, and(c, above, below)), fmt.Sprintf("the value does not fit %s of %d bits", integer, width))
	}
}
