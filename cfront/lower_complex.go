package cfront

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// A loaded complex number is its two parts. Floating products and quotients are
// computed by the model runtime_complex.c, which recovers infinities as Annex G of
// the C standard asks.

func (b *basicTypes) complexOf(part *ctype) *ctype {
	if !part.isArithmetic() {
		return &ctype{kind: foreignType, name: "a complex number of this type", size: 2 * part.size, align: part.align}
	}
	return &ctype{kind: complexType, elem: part, size: 2 * part.size, align: part.align}
}

func (f *builder) complexValue(re, im value) value {
	return value{t: f.complexOf(re.t), parts: &[2]value{re, im}}
}

func (f *builder) zero(t *ctype) value { return f.convert(integerValue(f.int, 0), t) }

// complexPart lowers __real__ and __imag__, which give a place of a place.
func (f *builder) complexPart(v value, imaginary bool) value {
	switch {
	case v.t.kind == foreignType:
		return objectAt(f.double, f.unsupported(v.t.name, f.voidPointer, f.address(v)).op)
	case v.parts != nil:
		return v.parts[oneIf(imaginary)]
	case v.t.kind == complexType:
		return v.part(v.t.elem, int64(oneIf(imaginary))*v.t.elem.size)
	case !v.t.isArithmetic():
		f.fail("%s is used where a number is needed", v.t)
	case imaginary:
		return f.zero(v.t)
	}
	return v
}

// partsOf returns the parts of a number, complex or real, converted to a real type.
func (f *builder) partsOf(v value, t *ctype) (re, im value) {
	return f.convert(f.load(f.complexPart(v, false)), t), f.convert(f.load(f.complexPart(v, true)), t)
}

func (f *builder) loadComplex(place value) value {
	re, im := f.partsOf(place, place.t.elem)
	if re.t.isWide() {
		re, im = f.copyOf(re), f.copyOf(im)
	}
	return f.complexValue(re, im)
}

func (f *builder) convertComplex(v value, to *ctype) value {
	switch {
	case to.isBool():
		return value{t: to, op: f.isNonZero(v, 8)}
	case to.kind == complexType:
		return f.complexValue(f.partsOf(v, to.elem))
	}
	return f.convert(f.load(f.complexPart(v, false)), to)
}

func realType(t *ctype) *ctype {
	if t.kind == complexType {
		return t.elem
	}
	return t
}

// commonComplex is common for two types of which one is complex.
func (b *basicTypes) commonComplex(x, y *ctype) *ctype {
	if x.kind == y.kind && compatible(x, y) {
		return x
	}
	return b.complexOf(b.common(realType(x), realType(y)))
}

// binaryComplex applies an operator to two numbers of which one is complex. As in
// gcc, a real operand has no imaginary part, rather than one of zero.
func (f *builder) binaryComplex(o operator, x, y value) value {
	if !realType(x.t).isArithmetic() || !realType(y.t).isArithmetic() {
		f.fail("this operator cannot take %s and %s", x.t, y.t)
	}
	t := f.commonComplex(x.t, y.t).elem
	a, b := f.partsOf(x, t)
	c, d := f.partsOf(y, t)
	op := func(o operator, x, y value) value { return f.convert(f.binary(o, x, y), t) }
	xIsReal, yIsReal := x.t.kind != complexType, y.t.kind != complexType
	switch {
	case o == equal:
		return f.binary(bitAnd, f.compare(o, a, c), f.compare(o, b, d))
	case o == notEqual:
		return f.binary(bitOr, f.compare(o, a, c), f.compare(o, b, d))
	case (o == add || o == subtract) && yIsReal:
		return f.complexValue(op(o, a, c), b)
	case o == add && xIsReal:
		return f.complexValue(op(o, a, c), d)
	case o == subtract && xIsReal:
		return f.complexValue(op(o, a, c), f.convert(f.negate(d), t))
	case o == add || o == subtract:
		return f.complexValue(op(o, a, c), op(o, b, d))
	case o != multiply && o != divide:
		f.fail("this operator cannot take %s and %s", x.t, y.t)
	case yIsReal:
		return f.complexValue(op(o, a, c), op(o, b, c))
	case o == multiply && xIsReal:
		return f.complexValue(op(o, a, c), op(o, a, d))
	case t.kind == floatType && !f.isScratch:
		return f.complexRuntime(o, a, b, c, d)
	case o == multiply:
		return f.complexValue(op(subtract, op(o, a, c), op(o, b, d)), op(add, op(o, a, d), op(o, b, c)))
	case t.kind != floatType:
		return f.unsupported("a division of complex integers", f.complexOf(t))
	}
	norm := op(add, op(multiply, c, c), op(multiply, d, d))
	re, im := op(add, op(multiply, a, c), op(multiply, b, d)), op(subtract, op(multiply, b, c), op(multiply, a, d))
	return f.complexValue(op(divide, re, norm), op(divide, im, norm))
}

func (f *builder) complexRuntime(o operator, parts ...value) value {
	t, name := parts[0].t, "complex_multiply"
	if o == divide {
		name = "complex_divide"
	}
	switch {
	case t.isWide():
		name += "l"
	case t.size == f.float.size:
		name += "f"
	}
	args := make([]icfg.Operand, len(parts))
	for i, part := range parts {
		args[i] = f.passed(part)
	}
	return f.load(f.wideCall(f.complexOf(t), name, args...))
}

func (f *builder) conjugate(v value) value {
	re, im := f.partsOf(v, v.t.elem)
	return f.complexValue(re, f.convert(f.negate(im), im.t))
}

func (f *builder) complexIsNonZero(v value, width uint8) icfg.Operand {
	re, im := f.partsOf(v, v.t.elem)
	return f.binaryOp(term.OpOr, f.isNonZero(re, width), f.isNonZero(im, width))
}
