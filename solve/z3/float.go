package z3

import (
	"math"
	"math/bits"

	"github.com/lutra/lutra/solve/term"
)

// SMT-LIB has one NaN with no encoding, and leaves a conversion that is out of
// range open. Each is guarded here by a choice that gives what term.Apply does,
// so nothing depends on a value that Z3 is free to pick.

func (z *translator) floatSort(width uint8) object {
	if width == 32 {
		return z.make("Z3_mk_fpa_sort_32")
	}
	return z.make("Z3_mk_fpa_sort_64")
}

func quietBit(width uint8) uint64 {
	if width == 32 {
		return 1 << 22
	}
	return 1 << 51
}

func (z *translator) float(t *term.Term) object {
	found := z.lookup(t)
	if found.float == 0 {
		found.float = z.make("Z3_mk_fpa_to_fp_bv", found.bits, z.floatSort(t.Width()))
	}
	return found.float
}

func (z *translator) floatConstant(width uint8, v float64) object {
	encoded := math.Float64bits(v)
	if width == 32 {
		encoded = uint64(math.Float32bits(float32(v)))
	}
	return z.make("Z3_mk_fpa_to_fp_bv", z.constant(width, encoded), z.floatSort(width))
}

func (z *translator) nearest() object       { return z.make("Z3_mk_fpa_rne") }
func (z *translator) isNaN(f object) object { return z.make("Z3_mk_fpa_is_nan", f) }

// fromFloat encodes f, as the bits nan if it is a NaN.
func (z *translator) fromFloat(f, nan object) translation {
	return translation{float: f, bits: z.ite(z.isNaN(f), nan, z.make("Z3_mk_fpa_to_ieee_bv", f))}
}

func (z *translator) floatArithmetic(t *term.Term) translation {
	quiet := quietBit(t.Width())
	nan := z.constant(t.Width(), term.Mask(t.Width())&^(quiet-1))
	for i := t.NumArgs() - 1; i >= 0; i-- {
		operand := t.Arg(i)
		nan = z.ite(z.isNaN(z.float(operand)), z.make("Z3_mk_bvor", z.bits(operand), z.constant(t.Width(), quiet)), nan)
	}
	switch t.Op() {
	case term.OpFMod:
		return z.fromFloat(z.remainder(t.Arg(0), t.Arg(1)), nan)
	case term.OpFSqrt:
		return z.fromFloat(z.make("Z3_mk_fpa_sqrt", z.nearest(), z.float(t.Arg(0))), nan)
	}
	return z.fromFloat(z.make(sameOperation(t.Op()), z.nearest(), z.float(t.Arg(0)), z.float(t.Arg(1))), nan)
}

// remainder translates fmod. Z3's own remainder divides integers of as many bits as there are exponents,
// so this takes the power of two modulo the divisor's significand by repeated squaring.
func (z *translator) remainder(a, b *term.Term) object {
	width := a.Width()
	places := uint8(bits.Len64(quietBit(width)))
	exponentWidth, sort := width-1-places, z.floatSort(width)
	split := func(t *term.Term) (exponent, significand object) {
		field := z.extract(z.bits(t), places, exponentWidth)
		isSmall := z.make("Z3_mk_eq", field, z.constant(exponentWidth, 0))
		leading := z.ite(isSmall, z.constant(1, 0), z.constant(1, 1))
		return z.ite(isSmall, z.constant(exponentWidth, 1), field), z.make("Z3_mk_concat", leading, z.extract(z.bits(t), 0, places))
	}
	high, rest := split(a)
	low, divisor := split(b)
	times := func(x, y object) object {
		wide := func(x object) object { return z.make("Z3_mk_zero_ext", uintptr(places+1), x) }
		return z.extract(z.make("Z3_mk_bvurem", z.make("Z3_mk_bvmul", wide(x), wide(y)), wide(divisor)), 0, places+1)
	}
	distance, one := z.make("Z3_mk_bvsub", high, low), z.constant(places+1, 1)
	for i, power := uint8(0), z.constant(places+1, 2); i < exponentWidth; i, power = i+1, times(power, power) {
		rest = times(rest, z.ite(z.make("Z3_mk_eq", z.extract(distance, i, 1), z.constant(1, 1)), power, one))
	}
	// Each of these products is exact.
	product := func(x, y object) object { return z.make("Z3_mk_fpa_mul", z.nearest(), x, y) }
	scale := z.make("Z3_mk_fpa_fp", z.extract(z.bits(a), width-1, 1), low, z.constant(places, 0))
	unit := product(scale, z.floatConstant(width, math.Ldexp(1, -int(places))))
	result := product(z.make("Z3_mk_fpa_to_fp_unsigned", z.nearest(), rest, sort), unit)

	x, y := z.make("Z3_mk_fpa_abs", z.float(a)), z.make("Z3_mk_fpa_abs", z.float(b))
	result = z.ite(z.make("Z3_mk_fpa_lt", x, y), z.float(a), result)
	nan := z.floatConstant(width, math.NaN())
	result = z.ite(z.make("Z3_mk_fpa_lt", x, z.floatConstant(width, math.Inf(1))), result, nan)
	return z.ite(z.make("Z3_mk_fpa_lt", z.floatConstant(width, 0), y), result, nan)
}

func (z *translator) intToFloat(a *term.Term, width uint8, signed bool) translation {
	extend, convert := "Z3_mk_zero_ext", "Z3_mk_fpa_to_fp_unsigned"
	if signed {
		extend, convert = "Z3_mk_sign_ext", "Z3_mk_fpa_to_fp_signed"
	}
	f := z.make(convert, z.nearest(), z.make(extend, uintptr(64-a.Width()), z.bits(a)), z.floatSort(width))
	return translation{float: f, bits: z.make("Z3_mk_fpa_to_ieee_bv", f)}
}

func (z *translator) resizeFloat(a *term.Term, width uint8) translation {
	if a.Width() == width {
		return *z.lookup(a)
	}
	// A NaN keeps its sign and the top of its payload, and becomes quiet.
	const payload, extra = 22, 29
	x := z.bits(a)
	concat := func(high, low object) object { return z.make("Z3_mk_concat", high, low) }
	var rest object
	if width == 64 {
		rest = concat(z.constant(12, 0xfff), concat(z.extract(x, 0, payload), z.constant(extra, 0)))
	} else {
		rest = concat(z.constant(9, 0x1ff), z.extract(x, extra, payload))
	}
	f := z.make("Z3_mk_fpa_to_fp_float", z.nearest(), z.float(a), z.floatSort(width))
	return z.fromFloat(f, concat(z.extract(x, a.Width()-1, 1), rest))
}

// floatToInt returns at least width bits, of which the low ones are the result.
func (z *translator) floatToInt(a *term.Term, width uint8, signed bool) object {
	f := z.float(a)
	limit := func(exponent uint8) object { return z.floatConstant(a.Width(), math.Ldexp(1, int(exponent))) }
	magnitudeBelow := func(exponent uint8) object {
		return z.make("Z3_mk_fpa_lt", z.make("Z3_mk_fpa_abs", f), limit(exponent))
	}
	// What does not fit the instruction's width becomes its least integer.
	wide := uint8(64)
	if width < 32 || width == 32 && signed {
		wide = 32
	}
	towardZero := z.make("Z3_mk_fpa_rtz")
	result := z.ite(magnitudeBelow(wide-1), z.make("Z3_mk_fpa_to_sbv", towardZero, f, uintptr(wide)), z.constant(wide, 1<<(wide-1)))
	if width < 64 || signed {
		return result
	}
	upper := z.ite(magnitudeBelow(64), z.make("Z3_mk_fpa_to_ubv", towardZero, f, 64), z.constant(64, 0))
	return z.ite(z.make("Z3_mk_fpa_geq", f, limit(63)), upper, result)
}
