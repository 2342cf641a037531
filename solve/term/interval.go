package term

// An Interval is the values of a width from Lo up to Hi. When Lo is above Hi it
// wraps through zero, so it suits signed and unsigned numbers alike, and adding
// a constant to it is exact. It is never empty.
type Interval struct {
	Lo, Hi uint64
	Width  uint8
}

func whole(width uint8) Interval { return Interval{0, Mask(width), width} }

func point(width uint8, v uint64) Interval { return Interval{v, v, width} }

// spanning returns the interval from start over two spans.
func spanning(width uint8, start, span1, span2 uint64) Interval {
	mask := Mask(width)
	if span1 >= mask || span2 >= mask-span1 {
		return whole(width)
	}
	return Interval{start & mask, (start + span1 + span2) & mask, width}
}

func signedInterval(width uint8, lo, hi int64) Interval {
	return spanning(width, uint64(lo), uint64(hi-lo), 0)
}

// span is one less than the number of values.
func (i Interval) span() uint64 { return (i.Hi - i.Lo) & Mask(i.Width) }

// Contains reports whether v lies in i.
func (i Interval) Contains(v uint64) bool { return (v-i.Lo)&Mask(i.Width) <= i.span() }

// Unsigned returns the least and the greatest value of i.
func (i Interval) Unsigned() (lo, hi uint64) {
	if i.Lo > i.Hi {
		return 0, Mask(i.Width)
	}
	return i.Lo, i.Hi
}

// Signed returns the least and the greatest value of i in two's complement.
func (i Interval) Signed() (lo, hi int64) {
	lo, hi = Signed(i.Width, i.Lo), Signed(i.Width, i.Hi)
	if lo <= hi {
		return lo, hi
	}
	return Signed(i.Width, signBit(i.Width)), int64(signBit(i.Width) - 1)
}

// Intersect returns an interval with the values that lie in both i and j, or
// false if there are none. Where those form two pieces, it is the smaller of i
// and j.
func (i Interval) Intersect(j Interval) (Interval, bool) {
	switch iFirst, jFirst := i.Contains(j.Lo), j.Contains(i.Lo); {
	case iFirst && jFirst:
		if j.span() < i.span() {
			return j, true
		}
		return i, true
	case jFirst:
		i, j = j, i
	case !iFirst:
		return i, false
	}
	i.Lo = j.Lo
	if i.span() < j.span() {
		return i, true
	}
	return j, true
}

// Union returns the smallest interval that contains both i and j.
func (i Interval) Union(j Interval) Interval {
	mask := Mask(i.Width)
	from := func(i, j Interval) Interval {
		if reach := spanning(i.Width, i.Lo, (j.Lo-i.Lo)&mask, j.span()); reach.span() > i.span() {
			return reach
		}
		return i
	}
	a, b := from(i, j), from(j, i)
	if b.span() < a.span() {
		return b
	}
	return a
}
