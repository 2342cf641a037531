package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// mostAlternatives is how many objects one access may choose among without a fork.
const mostAlternatives = 16

func (m *machine) load(s *State, n *icfg.Node, p memory.Value) bool {
	width := n.Func.Regs[n.Dst].Width
	size := uint64(width / 8)
	unstable := m.engine.code.IsUnstable(n)
	if !s.intercepted && !unstable {
		if v, ok := m.mmu.Load(p, uint64(n.Offset), size); ok {
			return m.yield(s, v)
		}
	}
	if m.isHarmless(s, n, p) {
		return m.passHarmless(s, n, p)
	}
	var buffer [2]memory.Alternative
	places, ok := m.places(s, buffer[:0], m.displace(p, n.Offset), size, m.useOf(semantics.Reads))
	if !ok {
		return false
	}
	var v memory.Value
	for i, at := range places {
		read, ok := m.read(s, at.Value, size)
		if !ok {
			return false
		}
		if i == 0 {
			v = read
		} else {
			v = m.mmu.Choose(at.Guard, read, v, width)
		}
	}
	if unstable {
		v = m.interfere(s, n, places, v)
	}
	return m.yield(s, v)
}

func (m *machine) store(s *State, n *icfg.Node, p, v memory.Value) bool {
	size := uint64(n.Args[1].Width / 8)
	if !s.intercepted && m.mmu.Store(p, uint64(n.Offset), size, v) {
		return true
	}
	var buffer [2]memory.Alternative
	places, ok := m.places(s, buffer[:0], m.displace(p, n.Offset), size, m.useOf(semantics.Writes))
	if !ok {
		return false
	}
	if len(places) > 1 {
		for _, at := range places {
			m.mmu.WriteIf(at.Guard, at.Value.Object(), at.Value.Bits(), size, v)
			m.changed(s, Access{Updates, at.Value.Object(), at.Value.Bits(), size})
		}
		return true
	}
	o, at := places[0].Value.Object(), m.elementsOf(s, places[0].Value, size, Writes)
	at, done, ok := m.asArray(s, o, at, Writes, func(at memory.Span) bool { return m.mmu.WriteArray(o, at, size, v) })
	if done {
		m.changed(s, Access{Updates, o, at.Low, (at.Count-1)*at.Stride + size})
	} else if ok {
		m.write(s, o, at, size, v)
	}
	return ok
}

func (m *machine) displace(p memory.Value, offset int64) memory.Value {
	if offset == 0 {
		return p
	}
	width := m.pointerWidth()
	return m.mmu.Binary(term.OpAdd, p, memory.Number(uint64(offset)&term.Mask(width)), width)
}

// places checks an access, and returns where it may go: one pointer that has an
// object, or several plain ones. Those are read and written by Morris's axiom,
// with no fork.
func (m *machine) places(s *State, places []memory.Alternative, p memory.Value, size uint64, u use) ([]memory.Alternative, bool) {
	if all := p.Alternatives(); all != nil && len(all) <= mostAlternatives && m.replay == nil {
		for _, a := range all {
			if a.Value.IsPlainPointer() {
				if m.mayHold(s, a.Guard) {
					places = append(places, a)
				}
				continue
			}
			holds, ok := m.decide(s, a.Guard)
			if !ok {
				return nil, false
			}
			if holds {
				places = append(places[:0], a)
				break
			}
		}
		if len(places) > 1 {
			return m.checkEach(s, places, size, u)
		}
		if len(places) == 1 {
			p, places = places[0].Value, places[:0]
		}
	}
	p, ok := m.based(s, u, p)
	always := term.Bool(true)
	return append(places, memory.Alternative{Guard: always, Value: p}), ok && m.check(s, always, u, p, memory.Number(size))
}

// checkEach returns the places that are left once the runs that fault have ended.
func (m *machine) checkEach(s *State, places []memory.Alternative, size uint64, u use) ([]memory.Alternative, bool) {
	valid := places[:0]
	for _, at := range places {
		if !m.check(s, at.Guard, u, at.Value, memory.Number(size)) {
			return nil, false
		}
		o := at.Value.Object()
		if _, room := m.bounds(s, o.Size()); s.heap.IsLive(o) && at.Value.Bits() < room && (u.mode == semantics.Reads || !o.ReadOnly()) {
			valid = append(valid, at)
		}
	}
	if len(valid) == 0 {
		return nil, m.giveUpUnsolved(s)
	}
	return valid, true
}

// read reads through a pointer that has been checked.
func (m *machine) read(s *State, p memory.Value, size uint64) (v memory.Value, ok bool) {
	at, done, ok := m.asArray(s, p.Object(), m.elementsOf(s, p, size, Reads), Reads, func(at memory.Span) (done bool) {
		v, done = m.mmu.ReadArray(p.Object(), at, size)
		return done
	})
	if done || !ok {
		return v, ok
	}
	return m.readElement(s, p.Object(), at, size), true
}

func (m *machine) readElement(s *State, o *memory.Object, at memory.Span, size uint64) memory.Value {
	if at.Count == 1 {
		return m.mmu.Read(&s.heap, o, at.Low, size)
	}
	m.effort += int64(at.Count)
	return m.mmu.ReadAt(&s.heap, o, at, size)
}

func (m *machine) write(s *State, o *memory.Object, at memory.Span, size uint64, v memory.Value) {
	if at.Count == 1 {
		m.mmu.Write(o, at.Low, size, v)
		m.changed(s, Access{Writes, o, at.Low, size})
		return
	}
	m.effort += slowCost * int64(at.Count)
	m.mmu.WriteAt(o, at, size, v)
	m.changed(s, Access{Updates, o, at.Low, (at.Count-1)*at.Stride + size})
}

// text reads a string that a primitive is given, and pins its bytes.
func (m *machine) text(s *State, u use, p memory.Value) (string, bool) {
	p, ok := m.pinned(s, u, p)
	if !ok {
		return "", false
	}
	var text []byte
	for ; len(text) < maxInput; p = p.WithBits(p.Bits() + 1) {
		b, ok := m.pinnedBytes(s, u, p, 1)
		if !ok || b[0] == 0 {
			return string(text), ok
		}
		text = append(text, b[0])
	}
	return "", m.giveUp(s, Bound, "a string is longer than 1 MiB")
}

// pinned returns a pointer as a plain one, and forks on its offset.
func (m *machine) pinned(s *State, u use, p memory.Value) (memory.Value, bool) {
	p, ok := m.based(s, u, p)
	if !ok || !p.IsPlainPointer() && !m.check(s, term.Bool(true), u, p, memory.Number(0)) {
		return p, false
	}
	offset, ok := m.split(s, p.Offset(), m.pointerWidth())
	return memory.Pointer(p.Object(), memory.Number(offset)), ok
}

// pinnedBytes reads through a plain pointer.
func (m *machine) pinnedBytes(s *State, u use, p memory.Value, size uint64) ([]byte, bool) {
	if !m.check(s, term.Bool(true), u, p, memory.Number(size)) || !m.withinLimit(s, size) {
		return nil, false
	}
	bytes := make([]byte, size)
	for i := range size {
		b, ok := m.pin(s, m.mmu.Read(&s.heap, p.Object(), p.Bits()+i, 1), 8, "a byte of memory")
		if !ok {
			return nil, false
		}
		bytes[i] = byte(b)
	}
	return bytes, true
}
