package term

import "fmt"

func bitwise(op Op, a, b *Term) *Term {
	a, b = ordered(a, b)
	width := a.width
	switch {
	case b.op == OpConst:
		return bitwiseConstant(op, a, b)
	case Equal(a, b) && op == OpXor:
		return Const(width, 0)
	case Equal(a, b):
		return a
	case opposite(a, b) && op == OpAnd:
		return Const(width, 0)
	case opposite(a, b):
		return Const(width, Mask(width))
	case a.op == OpZExt && b.op == OpZExt && a.a.width == b.a.width:
		return Unary(OpZExt, width, Binary(op, a.a, b.a))
	}
	if t := repeatedOperand(op, a, b); t != nil {
		return t
	}
	if t := repeatedOperand(op, b, a); t != nil {
		return t
	}
	return node(op, width, 0, a, b)
}

// repeatedOperand simplifies a op y where y, or its complement, is an operand of
// a. It returns nil for anything else.
func repeatedOperand(op Op, a, y *Term) *Term {
	if a.op != op && (op == OpXor || a.op != OpAnd && a.op != OpOr) {
		return nil
	}
	for _, x := range [...][2]*Term{{a.a, a.b}, {a.b, a.a}} {
		switch same := Equal(x[0], y); {
		case same && op == OpXor:
			return x[1]
		case same && a.op == op:
			return a
		case same:
			return y
		case op == OpXor || !opposite(x[0], y):
		case a.op == op:
			return Binary(op, x[0], y)
		default:
			return Binary(op, x[1], y)
		}
	}
	return nil
}

// opposite reports whether a is plainly the complement of b.
func opposite(a, b *Term) bool {
	negation, swapped, ok := a.op.Negation()
	switch {
	case b.op == OpNot && Equal(b.a, a), a.op == OpNot && Equal(a.a, b):
		return true
	case !ok || b.op != negation || a.op.IsFloat():
		return false
	case !swapped:
		return Equal(a.a, b.a) && Equal(a.b, b.b)
	}
	return Equal(a.a, b.b) && Equal(a.b, b.a)
}

func bitwiseConstant(op Op, a, k *Term) *Term {
	width := a.width
	possible := smear(highest(a)) >> a.zeros << a.zeros // the bits that a can have
	switch {
	case op == OpAnd && k.lo&possible == 0:
		return Const(width, 0)
	case op == OpAnd && possible&^k.lo == 0, k.lo == 0:
		return a
	case op == OpOr && possible&^k.lo == 0:
		return k
	case op == OpXor && k.lo == Mask(width):
		return Not(a)
	case a.byConstant(op):
		return Binary(op, a.a, Binary(op, a.b, k))
	case a.op == OpZExt && (op == OpAnd || k.lo <= Mask(a.a.width)),
		a.op == OpSExt && op == OpAnd && k.lo <= Mask(a.a.width):
		return Unary(OpZExt, width, Binary(op, a.a, Const(a.a.width, k.lo)))
	}
	return node(op, width, 0, a, k)
}

func shift(op Op, a, b *Term) *Term {
	width := a.width
	if op == OpAShr && nonNegative(a) {
		op = OpLShr
	}
	if b.op != OpConst {
		return node(op, width, 0, a, b)
	}
	switch n := b.lo; {
	case n == 0:
		return a
	case op == OpShl:
		return scale(a, 1<<n)
	case op == OpAShr:
	case n >= uint64(width):
		return Const(width, 0)
	case a.byConstant(OpLShr):
		return Binary(OpLShr, a.a, Const(width, min(a.b.lo+n, uint64(width))))
	default:
		// An offset into an array gives the index back.
		x, k := offsetOf(a)
		x, factor := factorOf(x)
		if (k|factor)&(1<<n-1) == 0 {
			signed := func(v uint64) uint64 { return uint64(Signed(width, v) >> n) }
			return And(offset(scale(x, signed(factor)), signed(k)), Const(width, Mask(width)>>n))
		}
	}
	return node(op, width, 0, a, b)
}

func extend(op Op, width uint8, a *Term) *Term {
	if nonNegative(a) {
		op = OpZExt
	}
	if a.op == op {
		a = a.a
	}
	if a.op == OpExtract && a.low == 0 && a.a.width == width && fits(op, a.a, a.width) {
		return a.a
	}
	if a.byConstant(OpAdd) {
		// A constant that cannot make the sum wrap moves out, where it can cancel.
		from, to := extended(op, a.a), extended(op, a)
		if shift := to.Lo - from.Lo; from.span() == to.span() && shift&Mask(a.width) == a.b.lo {
			return offset(Unary(op, width, a.a), shift)
		}
	}
	return node(op, width, 0, a, nil)
}

// extended returns the interval of t when op extends it to 64 bits.
func extended(op Op, t *Term) Interval { return intervalOf(op, 64, 0, t.Interval(), Interval{}) }

// fits reports whether t is the extension op of its low bits.
func fits(op Op, t *Term, width uint8) bool {
	if op == OpZExt {
		return highest(t) <= Mask(width)
	}
	lo, hi := t.Interval().Signed()
	return lo == Signed(width, uint64(lo)) && hi == Signed(width, uint64(hi))
}

// Extract returns width bits of t, from bit low upwards.
func Extract(t *Term, low, width uint8) *Term {
	if width == 0 || int(low)+int(width) > int(t.width) {
		panic(fmt.Sprintf("term: %d bits at %d of %d", width, low, t.width))
	}
	if width == t.width {
		return t
	}
	switch end := low + width; t.op {
	case OpConst:
		return Const(width, t.lo>>low)
	case OpExtract:
		return Extract(t.a, t.low+low, width)
	case OpConcat:
		switch split := t.b.width; {
		case end <= split:
			return Extract(t.b, low, width)
		case low >= split:
			return Extract(t.a, low-split, width)
		default:
			return Concat(Extract(t.a, 0, end-split), Extract(t.b, low, split-low))
		}
	case OpZExt, OpSExt:
		if end <= t.a.width {
			return Extract(t.a, low, width)
		}
		if low == 0 {
			return Unary(t.op, width, t.a)
		}
	case OpLShr, OpAShr:
		if t.b.op == OpConst && t.b.lo <= uint64(t.width-end) {
			return Extract(t.a, low+uint8(t.b.lo), width)
		}
	case OpAnd, OpAdd, OpSub, OpMul, OpOr, OpXor:
		if t.byConstant(OpAnd) && ^t.b.lo>>low&Mask(width) == 0 {
			return Extract(t.a, low, width)
		}
		// C computes in int what it then stores in a narrower type.
		if low == 0 && t.a.widened(width) && t.b.widened(width) {
			return Binary(t.op, Extract(t.a, 0, width), Extract(t.b, 0, width))
		}
	case OpIte:
		if t.isChoice() && low == 0 {
			return Ite(t.a, Extract(t.b, 0, width), Extract(t.rest.otherwise, 0, width))
		}
	}
	return node(OpExtract, width, low, t, nil)
}

// widened reports whether t is a constant or extends a term of at most the given width.
func (t *Term) widened(from uint8) bool {
	return t.op == OpConst || (t.op == OpZExt || t.op == OpSExt) && t.a.width <= from
}

// Concat returns the bits of hi above those of lo.
func Concat(hi, lo *Term) *Term {
	width := hi.width + lo.width
	checkWidth(width)
	if t := adjoin(hi, lo); t != nil {
		return t
	}
	if hi.is(0) {
		return Unary(OpZExt, width, lo)
	}
	// A concatenation leans right, so that the order of joining does not show.
	if hi.op == OpConcat {
		return Concat(hi.a, Concat(hi.b, lo))
	}
	if lo.op == OpConcat {
		if t := adjoin(hi, lo.a); t != nil {
			return Concat(t, lo.b)
		}
	}
	return node(OpConcat, width, 0, hi, lo)
}

// adjoin returns the concatenation of two constants, or of neighbouring parts
// of one term. Otherwise it returns nil.
func adjoin(hi, lo *Term) *Term {
	if hi.op == OpConst && lo.op == OpConst {
		return Const(hi.width+lo.width, hi.lo<<lo.width|lo.lo)
	}
	if hi.op != OpExtract || hi.low < lo.width {
		return nil
	}
	// The lower part may have been simplified out of recognition.
	low := hi.low - lo.width
	if lo.op == OpExtract && lo.low == low && Equal(lo.a, hi.a) || Equal(lo, Extract(hi.a, low, lo.width)) {
		return Extract(hi.a, low, hi.width+lo.width)
	}
	return nil
}
