package memory

import (
	"math/bits"

	"github.com/lutra/lutra/solve/term"
)

// Read returns 1 to 8 bytes of an object that is live in h.
func (m *MMU) Read(h *Heap, o *Object, offset, size uint64) Value {
	return m.read(h, h.contents(o), offset, size)
}

func (m *MMU) read(h *Heap, c *contents, offset, size uint64) Value {
	if at := offset % pageSize; at+size <= pageSize {
		p := c.page(offset / pageSize)
		if v, ok := p.whole(at, size); ok {
			return v
		}
		if p.unset&byteMask(at, size) == byteMask(at, size) {
			if c.layer != nil {
				return m.selectUnset(h, c, point(offset, m.space.width), size)
			}
			if v, start, length := m.unknownAround(h, c, offset); start == offset && length == size {
				return v
			}
		}
	}
	var bytes [8]Value
	for i := range size {
		bytes[i] = m.readByte(h, c, offset+i)
	}
	return m.join(bytes[:size])
}

func (m *MMU) readByte(h *Heap, c *contents, offset uint64) Value {
	p, at := c.page(offset/pageSize), offset%pageSize
	switch {
	case p.special>>at&1 == 0:
		return Number(uint64(p.data[at]))
	case p.unset>>at&1 != 0:
		v, start, size := m.unknownAround(h, c, offset)
		return byteOf(v, size, offset-start)
	}
	v, start, size := p.cellAround(at)
	return byteOf(v, size, at-start)
}

// join puts bytes together. All the fragments of a pointer make it whole again.
func (m *MMU) join(bytes []Value) Value {
	if len(bytes) == 1 {
		return bytes[0]
	}
	if whole, _, ok := bytes[0].Fragment(); ok && int(bytes[0].ref.more.wholeWidth) == 8*len(bytes) {
		for i, b := range bytes {
			of, index, _ := b.Fragment()
			ok = ok && index == i && of.Equal(whole)
		}
		if ok {
			return whole
		}
	}
	joined := m.Term(bytes[0], 8)
	for _, b := range bytes[1:] {
		joined = term.Concat(m.Term(b, 8), joined)
	}
	return FromTerm(joined)
}

// Write stores 1 to 8 bytes in an object that is live in the bound heap.
func (m *MMU) Write(o *Object, offset, size uint64, v Value) {
	if at := offset % pageSize; at+size <= pageSize {
		p, e := m.ownPage(o, offset/pageSize)
		p.put(at, size, v)
		e.refresh()
		return
	}
	for i := range size {
		m.Write(o, offset+i, 1, byteOf(v, size, i))
	}
}

// WriteBytes is like Write for any number of plain bytes.
func (m *MMU) WriteBytes(o *Object, offset uint64, bytes []byte) {
	for len(bytes) > 0 {
		p, e := m.ownPage(o, offset/pageSize)
		at := offset % pageSize
		n := min(uint64(len(bytes)), pageSize-at)
		p.clear(at, n) // first, since it reads and rewrites a cell that is only partly covered
		copy(p.data[at:pageSize], bytes)
		e.refresh()
		offset, bytes = offset+n, bytes[n:]
	}
}

// Fill sets size bytes to the byte v.
func (m *MMU) Fill(o *Object, offset, size uint64, v Value) {
	if v == (Value{}) && offset == 0 && o.size == Number(size) && size > pageSize {
		m.Zero(o)
		return
	}
	if !v.IsPlain() {
		for i := range size {
			m.Write(o, offset+i, 1, v)
		}
		return
	}
	var pattern [pageSize]byte
	for i := range min(size, pageSize) {
		pattern[i] = byte(v.bits)
	}
	var whole *page // one page that no heap owns stands for all that are filled whole
	for size > 0 {
		n := min(size, pageSize-offset%pageSize)
		if n == pageSize && offset > 0 && (whole != nil || size > 8*pageSize) {
			if whole == nil {
				whole = &page{}
				copy(whole.data[:], pattern[:])
				m.tlb.forget(m.heap.contents(o).object)
			}
			*m.own(m.heap.contents(o)).ownSlot(offset/pageSize, &m.pools) = whole
		} else {
			m.WriteBytes(o, offset, pattern[:n])
		}
		offset, size = offset+n, size-n
	}
}

// Copy moves size bytes from an object of any heap to one of the bound heap.
// The two ranges may overlap.
func (m *MMU) Copy(to *Object, toOffset uint64, h *Heap, from *Object, fromOffset, size uint64) {
	source := h.contents(from)
	if h == m.heap && from.Is(to) && toOffset < fromOffset+size && fromOffset < toOffset+size {
		if m.moveWithin(to, toOffset, fromOffset, size) {
			return
		}
		m.disown(h) // source now stays as it is
	}
	for size > 0 {
		p, at := source.page(fromOffset/pageSize), fromOffset%pageSize
		n := min(size, pageSize-at, uint64(bits.TrailingZeros64(p.special>>at)))
		if n > 0 {
			m.WriteBytes(to, toOffset, p.data[at:at+n])
		} else {
			n = m.pieceAt(source, fromOffset, size)
			m.Write(to, toOffset, n, m.read(m.heap, source, fromOffset, n))
		}
		toOffset, fromOffset, size = toOffset+n, fromOffset+n, size-n
	}
}

// moveWithin copies between ranges of one object that overlap, if the source is plain,
// and reports whether it did.
func (m *MMU) moveWithin(o *Object, to, from, size uint64) bool {
	c, bytes := m.heap.contents(o), m.moved[:0]
	for end := from + size; from < end; {
		p, at := c.page(from/pageSize), from%pageSize
		n := min(end-from, pageSize-at)
		if p.special&byteMask(at, n) != 0 {
			return false
		}
		bytes, from = append(bytes, p.data[at:at+n]...), from+n
	}
	m.moved = bytes
	m.WriteBytes(o, to, bytes)
	return true
}

// pieceAt returns the size of the value that starts at a byte which is not
// plain, if it is at most limit, and otherwise 1.
func (m *MMU) pieceAt(c *contents, offset, limit uint64) uint64 {
	p, at := c.page(offset/pageSize), offset%pageSize
	size := uint64(1)
	if p.inCells()>>at&1 != 0 {
		if _, start, length := p.cellAround(at); start == at {
			size = length
		}
	} else if scalar, start := c.typedScalar(offset); scalar != nil && start == offset && p.unset>>at&1 != 0 {
		size = uint64(scalar.Size)
	} else if word := uint64(m.space.width / 8); c.hidesPointers() && at%word == 0 {
		size = word
	}
	if size > limit {
		return 1
	}
	return size
}
