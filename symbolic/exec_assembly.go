package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
)

// unsupported gives up the path at a construct that Lutra cannot run. Under HavocExternals it
// passes over assembly that cannot jump, as it does over a function with no body.
func (m *machine) unsupported(s *State, n *icfg.Node) bool {
	switch {
	case !n.Assembly || len(n.Succs) != 1:
		return m.giveUp(s, Unsupported, n.Text+" is not supported")
	case !m.settings.HavocExternals:
		return m.giveUp(s, Unsupported, n.Text+" is not supported; replace its function with lutra.Stub, or pass Options.HavocExternals")
	case !m.cutShort(s, Unsupported, n.Text+" was supposed to do nothing but set its outputs"):
		return false
	}
	width := uint8(8)
	if n.Dst != icfg.NoReg {
		width = n.Func.Regs[n.Dst].Width
	}
	output := m.unknown(memory.FromExternal, s.top.takeName(n), width, n, n.Text)
	if m.replay != nil {
		m.replay.eval(output.Term(width)) // the run relies on the statement, whatever it gives
	}
	return n.Dst == icfg.NoReg || m.yield(s, output)
}
