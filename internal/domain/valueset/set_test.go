package valueset

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/lutra/lutra/solve/term"
)

// drawSet returns a set, and whether each value is in it.
func drawSet(t *rapid.T, width uint8) (Set, []bool) {
	mask := term.Mask(width)
	members := make([]bool, mask+1)
	var ranges []Range
	for range rapid.IntRange(0, 8).Draw(t, "ranges") {
		lo := rapid.Uint64().Draw(t, "lo") * 0x9e3779b97f4a7c15 >> 32 & mask
		hi := min(lo+rapid.Uint64Range(0, mask).Draw(t, "length"), mask)
		ranges = append(ranges, Range{lo, hi})
		for v := lo; v <= hi; v++ {
			members[v] = true
		}
	}
	return FromRanges(width, ranges), members
}

func checkSet(t *rapid.T, s Set, width uint8, has func(v uint64) bool) {
	var values, listed []uint64
	for v := range term.Mask(width) + 1 {
		if s.Contains(v) != has(v) {
			t.Fatalf("Contains(%d) is %t", v, s.Contains(v))
		}
		if has(v) {
			values = append(values, v)
		}
	}
	for r := range s.Ranges() {
		if r.Lo > 0 && has(r.Lo-1) {
			t.Fatalf("%v is not a whole run", r)
		}
		for v := r.Lo; v <= r.Hi; v++ {
			listed = append(listed, v)
		}
	}
	only, single := s.Single()
	if !slices.Equal(listed, values) || s.IsEmpty() != (len(values) == 0) || single != (len(values) == 1) ||
		single && only != values[0] || s.Count(100) != uint64(min(len(values), 100)) {
		t.Fatalf("%v is not %v", slices.Collect(s.Ranges()), values)
	}
	for v := uint64(0); v <= term.Mask(width) && len(values) > 0; v++ {
		i, found := slices.BinarySearch(values, v)
		next, previous := values[i%len(values)], values[(i+len(values)-1)%len(values)]
		if found {
			previous = v
		}
		if s.Next(v) != next || s.Previous(v) != previous || found && !s.Hull(width).Contains(v) {
			t.Fatalf("round %d of %v: next %d, previous %d, hull %v", v, values, s.Next(v), s.Previous(v), s.Hull(width))
		}
	}
}

func TestSetsAgreeWithArrays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.SampledFrom([]uint8{9, 8, 7, 3, 1}).Draw(t, "width")
		a, inA := drawSet(t, width)
		b, inB := drawSet(t, width)
		both, rest := a.Intersect(b), a.Intersect(b.Complement(width))
		checkSet(t, a, width, func(v uint64) bool { return inA[v] })
		checkSet(t, both, width, func(v uint64) bool { return inA[v] && inB[v] })
		checkSet(t, rest, width, func(v uint64) bool { return inA[v] && !inB[v] })
		if a.Meets(b) == both.IsEmpty() || a.Within(b) != rest.IsEmpty() || a.Equal(b) != slices.Equal(inA, inB) {
			t.Fatalf("meets %t, within %t, equal %t", a.Meets(b), a.Within(b), a.Equal(b))
		}
		if both.Hash() != b.Intersect(a).Hash() {
			t.Fatal("equal sets hash differently")
		}
	})
}

func (t *tree) depth() int {
	if t == nil {
		return 0
	}
	return 1 + max(t.left.depth(), t.right.depth())
}

func TestTreesStayShallow(t *testing.T) {
	for _, stride := range []int64{2, -2, 0x2545f4914f6cdd1d} {
		s := All(64)
		for i := range int64(10_000) {
			v := uint64(i * stride)
			s = s.Intersect(FromRanges(64, []Range{{v, v}}).Complement(64))
		}
		if depth := s.tree.depth(); depth > 50 {
			t.Errorf("taking out values %d apart gave a depth of %d", stride, depth)
		}
	}
}
