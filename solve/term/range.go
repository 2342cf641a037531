package term

import "math/bits"

// Range returns unsigned bounds that hold for t whatever its variables are. It
// takes constant time.
func Range(t *Term) (lo, hi uint64) { return t.Interval().Unsigned() }

// Interval returns an interval that holds t whatever its variables are. It
// takes constant time.
func (t *Term) Interval() Interval {
	if t.op == OpVar {
		return whole(t.width)
	}
	return Interval{t.lo, t.hi, t.width}
}

// IntervalGiven returns an interval that holds t when each operand lies in the
// interval given for it. Those beyond t's operands are ignored.
func (t *Term) IntervalGiven(a, b, c Interval) Interval {
	var given Interval
	switch {
	case t.op.IsLeaf():
		return t.Interval()
	case t.op == OpSelect:
		given = t.rest.table.interval(a, longScan)
	case t.op != OpIte:
		given = intervalOf(t.op, t.width, t.low, a, b)
	case a.Lo != a.Hi:
		given = b.Union(c)
	case a.Lo == 1:
		given = b
	default:
		given = c
	}
	given, _ = given.Intersect(t.Interval())
	return given
}

// TrailingZeros returns a number of low bits that are zero in every value of
// t. It takes constant time.
func TrailingZeros(t *Term) uint8 { return t.zeros }

func nonNegative(t *Term) bool { return highest(t) < signBit(t.width) }

func highest(t *Term) uint64 {
	_, hi := Range(t)
	return hi
}

// smear sets every bit below the highest one that is set.
func smear(v uint64) uint64 { return 1<<bits.Len64(v) - 1 }

func intervalOf(op Op, width, low uint8, a, b Interval) Interval {
	mask := Mask(width)
	alo, ahi := a.Unsigned()
	blo, bhi := b.Unsigned()
	if a.Lo == a.Hi && (op.IsUnary() || b.Lo == b.Hi && op.IsBinary()) {
		return point(width, Apply(op, a.Width, width, alo, blo))
	}
	switch op {
	case OpAdd:
		return spanning(width, a.Lo+b.Lo, a.span(), b.span())
	case OpSub:
		return spanning(width, a.Lo-b.Hi, a.span(), b.span())
	case OpNeg:
		return spanning(width, -a.Hi, a.span(), 0)
	case OpNot:
		return spanning(width, ^a.Hi, a.span(), 0)
	case OpMul:
		return productInterval(a, b)
	case OpUDiv:
		if blo > 0 {
			return Interval{alo / bhi, ahi / blo, width}
		}
	case OpURem:
		if ahi < blo {
			return a
		}
		if blo > 0 {
			ahi = min(ahi, bhi-1)
		}
		return Interval{0, ahi, width}
	case OpSDiv, OpSRem:
		return signedDivisionInterval(op, a, b)
	case OpAnd:
		if blo == bhi && bhi == smear(bhi) && alo&^bhi == ahi&^bhi {
			return Interval{alo & bhi, ahi & bhi, width}
		}
		return Interval{0, min(ahi, bhi), width}
	case OpOr:
		return Interval{max(alo, blo), ahi | bhi | smear(min(ahi, bhi)), width}
	case OpXor:
		return Interval{0, ahi | bhi | smear(min(ahi, bhi)), width}
	case OpShl:
		if ahi <= mask>>bhi {
			return Interval{alo << blo, ahi << bhi, width}
		}
	case OpLShr:
		return Interval{alo >> bhi, ahi >> blo, width}
	case OpAShr:
		lo, hi := a.Signed()
		return signedInterval(width, min(lo>>blo, lo>>bhi), max(hi>>blo, hi>>bhi))
	case OpEq, OpNe, OpUlt, OpUle, OpSlt, OpSle:
		if holds, known := compareIntervals(op, a, b); known {
			return point(1, bit(holds))
		}
	case OpZExt:
		return Interval{alo, ahi, width}
	case OpSExt:
		lo, hi := a.Signed()
		return signedInterval(width, lo, hi)
	case OpExtract:
		if low == 0 {
			return spanning(width, a.Lo, a.span(), 0)
		}
		return spanning(width, alo>>low, ahi>>low-alo>>low, 0)
	case OpConcat:
		return Interval{alo<<b.Width | blo, ahi<<b.Width | bhi, width}
	}
	return whole(width)
}

func productInterval(a, b Interval) Interval {
	width := a.Width
	if a.Lo == a.Hi {
		a, b = b, a
	}
	if b.Lo == b.Hi {
		start, factor := a.Lo*b.Lo, b.Lo
		if Signed(width, factor) < 0 {
			start, factor = a.Hi*b.Lo, -factor&Mask(width)
		}
		if over, span := bits.Mul64(a.span(), factor); over == 0 {
			return spanning(width, start, span, 0)
		}
		return whole(width)
	}
	alo, ahi := a.Unsigned()
	blo, bhi := b.Unsigned()
	if over, product := bits.Mul64(ahi, bhi); over == 0 && product <= Mask(width) {
		return Interval{alo * blo, product, width}
	}
	p, q := a.Signed()
	r, s := b.Signed()
	if min(p, r) < -1<<31 || max(q, s) >= 1<<31 {
		return whole(width)
	}
	return signedInterval(width, min(p*r, p*s, q*r, q*s), max(p*r, p*s, q*r, q*s))
}

func signedDivisionInterval(op Op, a, b Interval) Interval {
	lo, hi := a.Signed()
	least, most := b.Signed()
	switch {
	case op == OpSRem && least > 0:
		return signedInterval(a.Width, max(min(lo, 0), 1-most), min(max(hi, 0), most-1))
	case op == OpSRem:
		return signedInterval(a.Width, min(lo, 0), max(hi, 0))
	case least > 0:
		return signedInterval(a.Width, min(lo/least, lo/most), max(hi/least, hi/most))
	}
	return whole(a.Width)
}

func compareIntervals(op Op, a, b Interval) (holds, known bool) {
	switch op {
	case OpEq, OpNe:
		return op == OpNe, !a.Contains(b.Lo) && !b.Contains(a.Lo)
	case OpUle, OpSle:
		strict, _, _ := op.Negation()
		holds, known = compareIntervals(strict, b, a)
		return !holds, known
	case OpSlt:
		alo, ahi := a.Signed()
		blo, bhi := b.Signed()
		return ahi < blo, ahi < blo || alo >= bhi
	}
	alo, ahi := a.Unsigned()
	blo, bhi := b.Unsigned()
	return ahi < blo, ahi < blo || alo >= bhi
}

func zerosOf(op Op, width, low uint8, a, b *Term) uint8 {
	switch op {
	case OpAdd, OpSub, OpOr, OpXor:
		return min(a.zeros, b.zeros)
	case OpMul:
		return a.zeros + b.zeros
	case OpAnd:
		return max(a.zeros, b.zeros)
	case OpShl:
		least, _ := Range(b)
		return a.zeros + uint8(min(least, uint64(width)))
	case OpLShr, OpAShr:
		_, most := Range(b)
		return a.zeros - uint8(min(most, uint64(a.zeros)))
	case OpNeg, OpZExt, OpSExt:
		return a.zeros
	case OpExtract:
		return a.zeros - min(low, a.zeros)
	case OpConcat:
		if b.zeros == b.width {
			return a.zeros + b.width
		}
		return b.zeros
	}
	return 0
}
