package solve

import (
	"context"

	"github.com/lutra/lutra/solve/internal/presolve"
)

// The effort that goes before a back end. A float query costs a back end about
// a thousand times more than others, and so gets more.
const (
	freshSteps                    = 3 // of a brief repair
	repairSteps, stepsPerVariable = 6, 2
	maxRepairSteps                = 40
	floatRepairWork               = 1 << 18 // slots that are evaluated
	floatRepairSteps              = 2000
	quickBisection                = 5000 // work

	// Bisection gets one bisectionShare-th of the budget. It is exponential in the number of
	// variables, so that is halved twice for each, up to maxHalvings times.
	bisectionShare, maxHalvings = 4, 12

	cheapEnumeration = 2000    // work that is not worth a call of a back end
	probeWork        = 300_000 // what a back end needs for all but hard queries
	probeShare       = 16      // of the budget, at most
	estimateSlack    = 4       // an enumeration may overrun its estimate by one part in so many
)

func unsatIf(refuted bool) Status {
	if refuted {
		return Unsat
	}
	return Unknown
}

func (s *Solver) followOrders(context.Context) Status { return unsatIf(s.dag.BreaksOrder(false)) }

func (s *Solver) narrowIntervals(context.Context) Status {
	consistent := s.dag.Narrow()
	return unsatIf(!consistent)
}

func (s *Solver) followNarrowedOrders(context.Context) Status {
	return unsatIf(s.dag.BreaksOrder(true))
}

func (s *Solver) repairFor(steps int) Status {
	repaired := s.dag.Repair(steps, func(int) bool { return true })
	return s.settle(repaired, false)
}

func (s *Solver) repairBriefly(context.Context) Status { return s.repairFor(freshSteps) }

func (s *Solver) repair(context.Context) Status {
	return s.repairFor(min(repairSteps+stepsPerVariable*len(s.dag.Vars), maxRepairSteps))
}

func (s *Solver) repairFloats(context.Context) Status {
	if !s.dag.HasFloat() {
		return Unknown
	}
	return s.repairFor(min(floatRepairWork/s.dag.Len(), floatRepairSteps))
}

func (s *Solver) tryEarlierModel(context.Context) Status {
	satisfied := s.satisfiedBefore(s.attempt.asked)
	return s.settle(satisfied, false)
}

func (s *Solver) bisectBriefly(ctx context.Context) Status {
	if !s.dag.HasFloat() {
		return Unknown
	}
	return s.settle(s.dag.Bisect(ctx, quickBisection))
}

func (s *Solver) bisect(ctx context.Context) Status {
	if !s.dag.HasFloat() {
		return Unknown
	}
	work := s.options.Budget / bisectionShare >> min(2*len(s.dag.Vars), maxHalvings)
	return s.remember(s.attempt.asked, s.settle(s.dag.Bisect(ctx, work)))
}

func (s *Solver) planEnumeration() *attempt {
	a := &s.attempt
	if !a.planned {
		a.planned = true
		a.some, a.all = s.dag.PlanEnumeration(s.loaded.numVars)
	}
	return a
}

// probe gives the first back end a little work. Neither search nor evaluation is always
// the quicker, so each way of trying values follows a probe of about as much work.
func (s *Solver) probe(ctx context.Context, work int64) Status {
	return s.askBackends(ctx, s.attempt.asked, s.options.Backends[:min(len(s.options.Backends), 1)], work)
}

func (s *Solver) tryRandomValues(ctx context.Context) Status {
	a := s.planEnumeration()
	work := min(probeWork, a.left/probeShare)
	if a.some <= 2*work {
		return Unknown
	}
	if status := s.probe(ctx, work); status != Unknown {
		return status
	}
	a.left -= 2 * work
	found := s.dag.Scatter(s.loaded.numVars, work)
	return s.remember(a.asked, s.settle(found, false))
}

// enumerate starts with the condition's own variables, which often refute it whatever
// the rest are.
func (s *Solver) enumerate(ctx context.Context) Status {
	a := s.planEnumeration()
	for _, work := range [...]int64{a.some, a.all} {
		if work > a.left/2 || work >= presolve.MaxEstimate {
			break
		}
		if work > cheapEnumeration {
			if status := s.probe(ctx, work/2); status != Unknown {
				return status
			}
		}
		limit := work + work/estimateSlack + cheapEnumeration
		status := s.remember(a.asked, s.settle(s.dag.Enumerate(ctx, limit)))
		if status != Unknown {
			return status
		}
		a.left -= work/2 + limit
	}
	return Unknown
}
