package term

import "slices"

// Equal reports whether a and b have the same structure. Terms that differ are
// almost always told apart in constant time.
func Equal(a, b *Term) bool {
	return a == b || a.hash == b.hash && equalBelow(a, b)
}

// smallEqual is the size up to which terms are compared as trees.
const smallEqual = 24

func equalBelow(a, b *Term) bool {
	if a.size <= smallEqual {
		return equalTrees(a, b)
	}
	var c comparison
	if equal := c.equal(a, b); c.steps <= treeFuel {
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
		if !p.a.op.IsLeaf() {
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

// comparison compares terms of middling size with no allocation. It remembers
// most of the shared parts that it has seen, and gives up after treeFuel steps.
type comparison struct {
	seen  [128][2]*Term
	steps int
}

func (c *comparison) equal(a, b *Term) bool {
	if a.size <= 3 {
		return equalTrees(a, b)
	}
	seen := &c.seen[a.hash%uint64(len(c.seen))]
	if *seen == [2]*Term{a, b} {
		return true
	}
	c.steps++
	if c.steps > treeFuel || !equalTops(a, b) {
		return false
	}
	for i := range a.numChildren() {
		if x, y := a.child(i), b.child(i); x != y && !c.equal(x, y) {
			return false
		}
	}
	*seen = [2]*Term{a, b}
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
