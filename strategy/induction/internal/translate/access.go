package translate

// This file reads and writes memory. An object is divided into cells of up to eight bytes, by its
// type or else by the first access. An access at a symbolic offset chooses among the cells.

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// Limits past which an object is untracked: it has no cells, and updates.go has its contents.
const (
	mostOffsets = 512  // that one access chooses among
	mostCopied  = 8192 // bytes
)

// cell returns the slot that holds the byte of o at offset. A new cell is a scalar of the
// object's type, or else at most length bytes from there.
func (t *translator) cell(o *object, offset, length uint64) int {
	if i, ok := o.cells[offset]; ok {
		return i
	}
	isFree := func(start, size uint64) bool {
		for at := start; at < start+size; at++ {
			if _, taken := o.cells[at]; taken || t.relocAt(o, at) != nil {
				return false
			}
		}
		return true
	}
	var shape *icfg.Type
	if o.site != nil {
		shape = o.site.Type
	}
	scalar, start := shape.ScalarAt(int64(offset))
	switch reloc := t.relocAt(o, offset); {
	case reloc != nil:
		offset, length = uint64(reloc.Offset), uint64(t.width/8)
	case scalar != nil && scalar.Size <= 8 && offset-uint64(start) < uint64(scalar.Size) && isFree(uint64(start), uint64(scalar.Size)):
		offset, length = uint64(start), uint64(scalar.Size)
	default:
		for !isFree(offset, length) {
			length--
		}
	}
	i := t.newSlot(slot{cellSlot, o, offset, uint8(8 * length)})
	o.cellSlots = append(o.cellSlots, i)
	for at := range length {
		o.cells[offset+at] = i
	}
	return i
}

// piece is the part of a cell that an access covers.
type piece struct {
	slot            int
	inCell, inValue uint8 // where it starts, in bits
	width           uint8
}

func (t *translator) pieces(o *object, offset uint64, width uint8) (all []piece) {
	for done := uint8(0); done < width; {
		at := offset + uint64(done/8)
		i := t.cell(o, at, uint64(width-done)/8)
		low := uint8(8 * (at - t.slots[i].offset))
		p := piece{i, low, done, min(t.slots[i].width-low, width-done)}
		all, done = append(all, p), done+p.width
	}
	t.count(len(all))
	return all
}

func (m *machine) loadAt(o *object, offset uint64, width uint8) *value {
	var all *term.Term
	for _, p := range m.pieces(o, offset, width) {
		v := m.read(p.slot)
		if p.width == width && v.bits.Width() == width {
			return v
		}
		if part := term.Extract(m.expose(v), p.inCell, p.width); all == nil {
			all = part
		} else {
			all = term.Concat(part, all)
		}
	}
	return number(all)
}

func (m *machine) storeAt(o *object, offset uint64, when *term.Term, v *value) {
	for _, p := range m.pieces(o, offset, v.bits.Width()) {
		stored, width := v, m.slots[p.slot].width
		if p.width != v.bits.Width() || p.width != width {
			part := term.Extract(m.expose(v), p.inValue, p.width)
			if p.inCell > 0 {
				part = term.Concat(part, term.Extract(m.expose(m.read(p.slot)), 0, p.inCell))
			}
			if above := p.inCell + p.width; above < width {
				part = term.Concat(term.Extract(m.expose(m.read(p.slot)), above, width-above), part)
			}
			stored = number(part)
		}
		if !isAlways(when) {
			stored = choose(when, stored, m.read(p.slot))
		}
		m.write(p.slot, stored)
	}
}

// progression is the numbers that are rest plus a multiple of stride. That of a constant has the stride zero.
type progression struct {
	stride, rest int64
	// mayWrap says that a term is in it only if none of its operations wraps.
	mayWrap bool
}

func progressionOf(t *term.Term, depth int) progression {
	const deepest = 8
	var x, y progression
	var xMost, yMost uint64
	op, largest := t.Op(), term.Mask(t.Width())>>1
	if depth < deepest && (op == term.OpZExt || op == term.OpSExt || op == term.OpMul || op == term.OpAdd || op == term.OpIte) {
		first, last := t.Arg(max(t.NumArgs()-2, 0)), t.Arg(t.NumArgs()-1)
		if x = progressionOf(first, depth+1); last != first {
			y = progressionOf(last, depth+1)
		} else {
			y = x
		}
		_, xMost = term.Range(first)
		_, yMost = term.Range(last)
		largest = term.Mask(first.Width()) >> 1
	}
	mayWrap := x.mayWrap || y.mayWrap || max(xMost, yMost) > largest
	switch {
	case op == term.OpConst:
		return progression{rest: term.Signed(t.Width(), t.Value())}
	case depth == deepest:
	case op == term.OpZExt || op == term.OpSExt:
		return progression{x.stride, x.rest, mayWrap}
	case op == term.OpMul && t.Arg(1).IsConst():
		return progression{gcd(x.stride*y.rest, 0), x.rest * y.rest, mayWrap || xMost > largest/max(yMost, 1)}
	case op == term.OpAdd:
		return progression{gcd(x.stride, y.stride), x.rest + y.rest, mayWrap || xMost+yMost > largest}
	case op == term.OpIte:
		return progression{gcd(gcd(x.stride, y.stride), x.rest-y.rest), x.rest, mayWrap}
	}
	return progression{stride: 1 << min(term.TrailingZeros(t), 32)}
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// offsets returns those at which an access of some bytes that does not fault may lie in o,
// which it concerns where when holds. It reports false if the contents of o are not tracked.
func (m *machine) offsets(n *icfg.Node, o *object, when, offset *term.Term, bytes uint64) (all []uint64, tracked bool) {
	if m.mayChange(n, o) {
		m.omitIf(when, "an object that something unseen may write")
	}
	_, size := term.Range(m.sizeOf(o))
	first, last := term.Range(offset)
	if size < bytes || first > size-bytes || semantics.IsFalse(m.isLive(o)) {
		return nil, true
	}
	last = min(last, size-bytes)
	among := progressionOf(offset, 0)
	stride, rest := among.stride, among.rest
	if stride <= 0 || first == last {
		stride, rest = 1, 0
	}
	if (last-first)/uint64(stride) > mostOffsets {
		m.untrack(o)
	}
	if o.untracked {
		return nil, false
	}
	ahead := ((rest-int64(first%uint64(stride)))%stride + stride) % stride
	for at := first + uint64(ahead); at <= last && at >= first; at += uint64(stride) {
		all = append(all, at)
	}
	if among.mayWrap && (1<<min(term.TrailingZeros(offset), 32)%stride != 0 || rest%stride != 0) {
		for _, at := range all {
			when = term.And(when, term.Not(term.Eq(offset, m.word(at))))
		}
		m.omitIf(when, "an index that wraps")
	}
	return all, true
}

func (m *machine) mayChange(n *icfg.Node, o *object) bool {
	if o.site == nil || !n.Volatile && !n.Atomic && !o.site.Volatile && !o.site.Atomic {
		return false
	}
	if m.unseen == nil {
		m.unseen = icfg.NewUnseen(m.Program)
	}
	return m.unseen.MayChange(o.site)
}

func (m *machine) advance(p *value, bytes uint64) *value {
	return p.withBits(term.Binary(term.OpAdd, p.bits, m.word(bytes)))
}

// Load reads at p plus n.Offset.
func (m *machine) Load(n *icfg.Node, p *value, width uint8) *value {
	return m.load(n, m.advance(p, uint64(n.Offset)), width)
}

// Store writes at p plus n.Offset.
func (m *machine) Store(n *icfg.Node, p, v *value) { m.store(n, m.advance(p, uint64(n.Offset)), v) }

// load and store come after the node's faults are ruled out, so p is one of the places that they list.
func (m *machine) load(n *icfg.Node, p *value, width uint8) *value {
	var all *value
	or := func(when *term.Term, v, others *value) *value {
		if others == nil {
			return v
		}
		return choose(when, v, others)
	}
	for _, r := range p.referents {
		var here *value
		offsets, tracked := m.offsets(n, r.object, r.when, p.bits, uint64(width/8))
		if !tracked {
			here = m.loadUntracked(r.object, p.bits, width)
		}
		for _, at := range offsets {
			here = or(term.Eq(p.bits, m.word(at)), m.loadAt(r.object, at, width), here)
		}
		if here != nil {
			all = or(r.when, here, all)
		}
	}
	if all == nil {
		return number(term.Const(width, 0))
	}
	return all
}

func (m *machine) store(n *icfg.Node, p, v *value) {
	for _, r := range p.referents {
		offsets, tracked := m.offsets(n, r.object, r.when, p.bits, uint64(v.bits.Width()/8))
		if len(p.referents) == 1 {
			r.when = always
		}
		if !tracked {
			m.recordStore(r.object, r.when, p.bits, v)
		}
		for _, at := range offsets {
			m.storeAt(r.object, at, term.And(r.when, term.Eq(p.bits, m.word(at))), v)
		}
	}
}

// widthAt returns that of the next piece in which to move some bytes at p: a whole cell if it can.
func (m *machine) widthAt(p *value, bytes uint64) uint8 {
	bytes = min(bytes, uint64(m.width/8))
	among := progressionOf(p.bits, 0)
	stride, rest := among.stride, among.rest
	if stride > 0 {
		rest = (rest%stride + stride) % stride
	}
	for _, r := range p.referents {
		if _, size := term.Range(m.sizeOf(r.object)); uint64(rest) < size && !r.object.untracked {
			s := m.slots[m.cell(r.object, uint64(rest), bytes)]
			return uint8(8 * min(bytes, s.offset+uint64(s.width/8)-uint64(rest)))
		}
	}
	return uint8(8 * bytes)
}

// isTracked reports whether so many bytes at p can be written one by one. If not, it untracks them.
func (m *machine) isTracked(p *value, size *term.Term) bool {
	if size.IsConst() && size.Value() <= mostCopied {
		return true
	}
	for _, r := range p.referents {
		m.untrack(r.object)
	}
	return false
}

// Copy reads all before it writes, since the two may overlap.
func (m *machine) Copy(n *icfg.Node, to, from, size *value) {
	length := m.expose(size)
	if !m.isTracked(to, length) {
		m.exposed = true // whatever pointers were copied
		m.recordRange(to, length, m.contentsAt(n, from))
		return
	}
	var parts []*value
	for done := uint64(0); done < length.Value() && !m.isTooLarge(); {
		at := m.advance(from, done)
		part := m.load(n, at, m.widthAt(at, length.Value()-done))
		parts, done = append(parts, part), done+uint64(part.bits.Width()/8)
	}
	for _, part := range parts {
		if !m.isTooLarge() {
			m.store(n, to, part)
			to = m.advance(to, uint64(part.bits.Width()/8))
		}
	}
}

// Fill repeats a byte.
func (m *machine) Fill(n *icfg.Node, to, v, size *value) {
	length := m.expose(size)
	if !m.isTracked(to, length) {
		m.recordRange(to, length, repeated(v.bits))
		return
	}
	for done := uint64(0); done < length.Value() && !m.isTooLarge(); {
		at, part := m.advance(to, done), v.bits
		for width := m.widthAt(at, length.Value()-done); part.Width() < width; {
			part = term.Concat(v.bits, part)
		}
		m.store(n, at, number(part))
		done += uint64(part.Width() / 8)
	}
}
