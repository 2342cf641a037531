package domain

import (
	"cmp"
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// Ranges is a set of numbers of one width: disjoint ranges, ascending, none next to
// another. Adding a constant to it is exact, overflow included. It is immutable.
type Ranges []Range

// Range is the numbers from Low to High, inclusive.
type Range struct{ Low, High uint64 }

// Between returns the numbers from low up to high, through zero if need be.
func Between(low, high uint64, width uint8) Ranges {
	mask := term.Mask(width)
	low, high = low&mask, high&mask
	switch {
	case low <= high:
		return Ranges{{low, high}}
	case low == high+1:
		return Ranges{{0, mask}}
	}
	return Ranges{{0, high}, {low, mask}}
}

// Contains reports whether v is in r.
func (r Ranges) Contains(v uint64) bool {
	for _, s := range r {
		if v <= s.High {
			return v >= s.Low
		}
	}
	return false
}

// IsAll reports whether r has every number of a width.
func (r Ranges) IsAll(width uint8) bool { return len(r) == 1 && r[0] == Range{0, term.Mask(width)} }

// Only returns the number of a set that has exactly one.
func (r Ranges) Only() (uint64, bool) {
	if len(r) != 1 {
		return 0, false
	}
	return r[0].Low, r[0].Low == r[0].High
}

// Intersect returns the numbers in both sets.
func (r Ranges) Intersect(other Ranges) (both Ranges) {
	for len(r) > 0 && len(other) > 0 {
		if s := (Range{max(r[0].Low, other[0].Low), min(r[0].High, other[0].High)}); s.Low <= s.High {
			both = append(both, s)
		}
		if r[0].High < other[0].High {
			r = r[1:]
		} else {
			other = other[1:]
		}
	}
	return both
}

// Complement returns the numbers of a width that r lacks.
func (r Ranges) Complement(width uint8) (rest Ranges) {
	var next uint64
	for _, s := range r {
		if s.Low > next {
			rest = append(rest, Range{next, s.Low - 1})
		}
		if s.High == term.Mask(width) {
			return rest
		}
		next = s.High + 1
	}
	return append(rest, Range{next, term.Mask(width)})
}

// Union returns the numbers in either set.
func (r Ranges) Union(other Ranges) Ranges { return RangesOf(slices.Concat(r, other)) }

// RangesOf makes a set of any ranges, in their own memory.
func RangesOf(spans []Range) Ranges {
	slices.SortFunc(spans, func(a, b Range) int { return cmp.Compare(a.Low, b.Low) })
	r := spans[:0]
	for _, s := range spans {
		if last := len(r) - 1; last >= 0 && (s.Low <= r[last].High || s.Low-1 == r[last].High) {
			r[last].High = max(r[last].High, s.High)
		} else {
			r = append(r, s)
		}
	}
	return r
}

// Plus adds k to each number.
func (r Ranges) Plus(k uint64, width uint8) Ranges {
	if k&term.Mask(width) == 0 {
		return r
	}
	moved := make([]Range, 0, len(r)+1)
	for _, s := range r {
		moved = append(moved, Between(s.Low+k, s.High+k, width)...)
	}
	return RangesOf(moved)
}

// Negated negates each number.
func (r Ranges) Negated(width uint8) Ranges {
	mirrored := make([]Range, 0, len(r)+1)
	for _, s := range r {
		mirrored = append(mirrored, Between(-s.High, -s.Low, width)...)
	}
	return RangesOf(mirrored)
}

// Narrowed returns the numbers of a smaller width whose extensions lie in r.
func (r Ranges) Narrowed(signed bool, from, to uint8) Ranges {
	var bias uint64
	if signed {
		bias = 1 << (to - 1)
	}
	return r.Plus(bias, from).Intersect(Ranges{{0, term.Mask(to)}}).Plus(-bias, to)
}

// wrapped is like r, but a range that runs through zero is one, with low above high.
func (r Ranges) wrapped(width uint8) []Range {
	last := len(r) - 1
	if last < 1 || r[0].Low != 0 || r[last].High != term.Mask(width) {
		return r
	}
	return append(slices.Clone(r[1:last]), Range{r[last].Low, r[0].High})
}

// Holds returns the condition that t lies in r.
func (r Ranges) Holds(t *term.Term) *term.Term {
	width, cond := t.Width(), term.Bool(false)
	if v, ok := r.Complement(width).Only(); ok {
		return term.Not(term.Eq(t, term.Const(width, v)))
	}
	for _, s := range r.wrapped(width) {
		within := term.Eq(t, term.Const(width, s.Low))
		if s.Low != s.High {
			within = term.Binary(term.OpUle, term.Binary(term.OpSub, t, term.Const(width, s.Low)), term.Const(width, s.High-s.Low))
		}
		cond = term.Or(cond, within)
	}
	return cond
}
