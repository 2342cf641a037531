package memory

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

const (
	pageSize = 64
	wordSize = 8
	// wordBytes is the byteMask of a page's first word.
	wordBytes = 1<<wordSize - 1
)

// page is 64 bytes of an object. A byte is plain and in data, or part of a cell,
// or unset: it has never been written, and reads as the object's background. A
// cell is a value that is not plain, kept whole as it was stored.
//
// A wide cell fills an aligned word, as nearly every pointer does. It lies in data and
// refs, where it is read and replaced without a search. Any other cell is narrow.
type page struct {
	data [pageSize]byte
	// One bit for each byte: it is not plain; it is unset; it starts a narrow cell; it is
	// another byte of one.
	special, unset, starts, inner uint64
	owner                         uint64
	narrow                        []Value                   // in the order of starts
	refs                          [pageSize / wordSize]*ref // nil but for wide cells
}

// The pages that stand for those which an object has never written.
var (
	zeroPage  = &page{}
	unsetPage = &page{special: ^uint64(0), unset: ^uint64(0)}
)

// byteMask returns the bits of size bytes at an offset; size is 1 to 64.
func byteMask(at, size uint64) uint64 { return ^uint64(0) >> ((64 - size) & 63) << (at & 63) }

// number returns the data of 1 to 8 bytes that do not leave the page.
func (p *page) number(at, size uint64) uint64 {
	from := min(at, pageSize-wordSize)
	return binary.LittleEndian.Uint64(p.data[from:]) >> (8 * (at - from)) & (^uint64(0) >> (64 - 8*size))
}

func (p *page) setNumber(at, size, v uint64) {
	from := min(at, pageSize-wordSize)
	to, shift := p.data[from:], 8*(at-from)
	mask := ^uint64(0) >> (64 - 8*size) << shift
	binary.LittleEndian.PutUint64(to, binary.LittleEndian.Uint64(to)&^mask|v<<shift&mask)
}

// rank returns the number of narrow cells that start before an offset.
func (p *page) rank(at uint64) int { return bits.OnesCount64(p.starts & (1<<at - 1)) }

// inCells returns the bytes that are part of a cell.
func (p *page) inCells() uint64 { return p.special &^ p.unset }

// cellAround returns the cell that holds the byte at an offset, and its extent.
func (p *page) cellAround(at uint64) (v Value, start, size uint64) {
	if r := p.refs[at/wordSize]; r != nil {
		start = at - at%wordSize
		return Value{binary.LittleEndian.Uint64(p.data[start:]), r}, start, wordSize
	}
	start = uint64(bits.Len64(p.starts&byteMask(0, at+1))) - 1
	return p.narrow[p.rank(start)], start, 1 + uint64(bits.TrailingZeros64(^(p.inner >> (start + 1))))
}

// whole returns size bytes that do not leave the page, if they are plain or one cell.
func (p *page) whole(at, size uint64) (Value, bool) {
	if p.special&byteMask(at, size) == 0 {
		return Number(p.number(at, size)), true
	}
	if p.inCells()>>at&1 == 0 {
		return Value{}, false
	}
	v, start, length := p.cellAround(at)
	return v, start == at && length == size
}

// isNarrowCell reports whether one narrow cell covers exactly size bytes at an offset.
func (p *page) isNarrowCell(at, size uint64) bool {
	return p.starts>>at&1 != 0 && p.inner>>at&(2<<size-1) == 1<<size-2
}

// put stores a value of size bytes that does not leave the page.
func (p *page) put(at, size uint64, v Value) {
	if !v.IsPlain() && p.isNarrowCell(at, size) {
		p.narrow[p.rank(at)] = v
		return
	}
	p.clear(at, size)
	if v.IsPlain() {
		p.setNumber(at, size, v.bits)
		return
	}
	p.special |= byteMask(at, size)
	if size == wordSize && at%wordSize == 0 {
		p.setNumber(at, size, v.bits)
		p.refs[at/wordSize] = v.ref
		return
	}
	p.narrow = slices.Insert(p.narrow, p.rank(at), v)
	p.starts |= 1 << at
	p.inner |= byteMask(at, size) &^ (1 << at)
}

// clear makes size bytes at an offset plain, whatever their data.
func (p *page) clear(at, size uint64) {
	mask := byteMask(at, size)
	if p.inCells()&mask != 0 {
		p.cutBefore(at)
		p.cutBefore(at + size)
		if p.starts&mask != 0 {
			p.narrow = slices.Delete(p.narrow, p.rank(at), p.rank(at+size))
		}
		for word := at / wordSize; word*wordSize < at+size; word++ {
			p.refs[word] = nil
		}
	}
	p.special &^= mask
	p.unset &^= mask
	p.starts &^= mask
	p.inner &^= mask
}

// cutBefore breaks into bytes a cell that lies across the start of a byte.
func (p *page) cutBefore(at uint64) {
	if p.inner>>at&1 == 0 && (at%wordSize == 0 || p.refs[at/wordSize] == nil) {
		return
	}
	v, start, size := p.cellAround(at)
	p.clear(start, size)
	for i := range size {
		p.put(start+i, 1, byteOf(v, size, i))
	}
}

// forget makes size bytes at an offset unset.
func (p *page) forget(at, size uint64) {
	p.clear(at, size)
	p.special |= byteMask(at, size)
	p.unset |= byteMask(at, size)
}

// isUniform reports whether all the bytes are plain and equal.
func (p *page) isUniform() bool {
	return p.special == 0 && bytes.Equal(p.data[1:], p.data[:pageSize-1])
}
