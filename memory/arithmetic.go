package memory

import (
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// Term returns any value as a number. For a pointer, that exposes its address.
func (m *MMU) Term(v Value, width uint8) *term.Term {
	switch {
	case v.IsNumber():
		return v.Term(width)
	case v.isFragment():
		return term.Extract(m.Term(v.ref.more.whole, v.ref.more.wholeWidth), uint8(8*v.bits), 8)
	case v.Object() == nil:
		return m.distribute(v, width, func(a Value) Value { return FromTerm(m.Term(a, width)) }).Term(width)
	}
	m.exposure = term.Bool(true)
	return term.Binary(term.OpAdd, v.Term(width), term.Const(width, m.space.Address(v.Object())))
}

// Binary computes an operation that is not a comparison, on operands of one
// width. The result keeps a pointer's object wherever a real run's would.
func (m *MMU) Binary(op term.Op, a, b Value, width uint8) Value {
	switch {
	case a.IsPlain() && b.IsPlain():
		return Number(term.Apply(op, width, width, a.bits, b.bits))
	case a.IsNumber() && b.IsNumber():
		return m.recent.compute(operation{a: a, b: b, op: op, width: width})
	case a.Alternatives() != nil && b.IsNumber() && (op == term.OpAdd || op == term.OpSub):
		moved := make([]Alternative, len(a.Alternatives()))
		for i, x := range a.Alternatives() {
			moved[i] = Alternative{x.Guard, m.Binary(op, x.Value, b, width)}
		}
		return OneOf(moved)
	case a.Alternatives() != nil:
		return m.distribute(a, width, func(x Value) Value { return m.Binary(op, x, b, width) })
	case b.Alternatives() != nil:
		return m.distribute(b, width, func(y Value) Value { return m.Binary(op, a, y, width) })
	}
	if a.IsNumber() && (op == term.OpAdd || op == term.OpAnd || op == term.OpOr || op == term.OpXor) {
		a, b = b, a
	}
	if a.Object() != nil {
		if v, ok := m.onPointer(op, a, b, width); ok {
			return v
		}
	}
	return FromTerm(term.Binary(op, m.Term(a, width), m.Term(b, width)))
}

// onPointer computes what does not depend on the address of p's object.
func (m *MMU) onPointer(op term.Op, p, b Value, width uint8) (Value, bool) {
	o := p.Object()
	if !b.IsNumber() {
		if op == term.OpSub && o.Is(b.Object()) {
			return m.Binary(op, p.Offset(), b.Offset(), width), true
		}
		return Value{}, op == term.OpXor && p.Equal(b)
	}
	align := m.space.Alignment(o)
	_, high := term.Range(b.Term(width))
	keepsObject := op == term.OpAdd || op == term.OpSub ||
		(op == term.OpOr || op == term.OpXor) && high < align ||
		op == term.OpAnd && b.IsPlain() && ^b.bits&term.Mask(width) < align
	lowBits := op == term.OpAnd && high < align || op == term.OpURem && b.IsPlain() && b.bits != 0 && align%b.bits == 0
	if !keepsObject && !lowBits {
		return Value{}, false
	}
	offset := m.Binary(op, p.Offset(), b, width)
	if lowBits {
		return offset, true
	}
	return Pointer(o, offset), true
}

// Unary computes an operation of one operand, or a conversion.
func (m *MMU) Unary(op term.Op, v Value, width, resultWidth uint8) Value {
	resizes := op == term.OpZExt || op == term.OpSExt || op == term.OpTrunc
	switch {
	case v.IsPlain():
		return Number(term.Apply(op, width, resultWidth, v.bits, 0))
	case resizes && width == resultWidth:
		return v
	case v.IsNumber():
		return m.recent.compute(operation{a: v, op: op, width: width, resultWidth: resultWidth})
	case resizes && v.Alternatives() != nil:
		return m.distribute(v, resultWidth, func(a Value) Value { return m.Unary(op, a, width, resultWidth) })
	case resizes && v.Object() != nil && min(width, resultWidth) >= m.space.width:
		// A 32-bit pointer keeps its object in a wider integer.
		if op != term.OpTrunc {
			if wraps := m.mayWrap(v, width); !semantics.IsFalse(wraps) {
				m.expose(wraps)
			}
			op = term.OpSExt
		}
		return Pointer(v.Object(), m.Unary(op, v.Offset(), width, resultWidth))
	}
	return FromTerm(term.Unary(op, resultWidth, m.Term(v, width)))
}

// Resize truncates or zero-extends v.
func (m *MMU) Resize(v Value, width, resultWidth uint8) Value {
	if resultWidth < width {
		return m.Unary(term.OpTrunc, v, width, resultWidth)
	}
	return m.Unary(term.OpZExt, v, width, resultWidth)
}
