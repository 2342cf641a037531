package memory

import (
	"encoding/binary"
	"unsafe"
)

// TLB is a translation lookaside buffer: a direct-mapped cache from a pointer to the page
// that it points into, in the heap that an [MMU] is bound to. A hit proves that the pointer
// is plain, that its object is live and that the access is within bounds.
//
// It is for an interpreter's inner loop, and its exported methods are small enough to be
// inlined there. They serve accesses that lie within one aligned word. After a miss,
// [MMU.Load] or [MMU.Store] fills the entry.
type TLB struct {
	entries []TLBEntry // a power of two of them
	// filled and written list the entries that a flush must clear, and those that may allow
	// a write, so that neither a fork nor a change of heap costs more than the misses before it.
	filled, written []*TLBEntry
	misses          int // since the last flush
}

// A TLB starts small, since most machines run briefly, and grows while it thrashes.
const (
	leastEntries = 1 << 8
	mostEntries  = 1 << 14
)

// TLBEntry holds one page. It is valid until its MMU is next called.
type TLBEntry struct {
	ref   *ref   // of the object's plain pointers
	start uint64 // the offset of the page in the object
	page  *page
	// How many bytes of the page may be read, and written, with no further check.
	readable, writable uint16
	isWritten          bool // it is in TLB.written
}

var emptyTLB = TLB{entries: make([]TLBEntry, 1)}

// EmptyTLB returns a TLB that always misses.
func EmptyTLB() *TLB { return &emptyTLB }

// Entry returns the only entry that may hold the page that p points into.
func (t *TLB) Entry(p Value) *TLBEntry {
	// The address only spreads the objects over the table. No result depends on it.
	spread := uint64(uintptr(unsafe.Pointer(p.ref))) * 0x61c88647 >> 24
	return &t.entries[(spread+p.bits/pageSize)&uint64(len(t.entries)-1)]
}

// CanRead reports whether e serves a read of size bytes at p.
func (e *TLBEntry) CanRead(p Value, size uint64) bool {
	last := p.bits + size - 1
	return e.ref == p.ref && last-e.start < uint64(e.readable) && last^p.bits < wordSize
}

// CanWrite reports whether e serves a write of size bytes at p.
func (e *TLBEntry) CanWrite(p Value, size uint64) bool {
	last := p.bits + size - 1
	return e.ref == p.ref && last-e.start < uint64(e.writable) && last^p.bits < wordSize
}

// The methods below follow CanRead or CanWrite. In bytes, each byte of the access has a
// bit, from the lowest.

// IsPlain reports whether the bytes at p are all plain.
func (e *TLBEntry) IsPlain(p Value, bytes uint8) bool {
	return uint8(e.page.special>>(p.bits%pageSize))&bytes == 0
}

// Bits returns the data from p to the end of its word.
func (e *TLBEntry) Bits(p Value) uint64 {
	return binary.LittleEndian.Uint64(e.page.data[p.bits&(pageSize-wordSize):]) >> (p.bits * 8 % 64)
}

// Word returns the word at p if one value that is not plain fills it. Otherwise it returns a
// plain number, which is right if IsPlain says so.
func (e *TLBEntry) Word(p Value) Value {
	return Value{binary.LittleEndian.Uint64(e.page.data[p.bits&(pageSize-wordSize):]), e.page.refs[p.bits%pageSize/wordSize]}
}

// MakePlain prepares the bytes at p for SetBits, unless one is part of a value that is not plain.
func (e *TLBEntry) MakePlain(p Value, bytes uint8) bool {
	g, mask := e.page, uint64(bytes)<<(p.bits%pageSize)
	if g.special&^g.unset&mask != 0 {
		return false
	}
	g.special &^= mask
	g.unset &^= mask
	return true
}

// SetBits writes, to plain bytes at p, those of bits that mask has.
func (e *TLBEntry) SetBits(p Value, bits, mask uint64) {
	word, shift := e.page.data[p.bits&(pageSize-wordSize):], p.bits*8%64
	old := binary.LittleEndian.Uint64(word)
	binary.LittleEndian.PutUint64(word, old^(old>>shift^bits)&mask<<shift)
}

// CanSetWord reports whether SetWord may replace the word at p.
func (e *TLBEntry) CanSetWord(p Value) bool {
	return uint8((e.page.starts|e.page.inner)>>(p.bits%pageSize)) == 0
}

// SetWord writes any value of eight bytes at p.
func (e *TLBEntry) SetWord(p, v Value) {
	g, mask := e.page, uint64(wordBytes)<<(p.bits%pageSize)
	binary.LittleEndian.PutUint64(g.data[p.bits&(pageSize-wordSize):], v.bits)
	g.refs[p.bits%pageSize/wordSize] = v.ref
	g.unset &^= mask
	g.special |= mask
	if v.ref == nil {
		g.special ^= mask
	}
}

// find returns the entry that holds the page of o with a byte, or nil.
func (t *TLB) find(o *Object, offset uint64) *TLBEntry {
	if e := t.Entry(Value{offset, &o.self}); e.ref == &o.self && offset-e.start < uint64(e.readable) {
		return e
	}
	return nil
}

// fill caches a page. No byte of an object whose size is symbolic counts as within
// bounds, nor any of a made-up one, whose use the caller must notice.
func (t *TLB) fill(o *Object, index uint64, p *page, owned bool) {
	start := index * pageSize
	if !o.Holds(start, 1) || o.IsMadeUp() {
		return
	}
	e := t.Entry(Value{start, &o.self})
	if e.readable != 0 && e.page != p {
		if t.misses++; t.misses > len(t.entries) && len(t.entries) < mostEntries && len(t.filled) > len(t.entries)/4 {
			*t = TLB{entries: make([]TLBEntry, 4*len(t.entries))}
			e = t.Entry(Value{start, &o.self})
		}
	}
	if e.ref == nil {
		t.filled = append(t.filled, e)
	}
	e.ref, e.start, e.page = &o.self, start, p
	e.readable, e.writable = uint16(min(o.size.bits-start, pageSize)), 0
	if owned {
		e.writable = e.readable
		if !e.isWritten {
			e.isWritten, t.written = true, append(t.written, e)
		}
	}
}

// forget drops the pages of o.
func (t *TLB) forget(o *Object) {
	drop := func(e *TLBEntry) {
		if e.ref == &o.self {
			e.readable, e.writable = 0, 0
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
func (t *TLB) protect() {
	for _, e := range t.written {
		e.writable, e.isWritten = 0, false
	}
	t.written = t.written[:0]
}

func (t *TLB) flush() {
	for _, e := range t.filled {
		*e = TLBEntry{}
	}
	t.filled, t.written, t.misses = t.filled[:0], t.written[:0], 0
}
