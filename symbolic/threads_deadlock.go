package symbolic

// A deadlock is a cycle of threads that wait for each other's locks or ends, or a state in which
// every thread waits. A wait that may time out is no part of one; a spurious wake-up is not counted on.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lutra/lutra/internal/semantics"
)

// isStuck reports whether a parked thread cannot go on until another does.
func (m *machine) isStuck(s *State, t *thread) bool {
	return t.status == active && !t.next.sync.Has(semantics.MayTimeOut) && !m.isEnabled(s, t)
}

// awaitedBy returns the thread that a stuck one waits for, if it is a particular one.
func (m *machine) awaitedBy(s *State, thread int) (other int, ok bool) {
	word, known := m.wordOf(s, s.threads.all[thread])
	other = int(-1 - word)
	return other, known && 0 <= other && other < len(s.threads.all)
}

// findCycle is told that the running thread has begun to wait, and reports whether s may go on.
// A thread that waits for itself is no cycle, since some programs have another unlock for it.
func (m *machine) findCycle(s *State) bool {
	ts := s.threads
	if !slices.Contains(m.settings.Detect, Deadlock) {
		return true
	}
	var cycle []int
	for at, ok := ts.running, true; ok && m.isStuck(s, ts.all[at]) && !slices.Contains(cycle, at); {
		cycle = append(cycle, at)
		if at, ok = m.awaitedBy(s, at); ok && at == ts.running && len(cycle) > 1 {
			return m.reportDeadlock(s, cycle)
		}
	}
	return true
}

// stuckThreads returns the threads that wait, if all do that have not finished.
func (m *machine) stuckThreads(s *State) (stuck []int) {
	for i, t := range s.threads.all {
		if m.isStuck(s, t) {
			stuck = append(stuck, i)
		} else if t.status != finished {
			return nil
		}
	}
	return stuck
}

// reportDeadlock reports a fault at the call at which each of some threads waits. A join is only
// a consequence, unless all are joins. It reports whether s may go on.
func (m *machine) reportDeadlock(s *State, stuck []int) bool {
	blamed := slices.DeleteFunc(slices.Clone(stuck), func(i int) bool { return s.threads.all[i].next.sync.Has(semantics.Joins) })
	if len(blamed) == 0 {
		blamed = stuck
	}
	for _, thread := range blamed {
		view := s.viewOf(thread)
		n := view.UserNode()
		if !m.supervisor.wants(Deadlock, n) {
			continue
		}
		fault := newFault(semantics.WaitsForever, n, newSubject(n, WholeNode), m.describeWaits(s, stuck))
		fault.Thread = thread
		if other, ok := m.awaitedBy(s, thread); ok && s.threads.all[other].status != finished {
			fault.Other = newParty(other, s.viewOf(other).UserNode())
		}
		if !m.supervisor.report(s, s.path, fault, view.Stack) {
			return false
		}
	}
	return true
}

func (m *machine) describeWaits(s *State, stuck []int) string {
	const mostNamed = 8
	var waits []string
	for _, thread := range stuck[:min(len(stuck), mostNamed)] {
		n := s.viewOf(thread).UserNode()
		text := fmt.Sprintf("thread %d waits", thread)
		if callee := n.Callee(); callee != nil {
			text += " in " + callee.Name
		}
		text += " at " + n.Pos.String()
		switch other, ok := m.awaitedBy(s, thread); {
		case ok && other == thread:
			text += " for itself"
		case ok && s.threads.all[other].status == finished:
			text += fmt.Sprintf(" for thread %d, which has ended", other)
		case ok:
			text += fmt.Sprintf(" for thread %d", other)
		}
		waits = append(waits, text)
	}
	if len(stuck) > mostNamed {
		waits = append(waits, fmt.Sprintf("%d more wait", len(stuck)-mostNamed))
	}
	return strings.Join(waits, "; ")
}
