package chop

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/icfg/slice"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic"
)

// Past these limits the whole call is run, once and for all.
const (
	mostSlicedNodes  = 20_000
	mostSlicesOfSite = 256
	mostSlicesOfCall = 4 // on one path
)

// slicing holds the slices of one site, which are made on demand.
type slicing struct {
	slicer *slice.Slicer
	slices map[need]*slice.Slice
	// premises are those that the call may note. A slice drops the nodes that do, since no
	// value depends on them, so a sliced recovery takes them all.
	premises semantics.Premises
}

// slicerOf returns nil if a call is not to be sliced, or cannot be.
func (c *chopper) slicerOf(at *site) *slice.Slicer {
	if !c.Slice || at.slices != nil {
		return at.slicer
	}
	at.slices = map[need]*slice.Slice{}
	// A slice may leave out the head of a loop, where turns are counted. One that is
	// made from coarse sets takes long, and keeps nearly everything.
	if e := c.x.Engine(); c.x.Options().LoopBound == 0 && !at.effects.Coarse && at.size() <= mostSlicedNodes {
		at.slicer = slice.NewSlicer(e.Graph(), at.callee, at.effects, e.CountsByNode)
		at.premises = semantics.PremisesIn(e.Graph().Reachable(at.callee))
		c.x.Charge(slicerCost * int64(at.size()))
	}
	return at.slicer
}

// sliceFor returns the part of a call that meets a need, or nil for all of it. done
// is what the path has recovered of that call so far.
func (c *chopper) sliceFor(at *site, want need, done *outcome) *slice.Slice {
	if c.slicerOf(at) == nil {
		return nil
	}
	part := at.slices[want]
	if part == nil && len(at.slices) < mostSlicesOfSite {
		criterion := slice.Criterion{Result: want.result}
		if want.memory {
			criterion.Memory.Add(at.effects.Mod.Within(want.object, want.bytes.low, want.bytes.size()))
			criterion.Memory.Add(at.effects.Freed.Within(want.object, 0, 1))
		}
		part = at.slicer.Backward(criterion)
		at.slices[want] = part
		c.x.Charge(analysisCost * int64(at.slicer.Size()))
	}
	// A call that was chosen for its forks gains nothing from a slice that has them.
	if at.forksIn(part) {
		return nil
	}
	for count := 1; done != nil; done, count = done.earlier, count+1 {
		if done.slice == part || count == mostSlicesOfCall {
			return nil
		}
	}
	return part
}

func isComparison(n *icfg.Node) bool { return n.Kind == icfg.Branch || n.Kind == icfg.Assign }

// hasTrueLife is false if a slice may have left out the end of an object's life. A
// slice does not follow comparisons of pointers, which depend on that.
func (c *chopper) hasTrueLife(task *recovery, o *memory.Object) bool {
	return task.slice == nil || task.call.knows(o) && task.slice.Gives(c.abstract(o), 0, 0)
}

// followSlice takes a sliced recovery to the next node that it must execute.
func (c *chopper) followSlice(s *symbolic.State, _ *symbolic.Step) {
	v := c.views.Get(s)
	if !v.isRecovery() || v.recovery.slice == nil || s.Frame().Depth() <= v.recovery.call.snapshot.State().Frame().Depth() {
		return
	}
	part := v.recovery.slice
	for {
		switch n := s.Node(); {
		case !part.Covers(n.Func): // an estimate has missed a callee
			return
		case part.Next(n) == nil:
			// The call does not return, and so the dependent state's path is not real.
			c.x.End(s, symbolic.Infeasible)
			return
		case part.Keeps(n):
			clearUncomputed(s, part)
			return
		case part.Passes(n):
			s.Jump(n.Succs[0])
		default:
			s.Jump(part.Next(n))
		}
	}
}

// clearUncomputed zeroes the arguments, or the result, that nothing in the slice
// uses. Their registers hold whatever was left in the frame.
func clearUncomputed(s *symbolic.State, part *slice.Slice) {
	n := s.Node()
	if n.Kind != icfg.Call && n.Kind != icfg.Return {
		return
	}
	for _, o := range n.Args {
		if o.Kind == icfg.InRegister && !part.Computes(n, o.Reg) {
			s.SetRegister(o.Reg, memory.Value{})
		}
	}
}
