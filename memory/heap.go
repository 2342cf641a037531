package memory

import "iter"

// Heap is the contents of one state's objects, on the stack and static too. The
// zero Heap is that of a program's start. Copy one only with [MMU.Fork].
type Heap struct {
	root *trie // leaves out static and made-up objects that were never written
	// owner marks the parts that no other heap shares. It is 0 when there are none.
	owner          uint64
	unknownGlobals bool
}

// UnknownHeap returns the heap of a start in the middle, in which the user's
// writable static objects, and the library's inherited ones, hold anything.
func UnknownHeap() Heap { return Heap{unknownGlobals: true} }

// contents returns nil for an object that is not live.
func (h *Heap) contents(o *Object) *contents {
	if o.rare != nil && o.site != nil && o.site.ReadOnly {
		return o.rare.initial()
	}
	c := h.root.find(o.id)
	switch {
	case c != nil && c.background == freed:
		return nil
	case c != nil || o.rare == nil:
		return c
	case o.rare.madeUp != nil:
		return &o.rare.madeUp.initial
	case o.rare.initial == nil:
		return nil
	case h.unknownGlobals && (!o.site.Model || o.site.Inherited) && !o.site.Undefined:
		return &contents{object: o, background: atEntry}
	}
	return o.rare.initial()
}

// IsLive reports whether o may be accessed.
func (h *Heap) IsLive(o *Object) bool { return h.contents(o) != nil }

// Objects returns the live objects that were allocated or written, in an order
// that depends on their names alone.
func (h *Heap) Objects() iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		h.root.each(func(c *contents) bool { return c.background == freed || yield(c.object) })
	}
}

// Footprint estimates the bytes that h takes, shared parts included. It visits every page.
func (h *Heap) Footprint() (bytes int64) {
	const perObject, perPage = 256, 2 * pageSize
	h.root.each(func(c *contents) bool {
		bytes += perObject
		c.eachPage(func(uint64, *page) { bytes += perPage })
		return true
	})
	return bytes
}

// Allocate makes o live, and uninitialised, in the bound heap.
func (m *MMU) Allocate(o *Object) { m.reset(o, undefined) }

// Zero makes o live and all its bytes zero, in constant time.
func (m *MMU) Zero(o *Object) { m.reset(o, zeros) }

func (m *MMU) reset(o *Object, b background) {
	m.forget(o)
	insert(&m.heap.root, m.owner(), &contents{owner: m.owner(), object: o, background: b})
}

// Free ends the life of o, unless it is dead.
func (m *MMU) Free(o *Object) {
	if o.IsMadeUp() {
		m.reset(o, freed)
	} else if m.heap.root.find(o.id) != nil {
		m.forget(o)
		remove(&m.heap.root, m.owner(), o.id)
	}
}

// Adopt makes o in the bound heap what it is in another: dead, or live with the
// same contents.
func (m *MMU) Adopt(o *Object, from *Heap) {
	c := from.contents(o)
	if c == nil {
		m.Free(o)
		return
	}
	m.disown(from)
	m.forget(o)
	insert(&m.heap.root, m.owner(), c)
}

// own returns the contents of a live object, for the bound heap to change.
func (m *MMU) own(o *Object) *contents {
	c := m.heap.contents(o)
	if owner := m.owner(); c.owner != owner {
		copied := *c
		c, copied.owner = &copied, owner
		insert(&m.heap.root, owner, c)
	}
	return c
}
