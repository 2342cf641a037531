package valueset

// tree is a persistent treap of ranges that neither overlap nor touch. Taking a
// value out of a set of n ranges copies about log n nodes.
type tree struct {
	Range
	left, right *tree
}

func (r Range) priority() uint64 { return Mix(Mix(1, r.Lo), r.Hi) }

// join returns the union of two trees, where all of a lies below all of b.
func join(a, b *tree) *tree {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	case a.priority() > b.priority():
		return &tree{a.Range, a.left, join(a.right, b)}
	}
	return &tree{b.Range, join(a, b.left), b.right}
}

// clip returns the part of t within r, sharing what it can.
func (t *tree) clip(r Range) *tree {
	switch {
	case t == nil:
		return nil
	case t.Hi < r.Lo:
		return t.right.clip(r)
	case t.Lo > r.Hi:
		return t.left.clip(r)
	}
	return t.rebuilt(t.left.from(r.Lo), Range{max(t.Lo, r.Lo), min(t.Hi, r.Hi)}, t.right.upTo(r.Hi))
}

func (t *tree) from(lo uint64) *tree {
	switch {
	case t == nil:
		return nil
	case t.Hi < lo:
		return t.right.from(lo)
	}
	return t.rebuilt(t.left.from(lo), Range{max(t.Lo, lo), t.Hi}, t.right)
}

func (t *tree) upTo(hi uint64) *tree {
	switch {
	case t == nil:
		return nil
	case t.Lo > hi:
		return t.left.upTo(hi)
	}
	return t.rebuilt(t.left, Range{t.Lo, min(t.Hi, hi)}, t.right.upTo(hi))
}

// rebuilt returns a tree of the given parts: t itself if they are its own.
func (t *tree) rebuilt(left *tree, r Range, right *tree) *tree {
	if *t == (tree{r, left, right}) {
		return t
	}
	if p := r.priority(); (left == nil || left.priority() < p) && (right == nil || right.priority() < p) {
		return &tree{r, left, right}
	}
	return join(join(left, &tree{Range: r}), right)
}

func (t *tree) intersect(o *tree) *tree {
	if o == nil {
		return nil
	}
	return join(join(t.intersect(o.left), t.clip(o.Range)), t.intersect(o.right))
}

func (t *tree) meets(o *tree) bool {
	if o == nil {
		return false
	}
	first := t.ceiling(o.Lo)
	return first != nil && first.Lo <= o.Hi || t.meets(o.left) || t.meets(o.right)
}

func (t *tree) within(o *tree) bool {
	if t == nil {
		return true
	}
	around := o.ceiling(t.Hi)
	return around != nil && around.Lo <= t.Lo && t.left.within(o) && t.right.within(o)
}

// ceiling returns the first range that ends at v or above.
func (t *tree) ceiling(v uint64) (found *tree) {
	for t != nil {
		if t.Hi >= v {
			found, t = t, t.left
		} else {
			t = t.right
		}
	}
	return found
}

// floor returns the last range that starts at v or below.
func (t *tree) floor(v uint64) (found *tree) {
	for t != nil {
		if t.Lo <= v {
			found, t = t, t.right
		} else {
			t = t.left
		}
	}
	return found
}
