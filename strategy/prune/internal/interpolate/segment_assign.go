package interpolate

import (
	"github.com/lutra/lutra/internal/domain"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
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
		g.requireNear(a)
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
	for _, side := range [...]operand{a, b} {
		offset := side.actual.Bits()
		switch o := side.actual.Object(); {
		case o == nil || o.Function() != nil:
		case p == nil || q == nil || p.Is(q):
			if term.Signed(width, offset) > 0 {
				g.requireNear(side)
			}
		default:
			// What is at or past the end of one object, or of an empty one, may lie in another.
			g.require(term.Binary(term.OpUlt, term.Const(g.pointerWidth, offset), g.sizeOf(o)))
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

// requireNear demands that a pointer be too near its object for its address to be null, or
// to have gone round the address space: within a page of its start, or else within it.
func (g *segment) requireNear(p operand) {
	width := p.value.Width()
	if p.actual.IsPlainPointer() && (p.actual.Bits()+semantics.NullPage)&term.Mask(width) <= 2*semantics.NullPage {
		g.require(domain.Between(term.Mask(width)-semantics.NullPage+1, semantics.NullPage, width).Holds(p.value))
	} else if o := g.pinObject(p); o != nil && width == g.pointerWidth {
		g.require(term.Binary(term.OpUle, p.value, g.sizeOf(o)))
	} else {
		g.guards.fail()
	}
}

func (g *segment) isNonZero(o operand) *term.Term {
	return g.compare(term.OpNe, o, operand{preValue: preValue{value: term.Const(o.value.Width(), 0)}})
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
	// The engine may have computed the result for one of several layouts, or just its low bits.
	if mmu := g.names.mmu; op.IsUnary() {
		mmu.Unary(op, a.actual, a.value.Width(), width)
	} else if a.value.Width() == b.value.Width() {
		mmu.Binary(op, a.actual, b.actual, width)
	}
	if g.names.mmu.TakeExposure() != nil || g.guards.failed || !result.IsPlain() && !result.IsPlainPointer() {
		g.guards.fail()
		return g.anything(width)
	}
	return g.constant(result, width)
}
