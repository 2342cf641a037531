package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// Monitor observes chosen parts of one concrete run; see [RunOptions.Monitor]. The rest of the
// run keeps its full speed.
type Monitor struct {
	runner *runner
	driver *replayDriver
}

// Watch has visit called before each execution of n. It must not change the state. Watch panics
// once the run has begun, since that may be executing code which other runs share.
func (m *Monitor) Watch(n *icfg.Node, visit func(*State)) {
	if m.runner.replay != nil {
		panic("symbolic: Monitor.Watch is called after the run has begun")
	}
	m.runner.watch(n, visit)
}

// WatchFailures has visit called wherever an allocation or a system call may fail, if the run's
// [Semantics] allow that. It fails if the witness has the assumption.
func (m *Monitor) WatchFailures(visit func(s *State, failure Assumption, fails bool)) {
	m.driver.failureWatchers = append(m.driver.failureWatchers, visit)
}

// Operand returns the value of an operand in a frame.
func (m *Monitor) Operand(f *Frame, o icfg.Operand) memory.Value { return m.runner.operand(f, o) }

// Number returns what a value that is no pointer is in this run, with the witness's assumptions
// in place of its unknowns.
func (m *Monitor) Number(v memory.Value, width uint8) uint64 {
	return term.Eval(v.Term(width), m.driver.peek)
}

// Text returns as much of the string at p as is plain and within its object, up to a limit.
func (m *Monitor) Text(s *State, p memory.Value) string {
	const longest = 4096
	if !p.IsPlainPointer() || !s.heap.IsLive(p.Object()) || p.Object().Function() != nil {
		return ""
	}
	return m.runner.plainBytes(s, p, longest, false)
}

// Witness returns what the run has read and relied on so far.
func (m *Monitor) Witness() *Witness { return m.driver.witness() }

// tellOfFailure calls the failure watchers. v says whether the call fails.
func (o *replayDriver) tellOfFailure(s *State, v *term.Term) {
	at := o.nameOf(v)
	failure := Assumption{Kind: at.kind, Site: at.site, Ordinal: at.ordinal, Bytes: Bytes{1}}
	for _, visit := range o.failureWatchers {
		visit(s, failure, o.peek(v) != 0)
	}
}
