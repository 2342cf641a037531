package presolve

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/lutra/lutra/internal/domain/valueset"
	"github.com/lutra/lutra/solve/term"
)

// floatTerms draws terms over three variables: a float, a double and an int.
type floatTerms struct{ t *rapid.T }

func (g floatTerms) draw(n int) int {
	return int(rapid.Uint64().Draw(g.t, "choice") * 0x9e3779b97f4a7c15 >> 32 % uint64(n))
}

func (g floatTerms) value(width uint8) uint64 {
	special := []float64{0, 1, 0.1, 3, 255.5, 1 << 31, 1 << 63, 1e-45, 3e38, 1e308, math.Inf(1), math.NaN()}
	v := term.EncodeFloat(width, special[g.draw(len(special))]) + uint64(g.draw(3)) - 1
	return (v ^ uint64(g.draw(2))<<(width-1)) & term.Mask(width)
}

func (g floatTerms) float(width uint8, depth int) *term.Term {
	sign := term.Mask(width)>>1 + 1
	switch kind := g.draw(12); {
	case depth == 0 && kind < 4:
		return term.Const(width, g.value(width))
	case depth == 0:
		return term.Var(width, uint64(width))
	case kind == 0:
		return term.Unary(term.OpFToF, width, g.float(96-width, depth-1))
	case kind == 1:
		return term.Unary(term.OpSIToF+term.Op(g.draw(2)), width, g.integer(depth-1))
	case kind == 2:
		return term.Binary(term.OpXor, g.float(width, depth-1), term.Const(width, sign))
	case kind == 3:
		return term.And(g.float(width, depth-1), term.Const(width, sign-1))
	case kind == 4:
		return term.Unary(term.OpFSqrt, width, g.float(width, depth-1))
	case kind == 6:
		return term.Binary(term.OpFMod, g.float(width, depth-1), g.float(width, 0))
	case kind == 5:
		return term.Ite(g.condition(depth-1), g.float(width, depth-1), g.float(width, 0))
	}
	return term.Binary(term.OpFAdd+term.Op(g.draw(4)), g.float(width, depth-1), g.float(width, g.draw(depth)))
}

func (g floatTerms) integer(depth int) *term.Term {
	if g.draw(2) == 0 {
		return term.Var(16, 16)
	}
	return term.Unary(term.OpFToSI+term.Op(g.draw(2)), 8<<g.draw(4), g.float(32<<g.draw(2), depth))
}

func (g floatTerms) condition(depth int) *term.Term {
	width := uint8(32 << g.draw(2))
	if g.draw(5) == 0 {
		x := g.integer(depth)
		return term.Binary(term.OpSlt, x, term.Const(x.Width(), uint64(g.draw(5)-1)))
	}
	return term.Binary(term.OpFEq+term.Op(g.draw(4)), g.float(width, g.draw(depth+1)), g.float(width, g.draw(depth+1)))
}

// Goals that some values meet must survive narrowing, and so must every box
// round those values.
func TestNoBoxLosesASolution(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := floatTerms{t}
		for range 20 {
			model := map[uint64]uint64{16: uint64(g.draw(1 << 16)), 32: g.value(32), 64: g.value(64)}
			dag := DAG{Know: func(x *term.Term) Known { return Known{Value: model[x.Value()]} }}
			dag.Reset()
			var conds []*term.Term
			for range 3 {
				conds = append(conds, g.condition(3))
				s := dag.Add(conds[len(conds)-1])
				dag.Require(s, valueset.Truth(dag.Value(s) == 1))
			}
			if len(dag.Vars) == 0 {
				continue
			}
			if !dag.Narrow() {
				t.Fatalf("narrowing refuted %v, which holds at %x", conds, model)
			}
			if found, finished := dag.Bisect(t.Context(), 2000); finished && !found {
				t.Fatalf("bisection refuted %v, which holds at %x", conds, model)
			}
			dag.Restore()
			for range 8 {
				for _, v := range dag.Vars {
					width := dag.Term(v).Width()
					reach := func() uint64 { return 1<<g.draw(int(width)) - 1 }
					dag.boxes.box[v] = interval(width, dag.Value(v)-reach(), dag.Value(v)+reach())
				}
				if !dag.boxes.bound() {
					t.Fatalf("%v holds at %x, but not in the box %v", conds, model, dag.boxes.box)
				}
			}
		}
	})
}
