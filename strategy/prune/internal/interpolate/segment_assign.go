package interpolate

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/domain"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/prune/internal/canon"
	"github.com/lutra/lutra/symbolic"
)

func (g *segment) compare(op term.Op, a, b operand) *term.Term {
	width := a.value.Width()
	equality := op == term.OpEq || op == term.OpNe
	if equality && a.base == nil {
		a, b = b, a
	}
	p, q := a.actual.Object(), b.actual.Object()
	switch {
	case a.base == nil && b.base == nil:
		return term.Binary(op, a.value, b.value)
	case equality && p != nil && b.actual == memory.Number(0):
		g.pin(b)
		g.require(term.Not(term.Eq(a.base, term.Const(64, 0))))
		return term.Bool(op == term.OpNe)
	case equality && p != nil && p.Is(q):
		g.pinObject(a)
		g.pinObject(b)
		return term.Binary(op, a.value, b.value)
	}
	g.pinWhole(a)
	g.pinWhole(b)
	if g.guards.failed {
		return term.Bool(true)
	}
	// What is at or past the end of one object may lie in another.
	for _, side := range [...]operand{a, b} {
		if o := side.actual.Object(); o != nil && !p.Is(q) && side.actual.Bits() != 0 {
			g.require(term.Binary(term.OpUlt, term.Const(g.pointerWidth, side.actual.Bits()), g.sizeOf(o)))
		}
	}
	// One that is dead may have left its address to the other.
	if p != nil && q != nil && !p.Is(q) && p.Storage() == q.Storage() {
		g.require(g.liveness(p))
		g.require(g.liveness(q))
	}
	holds := g.names.mmu.Compare(op, a.actual, b.actual, width)
	if g.names.mmu.TakeExposure() != nil {
		g.guards.fail()
	}
	return holds
}

func (g *segment) isNonZero(o operand) *term.Term {
	return g.compare(term.OpNe, o, operand{preValue: preValue{value: term.Const(o.value.Width(), 0)}})
}

func (g *segment) assign(n *icfg.Node, args []operand, width uint8, result memory.Value) preValue {
	op, a, b := n.Op, args[0], args[len(args)-1]
	g.excludeOverflow(n, a, b)
	var h preValue
	switch {
	case op == term.OpIte:
		h = g.selection(a, args[1], b)
	case op.IsComparison():
		h.value = term.Unary(term.OpZExt, width, g.compare(op, a, b))
	case a.base != nil || b.base != nil:
		h = g.pointerArithmetic(op, a, b, width, result)
	case op.IsUnary():
		h.value = term.Unary(op, width, a.value)
	default:
		g.choose(term.Not(faultOf(op, a.value, b.value)))
		h.value = term.Binary(op, a.value, g.resized(b.preValue, width).value)
	}
	// A value that has grown too large may still be one that nothing depends on.
	if size := h.value.Size(); size > domain.LargestLinear || size > largestValue && op != term.OpAdd && op != term.OpSub {
		h.value = g.names.universal(width)
	}
	return h
}

// faultOf returns the condition under which an operation faults.
func faultOf(op term.Op, a, b *term.Term) *term.Term {
	width := b.Width()
	switch {
	case canon.IsShift(op):
		return term.Binary(term.OpUle, term.Const(width, uint64(a.Width())), b)
	case op == term.OpSDiv || op == term.OpSRem:
		overflows := term.And(term.Eq(a, term.Const(width, 1<<(width-1))), term.Eq(b, term.Const(width, term.Mask(width))))
		return term.Or(term.Eq(b, term.Const(width, 0)), overflows)
	case canon.IsDivision(op):
		return term.Eq(b, term.Const(width, 0))
	}
	return term.Bool(false)
}

func (g *segment) excludeOverflow(n *icfg.Node, a, b operand) {
	if !n.Signed || n.Func.Model || !g.x.Wants(symbolic.SignedOverflow, n) {
		return
	}
	op, left, right := n.Op, g.numberOf(a), g.numberOf(b)
	width := left.Width()
	if width > 32 {
		g.pin(a)
		g.pin(b)
		return
	}
	if op == term.OpNeg {
		op, left = term.OpSub, term.Const(width, 0)
	}
	exact := term.Binary(op, term.Unary(term.OpSExt, 64, left), term.Unary(term.OpSExt, 64, right))
	half := uint64(1) << (width - 1)
	g.require(domain.Between(-half, half-1, 64).Holds(exact))
}

func (g *segment) selection(condition, yes, no operand) preValue {
	holds := g.isNonZero(condition)
	switch {
	case yes.base == nil && no.base == nil:
		return preValue{value: term.Ite(holds, yes.value, no.value)}
	case condition.actual == memory.Number(0):
		g.require(term.Not(holds))
		return no.preValue
	case !condition.actual.IsPlain():
		g.guards.fail()
	}
	g.require(holds)
	return yes.preValue
}

func (g *segment) pointerArithmetic(op term.Op, a, b operand, width uint8, result memory.Value) preValue {
	if op == term.OpAdd && a.base == nil {
		a, b = b, a
	}
	p := a.actual.Object()
	switch {
	case p != nil && (op == term.OpZExt || op == term.OpSExt || op == term.OpTrunc):
		return g.resized(a.preValue, width)
	case p != nil && b.base == nil && (op == term.OpAdd || op == term.OpSub):
		return preValue{term.Binary(op, a.value, b.value), a.base}
	case p != nil && op == term.OpSub && p.Is(b.actual.Object()):
		g.pinObject(a)
		g.pinObject(b)
		return preValue{value: term.Binary(op, a.value, b.value)}
	}
	g.pinWhole(a)
	g.pinWhole(b)
	if g.guards.failed || !result.IsPlain() && !result.IsPlainPointer() {
		g.guards.fail()
		return g.anything(width)
	}
	return g.constant(result, width)
}
