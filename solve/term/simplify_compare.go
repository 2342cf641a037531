package term

// A comparison with a constant is one of x == k, x != k, x < k and k <= x, in
// the narrowest width that extensions allow. Negation keeps these forms.

// iteLimit is the size up to which a comparison is taken into the arms of an Ite.
const iteLimit = 64

func negatedIf(negate bool, t *Term) *Term {
	if negate {
		return Not(t)
	}
	return t
}

// narrowed strips like extensions from both operands of a comparison. That
// keeps equality and unsigned order, and for OpSExt signed order too.
func narrowed(a, b *Term) (x, y *Term, ok bool) {
	if a.op != b.op || a.op != OpZExt && a.op != OpSExt {
		return a, b, false
	}
	width := max(a.a.width, b.a.width)
	return Unary(a.op, width, a.a), Unary(a.op, width, b.a), true
}

func equality(op Op, a, b *Term) *Term {
	a, b = ordered(a, b)
	if holds, known := compareIntervals(op, a.Interval(), b.Interval()); known {
		return Bool(holds)
	}
	if b.op == OpConst {
		return equalsConstant(op, a, b)
	}
	if x, y, ok := narrowed(a, b); ok {
		return Binary(op, x, y)
	}
	x, j := offsetOf(a)
	y, k := offsetOf(b)
	switch {
	case Equal(x, y):
		return Bool((j == k) == (op == OpEq))
	case j == k:
		a, b = ordered(x, y)
	}
	return truthNode(op, a, b)
}

func equalsConstant(op Op, a, k *Term) *Term {
	width, v := a.width, k.lo
	equals := func(x *Term, v uint64) *Term { return Binary(op, x, Const(x.width, v)) }
	switch {
	case k.zeros < a.zeros:
		return Bool(op == OpNe)
	case width == 1:
		return negatedIf((v == 1) != (op == OpEq), a)
	case a.op == OpZExt, a.op == OpSExt:
		return equals(a.a, v) // the range has shown that v fits
	case a.op == OpNot:
		return equals(a.a, ^v)
	case a.op == OpNeg:
		return equals(a.a, -v)
	case a.byConstant(OpAdd):
		return equals(a.a, v-a.b.lo)
	case a.byConstant(OpXor):
		return equals(a.a, v^a.b.lo)
	case a.byConstant(OpAnd) && v&^a.b.lo != 0, a.byConstant(OpOr) && a.b.lo&^v != 0:
		return Bool(op == OpNe)
	case v == 0 && (a.op == OpSub || a.op == OpXor):
		return Binary(op, a.a, a.b)
	case exactFactor(a) != 0:
		if v%a.b.lo != 0 {
			return Bool(op == OpNe)
		}
		return equals(a.a, v/a.b.lo)
	case a.hasConstantArm():
		return Ite(a.a, Binary(op, a.b, k), Binary(op, a.rest.otherwise, k))
	}
	return truthNode(op, a, k)
}

func (t *Term) hasConstantArm() bool {
	return t.op == OpIte && t.size <= iteLimit && (t.b.op == OpConst || t.rest.otherwise.op == OpConst)
}

func inequality(op Op, a, b *Term) *Term {
	if holds, known := compareIntervals(op, a.Interval(), b.Interval()); known {
		return Bool(holds)
	}
	signed, strict := op == OpSlt || op == OpSle, op == OpUlt || op == OpSlt
	if signed && nonNegative(a) && nonNegative(b) {
		op, signed = op.unsigned(), false
	}
	// The ranges have ruled out an overflow of the constants.
	switch {
	case b.op == OpConst:
		return below(signed, a, b.lo+bit(!strict), false)
	case a.op == OpConst:
		return below(signed, b, a.lo+bit(strict), true)
	case Equal(a, b):
		return Bool(!strict)
	}
	if x, y, ok := narrowed(a, b); ok {
		return Binary(op, x, y)
	}
	return truthNode(op, a, b)
}

// below returns x < k or its negation, when x's range leaves both open.
func below(signed bool, x *Term, k uint64, negate bool) *Term {
	width := x.width
	k &= Mask(width)
	less, lo, hi := OpUlt, uint64(0), uint64(0)
	if signed {
		least, most := x.Interval().Signed()
		less, lo, hi = OpSlt, uint64(least), uint64(most)&Mask(width)
	} else {
		lo, hi = Range(x)
	}
	compare := func(x *Term, k uint64) *Term {
		if negate {
			return Binary(less+1, Const(x.width, k), x)
		}
		return Binary(less, x, Const(x.width, k))
	}
	switch {
	case k == (lo+1)&Mask(width):
		return Binary(eqOrNe(!negate), x, Const(width, lo))
	case k == hi:
		return Binary(eqOrNe(negate), x, Const(width, hi))
	case x.op == OpZExt:
		less = OpUlt
		return compare(x.a, k)
	case x.op == OpSExt:
		if Apply(OpSExt, x.a.width, width, k&Mask(x.a.width), 0) != k {
			k = signBit(x.a.width) // k lies between the positive values and the negative
		}
		return compare(x.a, k)
	case !signed && exactFactor(x) != 0:
		return compare(x.a, (k-1)/x.b.lo+1)
	case x.hasConstantArm():
		return Ite(x.a, compare(x.b, k), compare(x.rest.otherwise, k))
	case negate:
		return truthNode(less+1, Const(width, k), x)
	}
	return truthNode(less, x, Const(width, k))
}

func eqOrNe(holds bool) Op {
	if holds {
		return OpEq
	}
	return OpNe
}
