package term

import "slices"

// Equal reports whether a and b have the same structure. Terms that differ are
// almost always told apart in constant time.
func Equal(a, b *Term) bool {
	return a == b || a.hash == b.hash && equalBelow(a, b)
}

func equalBelow(a, b *Term) bool {
	if a.size <= treeLimit {
		return equalTrees(a, b)
	}
	type pair struct{ a, b *Term }
	var seen map[pair]bool
	pending := append(make([]pair, 0, 16), pair{a, b})
	for steps := 0; len(pending) > 0; steps++ {
		p := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if p.a == p.b || seen[p] {
			continue
		}
		if !equalTops(p.a, p.b) {
			return false
		}
		// Large terms mostly share all but their top, and need no memory.
		if steps == treeLimit {
			seen = map[pair]bool{}
		}
		if seen != nil && p.a.op > OpVar {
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

func equalTrees(a, b *Term) bool {
	if !equalTops(a, b) {
		return false
	}
	for i := range a.numChildren() {
		if x, y := a.child(i), b.child(i); x != y && !equalTrees(x, y) {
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
