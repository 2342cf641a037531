package memory

import (
	"encoding/binary"
	"math"
	"unsafe"
)

// tlb is a translation lookaside buffer: a direct-mapped cache from a pointer to the page
// that it points into, in the heap that an [MMU] is bound to. A hit proves that the pointer
// is plain, that its object is live and that the access is within bounds.
//
// The engine's inner loop gets it from [friendMMU.TLB], and its exported methods are small enough
// to be inlined there. They serve accesses that are aligned. After a miss,
// [MMU.Load] or [MMU.Store] fills the entry.
type tlb struct {
	entries []tlbEntry // a power of two of them
	mask    uint64     // one less than their number
	// filled and written list the entries that a flush must clear, and those that may allow
	// a write, so that neither a fork nor a change of heap costs more than the misses before it.
	filled, written []*tlbEntry
	misses          int // since the last flush
}

// A TLB starts small, since most machines run briefly, and grows while it thrashes.
const (
	leastEntries = 1 << 8
	mostEntries  = 1 << 14
)

// tlbEntry holds one page. It is valid until its MMU is next called.
type tlbEntry struct {
	ref  *ref // of the object's plain pointers
	page *page
	// plain has a bit for each byte that is plain and within bounds.
	plain uint64
	start uint32 // the offset of the page in the object
	// How many bytes of the page may be read, and written, with no further check.
	readable, writable uint8
	isWritten          bool // it is in tlb.written
}

const entrySize = uint64(unsafe.Sizeof(tlbEntry{}))

// newTLB takes a power of two.
func newTLB(entries int) tlb {
	return tlb{entries: make([]tlbEntry, entries), mask: uint64(entries - 1)}
}

var emptyTLB = newTLB(1)

// Bypassed returns a TLB that always misses, to use in place of this one.
func (*tlb) Bypassed() *tlb { return &emptyTLB }

// Entry returns the only entry that may hold the page that p points into.
func (t *tlb) Entry(p Value) *tlbEntry {
	// The address only spreads the objects over the table. No result depends on it.
	spread := uint64(uintptr(unsafe.Pointer(p.ref))) * 0x61c88647 >> 24
	return (*tlbEntry)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(t.entries)), (spread+p.bits/pageSize)&t.mask*entrySize))
}

// Holds reports whether e has the page of an access at p, and the access is aligned. The methods
// below may be called only if so. A size is 1, 2, 4 or 8, and is meant to be a constant.
func (e *tlbEntry) Holds(p Value, size uint64) bool {
	return e.ref == p.ref && uint64(e.start) == p.bits&^(pageSize-size)
}

// IsPlain reports whether the bytes at p are plain and within bounds.
func (e *tlbEntry) IsPlain(p Value, size uint64) bool {
	return ^(e.plain>>(p.bits%pageSize))&(1<<size-1) == 0
}

// IsWritable reports whether bytes that are within bounds may be written.
func (e *tlbEntry) IsWritable() bool { return e.writable != 0 }

// CanReadWord reports whether the word at p is within bounds.
func (e *tlbEntry) CanReadWord(p Value) bool { return p.bits%pageSize+wordSize <= uint64(e.readable) }

// Bits returns 1, 2 or 4 plain bytes at p.
func (e *tlbEntry) Bits(p Value, size uint64) uint64 {
	switch size {
	case 1:
		return uint64(e.page.data[p.bits%pageSize])
	case 2:
		return uint64(binary.LittleEndian.Uint16(e.page.data[p.bits&(pageSize-2):]))
	}
	return uint64(binary.LittleEndian.Uint32(e.page.data[p.bits&(pageSize-4):]))
}

// Word returns the word at p if one value that is not plain fills it. Otherwise it returns a
// plain number, which is right if IsPlain says so.
func (e *tlbEntry) Word(p Value) Value {
	return Value{binary.LittleEndian.Uint64(e.page.data[p.bits&(pageSize-wordSize):]), e.page.refs[p.bits%pageSize/wordSize]}
}

// MakePlain prepares bytes at p for SetBits, if they may be written and none is part of a value
// that is not plain.
func (e *tlbEntry) MakePlain(p Value, size uint64) bool {
	g, mask := e.page, (uint64(1)<<size-1)<<(p.bits%pageSize)
	if mask>>e.writable|g.special&^g.unset&mask != 0 {
		return false
	}
	g.special &^= mask
	g.unset &^= mask
	e.plain |= mask
	return true
}

// SetBits writes 1, 2 or 4 plain bytes at p.
func (e *tlbEntry) SetBits(p Value, size, v uint64) {
	switch size {
	case 1:
		e.page.data[p.bits%pageSize] = byte(v)
	case 2:
		binary.LittleEndian.PutUint16(e.page.data[p.bits&(pageSize-2):], uint16(v))
	default:
		binary.LittleEndian.PutUint32(e.page.data[p.bits&(pageSize-4):], uint32(v))
	}
}

// CanSetWord reports whether SetWord may replace the word at p.
func (e *tlbEntry) CanSetWord(p Value) bool {
	return p.bits%pageSize+wordSize <= uint64(e.writable) && uint8((e.page.starts|e.page.inner)>>(p.bits%pageSize)) == 0
}

// SetWord writes any value of eight bytes at p.
func (e *tlbEntry) SetWord(p, v Value) {
	g, mask := e.page, uint64(wordBytes)<<(p.bits%pageSize)
	binary.LittleEndian.PutUint64(g.data[p.bits&(pageSize-wordSize):], v.bits)
	g.refs[p.bits%pageSize/wordSize] = v.ref
	g.unset &^= mask
	g.special |= mask
	if v.ref == nil {
		g.special ^= mask
	}
	e.plain = (e.plain | mask) &^ g.special
}

// refresh must follow any other change to the bytes that are plain. e may be nil.
func (e *tlbEntry) refresh() {
	if e != nil {
		e.plain = byteMask(0, uint64(e.readable)) &^ e.page.special
	}
}

// find returns the entry that holds the page of o with a byte, or nil.
func (t *tlb) find(o *Object, offset uint64) *tlbEntry {
	if e := t.Entry(Value{offset, &o.self}); e.ref == &o.self && offset-uint64(e.start) < uint64(e.readable) {
		return e
	}
	return nil
}

// fill caches a page, and returns its entry or nil. No byte of an object whose size is symbolic counts as within
// bounds, nor any of a made-up one, whose use the caller must notice.
func (t *tlb) fill(o *Object, index uint64, p *page, owned bool) *tlbEntry {
	start := index * pageSize
	if !o.Holds(start, 1) || o.IsMadeUp() || start > math.MaxUint32 {
		return nil
	}
	e := t.Entry(Value{start, &o.self})
	if e.readable != 0 && e.page != p {
		if t.misses++; t.misses > len(t.entries) && len(t.entries) < mostEntries && len(t.filled) > len(t.entries)/4 {
			*t = newTLB(4 * len(t.entries))
			e = t.Entry(Value{start, &o.self})
		}
	}
	if e.ref == nil {
		t.filled = append(t.filled, e)
	}
	e.ref, e.start, e.page = &o.self, uint32(start), p
	e.readable, e.writable = uint8(min(o.size.bits-start, pageSize)), 0
	if owned {
		e.writable = e.readable
		if !e.isWritten {
			e.isWritten, t.written = true, append(t.written, e)
		}
	}
	e.refresh()
	return e
}

// forget drops the pages of o.
func (t *tlb) forget(o *Object) {
	drop := func(e *tlbEntry) {
		if e.ref == &o.self {
			e.plain, e.readable, e.writable = 0, 0, 0
		}
	}
	if o.size.bits/pageSize > uint64(len(t.filled)) {
		for _, e := range t.filled {
			drop(e)
		}
		return
	}
	for start := uint64(0); start < o.size.bits; start += pageSize {
		drop(t.Entry(Value{start, &o.self}))
	}
}

// protect makes every page read-only.
func (t *tlb) protect() {
	for _, e := range t.written {
		e.writable, e.isWritten = 0, false
	}
	t.written = t.written[:0]
}

func (t *tlb) flush() {
	for _, e := range t.filled {
		*e = tlbEntry{}
	}
	t.filled, t.written, t.misses = t.filled[:0], t.written[:0], 0
}
