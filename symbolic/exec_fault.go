package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

// forbid ends, with a fault, the runs of s for which bad holds.
func (m *machine) forbid(s *State, bad *term.Term, kind FaultKind, detail string) bool {
	faults, ok := m.decide(s, bad)
	return ok && (!faults || m.fault(s, kind, detail))
}

// fault ends s with a fault. The witness meets as many of the wishes as it can.
func (m *machine) fault(s *State, kind FaultKind, detail string, wishes ...*term.Term) bool {
	if !m.noteExposure(s) {
		return false
	}
	path, n := s.path, s.UserNode()
	if m.replay == nil && m.supervisor.wants(kind, n) {
		for _, wish := range wishes {
			if side := m.brancher.narrowed(path, wish); side.Status == solve.Sat {
				path = side.Path
			}
		}
	}
	if m.supervisor.report(s, path, newFault(kind, n, detail), s.Stack) {
		m.supervisor.end(s, Faulted)
	}
	return false
}

// notice reports a fault that ends nothing, if bad may hold.
func (m *machine) notice(s *State, bad *term.Term, kind FaultKind, n *icfg.Node, detail string) bool {
	switch side := m.narrowed(s, bad); side.Status {
	case solve.Sat:
		return m.supervisor.report(s, side.Path, newFault(kind, n, detail), s.Stack)
	case solve.Unknown:
		if m.brancher.postpone(s) {
			return false
		}
		m.brancher.missedFault(s, kind, n, m.brancher.whyUnsolved())
	}
	return s.status == queued
}

func newFault(kind FaultKind, n *icfg.Node, detail string) *Fault {
	return &Fault{Kind: kind, File: n.Pos.File, Line: int(n.Pos.Line), Detail: detail, Node: n}
}
