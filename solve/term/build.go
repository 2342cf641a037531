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
	switch {
	case a.op == OpConst && b.op == OpConst:
		return Const(width, Apply(op, a.width, width, a.lo, b.lo))
	case b.op == OpConst && a.isChoice():
		return Ite(a.a, Binary(op, a.b, b), Binary(op, a.rest.otherwise, b))
	case a.op == OpConst && b.isChoice():
		return Ite(b.a, Binary(op, a, b.b), Binary(op, a, b.rest.otherwise))
	}
	switch op {
	case OpAdd:
		return add(a, b)
	case OpSub:
		return subtract(a, b)
	case OpMul:
		return multiply(a, b)
	case OpUDiv, OpSDiv, OpURem, OpSRem:
		return divide(op, a, b)
	case OpAnd, OpOr, OpXor:
		return bitwise(op, a, b)
	case OpShl, OpLShr, OpAShr:
		return shift(op, a, b)
	case OpEq, OpNe:
		return equality(op, a, b)
	case OpUlt, OpUle, OpSlt, OpSle:
		return inequality(op, a, b)
	}
	return node(op, width, 0, a, b)
}

// isChoice reports whether t chooses between two constants. An operation on it
// and a constant is another such choice.
func (t *Term) isChoice() bool {
	return t.op == OpIte && t.b.op == OpConst && t.rest.otherwise.op == OpConst
}

// byConstant reports whether t is op of a term and a constant.
func (t *Term) byConstant(op Op) bool { return t.op == op && t.b.op == OpConst }

// ordered gives the operands of a commutative operation their one order, with
// a constant last.
func ordered(a, b *Term) (first, second *Term) {
	if b.op != OpConst && (a.op == OpConst || a.hash > b.hash) {
		return b, a
	}
	return a, b
}

// Unary returns op of one operand. The width is that of the result, which only
// a conversion may change.
func Unary(op Op, width uint8, a *Term) *Term {
	checkWidth(width)
	if !op.IsUnary() || !op.in(conversions) && width != a.width || (op == OpZExt || op == OpSExt) && width < a.width {
		panic(fmt.Sprintf("term: %s from %d to %d bits", op, a.width, width))
	}
	switch {
	case op == OpTrunc:
		return Extract(a, 0, width)
	case a.op == OpConst:
		return Const(width, Apply(op, a.width, width, a.lo, 0))
	case width == a.width && (op == OpZExt || op == OpSExt || op == OpFToF):
		return a
	case a.isChoice():
		return Ite(a.a, Unary(op, width, a.b), Unary(op, width, a.rest.otherwise))
	case op == OpNot:
		return Not(a)
	case op == OpNeg:
		return scale(a, Mask(width))
	case op == OpZExt || op == OpSExt:
		return extend(op, width, a)
	}
	return node(op, width, 0, a, nil)
}

// Not returns the complement of each bit of a: for a truth value, its negation.
func Not(a *Term) *Term {
	switch a.op {
	case OpConst:
		return Const(a.width, ^a.lo)
	case OpNot:
		return a.a
	}
	switch negation, swapped, ok := a.op.Negation(); {
	case swapped:
		return truthNode(negation, a.b, a.a)
	case ok:
		return truthNode(negation, a.a, a.b)
	}
	return node(OpNot, a.width, 0, a, nil)
}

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
	if c.op == OpNot {
		c, a, b = c.a, b, a
	}
	if a.op == OpIte && Equal(a.a, c) {
		a = a.b
	}
	if b.op == OpIte && Equal(b.a, c) {
		b = b.rest.otherwise
	}
	switch {
	case c.is(1) || Equal(a, b):
		return a
	case c.is(0):
		return b
	case a.is(1) && b.is(0):
		return Unary(OpZExt, a.width, c)
	case a.is(0) && b.is(1):
		return Unary(OpZExt, a.width, Not(c))
	case a.width > 1:
	case a.is(1):
		return Or(c, b)
	case a.is(0):
		return And(Not(c), b)
	case b.is(1):
		return Or(Not(c), a)
	case b.is(0):
		return And(c, a)
	}
	return iteNode(c, a, b)
}

// With returns t's operation on other operands of the same widths, simplified.
// Those beyond t's operands are ignored.
func (t *Term) With(a, b, c *Term) *Term {
	switch {
	case t.op.IsLeaf():
		return t
	case t.op == OpSelect:
		return Select(t.rest.table, a)
	case t.op == OpIte:
		return Ite(a, b, c)
	case t.op == OpExtract:
		return Extract(a, t.low, t.width)
	case t.op == OpConcat:
		return Concat(a, b)
	case t.b == nil:
		return Unary(t.op, t.width, a)
	}
	return Binary(t.op, a, b)
}
