package triage

// This file chooses the allocations and system calls to fail, one at a time, along a run in which
// none has. It is fault injection in the manner of FIFUZZ (Jiang et al., 2020), which tells the
// places that may fail apart by their calling contexts.

import (
	"slices"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic"
)

// callingContext is the innermost of the user's calls under which something may fail.
type callingContext [4]*icfg.Node

// chance is one time that a run might have had a failure.
type chance struct {
	failure symbolic.Assumption
	context callingContext
}

// chances are those of one run that may be worth taking.
type chances struct {
	// byContext has the first, the second and the last of each of contexts.
	contexts  []callingContext
	byContext map[callingContext][]*chance
	latest    *chance
	// before has, by Object.ID, the last chance before each heap object was made. origins are
	// those of the objects that each warning's statement has used.
	before  map[uint64]*chance
	origins map[*task][]*chance

	// assumed is the failure that the run's witness has, if any. isNext says that the next pass
	// of its site is that one, and failedAt is the stack at which it has happened.
	assumed  *symbolic.Assumption
	isNext   bool
	failedAt []*icfg.Node
}

func isFailure(a symbolic.Assumption) bool {
	return a.Kind == symbolic.AssumesFailedAllocation || a.Kind == symbolic.AssumesFailedCall
}

func newChances(w *lutra.Witness) chances {
	all := chances{byContext: map[callingContext][]*chance{}, before: map[uint64]*chance{}, origins: map[*task][]*chance{}}
	if i := slices.IndexFunc(w.Assumes, isFailure); i >= 0 {
		all.assumed, all.isNext = &w.Assumes[i], w.Assumes[i].Ordinal == 0
	}
	return all
}

func (in *inspection) watchChances() {
	all := &in.chances
	in.monitor.WatchFailures(func(s *symbolic.State, failure symbolic.Assumption, fails bool) {
		in.work += 2 * watchCost
		switch {
		case fails && all.failedAt == nil:
			all.failedAt = userStack(s)
		case all.assumed == nil:
			all.add(s, failure)
		case failure.Kind == all.assumed.Kind && failure.Site == all.assumed.Site:
			all.isNext = failure.Ordinal+1 == all.assumed.Ordinal
		}
	})
	if all.assumed == nil {
		in.watchNewObjects(func(_ *symbolic.State, o *memory.Object) { all.before[o.ID()] = all.latest })
	}
}

// watchNewObjects has visit told of each heap object, just after it is made.
func (in *inspection) watchNewObjects(visit func(*symbolic.State, *memory.Object)) {
	for _, n := range in.makers {
		in.watch(n.Succs[0], func(s *symbolic.State) {
			if o := s.Frame().Register(n.Dst).Object(); o != nil && o.Site() == n.Site {
				visit(s, o)
			}
		})
	}
}

func (all *chances) add(s *symbolic.State, failure symbolic.Assumption) {
	c, depth := &chance{failure: failure}, 0
	for n := range s.Stack {
		if depth == len(c.context) {
			break
		}
		if !n.Func.Model {
			c.context[depth], depth = n, depth+1
		}
	}
	if depth == 0 || isDriver(c.context[0]) {
		all.latest = nil
		return
	}
	kept := all.byContext[c.context]
	if kept == nil {
		all.contexts = append(all.contexts, c.context)
	}
	all.latest, all.byContext[c.context] = c, append(kept[:min(len(kept), 2)], c)
}

// noteOrigin is told of an object that the statement of q uses, which may be nil.
func (all *chances) noteOrigin(q *task, o *memory.Object) {
	const most = 6
	if o == nil {
		return
	}
	c, known := all.before[o.ID()], all.origins[q]
	if c != nil && len(known) < most && !slices.ContainsFunc(known, func(k *chance) bool { return k.context == c.context }) {
		all.origins[q] = append(known, c)
	}
}

// likely returns the chances that most often bring about the defect of q: the allocations of the
// pointers that its statement uses, if null is the defect, and the statement's own calls.
func (all *chances) likely(q *task) (found []*chance) {
	if q.kind == symbolic.NullDereference {
		found = slices.Clone(all.origins[q])
	}
	for _, context := range all.contexts {
		if slices.Contains(q.nodes, context[0]) {
			found = append(found, all.byContext[context]...)
		}
	}
	return found
}

// possible returns the chances under the steps of the trace of q, and then those under its function.
func (all *chances) possible(q *task) []*chance {
	var traced, others []*chance
	functions := q.functions()
	isTraced := func(n *icfg.Node) bool {
		return slices.ContainsFunc(q.waypoints, func(step []*icfg.Node) bool { return slices.Contains(step, n) })
	}
	for _, context := range all.contexts {
		switch {
		case isTraced(context[0]):
			traced = append(traced, all.byContext[context]...)
		case slices.ContainsFunc(context[:], func(n *icfg.Node) bool { return n != nil && (slices.Contains(functions, n.Func) || isTraced(n)) }):
			others = append(others, all.byContext[context]...)
		}
	}
	return append(traced, others...)
}

// failing returns a copy of w in which the call of a chance fails.
func (c *chance) failing(w *lutra.Witness) *lutra.Witness {
	failed := *w
	failed.Assumes = append(slices.Clip(w.Assumes), c.failure)
	return &failed
}
