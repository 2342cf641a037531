package interpolate

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/lutra/lutra/solve/term"
)

func drawNumber(t *rapid.T, width uint8) uint64 {
	edges := []uint64{0, 1, 2, 1<<(width-1) - 1, 1 << (width - 1), term.Mask(width) - 1, term.Mask(width)}
	return rapid.OneOf(rapid.SampledFrom(edges), rapid.Uint64Range(0, term.Mask(width))).Draw(t, "number")
}

// drawTerm draws one of a width, over two variables of that width and one of 8 bits.
func drawTerm(t *rapid.T, width uint8, depth int) *term.Term {
	switch kind := rapid.IntRange(0, 3+2*min(depth, 1)).Draw(t, "kind"); kind {
	case 0:
		return term.Const(width, drawNumber(t, width))
	case 1, 2:
		return term.Var(width, uint64(kind))
	case 3:
		return term.Unary(rapid.SampledFrom([]term.Op{term.OpZExt, term.OpSExt}).Draw(t, "extension"), width, term.Var(8, 3))
	}
	op := rapid.SampledFrom([]term.Op{term.OpAdd, term.OpAdd, term.OpSub, term.OpMul, term.OpAnd}).Draw(t, "op")
	return term.Binary(op, drawTerm(t, width, depth-1), drawTerm(t, width, depth-1))
}

func drawCondition(t *rapid.T, width uint8, depth int) *term.Term {
	if depth > 0 && rapid.Bool().Draw(t, "compound") {
		op := rapid.SampledFrom([]term.Op{term.OpAnd, term.OpOr, term.OpXor}).Draw(t, "connective")
		return term.Not(term.Binary(op, drawCondition(t, width, depth-1), drawCondition(t, width, depth-1)))
	}
	op := term.OpEq + term.Op(rapid.IntRange(0, int(term.OpSle-term.OpEq)).Draw(t, "comparison"))
	return term.Binary(op, drawTerm(t, width, 2), drawTerm(t, width, 0))
}

func TestAtomsMeanWhatTheirConditionsDo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.SampledFrom([]uint8{8, 32, 64}).Draw(t, "width")
		first, second, assigned := drawCondition(t, width, 2), drawCondition(t, width, 1), drawTerm(t, width, 2)
		assign := func(v *term.Term) *term.Term {
			if v.Value() == 1 {
				return assigned
			}
			return nil
		}
		var post, pre formula
		post.require(first)
		post.require(second)
		pre.inherit(&post)
		for _, a := range post.atoms {
			pre.add(a.with(assign))
		}
		pre.propagate()
		for range 30 {
			values := []uint64{0, drawNumber(t, width), drawNumber(t, width), drawNumber(t, 8)}
			holds := func(cond *term.Term) bool {
				return term.Eval(cond, func(v *term.Term) uint64 { return values[v.Value()] }) != 0
			}
			got := !pre.failed && !slices.ContainsFunc(pre.atoms, func(a atom) bool { return !holds(a.asTerm()) })
			if want := holds(term.Substitute(term.And(first, second), assign)); got != want {
				t.Fatalf("%v and %v, with v1 = %v, at %v: %t, want %t", first, second, assigned, values[1:], got, want)
			}
		}
	})
}
