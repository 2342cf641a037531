package memory

import (
	"iter"
	"slices"

	"github.com/lutra/lutra/icfg"
)

// Heap is the contents of one state's objects, on the stack and static too. The
// zero Heap is that of a program's start. Copy one only with [MMU.Fork].
type Heap struct {
	root *trie // leaves out static and made-up objects that were never written
	// young lists, newest first, the objects from [MMU.New] that are not yet in root. Most die
	// before the next fork, and so never cost an insertion.
	young *Object
	reads *blankReads
	// owner marks the parts that no other heap shares. It is 0 when there are none.
	owner          uint64
	unknownGlobals bool
}

// UnknownHeap returns the heap of a start in the middle, in which the user's
// writable static objects, and the library's inherited ones, hold anything.
func UnknownHeap() Heap { return Heap{unknownGlobals: true} }

// contents returns nil for an object that is not live.
func (h *Heap) contents(o *Object) *contents {
	if o.born.owner == h.owner {
		return &o.born
	}
	if o.rare != nil && o.rare.initial != nil && o.site.ReadOnly {
		return o.rare.initial()
	}
	c := h.find(o)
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

// find returns the contents that were allocated or written under the name of o, or nil.
func (h *Heap) find(o *Object) *contents {
	if o.born.owner == h.owner {
		return &o.born
	}
	c := h.root.find(o.id)
	if mayBeYoung := o.rare == nil || o.rare.address == 0; c == nil && h.young != nil && mayBeYoung {
		h.promote(new(pools))
		return h.root.find(o.id)
	}
	return c
}

// promote moves the young objects to the trie. A heap that is shared has none.
func (h *Heap) promote(pool *pools) {
	for o := h.young; o != nil; o = h.young {
		h.unlink(o)
		if newer := pool.insert(&h.root, h.owner, &o.born); newer != nil { // which has taken its name
			pool.insert(&h.root, h.owner, newer)
			o.born.owner = nobody
		}
	}
}

func (h *Heap) unlink(o *Object) {
	if o.older != nil {
		o.older.newer = o.newer
	}
	if o.newer != nil {
		o.newer.older = o.older
	} else {
		h.young = o.older
	}
	o.born.isYoung, o.older, o.newer = false, nil, nil
}

// IsLive reports whether o may be accessed.
func (h *Heap) IsLive(o *Object) bool { return h.contents(o) != nil }

// IsUnknown reports whether the live object o came from outside the run, so that reading bytes
// which were never written may make up a pointer, or expose its address.
func (h *Heap) IsUnknown(o *Object) bool {
	b := h.contents(o).background
	return b == atEntry || b == external
}

// Objects returns the live objects that were allocated or written, in an order
// that depends on their names alone.
func (h *Heap) Objects() iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		h.promote(new(pools))
		h.root.each(func(c *contents) bool { return c.background == freed || yield(c.object) })
	}
}

// Footprint estimates the bytes that h takes, shared parts included. It visits every page.
func (h *Heap) Footprint() (bytes int64) {
	const perObject, perPage = 256, 3 * pageSize
	h.promote(new(pools))
	h.root.each(func(c *contents) bool {
		bytes += perObject
		c.eachPage(func(uint64, *page) { bytes += perPage })
		return true
	})
	return bytes
}

// New is [NewObject] and then Allocate or, if zeroed is set, Zero. It is much cheaper for an
// object that dies before the next fork. It copies calls. The tag means what the caller likes.
func (m *MMU) New(id uint64, site *icfg.Site, size Value, calls []*icfg.Node, tag uint64, zeroed bool) *Object {
	o, h, b := m.arena.get().init(id, site, size), m.heap, undefined
	o.tag = tag
	if calls != nil {
		o.rare = m.raritiesOf(calls)
	}
	if zeroed {
		b = zeros
	}
	if old := h.root.find(id); old != nil {
		m.pools.remove(&h.root, m.owner(), id)
		m.retire(old)
	}
	c := &o.born
	c.owner, c.object, c.background, c.isYoung = m.owner(), o, b, true
	if h.young != nil {
		o.older, h.young.newer = h.young, o
	}
	h.young = o
	return o
}

// raritiesOf lets the objects that are allocated under the same calls share their record of them.
func (m *MMU) raritiesOf(calls []*icfg.Node) *rarities {
	var hash uint32
	for _, n := range calls {
		hash = 31*hash + uint32(n.ID)
	}
	known := &m.contexts[hash%uint32(len(m.contexts))]
	if *known == nil || !slices.Equal((*known).calls, calls) {
		*known = &rarities{calls: append(make([]*icfg.Node, 0, len(calls)), calls...)}
	}
	return *known
}

// Allocate makes o live, and uninitialised, in the bound heap.
func (m *MMU) Allocate(o *Object) { m.reset(o, undefined) }

// Zero makes o live and all its bytes zero, in constant time.
func (m *MMU) Zero(o *Object) { m.reset(o, zeros) }

func (m *MMU) reset(o *Object, b background) {
	if c := &o.born; c.owner == m.heap.owner {
		m.tlb.forget(o)
		m.pools.takePages(c)
		c.background = b
		return
	}
	c := m.pools.contents.get()
	*c = contents{owner: m.owner(), object: o, background: b}
	m.replace(c)
}

// replace gives c to the bound heap, in place of any contents of the same name.
func (m *MMU) replace(c *contents) {
	m.heap.promote(&m.pools)
	if old := m.pools.insert(&m.heap.root, m.owner(), c); old != nil {
		m.retire(old)
	} else {
		m.tlb.forget(c.object) // which may hold its initial pages
	}
}

// retire is told of contents that have left the bound heap.
func (m *MMU) retire(c *contents) {
	m.tlb.forget(c.object)
	if c.owner == m.owner() {
		m.pools.takeContents(c)
	}
}

// Free ends the life of o, unless it is dead.
func (m *MMU) Free(o *Object) {
	if o.IsMadeUp() {
		m.reset(o, freed)
	} else if c := m.heap.find(o); c != nil {
		if c.isYoung {
			m.heap.unlink(c.object)
		} else {
			m.pools.remove(&m.heap.root, m.owner(), o.id)
		}
		m.retire(c)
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
	m.replace(c)
}

// own returns contents of the bound heap in a form that it may change.
func (m *MMU) own(c *contents) *contents {
	if owner := m.owner(); c.owner != owner {
		copied := m.pools.contents.get()
		*copied = *c
		c, copied.owner = copied, owner
		m.pools.insert(&m.heap.root, owner, c)
	}
	return c
}
