package memory

import "github.com/lutra/lutra/solve/term"

// MMU changes heaps and computes on values. It belongs to one goroutine.
type MMU struct {
	// OnUnknown, if set, is told of each variable that is made for a byte that was
	// never written.
	OnUnknown func(v *term.Term, o *Object, offset uint64)

	space      *Space
	heap       *Heap
	lastOwner  uint64
	lazyLength uint64
	exposure   *term.Term
	tables     map[tableKey]*term.Table

	epoch uint64 // entries of any other are stale
	cache [cacheSize]cacheEntry

	recent recentResults
}

const cacheSize = 512

// cacheEntry remembers a page of the bound heap, and how many of its bytes may
// be read and written with no further check.
type cacheEntry struct {
	id, index, epoch   uint64
	page               *page
	readable, writable uint64
}

// NewMMU returns an MMU that is bound to no heap. An unknown pointer to a
// primitive type may point to any element of an array of lazyLength.
func (s *Space) NewMMU(lazyLength int) *MMU {
	return &MMU{space: s, lastOwner: s.mmus.Add(1) << 40, lazyLength: uint64(min(max(lazyLength, 1), 255)), epoch: 1}
}

// Space returns the space that made m.
func (m *MMU) Space() *Space { return m.space }

// Bind chooses the heap that m changes. It must be called again after that heap
// was assigned to, or changed by another MMU.
func (m *MMU) Bind(h *Heap) {
	m.heap = h
	m.epoch++
}

// Fork returns a copy of h, in constant time.
func (m *MMU) Fork(h *Heap) Heap {
	m.disown(h)
	return *h
}

// disown makes all of h shared. A heap that is so already is not written to, so
// that goroutines may fork one snapshot.
func (m *MMU) disown(h *Heap) {
	if h.owner != 0 {
		h.owner = 0
		if h == m.heap {
			m.epoch++
		}
	}
}

func (m *MMU) owner() uint64 {
	if m.heap.owner == 0 {
		m.lastOwner++
		m.heap.owner = m.lastOwner
	}
	return m.heap.owner
}

func (m *MMU) entry(o *Object, index uint64) *cacheEntry { return &m.cache[(o.id+index)%cacheSize] }

// forget drops the cached pages of o.
func (m *MMU) forget(o *Object) {
	if !o.size.IsPlain() || o.size.bits > 8*pageSize {
		m.epoch++
		return
	}
	for index := uint64(0); index*pageSize < o.size.bits; index++ {
		m.entry(o, index).epoch = 0
	}
}

// remember caches a page. No byte of an object whose size is symbolic counts as
// within bounds, nor any of a made-up one, whose use the caller must notice.
func (m *MMU) remember(o *Object, index uint64, p *page) *cacheEntry {
	e := m.entry(o, index)
	*e = cacheEntry{id: o.id, index: index, epoch: m.epoch, page: p}
	if o.Holds(index*pageSize, 1) && !o.IsMadeUp() {
		e.readable = min(o.size.bits-index*pageSize, pageSize)
		if p.owner == m.heap.owner && p.owner != 0 {
			e.writable = e.readable
		}
	}
	return e
}

// ownPage returns a page of a live object, for the bound heap to change.
func (m *MMU) ownPage(o *Object, index uint64) *page {
	if e := m.entry(o, index); e.id == o.id && e.index == index && e.epoch == m.epoch && e.writable != 0 {
		return e.page
	}
	return m.remember(o, index, m.own(o).ownPage(index)).page
}

// Load reads size bytes at pointer+offset in the bound heap, if that is simple
// and surely no fault.
func (m *MMU) Load(pointer Value, offset, size uint64) (Value, bool) {
	if !pointer.IsPlainPointer() {
		return Value{}, false
	}
	o, at := pointer.ref.object, pointer.bits+offset
	index := at / pageSize
	e := m.entry(o, index)
	if e.id != o.id || e.index != index || e.epoch != m.epoch {
		c := m.heap.contents(o)
		if c == nil {
			return Value{}, false
		}
		m.remember(o, index, c.page(index))
	}
	at %= pageSize
	if at+size > e.readable {
		return Value{}, false
	}
	p := e.page
	if p.special&byteMask(at, size) == 0 {
		return Value{bits: p.word(at, size)}, true
	}
	if p.isCell(at, size) {
		return p.cells[p.rank(at)], true
	}
	return Value{}, false
}

// Store writes size bytes at pointer+offset in the bound heap, if that is simple
// and surely no fault, and reports whether it did.
func (m *MMU) Store(pointer Value, offset, size uint64, v Value) bool {
	if !pointer.IsPlainPointer() {
		return false
	}
	o, at := pointer.ref.object, pointer.bits+offset
	index := at / pageSize
	e := m.entry(o, index)
	if e.id != o.id || e.index != index || e.epoch != m.epoch || e.writable == 0 {
		if !o.Holds(at, size) || o.ReadOnly() || o.IsMadeUp() || !m.heap.IsLive(o) {
			return false
		}
		m.ownPage(o, index)
	}
	at %= pageSize
	if at+size > e.writable {
		return false
	}
	if p := e.page; v.IsPlain() && p.special&byteMask(at, size) == 0 {
		p.setWord(at, size, v.bits)
	} else {
		p.put(at, size, v)
	}
	return true
}
