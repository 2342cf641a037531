package term

import "fmt"

// Binary returns op of two operands of one width. A comparison is one bit wide.
func Binary(op Op, a, b *Term) *Term {
	if a.width != b.width || !op.IsBinary() {
		panic(fmt.Sprintf("term: %s of %d and %d bits", op, a.width, b.width))
	}
	width := a.width
	if op.IsComparison() {
		width = 1
	}
	if a.op == OpConst && b.op == OpConst {
		return Const(width, Apply(op, a.width, width, a.lo, b.lo))
	}
	if op == OpSlt && nonNegative(a) && nonNegative(b) {
		op = OpUlt
	}
	if op == OpSlt {
		_, ahi := signedRange(a)
		if blo, _ := signedRange(b); ahi < blo {
			return Bool(true)
		}
	}
	return node(op, width, 0, a, b)
}

// Unary returns op of one operand. The width is that of the result, which only
// a conversion may change.
func Unary(op Op, width uint8, a *Term) *Term {
	checkWidth(width)
	if !op.IsUnary() || op < OpZExt && width != a.width || (op == OpZExt || op == OpSExt) && width < a.width {
		panic(fmt.Sprintf("term: %s from %d to %d bits", op, a.width, width))
	}
	switch {
	case op == OpTrunc:
		return Extract(a, 0, width)
	case a.op == OpConst:
		return Const(width, Apply(op, a.width, width, a.lo, 0))
	case width == a.width && (op == OpZExt || op == OpSExt || op == OpFToF):
		return a
	}
	return node(op, width, 0, a, nil)
}

// Not returns the complement of each bit of a: for a truth value, its negation.
func Not(a *Term) *Term { return Unary(OpNot, a.width, a) }

// And returns the bitwise conjunction of a and b.
func And(a, b *Term) *Term { return Binary(OpAnd, a, b) }

// Or returns the bitwise disjunction of a and b.
func Or(a, b *Term) *Term { return Binary(OpOr, a, b) }

// Eq returns the truth value of a == b.
func Eq(a, b *Term) *Term { return Binary(OpEq, a, b) }

// Ite returns a if the truth value c holds, and otherwise b.
func Ite(c, a, b *Term) *Term {
	if c.width != 1 || a.width != b.width {
		panic(fmt.Sprintf("term: ite of %d, %d and %d bits", c.width, a.width, b.width))
	}
	switch {
	case c.is(1) || Equal(a, b):
		return a
	case c.is(0):
		return b
	}
	return iteNode(c, a, b)
}

// Extract returns width bits of t, from bit low upwards.
func Extract(t *Term, low, width uint8) *Term {
	if width == 0 || int(low)+int(width) > int(t.width) {
		panic(fmt.Sprintf("term: %d bits at %d of %d", width, low, t.width))
	}
	if width == t.width {
		return t
	}
	return node(OpExtract, width, low, t, nil)
}

// Concat returns the bits of hi above those of lo.
func Concat(hi, lo *Term) *Term {
	width := hi.width + lo.width
	checkWidth(width)
	if hi.op == OpExtract && lo.op == OpExtract && hi.low == lo.low+lo.width && Equal(hi.a, lo.a) {
		return Extract(lo.a, lo.low, width)
	}
	return node(OpConcat, width, 0, hi, lo)
}
