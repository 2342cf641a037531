package libm

import (
	"math"
	"math/big"
)

// Go subtracts constants exactly, which gives each one's next 53 bits.
const (
	ln2High    = 0x1.62e42fefa39efp-1
	halfPiHigh = 0x1.921fb54442d18p0
	halfPiMid  = 0x1.1a62633145c07p-54
)

func ln2() pair { return pair{ln2High, math.Ln2 - ln2High} }

// nearZeroExpm1 sums the series of e^a - 1.
func nearZeroExpm1(a pair) pair {
	total, term := a, a
	for n := 2.0; !term.negligible(total); n++ {
		term = term.mul(a).div(from(n))
		total = total.add(term)
	}
	return total
}

func exp(a pair) pair {
	if math.Abs(a.hi) > 1000 {
		return from(math.NaN())
	}
	k := math.Round(a.hi / math.Ln2)
	return nearZeroExpm1(a.sub(ln2().mul(from(k)))).add(from(1)).scale(int(k))
}

func expm1(a pair) pair {
	if math.Abs(a.hi) < 0.5 {
		return nearZeroExpm1(a)
	}
	return exp(a).sub(from(1))
}

// log1p improves the estimate by one step of Newton's method, which doubles
// its bits.
func log1p(a pair) pair {
	if math.Abs(a.hi) > 0.5 {
		return log(a.add(from(1)))
	}
	y := from(math.Log1p(a.hi))
	e := nearZeroExpm1(y)
	return y.add(a.sub(e).div(e.add(from(1))))
}

func log(a pair) pair {
	if !isFinite(a.hi) || a.hi <= 0 {
		return from(math.NaN())
	}
	fraction, k := math.Frexp(a.hi)
	if fraction < math.Sqrt2/2 {
		k--
	}
	return log1p(a.scale(-k).sub(from(1))).add(ln2().mul(from(float64(k))))
}

func pow(x, y float64) pair {
	if y == 2 {
		return from(x * x)
	}
	magnitude := exp(log(from(math.Abs(x))).mul(from(y)))
	if x < 0 && math.Mod(y, 2) != 0 {
		return magnitude.neg()
	}
	return magnitude
}

func sinh(a pair) pair { return expm1(a).sub(expm1(a.neg())).scale(-1) }
func cosh(a pair) pair { return exp(a).add(exp(a.neg())).scale(-1) }

func asinh(a pair) pair {
	if a.hi < 0 {
		return asinh(a.neg()).neg()
	}
	square := a.mul(a)
	return log1p(a.add(square.div(square.add(from(1)).sqrt().add(from(1)))))
}

func hypot(x, y float64) pair {
	_, k := math.Frexp(max(math.Abs(x), math.Abs(y)))
	a, b := from(x).scale(-k), from(y).scale(-k)
	return a.mul(a).add(b.mul(b)).sqrt().scale(k)
}

// reduce returns what is left of x after taking away a whole number of quarter
// turns, and that number modulo 4. Past 2^64, the digits of math.Pi are too few.
func reduce(x float64) (rest pair, quarters int) {
	const halfPiLow = math.Pi/2 - halfPiHigh - halfPiMid
	if math.Abs(x) < 1<<20 {
		k := from(math.Round(x / halfPiHigh))
		rest = from(x).sub(k.mul(from(halfPiHigh))).sub(k.mul(from(halfPiMid))).sub(k.mul(from(halfPiLow)))
		return rest, int(k.hi) & 3
	}
	if math.Abs(x) > 1<<64 {
		return from(math.NaN()), 0
	}
	wide := func(x float64) *big.Float { return new(big.Float).SetPrec(256).SetFloat64(x) }
	halfPi := wide(halfPiHigh)
	halfPi.Add(halfPi, wide(halfPiMid)).Add(halfPi, wide(halfPiLow))
	turns := wide(x)
	k, _ := turns.Quo(turns, halfPi).Add(turns, wide(math.Copysign(0.5, x))).Int(nil)
	left := wide(x)
	left.Sub(left, halfPi.Mul(halfPi, new(big.Float).SetInt(k)))
	rest.hi, _ = left.Float64()
	rest.lo, _ = left.Sub(left, wide(rest.hi)).Float64()
	return rest, int(k.And(k, big.NewInt(3)).Int64())
}

func sincos(x float64) (sin, cos pair) {
	a, quarters := reduce(x)
	sin, square := a, a.mul(a).neg()
	for n, term := 2.0, a; !term.negligible(sin); n += 2 {
		term = term.mul(square).div(from(n * (n + 1)))
		sin = sin.add(term)
	}
	cos = otherSide(sin)
	for range quarters {
		sin, cos = cos, sin.neg()
	}
	return sin, cos
}

// otherSide completes a right triangle whose hypotenuse is 1.
func otherSide(a pair) pair { return from(1).sub(a).mul(from(1).add(a)).sqrt() }

// atan2 turns the point back by the estimate; the angle that remains is so
// small that it equals its tangent.
func atan2(y, x pair) pair {
	_, k := math.Frexp(max(math.Abs(x.hi), math.Abs(y.hi)))
	x, y = x.scale(-k), y.scale(-k)
	angle := math.Atan2(y.hi, x.hi)
	sin, cos := sincos(angle)
	return from(angle).add(y.mul(cos).sub(x.mul(sin)).div(x.mul(cos).add(y.mul(sin))))
}
