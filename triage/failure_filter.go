package triage

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// planFailureSearch adds an attempt, after one has found a null pointer that was made up or
// was not the warning's. A search stops at its first witness, which may thus hide the one
// where an unchecked allocation fails.
func (c *run) planFailureSearch(after *attempt) {
	q := after.task
	next := &attempt{task: q, setting: setting{entry: after.entry, failing: true, afterFailure: true}, confirms: true}
	isPlanned := slices.ContainsFunc(q.attempts, func(a *attempt) bool { return a.setting == next.setting })
	if q.kind == symbolic.NullDereference && !q.outcome.isFinal() && len(c.failures) > 0 && !isPlanned {
		q.attempts = append(q.attempts, next)
	}
}

// failureFilter ends a run that comes to some nodes before any allocation or library call has
// failed. It leaves out real runs, so it serves only to find a witness.
type failureFilter struct{ nodes, failures []*icfg.Node }

func (failureFilter) Traits() symbolic.Traits { return symbolic.Traits{NeedsEveryPath: true} }

func (f failureFilter) Attach(x *symbolic.Search) error {
	// failed is the condition that something has, and nil for false.
	failed := symbolic.NewSlot[*term.Term](x)
	for _, n := range f.failures {
		x.Watch(n.Succs[0], func(s *symbolic.State) {
			width := n.Func.Regs[n.Dst].Width
			fails := term.Not(term.Eq(s.Frame().Register(n.Dst).Term(width), term.Const(width, 0)))
			if earlier := failed.Get(s); earlier != nil {
				fails = term.Or(earlier, fails)
			}
			failed.Set(s, fails)
		})
	}
	for _, n := range f.nodes {
		x.Watch(n, func(s *symbolic.State) {
			if failed.Get(s) == nil || x.Solver().Check(x.Context(), s.Path(), failed.Get(s)) == solve.Unsat {
				x.End(s, symbolic.Pruned)
			}
		})
	}
	return nil
}
