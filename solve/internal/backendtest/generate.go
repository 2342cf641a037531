// Package backendtest holds what the tests of the back ends share: random
// terms, the checks that every back end must pass, and streams of queries like
// those of a run.
package backendtest

import (
	"pgregory.net/rapid"

	"github.com/lutra/lutra/solve/term"
)

// IntegerOps returns the operations of two operands that are not on floats.
func IntegerOps() []term.Op { return append(arithmeticOps(), comparisonOps()...) }

func arithmeticOps() []term.Op {
	return []term.Op{
		term.OpAdd, term.OpSub, term.OpMul, term.OpUDiv, term.OpSDiv, term.OpURem, term.OpSRem,
		term.OpAnd, term.OpOr, term.OpXor, term.OpShl, term.OpLShr, term.OpAShr,
	}
}

func comparisonOps() []term.Op {
	return []term.Op{term.OpEq, term.OpNe, term.OpUlt, term.OpUle, term.OpSlt, term.OpSle}
}

// Value draws a value of a width, often one at an edge.
func Value(t *rapid.T, width uint8) uint64 {
	v := rapid.Uint64().Draw(t, "value")
	switch rapid.IntRange(0, 4).Draw(t, "shape") {
	case 0:
		v = ^v
	case 1:
		v = 1<<(v/3%uint64(width)) + v%3 - 1
	case 2:
		v *= 0x9e3779b97f4a7c15
	}
	return v & term.Mask(width)
}

// Terms draws integer terms over some variables.
type Terms struct {
	T        *rapid.T
	Vars     []*term.Term
	MaxWidth uint8
}

func (g Terms) width() uint8 { return rapid.Uint8Range(1, g.MaxWidth).Draw(g.T, "width") }

func (g Terms) resize(x *term.Term, width uint8) *term.Term {
	switch {
	case x.Width() > width:
		return term.Extract(x, rapid.Uint8Range(0, x.Width()-width).Draw(g.T, "low"), width)
	case x.Width() == width:
		return x
	case rapid.Bool().Draw(g.T, "signed"):
		return term.Unary(term.OpSExt, width, x)
	}
	return term.Unary(term.OpZExt, width, x)
}

// Condition draws a comparison of two terms.
func (g Terms) Condition(depth int) *term.Term {
	width := g.width()
	return term.Binary(rapid.SampledFrom(comparisonOps()).Draw(g.T, "op"), g.Term(width, depth), g.operand(width, depth))
}

func (g Terms) operand(width uint8, depth int) *term.Term {
	if rapid.IntRange(0, 2).Draw(g.T, "constant") == 2 {
		return term.Const(width, Value(g.T, width))
	}
	return g.Term(width, depth)
}

// Term draws a term of at most depth operations on any path, resizing aside.
func (g Terms) Term(width uint8, depth int) *term.Term {
	depth--
	if depth < 0 {
		return g.resize(rapid.SampledFrom(g.Vars).Draw(g.T, "variable"), width)
	}
	switch kind := rapid.IntRange(0, 10).Draw(g.T, "kind"); {
	case kind == 4:
		return g.resize(g.Term(g.width(), depth), width)
	case kind == 5:
		return term.Ite(g.Condition(depth), g.operand(width, depth), g.operand(width, depth))
	case kind == 6:
		return term.Unary(rapid.SampledFrom([]term.Op{term.OpNot, term.OpNeg}).Draw(g.T, "op"), width, g.Term(width, depth))
	case kind == 7 && width > 1:
		low := rapid.Uint8Range(1, width-1).Draw(g.T, "low")
		return term.Concat(g.operand(width-low, depth), g.operand(low, depth))
	case kind == 8 || kind == 9:
		return term.Select(g.table(width, kind == 8), g.Term(g.width(), depth))
	}
	return term.Binary(rapid.SampledFrom(arithmeticOps()).Draw(g.T, "op"), g.operand(width, depth), g.operand(width, depth))
}

func (g Terms) table(width uint8, constant bool) *term.Table {
	var elements []*term.Term
	for range rapid.IntRange(1, 12).Draw(g.T, "runs") {
		element := term.Const(width, Value(g.T, width))
		if !constant {
			element = g.operand(width, 0)
		}
		for range rapid.IntRange(1, 5).Draw(g.T, "run") {
			elements = append(elements, element)
		}
	}
	return term.NewTable(width, elements)
}
