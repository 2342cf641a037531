package interpolate

import (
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
