package cfront

import (
	"cmp"
	"slices"
)

// bits returns the bits of the object that an item writes, from low to below high.
func (it item) bits() (low, high int64) {
	low = 8 * it.place.offset
	if b := it.place.bitField; b != nil {
		return low + int64(b.shift), low + int64(b.shift) + int64(b.width)
	}
	return low, low + 8*it.place.t.size
}

// settleOverrides does what gcc does with designators that go back. An expression of whose place
// a later item writes any part is dropped whole, and is not evaluated. The others are evaluated in
// the order of their places.
func (w *initWalk) settleOverrides() {
	if !w.goesBack {
		return
	}
	var bounds []int64
	for _, it := range w.items {
		low, high := it.bits()
		bounds = append(bounds, low, high)
	}
	slices.Sort(bounds)
	bounds = slices.Compact(bounds)
	written := make([]bool, len(bounds)) // from each bound to the next, by a later item
	var constants, expressions []item
	for _, it := range slices.Backward(w.items) {
		w.f.linker.poll()
		low, high := it.bits()
		first, _ := slices.BinarySearch(bounds, low)
		end, _ := slices.BinarySearch(bounds, high)
		switch {
		case it.expr == nil:
			constants = append(constants, it)
		case !slices.Contains(written[first:end], true):
			expressions = append(expressions, it)
		}
		for i := first; i < end; i++ {
			written[i] = true
		}
	}
	slices.Reverse(constants)
	slices.Reverse(expressions)
	slices.SortStableFunc(expressions, func(a, b item) int {
		x, _ := a.bits()
		y, _ := b.bits()
		return cmp.Compare(x, y)
	})
	w.items = append(constants, expressions...)
}
