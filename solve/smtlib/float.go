package smtlib

import (
	"fmt"
	"math"

	"github.com/lutra/lutra/solve/term"
)

// SMT-LIB has one NaN, no function from a float to its bits, and leaves a conversion that is out
// of range open. So the bits of each result are a new constant, which an assertion fixes to what
// term.Apply gives.

var floatFunctions = map[term.Op]string{
	term.OpFAdd: "fp.add", term.OpFSub: "fp.sub", term.OpFMul: "fp.mul", term.OpFDiv: "fp.div", term.OpFSqrt: "fp.sqrt",
	term.OpFEq: "fp.eq", term.OpFLt: "fp.lt", term.OpFLe: "fp.leq",
}

// format returns the numbers of bits in the exponent and in the stored fraction.
func format(width uint8) (exponent, fraction uint8) {
	if width == 32 {
		return 8, 23
	}
	return 11, 52
}

func toFloat(function string, width uint8, operands ...string) string {
	exponent, fraction := format(width)
	return apply(fmt.Sprintf("(_ %s %d %d)", function, exponent, fraction+1), operands...)
}

func (s *script) float(t *term.Term) string { return toFloat("to_fp", t.Width(), s.bits(t)) }

// encoded returns the bits of a float, which are nan if it is a NaN.
func (s *script) encoded(width uint8, float, nan string) expr {
	bits := s.declare("", width)
	fmt.Fprintf(&s.out, "(assert (ite (fp.isNaN %s) (= %s %s) (= %s %[1]s)))\n", float, bits, nan, toFloat("to_fp", width, bits))
	return expr{text: bits}
}

func (s *script) floatOperation(t *term.Term) expr {
	op, width, a := t.Op(), t.Width(), t.Arg(0)
	switch {
	case op == term.OpFNe:
		return expr{apply("not", apply("fp.eq", s.float(a), s.float(t.Arg(1)))), true}
	case op.IsComparison():
		return expr{apply(floatFunctions[op], s.float(a), s.float(t.Arg(1))), true}
	case op == term.OpSIToF:
		return s.encoded(width, toFloat("to_fp", width, "RNE", s.extended(a, 64, true)), constant(width, 0))
	case op == term.OpUIToF:
		return s.encoded(width, toFloat("to_fp_unsigned", width, "RNE", s.extended(a, 64, false)), constant(width, 0))
	case op == term.OpFToSI || op == term.OpFToUI:
		return expr{text: extract(s.truncated(a, width, op == term.OpFToSI), 0, width)}
	case op == term.OpFToF:
		// A NaN keeps its sign and the top of its payload, and becomes quiet.
		const payload, extra = 22, 29
		rest := apply("concat", constant(9, 0x1ff), extract(s.bits(a), extra, payload))
		if width == 64 {
			rest = apply("concat", constant(12, 0xfff), apply("concat", extract(s.bits(a), 0, payload), constant(extra, 0)))
		}
		return s.encoded(width, toFloat("to_fp", width, "RNE", s.float(a)), apply("concat", extract(s.bits(a), a.Width()-1, 1), rest))
	}
	// The first operand that is a NaN becomes quiet. With none, a NaN is the default one.
	_, fraction := format(width)
	quiet := uint64(1) << (fraction - 1)
	nan, operands := constant(width, term.Mask(width)&^(quiet-1)), make([]string, 1+t.NumArgs())
	operands[0] = "RNE"
	for i := t.NumArgs() - 1; i >= 0; i-- {
		operands[1+i] = s.float(t.Arg(i))
		nan = apply("ite", apply("fp.isNaN", operands[1+i]), apply("bvor", s.bits(t.Arg(i)), constant(width, quiet)), nan)
	}
	return s.encoded(width, apply(floatFunctions[op], operands...), nan)
}

// truncated converts a float to an integer of at least width bits, as x86-64 does.
func (s *script) truncated(a *term.Term, width uint8, signed bool) string {
	float := s.float(a)
	power := func(exponent uint8) string {
		return toFloat("to_fp", a.Width(), constant(a.Width(), term.EncodeFloat(a.Width(), math.Ldexp(1, int(exponent)))))
	}
	below := func(exponent uint8) string { return apply("fp.lt", apply("fp.abs", float), power(exponent)) }
	// What does not fit the instruction's width becomes its least integer.
	wide := uint8(64)
	if width < 32 || width == 32 && signed {
		wide = 32
	}
	result := apply("ite", below(wide-1), apply(fmt.Sprintf("(_ fp.to_sbv %d)", wide), "RTZ", float), constant(wide, 1<<(wide-1)))
	if width < 64 || signed {
		return result
	}
	upper := apply("ite", below(64), apply("(_ fp.to_ubv 64)", "RTZ", float), constant(64, 0))
	return apply("ite", apply("fp.geq", float, power(63)), upper, result)
}
