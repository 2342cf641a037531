package memory

import (
	"math/bits"

	"github.com/lutra/lutra/internal/friend"
	"github.com/lutra/lutra/solve/term"
)

// MMU changes heaps and computes on values. It belongs to one goroutine.
type MMU struct {
	// OnUnknown, if set, is told of each variable that is made for a byte that was
	// never written.
	OnUnknown func(v *term.Term, o *Object, offset uint64)
	// NotesBlanks makes the bound heap remember which unwritten bytes of large objects were read. Without
	// it, [MMU.ReadArray] may give two reads of such a byte different variables.
	NotesBlanks bool
	// LayersPointers lets [MMU.WriteArray] store and cover pointers. [Heap.Cells] then cannot tell which of those
	// were overwritten, and so [Heap.Leaked] may miss a leak.
	LayersPointers bool
	// Work grows with the time that reads of arrays take, in units of roughly 10 ns.
	Work int64

	space      *Space
	heap       *Heap
	lastOwner  uint64
	lazyLength uint64
	exposure   *term.Term
	tables     map[tableKey]*term.Table
	segments   segmentCache

	// While isShared, the bound heap owns nothing and equals shared, so that the TLB serves its forks too.
	shared   Heap
	isShared bool
	tlb      tlb
	pools    pools
	arena    arena
	contexts [128]*rarities // see raritiesOf
	moved    []byte         // scratch for moveWithin
	recent   recentResults
	friendPart
}

// friendMMU has the methods of an MMU that only the engine may call, as friend.Of(mmu).TLB().
// They expose how pages are kept, or reuse memory on the caller's word.
type friendMMU struct{ *MMU }

type friendPart = friend.Part[friendMMU]

// TLB returns the cache of the bound heap's pages.
func (m friendMMU) TLB() *tlb { return &m.tlb }

// NewMMU returns an MMU that is bound to no heap. An unknown pointer to a
// primitive type may point to any element of an array of lazyLength.
func (s *Space) NewMMU(lazyLength int) *MMU {
	m := &MMU{
		space: s, lastOwner: s.mmus.Add(1) << 40, lazyLength: uint64(min(max(lazyLength, 1), 255)),
		tlb: newTLB(leastEntries),
	}
	m.friendPart = friend.Offer(friendMMU{m})
	return m
}

// Space returns the space that made m.
func (m *MMU) Space() *Space { return m.space }

// Bind chooses the heap that m changes. It must be called again after that heap
// was assigned to, or changed by another MMU.
func (m *MMU) Bind(h *Heap) {
	if !m.isShared || *h != m.shared {
		m.tlb.flush()
	}
	m.heap, m.shared, m.isShared = h, *h, h.owner == 0
}

// Fork returns a copy of h, in amortised constant time.
func (m *MMU) Fork(h *Heap) Heap {
	m.disown(h)
	return *h
}

// disown makes all of h shared. A heap that is so already is not written to, so
// that goroutines may fork one snapshot.
func (m *MMU) disown(h *Heap) {
	if h.owner != 0 {
		h.promote(&m.pools)
		h.owner = 0
		if h == m.heap {
			m.tlb.protect()
			m.shared, m.isShared = *h, true
		}
	}
}

func (m *MMU) owner() uint64 {
	if m.heap.owner == 0 {
		m.lastOwner++
		m.heap.owner, m.isShared = m.lastOwner, false
	}
	return m.heap.owner
}

// Pages are cached under the object of their contents. A pointer that has another Object
// of the same name always misses, and so never sees a page that is out of date.

// ownPage returns a page of a live object, for the bound heap to change, and the entry to
// refresh afterwards.
func (m *MMU) ownPage(o *Object, index uint64) (*page, *tlbEntry) {
	if e := m.tlb.find(o, index*pageSize); e != nil && e.writable != 0 {
		return e.page, e
	}
	return m.claim(m.heap.contents(o), index)
}

// claim is ownPage for a page that is not cached.
func (m *MMU) claim(c *contents, index uint64) (*page, *tlbEntry) {
	c = m.own(c)
	p := c.ownPage(index, &m.pools)
	return p, m.tlb.fill(c.object, index, p, true)
}

// pageToRead returns the page of o with a byte, or nil if o is dead or made up.
func (m *MMU) pageToRead(o *Object, offset uint64) *page {
	if e := m.tlb.find(o, offset); e != nil {
		return e.page
	}
	c := m.heap.contents(o)
	if c == nil || o.IsMadeUp() {
		return nil
	}
	p := c.page(offset / pageSize)
	m.tlb.fill(c.object, offset/pageSize, p, p.owner == m.heap.owner && p.owner != 0)
	return p
}

// Load reads size bytes at pointer+offset in the bound heap, if that is simple
// and surely no fault.
func (m *MMU) Load(pointer Value, offset, size uint64) (Value, bool) {
	at := pointer.bits + offset
	if !pointer.IsPlainPointer() || !pointer.ref.object.Holds(at, size) {
		return Value{}, false
	}
	o := pointer.ref.object
	p := m.pageToRead(o, at)
	if p == nil {
		return Value{}, false
	}
	first := pageSize - at%pageSize
	if size <= first {
		return p.whole(at%pageSize, size)
	}
	low, isLow := p.whole(at%pageSize, first)
	high, isHigh := m.pageToRead(o, at+first).whole(0, size-first)
	return Number(low.bits | high.bits<<(8*first)), isLow && isHigh && low.IsPlain() && high.IsPlain()
}

// Store writes size bytes at pointer+offset in the bound heap, if that is simple
// and surely no fault, and reports whether it did.
func (m *MMU) Store(pointer Value, offset, size uint64, v Value) bool {
	at := pointer.bits + offset
	if !pointer.IsPlainPointer() {
		return false
	}
	o := pointer.ref.object
	if !o.Holds(at, size) {
		return false
	}
	if e := m.tlb.find(o, at); e == nil || e.writable == 0 {
		c := m.heap.contents(o)
		if c == nil || o.ReadOnly() || o.IsMadeUp() {
			return false
		}
		m.claim(c, at/pageSize)
	}
	m.Write(o, at, size, v)
	return true
}

// CanRead reports whether p is a plain pointer to size bytes, at least one, of an object that
// is live in the bound heap and not made up.
func (m *MMU) CanRead(p Value, size uint64) bool {
	return p.IsPlainPointer() && size > 0 && p.ref.object.Holds(p.bits, size) && m.pageToRead(p.ref.object, p.bits) != nil
}

// PlainBytes returns some of the bytes from p on, up to the first that is not plain or that
// CanRead would refuse. It returns none only if that is the first. The caller must not
// change or keep them.
func (m *MMU) PlainBytes(p Value) []byte {
	if !m.CanRead(p, 1) {
		return nil
	}
	o, at := p.ref.object, p.bits%pageSize
	g := m.pageToRead(o, p.bits)
	return g.data[at : at+min(pageSize-at, o.size.bits-p.bits, uint64(bits.TrailingZeros64(g.special>>at)))]
}

// CanWrite is like CanRead for an object that is not read-only.
func (m *MMU) CanWrite(p Value, size uint64) bool {
	return m.CanRead(p, size) && !p.ref.object.ReadOnly()
}
