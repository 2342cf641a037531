package memory

import "slices"

// pools keep the parts of heaps that nothing refers to any more, so that a short-lived object,
// path or run allocates few. A part that a heap owns is one that no other can reach.
type pools struct {
	pages    freeList[page]
	sets     freeList[pageSet]
	contents freeList[contents]
	tries    freeList[trie]
}

// freeList holds values in any state.
type freeList[T page | pageSet | contents | trie] struct{ spare []*T }

const mostSpare = 1 << 12

func (l *freeList[T]) get() *T {
	last := len(l.spare) - 1
	if last < 0 {
		return new(T)
	}
	v := l.spare[last]
	l.spare = l.spare[:last]
	return v
}

func (l *freeList[T]) put(v *T) {
	if len(l.spare) < mostSpare {
		l.spare = append(l.spare, v)
	}
}

// clonePage returns a copy of p for an owner.
func (pool *pools) clonePage(p *page, owner uint64) *page {
	q := pool.pages.get()
	*q = *p
	q.owner, q.narrow = owner, slices.Clone(p.narrow)
	return q
}

// takePages empties contents, and keeps the parts of them that their owner has to itself.
func (pool *pools) takePages(c *contents) {
	if c.first != nil && c.first.owner == c.owner {
		pool.pages.put(c.first)
	}
	pool.takeSet(c.tree, c.owner)
	c.first, c.tree, c.layer, c.height = nil, nil, nil, 0
}

func (pool *pools) takeSet(s *pageSet, owner uint64) {
	if s == nil || s.owner != owner {
		return
	}
	for i, p := range &s.pages {
		if s.below != nil {
			pool.takeSet(s.below[i], owner)
		} else if p != nil && p.owner == owner {
			pool.pages.put(p)
		}
	}
	if s.below == nil {
		pool.sets.put(s)
	}
}

// takeContents is takePages for contents that leave their owner.
func (pool *pools) takeContents(c *contents) {
	pool.takePages(c)
	c.owner = nobody
	if c != &c.object.born {
		pool.contents.put(c)
	}
}

func (pool *pools) takeTrie(t *trie, owner uint64) {
	if t == nil || t.owner != owner {
		return
	}
	for _, slot := range &t.slots {
		if slot.more != nil {
			pool.takeTrie(slot.more, owner)
		} else if c := slot.leaf; c != nil && c.owner == owner {
			pool.takeContents(c)
		}
	}
	pool.tries.put(t)
}

// Discard empties a heap that is of no more use, and keeps for reuse the memory that it shares
// with no other. That takes less time than writing it did.
func (m friendMMU) Discard(h *Heap) {
	if h == m.heap {
		m.tlb.flush()
		m.isShared = false
	}
	if h.owner != 0 {
		for o := h.young; o != nil; o = h.young {
			h.unlink(o)
			m.pools.takeContents(&o.born)
		}
		m.pools.takeTrie(h.root, h.owner)
	}
	*h = Heap{}
}

// arena holds the first objects that are made during [friendMMU.Transiently].
type arena struct {
	objects []*Object
	used    int
	isOpen  bool
}

func (a *arena) get() *Object {
	if !a.isOpen || a.used == mostSpare {
		return new(Object)
	}
	if a.used == len(a.objects) {
		a.objects = append(a.objects, new(Object))
	}
	a.used++
	return a.objects[a.used-1]
}

// Transiently calls run, and afterwards reuses the memory of the objects that [MMU.New] has made
// meanwhile. So run must discard each heap that has one, and keep no value that points to one.
func (m friendMMU) Transiently(run func()) {
	m.arena.used, m.arena.isOpen = 0, true
	run()
	m.arena.isOpen = false
}
