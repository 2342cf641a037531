package symbolic

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

// instruction returns the code for n.
func (m *machine) instruction(n *icfg.Node) *bytecode.Instruction {
	if m.code[n.ID] == nil {
		m.link(n.Func)
	}
	return m.code[n.ID]
}

// link makes the code of f ready to run. A function with no traps runs in the copy that
// all machines share. One that tracks coverage, as every search does, has traps in all.
func (m *machine) link(f *icfg.Function) {
	code := m.engine.code.Code(f, m.detect.Checks)
	if m.tracksCoverage || m.edges != nil || m.threading != nil || slices.ContainsFunc(f.Nodes, m.supervisor.isTarget) || m.isWatched(f) {
		code = m.ownCode(f).code
		m.setTraps(f, code)
	}
	if m.edges != nil {
		m.edges.instrument(code)
	}
	m.install(code)
}

func (m *machine) install(code bytecode.Code) {
	for i := range code {
		m.code[code[i].Node.ID] = &code[i]
	}
}

// ownCode returns the machine's own copy of f, which it makes on first use.
func (m *machine) ownCode(f *icfg.Function) *functionCode {
	own := m.tiers.of(f)
	if own.code == nil {
		own.code = m.engine.code.Code(f, m.detect.Checks).Clone()
	}
	return own
}

func (m *machine) setTraps(f *icfg.Function, code bytecode.Code) {
	var loops *icfg.BackEdges
	if m.loopBound > 0 && !f.Model {
		loops = icfg.Loops(f)
	}
	for i, n := range f.Nodes {
		in := &code[i]
		in.SetTrap(bytecode.TrapUncovered, m.tracksCoverage)
		in.SetTrap(bytecode.TrapTarget, m.supervisor.isTarget(n))
		in.SetTrap(bytecode.TrapWatch, m.watchers != nil && len(m.watchers[n.ID]) > 0)
		in.SetTrap(bytecode.TrapLoop, loops != nil && loops.IsHead(n))
	}
	if m.threading != nil {
		m.setThreadTraps(f, code)
	}
}
