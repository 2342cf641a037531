package memory

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

const pageSize = 64

// page is 64 bytes of an object. A byte is plain and in data, or part of a cell,
// or unset: it has never been written, and reads as the object's background. A
// cell is a value that is not plain, kept whole as it was stored.
type page struct {
	owner uint64
	// One bit for each byte: it is not plain; it starts a cell; it is unset.
	special, starts, unset uint64
	data                   [pageSize + 8]byte // the excess lets any word be read whole
	cells                  []Value            // in the order of starts
}

// The pages that stand for those which an object has never written.
var (
	zeroPage  = &page{}
	unsetPage = &page{special: ^uint64(0), unset: ^uint64(0)}
)

// byteMask returns the bits of size bytes at an offset; size is 1 to 64.
func byteMask(at, size uint64) uint64 { return ^uint64(0) >> ((64 - size) & 63) << (at & 63) }

func wordMask(size uint64) uint64 { return ^uint64(0) >> ((64 - 8*size) & 63) }

func (p *page) word(at, size uint64) uint64 {
	return binary.LittleEndian.Uint64(p.data[at&63:]) & wordMask(size)
}

func (p *page) setWord(at, size, v uint64) {
	to := p.data[at&63:]
	switch size {
	case 1:
		to[0] = byte(v)
	case 4:
		binary.LittleEndian.PutUint32(to, uint32(v))
	default:
		binary.LittleEndian.PutUint64(to, binary.LittleEndian.Uint64(to)&^wordMask(size)|v)
	}
}

// inner returns the bytes of cells other than their first.
func (p *page) inner() uint64 { return p.special &^ (p.starts | p.unset) }

// isCell reports whether one cell covers exactly size bytes at an offset.
func (p *page) isCell(at, size uint64) bool {
	at &= 63
	return p.starts>>at&1 != 0 && p.inner()>>at&(2<<(size&63)-1) == 1<<(size&63)-2
}

// rank returns the number of cells that start before an offset.
func (p *page) rank(at uint64) int { return bits.OnesCount64(p.starts & (1<<at - 1)) }

// cellAround returns the extent of the cell that holds the byte at an offset.
func (p *page) cellAround(at uint64) (start, size uint64) {
	start = uint64(bits.Len64(p.starts&byteMask(0, at+1))) - 1
	return start, 1 + uint64(bits.TrailingZeros64(^(p.inner() >> (start + 1))))
}

// put stores a value of size bytes that does not leave the page.
func (p *page) put(at, size uint64, v Value) {
	if !v.IsPlain() && p.isCell(at, size) {
		p.cells[p.rank(at)] = v
		return
	}
	p.clear(at, size)
	if v.IsPlain() {
		p.setWord(at, size, v.bits)
		return
	}
	p.cells = slices.Insert(p.cells, p.rank(at), v)
	p.starts |= 1 << at
	p.special |= byteMask(at, size)
}

// clear makes size bytes at an offset plain, whatever their data.
func (p *page) clear(at, size uint64) {
	mask := byteMask(at, size)
	if p.special&^p.unset&mask != 0 {
		p.cutBefore(at)
		p.cutBefore(at + size)
		p.cells = slices.Delete(p.cells, p.rank(at), p.rank(at+size))
	}
	p.special &^= mask
	p.starts &^= mask
	p.unset &^= mask
}

// cutBefore breaks into bytes a cell that lies across the start of a byte.
func (p *page) cutBefore(at uint64) {
	if p.inner()>>at&1 == 0 {
		return
	}
	start, size := p.cellAround(at)
	v := p.cells[p.rank(start)]
	p.clear(start, size)
	for i := range size {
		p.put(start+i, 1, byteOf(v, size, i))
	}
}

func (p *page) clone(owner uint64) *page {
	q := *p
	q.owner, q.cells = owner, slices.Clone(p.cells)
	return &q
}
