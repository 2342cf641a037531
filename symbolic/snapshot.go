package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
)

// Snapshot is a state as it once was. It is immutable.
type Snapshot struct{ state State }

// Snapshot records s, in time that depends on its innermost frame alone.
func (x *Search) Snapshot(s *State) *Snapshot {
	snapshot := &Snapshot{}
	x.machine.copyState(&snapshot.state, s)
	snapshot.state.traces = 0
	snapshot.state.Trace(s.askedTrace)
	return snapshot
}

// State returns the recorded state, to read. It has no Index, and cannot run.
func (p *Snapshot) State() *State { return &p.state }

// Restore returns a new, suspended state that is as the recorded one was.
func (x *Search) Restore(p *Snapshot) *State {
	s := &State{}
	x.machine.copyState(s, &p.state)
	x.scheduler.admit(s)
	return s
}

// Scout returns a suspended auxiliary state that is as the recorded one was. Only
// owner is told of it and of the states that it forks. They may find a witness,
// but what they leave unexplored does not count.
func (x *Search) Scout(p *Snapshot, owner Searcher) *State {
	s := &State{}
	x.machine.copyState(s, &p.state)
	s.aux = &auxiliary{owner: owner, fromEntry: s.aux == nil || s.aux.fromEntry}
	x.scheduler.admit(s)
	return s
}

// StartAt is like Scout for a state at the start of f, with unknown arguments and
// variables. Such a state gives no witness: see [Hooks.Arrived].
func (x *Search) StartAt(f *icfg.Function, owner Searcher) *State {
	s := x.machine.stateAt(f, memory.UnknownHeap())
	s.aux = &auxiliary{owner: owner}
	x.scheduler.admit(s)
	return s
}
