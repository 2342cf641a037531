package term

import "math/bits"

// Range returns unsigned bounds that hold for t whatever its variables are. It
// takes constant time.
func Range(t *Term) (lo, hi uint64) {
	if t.op == OpVar {
		return 0, Mask(t.width)
	}
	return t.lo, t.hi
}

// TrailingZeros returns a number of low bits that are zero in every value of
// t. It takes constant time.
func TrailingZeros(t *Term) uint8 { return t.zeros }

// signedRange is Range in two's complement.
func signedRange(t *Term) (lo, hi int64) {
	ulo, uhi := Range(t)
	if lo, hi = Signed(t.width, ulo), Signed(t.width, uhi); (lo < 0) == (hi < 0) {
		return lo, hi
	}
	width := t.width
	if t.op == OpSExt {
		width = t.a.width
	}
	return Signed(width, signBit(width)), int64(signBit(width) - 1)
}

func nonNegative(t *Term) bool {
	_, hi := Range(t)
	return hi < signBit(t.width)
}

// smear sets every bit below the highest one that is set.
func smear(v uint64) uint64 { return 1<<bits.Len64(v) - 1 }

func rangeOf(op Op, width, low uint8, a, b *Term) (lo, hi uint64) {
	mask := Mask(width)
	alo, ahi := Range(a)
	var blo, bhi uint64
	if b != nil {
		blo, bhi = Range(b)
	}
	switch op {
	case OpAdd:
		return unwrapped(alo+blo, ahi-alo, bhi-blo, mask)
	case OpSub:
		return unwrapped(alo-bhi, ahi-alo, bhi-blo, mask)
	case OpNeg:
		return unwrapped(-ahi, ahi-alo, 0, mask)
	case OpNot:
		return mask - ahi, mask - alo
	case OpMul:
		if over, product := bits.Mul64(ahi, bhi); over == 0 && product <= mask {
			return alo * blo, product
		}
	case OpUDiv:
		if blo > 0 {
			return alo / bhi, ahi / blo
		}
	case OpURem:
		if blo > 0 {
			return 0, min(ahi, bhi-1)
		}
		return 0, ahi
	case OpAnd:
		return 0, min(ahi, bhi)
	case OpOr:
		return max(alo, blo), ahi | bhi | smear(min(ahi, bhi))
	case OpXor:
		return 0, ahi | bhi | smear(min(ahi, bhi))
	case OpShl:
		if ahi <= mask>>bhi {
			return alo << blo, ahi << bhi
		}
	case OpLShr:
		return alo >> bhi, ahi >> blo
	case OpZExt:
		return alo, ahi
	case OpSExt:
		return Apply(OpSExt, a.width, width, alo, 0), Apply(OpSExt, a.width, width, ahi, 0)
	case OpExtract:
		return unwrapped(alo>>low, ahi>>low-alo>>low, 0, mask)
	case OpConcat:
		return alo<<b.width | blo, ahi<<b.width | bhi
	}
	return 0, mask
}

// unwrapped returns the range from start over two spans, or the full range if
// that passes mask.
func unwrapped(start, span1, span2, mask uint64) (lo, hi uint64) {
	start &= mask
	if room := mask - start; span1 <= room && span2 <= room-span1 {
		return start, start + span1 + span2
	}
	return 0, mask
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
