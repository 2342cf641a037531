package symbolic

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

// Wants reports whether the run still looks for a fault of a kind, whose
// [Fault.Node] is n. Once false, it stays so.
func (x *Search) Wants(kind FaultKind, n *icfg.Node) bool {
	if kind.IsOptional() && !slices.Contains(x.options.Detect, kind) {
		return false
	}
	return x.isNewFault(kind, n) || len(x.faultTargets(kind, n)) > 0
}

func (x *Search) isNewFault(kind FaultKind, n *icfg.Node) bool {
	if !x.options.AllFaults {
		return false
	}
	_, known := x.run.found.Load(keyOf(kind, n))
	return !known
}

// faultTargets returns the open targets that a fault would hit.
func (x *Search) faultTargets(kind FaultKind, n *icfg.Node) []int {
	var hit []int
	for _, i := range x.run.faultTargets[n] {
		if x.IsOpen(i) && x.options.Targets[i].counts(kind) {
			hit = append(hit, i)
		}
	}
	return hit
}

// forbid ends, with a fault, the runs of s for which bad holds.
func (x *Search) forbid(s *State, bad *term.Term, kind FaultKind, detail string) bool {
	faults, ok := x.decide(s, bad)
	return ok && (!faults || x.fault(s, kind, detail))
}

// fault ends s with a fault. The witness meets as many of the wishes as it can.
func (x *Search) fault(s *State, kind FaultKind, detail string, wishes ...*term.Term) bool {
	if x.noteExposure(s); s.status == ended {
		return false
	}
	path, n := s.path, s.UserNode()
	if x.replay == nil && x.Wants(kind, n) {
		for _, wish := range wishes {
			if side := x.solver.Assume(x.run.ctx, path, wish); side.Status == solve.Sat {
				path = side.Path
			}
		}
	}
	if x.report(s, path, newFault(kind, n, detail), s.Stack) {
		x.remove(s, Faulted)
	}
	return false
}

// notice reports a fault that ends nothing, if bad may hold.
func (x *Search) notice(s *State, bad *term.Term, kind FaultKind, n *icfg.Node, detail string) bool {
	switch side := x.narrowed(s, bad); side.Status {
	case solve.Sat:
		return x.report(s, side.Path, newFault(kind, n, detail), s.Stack)
	case solve.Unknown:
		if x.postpone(s) {
			return false
		}
		why := x.whyUnsolved()
		x.withholdProof(s, x.faultTargets(kind, n), why.reason, why.detail)
	}
	return s.status == queued
}

func newFault(kind FaultKind, n *icfg.Node, detail string) *Fault {
	return &Fault{Kind: kind, File: n.Pos.File, Line: int(n.Pos.Line), Detail: detail, Node: n}
}

// report deals with a fault that s has on the inputs of path.
func (x *Search) report(s *State, path *solve.Path, fault *Fault, stack icfg.CallStack) bool {
	kind, n := fault.Kind, fault.Node
	if x.replay != nil {
		x.replay.hitFault(x, fault, stack)
		return true
	}
	if !x.Wants(kind, n) {
		return true
	}
	return x.confirm(s, path,
		func() []int { return x.faultTargets(kind, n) },
		func(o *replayDriver) bool { return o.faults[faultAt{kind, n}] },
		func() bool { return !x.Wants(kind, n) })
}

// arrive deals with the targets at the node that s is about to execute.
func (x *Search) arrive(s *State, in *instr) bool {
	open := func() []int {
		return slices.DeleteFunc(slices.Clone(x.run.nodeTargets[in.node]), func(i int) bool { return !x.IsOpen(i) })
	}
	targets := open()
	switch {
	case len(targets) == 0:
		in.setTrap(trapTarget, false)
		return true
	case x.replay != nil:
		x.replay.hitTargets(targets, nil, s.Stack)
		return true
	}
	return x.confirm(s, s.path, open,
		func(o *replayDriver) bool { return o.targets[targets[0]] },
		func() bool { return len(open()) == 0 })
}
