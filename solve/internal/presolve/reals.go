package presolve

// This file is interval arithmetic on floats, for bisect.go.

import (
	"math"

	"github.com/lutra/lutra/solve/term"
)

// reals bounds a float: it is a number from lo to hi, or perhaps a NaN. It says
// nothing of the sign of a zero. Rounding never reverses an order, so an
// operation on the ends gives the ends of the result.
type reals struct {
	lo, hi float64 // lo is above hi if it can only be a NaN
	nan    bool
}

var (
	anyFloat = reals{math.Inf(-1), math.Inf(1), true}
	onlyNaN  = reals{math.Inf(1), math.Inf(-1), true}
)

func (r reals) hasNumber() bool { return r.lo <= r.hi }
func (r reals) hasZero() bool   { return r.lo <= 0 && r.hi >= 0 }
func (r reals) hasInf() bool    { return math.IsInf(r.lo, 0) || math.IsInf(r.hi, 0) }
func (r reals) negated() reals  { return reals{-r.hi, -r.lo, r.nan} }

func (r reals) intersect(o reals) reals {
	if both := (reals{max(r.lo, o.lo), min(r.hi, o.hi), r.nan && o.nan}); both.hasNumber() {
		return both
	}
	return reals{onlyNaN.lo, onlyNaN.hi, r.nan && o.nan}
}

func (r reals) union(o reals) reals { return reals{min(r.lo, o.lo), max(r.hi, o.hi), r.nan || o.nan} }

func (r reals) magnitude() reals {
	if r.hasZero() {
		return reals{0, max(-r.lo, r.hi), r.nan}
	}
	if r.hasNumber() && r.hi < 0 {
		return r.negated()
	}
	return r
}

// asZero puts zero for each number in r.
func (r reals) asZero() reals {
	if r.hasNumber() {
		return reals{0, 0, r.nan}
	}
	return r
}

func (r reals) rounded(width uint8) reals {
	if width == 32 {
		return reals{float64(float32(r.lo)), float64(float32(r.hi)), r.nan}
	}
	return r
}

// realsOf returns the floats whose encodings lie in i.
func realsOf(i term.Interval) reals {
	lo, hi := i.Unsigned()
	sign, inf := term.Mask(i.Width)>>1+1, term.EncodeFloat(i.Width, math.Inf(1))
	if lo&sign != hi&sign {
		return anyFloat
	}
	if lo&^sign > inf {
		return onlyNaN
	}
	r := reals{term.DecodeFloat(i.Width, lo&^sign), term.DecodeFloat(i.Width, min(hi&^sign, inf)), hi&^sign > inf}
	if lo&sign != 0 {
		return r.negated()
	}
	return r
}

// encodings returns an interval with the encodings of r.
func (r reals) encodings(width uint8) term.Interval {
	switch {
	case r.nan || r.hasZero():
		return interval(width, 0, term.Mask(width))
	case r.lo > 0:
		return interval(width, term.EncodeFloat(width, r.lo), term.EncodeFloat(width, r.hi))
	}
	return interval(width, term.EncodeFloat(width, r.hi), term.EncodeFloat(width, r.lo))
}

// arithmetic bounds a sum, difference, product or quotient, before rounding to
// a narrower width.
func arithmetic(op term.Op, a, b reals) reals {
	var p, q, r, s float64
	switch {
	case !a.hasNumber() || !b.hasNumber():
		return onlyNaN
	case op == term.OpFAdd:
		p, q, r, s = a.lo+b.lo, a.lo+b.hi, a.hi+b.lo, a.hi+b.hi
	case op == term.OpFSub:
		p, q, r, s = a.lo-b.lo, a.lo-b.hi, a.hi-b.lo, a.hi-b.hi
	case op == term.OpFMul && (!a.hasZero() || !b.hasInf()) && (!a.hasInf() || !b.hasZero()):
		p, q, r, s = a.lo*b.lo, a.lo*b.hi, a.hi*b.lo, a.hi*b.hi
	case op == term.OpFDiv && !b.hasZero():
		p, q, r, s = a.lo/b.lo, a.lo/b.hi, a.hi/b.lo, a.hi/b.hi
	default:
		return anyFloat
	}
	if lo := min(p, q, r, s); !math.IsNaN(lo) {
		return reals{lo, max(p, q, r, s), a.nan || b.nan}
	}
	return anyFloat
}

// remainder bounds fmod. It has the sign of a, and is no larger than a and smaller than b.
func remainder(a, b reals, width uint8) reals {
	x, y := a.magnitude(), b.magnitude()
	if !x.hasNumber() || !y.hasNumber() || y.hi == 0 {
		return onlyNaN
	}
	nan := a.nan || b.nan || a.hasInf() || y.lo == 0
	size := reals{0, min(x.hi, term.DecodeFloat(width, term.EncodeFloat(width, y.hi)-1)), nan}
	switch lo, hi := math.Mod(x.lo, y.lo), math.Mod(x.hi, y.lo); {
	case x.hi < y.lo:
		return reals{a.lo, a.hi, nan}
	case y.lo == y.hi && x.hi-x.lo < y.lo && lo <= hi: // within one period
		size.lo, size.hi = lo, hi
	}
	switch {
	case a.lo >= 0:
		return size
	case a.hi <= 0:
		return size.negated()
	}
	return size.union(size.negated())
}

// compareReals returns the truth values that a comparison can have.
func compareReals(op term.Op, a, b reals) term.Interval {
	numbers := a.hasNumber() && b.hasNumber()
	var can, must bool
	switch op {
	case term.OpFLt:
		can, must = a.lo < b.hi, a.hi < b.lo
	case term.OpFLe:
		can, must = a.lo <= b.hi, a.hi <= b.lo
	default:
		can, must = a.lo <= b.hi && b.lo <= a.hi, a.lo == b.hi && b.lo == a.hi
	}
	can, must = can && numbers, must && !a.nan && !b.nan
	if op == term.OpFNe {
		can, must = !must, !can
	}
	switch {
	case must:
		return interval(1, 1, 1)
	case can:
		return interval(1, 0, 1)
	}
	return interval(1, 0, 0)
}

// truncated returns the integers of a width that r converts to.
func (r reals) truncated(width uint8, signed bool) term.Interval {
	limit := math.Ldexp(1, int(width)-1)
	if r.nan || r.hi >= limit || r.lo <= -limit || !signed && r.lo < 0 {
		return interval(width, 0, term.Mask(width))
	}
	return interval(width, uint64(int64(r.lo)), uint64(int64(r.hi)))
}
