package symbolic

// This file goes on past a fault that does a native run no harm: memcmp is given an object that
// is shorter than its count, and finds a difference before that object ends.

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
)

// isHarmless reports whether the Load n, through p, is a fault that the settings pass. A followed
// run reads on for as long as any input may, so its later reads say nothing of its own input.
func (m *machine) isHarmless(s *State, n *icfg.Node, p memory.Value) bool {
	return m.settings.PassHarmlessFaults && semantics.ComparesMemory(n.Func) &&
		p.IsPlainPointer() && s.heap.IsLive(p.Object()) && !p.Object().IsMadeUp() && p.Object().Size().IsPlain() &&
		!p.Object().Holds(p.Bits()+uint64(n.Offset), 1) && (m.follower != nil || semantics.OnlyChecksBounds(n))
}

// passHarmless reports the fault of such a Load, and gives it a result.
func (m *machine) passHarmless(s *State, n *icfg.Node, p memory.Value) bool {
	if user := s.UserNode(); m.follower == nil {
		read := m.certain(semantics.ReadOutside)
		read.Subject.Operand = 0
		detail := "memcmp is asked to compare more bytes than " + describe(p.Object()) + " has"
		if !m.supervisor.report(s, s.path, newFault(read.Cause, user, m.subjectOf(s, read), detail), s.Stack) {
			return false
		}
		if m.replay != nil && !m.sampling {
			m.replay.noteOnce(AssumesHarmlessFault, user)
		}
	}
	return m.yield(s, memory.Number(0))
}

// mayOmitHarmless reports whether a concrete run need not learn of such a fault at the call n.
func (m *machine) mayOmitHarmless(n *icfg.Node) bool {
	if !m.settings.PassHarmlessFaults || n.Func.Model {
		return false
	}
	if m.sampling {
		return !m.supervisor.wants(OutOfBounds, n)
	}
	return m.replay.faults[faultAt{OutOfBounds, n}]
}
