package solve

import (
	"context"

	"github.com/lutra/lutra/solve/internal/presolve"
)

const (
	cheapEnumeration = 2000    // work that is not worth a call of a back end
	probeWork        = 300_000 // what a back end needs for all but hard queries
)

// escalate decides the goals on the DAG at any cost up to the budget. Neither
// search nor evaluation is always the quicker, so they take turns: before each
// way of trying values, the first back end gets about as much work.
func (s *Solver) escalate(ctx context.Context, asked claim) Status {
	t, left := &s.dag, s.options.Budget
	first := s.options.Backends[:min(len(s.options.Backends), 1)]
	some, all := t.PlanEnumeration(s.loaded.numVars)
	if work := min(probeWork, left/16); some > 2*work {
		if status := s.askBackends(ctx, asked, first, work); status != Unknown {
			return status
		}
		if t.Scatter(s.loaded.numVars, work) {
			s.rememberModel(asked)
			return s.found()
		}
		left -= 2 * work
	}
	// Often the question's own variables refute it, whatever the rest are.
	for _, work := range [...]int64{some, all} {
		if work > left/2 || work >= presolve.MaxEstimate {
			break
		}
		if work > cheapEnumeration {
			if status := s.askBackends(ctx, asked, first, work/2); status != Unknown {
				return status
			}
		}
		limit := work + work/4 + cheapEnumeration
		if status := s.remember(asked, s.settle(t.Enumerate(ctx, limit))); status != Unknown {
			return status
		}
		left -= work/2 + limit
	}
	return s.askBackends(ctx, asked, s.options.Backends, max(left, 1))
}
