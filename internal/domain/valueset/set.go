// Package valueset holds immutable sets of the values of one width: a bitmap up
// to eight bits, and a persistent tree of ranges beyond.
package valueset

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// A Set is a set of values. It does not know its width, and two sets may meet
// only if theirs is the same. The zero Set is empty.
type Set struct {
	bitmap *bitmap
	tree   *tree
}

// A Range is the values from Lo to Hi, which is no less.
type Range struct{ Lo, Hi uint64 }

// The sets that are asked for most. They never change.
var (
	truths    = [2]Set{{bitmap: &bitmap{1}}, {bitmap: &bitmap{2}}}
	universes = func() (all [65]Set) {
		for width := uint8(1); width <= 64; width++ {
			all[width] = FromRanges(width, []Range{{0, term.Mask(width)}})
		}
		return all
	}()
)

// All returns every value of a width.
func All(width uint8) Set { return universes[width] }

// Truth returns the set of one truth value.
func Truth(holds bool) Set {
	if holds {
		return truths[1]
	}
	return truths[0]
}

// AppendInterval appends the one or two ranges of i.
func AppendInterval(ranges []Range, i term.Interval) []Range {
	if i.Lo > i.Hi {
		return append(ranges, Range{0, i.Hi}, Range{i.Lo, term.Mask(i.Width)})
	}
	return append(ranges, Range{i.Lo, i.Hi})
}

// FromRanges returns the union of ranges, which it may reorder.
func FromRanges(width uint8, ranges []Range) Set {
	if len(ranges) == 0 {
		return Set{}
	}
	if width <= 8 {
		b := new(bitmap)
		for _, r := range ranges {
			b.fill(r)
		}
		return Set{bitmap: b}
	}
	slices.SortFunc(ranges, func(a, b Range) int { return cmp.Compare(a.Lo, b.Lo) })
	var t *tree
	run := ranges[0]
	for _, r := range ranges[1:] {
		if r.Lo > run.Hi && r.Lo-run.Hi > 1 {
			t, run = join(t, &tree{Range: run}), r
		}
		run.Hi = max(run.Hi, r.Hi)
	}
	return Set{tree: join(t, &tree{Range: run})}
}

// IsEmpty reports whether s has no value.
func (s Set) IsEmpty() bool { return s == Set{} }

// Contains reports whether v is in s.
func (s Set) Contains(v uint64) bool {
	if s.bitmap != nil {
		return s.bitmap[v>>6&3]>>(v&63)&1 != 0
	}
	r := s.tree.ceiling(v)
	return r != nil && r.Lo <= v
}

// Single returns the value of a set that has exactly one.
func (s Set) Single() (uint64, bool) {
	if s.bitmap != nil {
		return s.bitmap.ceiling(0), s.bitmap.count() == 1
	}
	if t := s.tree; t != nil && t.Lo == t.Hi && t.left == nil && t.right == nil {
		return t.Lo, true
	}
	return 0, false
}

// Count returns the number of values, or limit if that is less.
func (s Set) Count(limit uint64) uint64 {
	if s.bitmap != nil {
		return min(uint64(s.bitmap.count()), limit)
	}
	n := uint64(0)
	for r := range s.Ranges() {
		if r.Hi-r.Lo >= limit-n {
			return limit
		}
		n += r.Hi - r.Lo + 1
	}
	return n
}

// Ranges yields the longest runs of s in ascending order.
func (s Set) Ranges() iter.Seq[Range] {
	return func(yield func(Range) bool) {
		for r, ok := s.rangeFrom(0); ok && yield(r) && r.Hi+1 != 0; {
			r, ok = s.rangeFrom(r.Hi + 1)
		}
	}
}

// rangeFrom returns the first run after a value that is 0 or is not in s.
func (s Set) rangeFrom(v uint64) (Range, bool) {
	if b := s.bitmap; b != nil {
		lo, gaps := b.ceiling(v), bitmap{^b[0], ^b[1], ^b[2], ^b[3]}
		return Range{lo, gaps.ceiling(lo) - 1}, lo < bitmapSize
	}
	if t := s.tree.ceiling(v); t != nil {
		return t.Range, true
	}
	return Range{}, false
}

// Meets reports whether s and o share a value. It takes time for each range of o.
func (s Set) Meets(o Set) bool {
	if a, b := s.bitmap, o.bitmap; a != nil && b != nil {
		return a[0]&b[0]|a[1]&b[1]|a[2]&b[2]|a[3]&b[3] != 0
	}
	return s.tree.meets(o.tree)
}

// Within reports whether every value of s is in o.
func (s Set) Within(o Set) bool {
	if a, b := s.bitmap, o.bitmap; a != nil {
		return b != nil && a[0]&^b[0]|a[1]&^b[1]|a[2]&^b[2]|a[3]&^b[3] == 0
	}
	return s.tree == o.tree || s.tree.within(o.tree)
}

// Equal reports whether s and o have the same values.
func (s Set) Equal(o Set) bool { return s == o || s.Within(o) && o.Within(s) }

// Intersect returns the values in both s and o. It takes time for each range of o.
func (s Set) Intersect(o Set) Set {
	a, b := s.bitmap, o.bitmap
	if a == nil || b == nil {
		if t := s.tree; t != nil && t.left == nil && t.right == nil {
			return Set{tree: o.tree.clip(t.Range)}
		}
		return Set{tree: s.tree.intersect(o.tree)}
	}
	switch both := (bitmap{a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]}); both {
	case bitmap{}:
		return Set{}
	case *a:
		return s
	case *b:
		return o
	default:
		return Set{bitmap: new(both)}
	}
}

// Complement returns the values of a width that are not in s.
func (s Set) Complement(width uint8) Set {
	if a, all := s.bitmap, All(width).bitmap; a != nil && *a != *all {
		return Set{bitmap: &bitmap{all[0] &^ a[0], all[1] &^ a[1], all[2] &^ a[2], all[3] &^ a[3]}}
	}
	gaps, next := make([]Range, 0, 4), uint64(0)
	for r := range s.Ranges() {
		if r.Lo > next {
			gaps = append(gaps, Range{next, r.Lo - 1})
		}
		if r.Hi == term.Mask(width) {
			return FromRanges(width, gaps)
		}
		next = r.Hi + 1
	}
	return FromRanges(width, append(gaps, Range{next, term.Mask(width)}))
}

// Next returns the first value of s from v upwards, wrapping round. The set
// must not be empty, as for Previous, Nearest, Clip and Hull.
func (s Set) Next(v uint64) uint64 {
	if s.bitmap != nil {
		if next := s.bitmap.ceiling(v); next < bitmapSize {
			return next
		}
		return s.bitmap.ceiling(0)
	}
	if t := s.tree.ceiling(v); t != nil {
		return max(t.Lo, v)
	}
	return s.tree.ceiling(0).Lo
}

// Previous returns the first value of s from v downwards, wrapping round.
func (s Set) Previous(v uint64) uint64 {
	if s.bitmap != nil {
		if previous := s.bitmap.floor(v); previous < bitmapSize {
			return previous
		}
		return s.bitmap.floor(bitmapSize - 1)
	}
	if t := s.tree.floor(v); t != nil {
		return min(t.Hi, v)
	}
	return s.tree.floor(1<<64 - 1).Hi
}

// Nearest returns the value of s that is closest to v. It goes down through
// zero only for want of a positive value, since that may mean a huge size.
func (s Set) Nearest(width uint8, v uint64) uint64 {
	up, down := s.Next(v), s.Previous(v)
	if mask := term.Mask(width); (v-down)&mask < (up-v)&mask && (down <= v || up > mask>>1) {
		return down
	}
	return up
}

// Clip moves the ends of i inwards to values of s. It returns false if i has none.
func (s Set) Clip(i term.Interval) (term.Interval, bool) {
	lo := s.Next(i.Lo)
	return term.Interval{Lo: lo, Hi: s.Previous(i.Hi), Width: i.Width}, i.Contains(lo)
}

// Hull returns the smaller of the signed and the unsigned interval around s.
func (s Set) Hull(width uint8) term.Interval {
	mask := term.Mask(width)
	lo, hi := s.Next(0), s.Previous(mask)
	if half := mask >> 1; lo <= half && hi > half {
		if least, most := s.Next(half+1), s.Previous(half); (most-least)&mask < hi-lo {
			lo, hi = least, most
		}
	}
	return term.Interval{Lo: lo, Hi: hi, Width: width}
}

// Hash returns a hash of the values.
func (s Set) Hash() (h uint64) {
	if s.bitmap != nil {
		return Mix(Mix(Mix(Mix(1, s.bitmap[0]), s.bitmap[1]), s.bitmap[2]), s.bitmap[3])
	}
	for r := range s.Ranges() {
		h = Mix(Mix(h+1, r.Lo), r.Hi)
	}
	return h
}

// Mix adds a word to a hash.
func Mix(h, v uint64) uint64 {
	h = (bits.RotateLeft64(h, 23) ^ v) * 0x9e3779b97f4a7c15
	return h ^ h>>29
}
