package prune

import (
	"cmp"
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// ranges is a set of numbers of one width: disjoint spans, ascending, none next to
// another. Adding a constant to it is exact, overflow included. It is immutable.
type ranges []span

type span struct{ low, high uint64 }

// between returns the numbers from low up to high, through zero if need be.
func between(low, high uint64, width uint8) ranges {
	mask := term.Mask(width)
	switch low, high = low&mask, high&mask; {
	case low <= high:
		return ranges{{low, high}}
	case low == high+1:
		return ranges{{0, mask}}
	}
	return ranges{{0, high}, {low, mask}}
}

func (r ranges) contains(v uint64) bool {
	for _, s := range r {
		if v <= s.high {
			return v >= s.low
		}
	}
	return false
}

func (r ranges) isAll(width uint8) bool { return len(r) == 1 && r[0] == span{0, term.Mask(width)} }

func (r ranges) only() (uint64, bool) {
	if len(r) != 1 {
		return 0, false
	}
	return r[0].low, r[0].low == r[0].high
}

func (r ranges) intersect(other ranges) (both ranges) {
	for len(r) > 0 && len(other) > 0 {
		if s := (span{max(r[0].low, other[0].low), min(r[0].high, other[0].high)}); s.low <= s.high {
			both = append(both, s)
		}
		if r[0].high < other[0].high {
			r = r[1:]
		} else {
			other = other[1:]
		}
	}
	return both
}

func (r ranges) complement(width uint8) (rest ranges) {
	var next uint64
	for _, s := range r {
		if s.low > next {
			rest = append(rest, span{next, s.low - 1})
		}
		if s.high == term.Mask(width) {
			return rest
		}
		next = s.high + 1
	}
	return append(rest, span{next, term.Mask(width)})
}

func (r ranges) union(other ranges) ranges { return tidy(slices.Concat(r, other)) }

// tidy makes a set of any spans, in their own memory.
func tidy(spans []span) ranges {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.low, b.low) })
	r := spans[:0]
	for _, s := range spans {
		if last := len(r) - 1; last >= 0 && (s.low <= r[last].high || s.low-1 == r[last].high) {
			r[last].high = max(r[last].high, s.high)
		} else {
			r = append(r, s)
		}
	}
	return r
}

func (r ranges) plus(k uint64, width uint8) ranges {
	if k&term.Mask(width) == 0 {
		return r
	}
	moved := make([]span, 0, len(r)+1)
	for _, s := range r {
		moved = append(moved, between(s.low+k, s.high+k, width)...)
	}
	return tidy(moved)
}

func (r ranges) negated(width uint8) ranges {
	mirrored := make([]span, 0, len(r)+1)
	for _, s := range r {
		mirrored = append(mirrored, between(-s.high, -s.low, width)...)
	}
	return tidy(mirrored)
}

// narrowed returns the numbers of a smaller width whose extensions lie in r.
func (r ranges) narrowed(signed bool, from, to uint8) ranges {
	var bias uint64
	if signed {
		bias = 1 << (to - 1)
	}
	return r.plus(bias, from).intersect(ranges{{0, term.Mask(to)}}).plus(-bias, to)
}

// wrapped is like r, but a span that runs through zero is one, with low above high.
func (r ranges) wrapped(width uint8) []span {
	last := len(r) - 1
	if last < 1 || r[0].low != 0 || r[last].high != term.Mask(width) {
		return r
	}
	return append(slices.Clone(r[1:last]), span{r[last].low, r[0].high})
}

// holds returns the condition that t lies in r.
func (r ranges) holds(t *term.Term) *term.Term {
	width, cond := t.Width(), term.Bool(false)
	if v, ok := r.complement(width).only(); ok {
		return term.Not(term.Eq(t, term.Const(width, v)))
	}
	for _, s := range r.wrapped(width) {
		within := term.Eq(t, term.Const(width, s.low))
		if s.low != s.high {
			within = term.Binary(term.OpUle, term.Binary(term.OpSub, t, term.Const(width, s.low)), term.Const(width, s.high-s.low))
		}
		cond = term.Or(cond, within)
	}
	return cond
}
