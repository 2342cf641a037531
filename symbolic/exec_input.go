package symbolic

import (
	"fmt"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

func typeName(kind icfg.TypeKind) string {
	switch kind {
	case icfg.Bool:
		return "bool"
	case icfg.Signed:
		return "signed"
	case icfg.Unsigned, icfg.Pointer:
		return "unsigned"
	case icfg.Float:
		return "float"
	}
	return ""
}

func (m *machine) input(s *State, n *icfg.Node, size uint64, kind icfg.TypeKind) bool {
	v, ok := m.newInput(s, s.top.takeName(n), func() string { return inputName(s) }, size, kind)
	return ok && m.give(s, v, inputWidth(size, kind))
}

func inputWidth(size uint64, kind icfg.TypeKind) uint8 {
	if kind == icfg.Bool {
		return 1
	}
	return uint8(8 * size)
}

// newInput returns the next scalar input. label gives its name in a witness.
func (m *machine) newInput(s *State, name uint64, label func() string, size uint64, kind icfg.TypeKind) (memory.Value, bool) {
	if m.sampling && m.replay != nil {
		return scalarOf(m.replay.feed.value(int(size)), kind), true
	}
	v := memory.Variable(memory.FromInput, name, inputWidth(size, kind))
	if m.follower != nil {
		m.follower.bindings.nextValue(size)
		m.follower.bindings.bindValue(s, v, 0)
	}
	if m.replay == nil {
		return memory.FromTerm(v), true
	}
	bytes, err := m.replay.input(label(), typeName(kind), size, func() Bytes {
		return appendLittleEndian(nil, m.replay.choose(v), size)
	})
	if err != nil {
		return memory.Value{}, m.giveUp(s, Unsupported, err.Error())
	}
	return scalarOf(bytes, kind), true
}

func scalarOf(bytes []byte, kind icfg.TypeKind) memory.Value {
	if kind == icfg.Bool {
		return truth(littleEndian(bytes) != 0)
	}
	return memory.Number(littleEndian(bytes))
}

// inputName is what the user's call assigns to, or else the function that it calls.
func inputName(s *State) string {
	name := "input"
	for f := s.top; f != nil; f = f.caller {
		if !isLibrary(f.at.Func) {
			if f.at.Text != "" {
				return f.at.Text
			}
			break
		}
		name = f.at.Func.Name
	}
	return name
}

func (m *machine) makeSymbolic(s *State, n *icfg.Node, p, size, label memory.Value) bool {
	u := m.useOf(semantics.Writes)
	p, ok := m.pinned(s, u, p)
	if !ok || !m.check(s, term.Bool(true), u, p, size) {
		return false
	}
	length, ok := m.split(s, size, m.pointerWidth())
	if !ok {
		return false
	}
	if length > maxInput {
		return m.giveUp(s, Bound, fmt.Sprintf("an input of %d bytes is larger than the limit of %d", length, maxInput))
	}
	o, id := p.Object(), s.top.takeName(n)
	var shape *icfg.Type
	if o.Site() != nil {
		shape = o.Site().Type
	}
	// One variable for each scalar keeps terms simpler than one for each byte.
	variables := func(yield func(offset uint64, v *term.Term) bool) {
		for done := uint64(0); done < length; {
			piece := uint64(1)
			scalar, start := shape.ScalarAt(int64(p.Bits() + done))
			if scalar != nil && uint64(start) == p.Bits()+done && uint64(scalar.Size) <= min(8, length-done) {
				piece = uint64(scalar.Size)
			}
			if !yield(p.Bits()+done, memory.Variable(memory.FromInput, memory.Derive(id, 0, done), uint8(8*piece))) {
				return
			}
			done += piece
		}
	}
	if m.replay == nil {
		const largeInput = 1 << 16 // whose variables may not fit in memory
		if m.follower != nil {
			m.follower.bindings.nextValue(length)
		}
		for offset, v := range variables {
			if m.follower != nil {
				m.follower.bindings.bindValue(s, v, offset-p.Bits())
			}
			if !m.brancher.mayContinue(s, offset-p.Bits() > largeInput) {
				return false
			}
			m.mmu.Write(o, offset, uint64(v.Width()/8), memory.FromTerm(v))
		}
		m.effort += slowCost * int64(length)
		m.changed(s, Access{Writes, o, p.Bits(), length})
		return true
	}
	var kind string
	if scalar, start := shape.ScalarAt(int64(p.Bits())); scalar != nil && uint64(start) == p.Bits() && uint64(scalar.Size) == length {
		kind = typeName(scalar.Kind)
	}
	bytes, err := m.replay.input(m.labelAt(s, label), kind, length, func() (bytes Bytes) {
		for _, v := range variables {
			bytes = appendLittleEndian(bytes, m.replay.choose(v), uint64(v.Width()/8))
		}
		return bytes
	})
	if err != nil {
		return m.giveUp(s, Unsupported, err.Error())
	}
	m.mmu.WriteBytes(o, p.Bits(), bytes)
	return true
}

// labelAt reads as much of an input's name as is there. The search does not look
// at it, so it must not fault.
func (m *machine) labelAt(s *State, p memory.Value) string {
	const longest = 256
	var label []byte
	for o := p.Object(); p.IsPlainPointer() && s.heap.IsLive(o) && len(label) < longest; {
		at := p.Bits() + uint64(len(label))
		if !o.Holds(at, 1) {
			break
		}
		b := m.mmu.Read(&s.heap, o, at, 1)
		if !b.IsPlain() || b.Bits() == 0 {
			break
		}
		label = append(label, byte(b.Bits()))
	}
	if len(label) == 0 {
		return "input"
	}
	return string(label)
}

// unknown returns a value that is not an input, and that n makes under a name.
func (m *machine) unknown(from memory.Origin, id uint64, width uint8, n *icfg.Node, name string) memory.Value {
	if m.sampling {
		return m.sampledUnknown(from, id, width)
	}
	v := memory.Variable(from, id, width)
	if m.replay != nil {
		m.replay.made(v, m.replay.tag(kindOf(from), n, name), 0)
	}
	return memory.FromTerm(v)
}
