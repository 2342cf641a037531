package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// A jump buffer holds the name of a frame, and then the ID of its SetJump.
const jumpBufferSize = 16

func (x *Search) setJump(s *State, n *icfg.Node, buffer memory.Value) bool {
	p, ok := x.pinned(s, buffer)
	if !ok || !x.check(s, term.Bool(true), Writes, p, memory.Number(jumpBufferSize)) {
		return false
	}
	x.mmu.Write(p.Object(), p.Bits(), 8, memory.Number(s.top.id))
	x.mmu.Write(p.Object(), p.Bits()+8, 8, memory.Number(uint64(n.ID)))
	x.changed(s, Access{Writes, p.Object(), p.Bits(), jumpBufferSize})
	return x.give(s, memory.Number(0), 8)
}

func (x *Search) longJump(s *State, buffer, value memory.Value, width uint8) {
	p, ok := x.pinned(s, buffer)
	if !ok {
		return
	}
	saved, ok := x.pinnedBytes(s, p, jumpBufferSize)
	if !ok {
		return
	}
	id, at := littleEndian(saved[:8]), littleEndian(saved[8:])
	f, nodes := s.top, x.engine.program.Nodes
	for f != nil && f.id != id {
		f = f.caller
	}
	if f == nil || at >= uint64(len(nodes)) || !nodes[at].Is(icfg.SetJump) || nodes[at].Func != f.at.Func {
		x.GiveUp(s, Unsupported, "longjmp to a function that is not running")
		return
	}
	for s.top.id != id {
		x.popFrame(s)
	}
	n := nodes[at]
	if n.Dst != icfg.NoReg {
		x.step.Result = x.mmu.Resize(value, width, n.Func.Regs[n.Dst].Width)
		s.top.set(n.Dst, x.step.Result)
	}
	s.top.at = n.Succs[0]
	x.finish(s, n.Succs[0])
}
