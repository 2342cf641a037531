package solve_test

import (
	"testing"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

func TestEachLayerDecidesAQueryThatIsUnknownWithoutIt(t *testing.T) {
	x, y, z := term.Var(32, 0), term.Var(32, 1), term.Var(32, 2)
	a, b := term.Var(4, 3), term.Var(4, 4)
	less := func(l, r *term.Term) *term.Term { return term.Binary(term.OpUlt, l, r) }
	square := func(v *term.Term) *term.Term { return term.Binary(term.OpMul, v, v) }
	for name, c := range map[string]struct {
		layer solve.Layers
		path  []*term.Term
		query *term.Term
		want  solve.Status
	}{
		"tabulation":  {solve.Tabulation, nil, term.Eq(square(a), term.Const(4, 9)), solve.Sat},
		"orders":      {solve.OrderChains, []*term.Term{less(x, y), less(y, z)}, less(z, x), solve.Unsat},
		"repair":      {solve.ModelRepair, nil, term.Eq(term.Binary(term.OpAdd, x, y), term.Const(32, 12345)), solve.Sat},
		"narrowing":   {solve.Narrowing, []*term.Term{less(x, y), less(y, term.Const(32, 10))}, less(term.Const(32, 20), x), solve.Unsat},
		"enumeration": {solve.Enumeration, nil, term.Eq(term.Binary(term.OpAdd, square(a), square(b)), term.Const(4, 3)), solve.Unsat},
	} {
		var path *solve.Path
		for _, cond := range c.path {
			path = solve.New(solve.Options{}).Assume(t.Context(), path, cond).Path
		}
		if got := solve.New(solve.Options{Without: solve.AllLayers &^ c.layer}).Check(t.Context(), path, c.query); got != c.want {
			t.Errorf("%s alone: %v, want %v", name, got, c.want)
		}
		if got := solve.New(solve.Options{Without: solve.AllLayers}).Check(t.Context(), path, c.query); got != solve.Unknown {
			t.Errorf("without %s: %v", name, got)
		}
	}
}
