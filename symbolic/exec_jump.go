package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// A jump buffer holds the name of a frame, and then the ID of its SetJump.
const jumpBufferSize = semantics.JumpBufferSize

func (m *machine) setJump(s *State, n *icfg.Node, buffer memory.Value) bool {
	u := m.useOf(semantics.Writes)
	p, ok := m.pinned(s, u, buffer)
	if !ok || !m.check(s, term.Bool(true), u, p, memory.Number(jumpBufferSize)) {
		return false
	}
	m.mmu.Write(p.Object(), p.Bits(), 8, memory.Number(s.top.id))
	m.mmu.Write(p.Object(), p.Bits()+8, 8, memory.Number(uint64(n.ID)))
	m.changed(s, Access{Writes, p.Object(), p.Bits(), jumpBufferSize})
	return m.give(s, memory.Number(0), 8)
}

func (m *machine) longJump(s *State, buffer, value memory.Value, width uint8) {
	u := m.useOf(semantics.Reads)
	p, ok := m.pinned(s, u, buffer)
	if !ok {
		return
	}
	saved, ok := m.pinnedBytes(s, u, p, jumpBufferSize)
	if !ok {
		return
	}
	id, at := littleEndian(saved[:8]), littleEndian(saved[8:])
	f, nodes := s.top, m.engine.program.Nodes
	for f != nil && f.id != id {
		f = f.caller
	}
	if f == nil || at >= uint64(len(nodes)) || !nodes[at].Is(icfg.SetJump) || nodes[at].Func != f.at.Func {
		m.giveUp(s, Unsupported, "longjmp to a function that is not running")
		return
	}
	for s.top.id != id {
		m.popFrame(s)
	}
	n := nodes[at]
	if n.Dst != icfg.NoReg {
		m.step.Result = m.mmu.Resize(value, width, n.Func.Regs[n.Dst].Width)
		s.top.set(n.Dst, m.step.Result)
	}
	s.top.at = n.Succs[0]
	m.finish(s, n.Succs[0])
}
