package term

import "slices"

// Equal reports whether a and b have the same structure. Terms that differ are
// almost always told apart in constant time.
func Equal(a, b *Term) bool {
	return a == b || a.hash == b.hash && equalBelow(a, b)
}

func equalBelow(a, b *Term) bool {
	fuel := treeFuel
	if equal := equalTrees(a, b, &fuel); fuel >= 0 {
		return equal
	}
	type pair struct{ a, b *Term }
	seen := map[pair]bool{}
	pending := append(make([]pair, 0, 16), pair{a, b})
	for len(pending) > 0 {
		p := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if p.a == p.b || seen[p] {
			continue
		}
		if !equalTops(p.a, p.b) {
			return false
		}
		if p.a.op > OpVar {
			seen[p] = true
		}
		for i := range p.a.numChildren() {
			if x, y := p.a.child(i), p.b.child(i); x != y {
				pending = append(pending, pair{x, y})
			}
		}
	}
	return true
}

// equalTrees gives up, and leaves fuel negative, after that many parts.
func equalTrees(a, b *Term, fuel *int) bool {
	if *fuel--; *fuel < 0 || !equalTops(a, b) {
		return false
	}
	for i := range a.numChildren() {
		if x, y := a.child(i), b.child(i); x != y && !equalTrees(x, y, fuel) {
			return false
		}
	}
	return true
}

// equalTops compares all of two terms but their children.
func equalTops(a, b *Term) bool {
	if a.hash != b.hash || a.op != b.op || a.width != b.width || a.low != b.low || a.lo != b.lo {
		return false
	}
	if a.op != OpSelect || a.rest == b.rest {
		return true
	}
	x, y := a.rest.table, b.rest.table
	return len(x.elements) == len(y.elements) && slices.Equal(x.values, y.values)
}
