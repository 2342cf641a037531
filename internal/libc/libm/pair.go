package libm

import "math"

// pair is the number hi + lo, where hi is that sum rounded to a float64.
type pair struct{ hi, lo float64 }

func from(x float64) pair { return pair{hi: x} }

// sum adds two floats exactly.
func sum(a, b float64) pair {
	s := a + b
	partOfB := s - a
	return pair{s, (a - (s - partOfB)) + (b - partOfB)}
}

func (a pair) neg() pair       { return pair{-a.hi, -a.lo} }
func (a pair) sub(b pair) pair { return a.add(b.neg()) }

func (a pair) add(b pair) pair {
	high, low := sum(a.hi, b.hi), sum(a.lo, b.lo)
	s := sum(high.hi, high.lo+low.hi)
	return sum(s.hi, s.lo+low.lo)
}

func (a pair) mul(b pair) pair {
	p := float64(a.hi * b.hi) // the conversion forbids fusing it into a sum
	return sum(p, math.FMA(a.hi, b.hi, -p)+(a.hi*b.lo+a.lo*b.hi))
}

func (a pair) div(b pair) pair {
	q := from(a.hi / b.hi)
	return q.add(from(a.sub(b.mul(q)).hi / b.hi))
}

func (a pair) sqrt() pair {
	r := from(math.Sqrt(a.hi))
	if r.hi == 0 {
		return r
	}
	return r.add(from(a.sub(r.mul(r)).hi / (2 * r.hi)))
}

// scale multiplies by two to the n.
func (a pair) scale(n int) pair { return pair{math.Ldexp(a.hi, n), math.Ldexp(a.lo, n)} }

// negligible reports whether a no longer shows in total.
func (a pair) negligible(total pair) bool { return !(math.Abs(a.hi) > 0x1p-110*math.Abs(total.hi)) }
