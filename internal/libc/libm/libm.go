// Package libm computes the functions of C's math library for the engine's
// Math primitive.
//
// glibc rounds the elementary functions correctly for nearly every operand,
// and Go's math package does not, so a program would print other digits in the
// engine than natively. Here package math only settles the special cases; a
// finite result is computed again with about 100 bits, and rounded once.
package libm

import "math"

// Eval returns the value of the C function with that name, and false if it is
// not known. A function of one operand ignores y.
func Eval(name string, x, y float64) (float64, bool) {
	rough, refine := lookup(name, x, y)
	switch {
	case rough == nil:
		return 0, false
	case refine == nil || !isFinite(x) || !isFinite(y) || x == 0:
		return rough(x), true
	}
	estimate := rough(x)
	if !isFinite(estimate) || estimate == 0 {
		return estimate, true
	}
	if exact := refine(from(x)).hi; isFinite(exact) {
		return exact, true
	}
	return estimate, true
}

func isFinite(x float64) bool { return x-x == 0 }

// lookup returns a function's estimate, and its precise form if it needs one.
// The precise form gives NaN for operands at which the estimate is to stand.
func lookup(name string, x, y float64) (rough func(float64) float64, refine func(pair) pair) {
	switch name {
	case "exp":
		return roughExp, exp
	case "exp2":
		return math.Exp2, func(a pair) pair { return exp(a.mul(ln2())) }
	case "exp10":
		return func(x float64) float64 { return math.Pow(10, x) }, func(a pair) pair { return exp(a.mul(log(from(10)))) }
	case "expm1":
		return math.Expm1, expm1
	case "log":
		return math.Log, log
	case "log2":
		return math.Log, func(a pair) pair { return log(a).div(ln2()) }
	case "log10":
		return math.Log, func(a pair) pair { return log(a).div(log(from(10))) }
	case "log1p":
		return math.Log1p, log1p
	case "pow":
		return func(x float64) float64 { return math.Pow(x, y) }, func(pair) pair { return pow(x, y) }
	case "sin":
		return math.Sin, func(a pair) pair { s, _ := sincos(a.hi); return s }
	case "cos":
		return math.Cos, func(a pair) pair { _, c := sincos(a.hi); return c }
	case "tan":
		return math.Tan, func(a pair) pair { s, c := sincos(a.hi); return s.div(c) }
	case "asin":
		return math.Asin, func(a pair) pair { return atan2(a, otherSide(a)) }
	case "acos":
		return math.Acos, func(a pair) pair { return atan2(otherSide(a), a) }
	case "atan":
		return math.Atan, func(a pair) pair { return atan2(a, from(1)) }
	case "atan2":
		return func(x float64) float64 { return math.Atan2(x, y) }, func(a pair) pair { return atan2(a, from(y)) }
	case "sinh":
		return roughSinh, sinh
	case "cosh":
		return func(x float64) float64 { return math.Hypot(roughSinh(x), 1) }, cosh
	case "tanh":
		return math.Tanh, func(a pair) pair { return sinh(a).div(cosh(a)) }
	case "asinh":
		return math.Asinh, asinh
	case "acosh":
		return math.Acosh, func(a pair) pair { return log(a.add(a.mul(a).sub(from(1)).sqrt())) }
	case "atanh":
		return math.Atanh, func(a pair) pair { return log1p(a).sub(log1p(a.neg())).scale(-1) }
	case "hypot":
		return func(x float64) float64 { return math.Hypot(x, y) }, func(pair) pair { return hypot(x, y) }
	case "cbrt":
		return math.Cbrt, nil
	case "erf":
		return math.Erf, nil
	case "erfc":
		return math.Erfc, nil
	case "tgamma":
		return math.Gamma, nil
	case "lgamma":
		return lgamma, nil
	case "ldexp":
		return func(x float64) float64 { return math.Ldexp(x, int(y)) }, nil
	}
	return nil, nil
}

func lgamma(x float64) float64 {
	if size := math.Abs(x); size > 0 && size < 0x1p-70 {
		return -log(from(size)).hi // math.Log is wrong for subnormal numbers on x86
	}
	if math.IsInf(x, 0) {
		return math.Inf(1)
	}
	value, _ := math.Lgamma(x)
	return value
}

// roughExp avoids math.Exp, whose x86 assembly overflows a little early.
func roughExp(x float64) float64 { return math.Exp2(x * math.Log2E) }

// roughSinh is finite for as long as the true value is.
func roughSinh(x float64) float64 {
	if math.Abs(x) < 700 {
		return math.Sinh(x)
	}
	half := math.Exp(math.Abs(x) / 2)
	return math.Copysign(half/2*half, x)
}
