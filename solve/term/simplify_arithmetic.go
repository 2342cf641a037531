package term

import "math/bits"

// A sum has its constant at the top, and a multiple of a term is an OpMul by a
// constant, whether it was written as a product, a shift or a repeated sum.

// offsetOf splits t into a term and a constant that is added to it.
func offsetOf(t *Term) (*Term, uint64) {
	if t.byConstant(OpAdd) {
		return t.a, t.b.lo
	}
	return t, 0
}

// factorOf splits t into a term and a constant that it is multiplied by.
func factorOf(t *Term) (*Term, uint64) {
	switch {
	case t.byConstant(OpMul):
		return t.a, t.b.lo
	case t.op == OpNeg:
		return t.a, Mask(t.width)
	}
	return t, 1
}

func offset(t *Term, k uint64) *Term {
	k &= Mask(t.width)
	switch {
	case k == 0:
		return t
	case t.op == OpConst:
		return Const(t.width, t.lo+k)
	case t.width == 1:
		return Not(t)
	case t.byConstant(OpAdd):
		return offset(t.a, t.b.lo+k)
	}
	return node(OpAdd, t.width, 0, t, Const(t.width, k))
}

func scale(t *Term, k uint64) *Term {
	k &= Mask(t.width)
	switch {
	case k == 1:
		return t
	case k == 0 || t.op == OpConst:
		return Const(t.width, t.lo*k)
	case t.byConstant(OpAdd):
		return offset(scale(t.a, k), t.b.lo*k)
	}
	if x, factor := factorOf(t); x != t {
		return scale(x, factor*k)
	}
	if k == Mask(t.width) {
		return node(OpNeg, t.width, 0, t, nil)
	}
	return node(OpMul, t.width, 0, t, Const(t.width, k))
}

func add(a, b *Term) *Term {
	switch {
	case b.op == OpConst:
		return offset(a, b.lo)
	case a.op == OpConst:
		return offset(b, a.lo)
	}
	a, j := offsetOf(a)
	b, k := offsetOf(b)
	sum := absorbed(a, b, 1)
	if sum == nil {
		sum = absorbed(b, a, 1)
	}
	if sum == nil {
		sum = sumNode(a, b)
	}
	return offset(sum, j+k)
}

func subtract(a, b *Term) *Term {
	minusOne := Mask(a.width)
	switch {
	case b.op == OpConst:
		return offset(a, -b.lo)
	case a.op == OpConst:
		return offset(scale(b, minusOne), a.lo)
	}
	if q, k := factorOf(b); (q.op == OpUDiv || q.op == OpSDiv) && q.b.is(k) && Equal(q.a, a) {
		if q.op == OpSDiv {
			return divide(OpSRem, a, q.b)
		}
		return divide(OpURem, a, q.b)
	}
	a, j := offsetOf(a)
	b, k := offsetOf(b)
	difference := absorbed(a, b, minusOne)
	if difference == nil {
		if opposite := absorbed(b, a, minusOne); opposite != nil {
			difference = scale(opposite, minusOne)
		} else {
			difference = node(OpSub, a.width, 0, a, b)
		}
	}
	return offset(difference, j-k)
}

// absorbed returns a + sign*b if b is a multiple of a, or of an operand of the
// sum a. Otherwise it returns nil.
func absorbed(a, b *Term, sign uint64) *Term {
	y, k := factorOf(b)
	k *= sign
	if x, j := factorOf(a); Equal(x, y) {
		return scale(x, j+k)
	}
	if a.op != OpAdd && a.op != OpSub {
		return nil
	}
	second := uint64(1)
	if a.op == OpSub {
		second = Mask(a.width)
	}
	if x, j := factorOf(a.a); Equal(x, y) {
		return sumNode(scale(x, j+k), scale(a.b, second))
	}
	if x, j := factorOf(a.b); Equal(x, y) {
		return sumNode(a.a, scale(x, second*j+k))
	}
	return nil
}

// sumNode adds two terms without looking for like parts.
func sumNode(a, b *Term) *Term {
	a, b = ordered(a, b)
	switch {
	case b.op == OpConst:
		return offset(a, b.lo)
	case b.op == OpNeg:
		return node(OpSub, a.width, 0, a, b.a)
	case a.op == OpNeg:
		return node(OpSub, a.width, 0, b, a.a)
	}
	return node(OpAdd, a.width, 0, a, b)
}

func multiply(a, b *Term) *Term {
	a, b = ordered(a, b)
	if b.op == OpConst {
		return scale(a, b.lo)
	}
	return node(OpMul, a.width, 0, a, b)
}

// exactFactor returns k if t is t.a times the constant k, and never overflows.
// Otherwise it returns 0.
func exactFactor(t *Term) uint64 {
	if t.byConstant(OpMul) && highest(t.a) <= Mask(t.width)/t.b.lo {
		return t.b.lo
	}
	return 0
}

func divide(op Op, a, b *Term) *Term {
	width := a.width
	if (op == OpSDiv || op == OpSRem) && nonNegative(a) && nonNegative(b) {
		op = op.unsigned() // which agrees on division by zero too
	}
	remainder := op == OpURem || op == OpSRem
	if least, _ := Range(b); op == OpURem && highest(a) < least {
		return a
	}
	switch {
	case b.op != OpConst || b.lo == 0:
	case b.lo == 1 && remainder:
		return Const(width, 0)
	case b.lo == 1:
		return a
	case b.lo&(b.lo-1) == 0 && remainder && int(a.zeros) >= bits.TrailingZeros64(b.lo):
		return Const(width, 0)
	case op == OpSDiv || op == OpSRem:
	case b.lo&(b.lo-1) == 0 && remainder:
		return And(a, Const(width, b.lo-1))
	case b.lo&(b.lo-1) == 0:
		return shift(OpLShr, a, Const(width, uint64(bits.TrailingZeros64(b.lo))))
	case exactFactor(a) == 0 || exactFactor(a)%b.lo != 0:
	case remainder:
		return Const(width, 0)
	default:
		return scale(a.a, a.b.lo/b.lo)
	}
	return node(op, width, 0, a, b)
}
