package symbolic

import (
	"slices"

	"github.com/lutra/lutra/icfg"
)

// goals is what a search knows of the open targets. It may lag behind, and then
// counts some that are decided.
type goals struct {
	distances *icfg.Distances
	nodes     []*icfg.Node
	open      int32
	due       int64 // the Work before which it is not renewed
}

// updateGoals follows the targets as they are decided. It takes time in proportion to
// the program, so it waits until the search has worked as long.
func (x *Search) updateGoals() {
	open := x.run.open.Load()
	if len(x.options.Targets) == 0 || x.goals.distances != nil && (x.goals.open == open || x.Work() < x.goals.due) {
		return
	}
	var nodes []*icfg.Node
	leaks := false
	for i, t := range x.options.Targets {
		if x.IsOpen(i) {
			nodes = append(nodes, t.Nodes...)
			leaks = leaks || x.run.mayLeak[i]
		}
	}
	if leaks {
		nodes = append(nodes, x.run.exits...)
	}
	size := int64(len(x.engine.program.Nodes))
	x.goals = goals{distances: x.engine.Graph().Distances(nodes), nodes: nodes, open: open, due: x.Work() + 4*size}
}

// IsOpen reports whether a target, given by its index in Options.Targets, is
// still to be decided.
func (x *Search) IsOpen(target int) bool { return !x.run.decided[target].Load() }

// Goals returns the nodes of the open targets. The caller must not change them.
func (x *Search) Goals() []*icfg.Node {
	if x.goals.distances == nil {
		x.updateGoals()
	}
	return x.goals.nodes
}

// Distances measures to Goals, and is nil if the run has no targets. It is a new
// pointer whenever they have changed, which happens only between quanta.
func (x *Search) Distances() *icfg.Distances {
	x.Goals()
	return x.goals.distances
}

// Distance returns the length of the shortest way from s to an open target, or
// [icfg.Infinite]. Inside a model that may fault at a target, it is zero.
func (x *Search) Distance(s *State) int {
	d := x.Distances()
	switch {
	case d == nil:
		return icfg.Infinite
	case isLibrary(s.top.at.Func) && x.hasOpenFaultTarget(s.UserNode()):
		return 0
	}
	return d.From(s.Stack)
}

func (x *Search) hasOpenFaultTarget(n *icfg.Node) bool {
	return slices.ContainsFunc(x.run.faultTargets[n], x.IsOpen)
}

// pendingCalls yields the user's calls of models that s has yet to return from.
// A fault in such a model is a fault of that call, which the graph has left behind.
func (s *State) pendingCalls(yield func(*icfg.Node) bool) {
	for f := s.top; f.caller != nil; f = f.caller {
		if isLibrary(f.at.Func) && !isLibrary(f.caller.at.Func) && !yield(f.caller.at) {
			return
		}
	}
}

// IsHopeless reports whether the graph shows that s can hit nothing that the run
// still looks for. Such a state is ended after its quantum.
func (x *Search) IsHopeless(s *State) bool {
	d := x.goals.distances
	if d == nil || x.options.AllFaults || s.aux != nil || d.ReachesBeforeReturn(s.top.at) || d.Reaches(s.Stack) {
		return false
	}
	if len(x.run.faultTargets) > 0 {
		for call := range s.pendingCalls {
			if x.hasOpenFaultTarget(call) {
				return false
			}
		}
	}
	return true
}

func (x *Search) dropIfHopeless(s *State) bool {
	hopeless := x.IsHopeless(s)
	if hopeless {
		x.remove(s, Hopeless)
	}
	return hopeless
}
