package setup

import (
	"context"
	"slices"

	"github.com/lutra/lutra/internal/memlimit"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/strategy/fuzz"
	"github.com/lutra/lutra/strategy/sdse"
	"github.com/lutra/lutra/symbolic"
)

// Points-to analysis of a large program takes longer than the way to a near target. So such
// a program first gets a short search on the plain graph.
const (
	// leastLargeNodes is the size from which a program counts as large.
	leastLargeNodes = 20_000
	// firstWorkPerNode makes the short search cost a small part of the analysis.
	firstWorkPerNode = 20
)

// Explore runs a search on the engine that suits it. ownPlans says that the plans are the
// default portfolio with no extension of the caller's, so that others may run before them.
func (e *Engines) Explore(ctx context.Context, options symbolic.Options, ownPlans bool) (*symbolic.Report, error) {
	switch {
	case len(options.Targets) == 0:
		return e.plain.Explore(ctx, options)
	case !ownPlans || options.AllFaults || len(e.program.Nodes) < leastLargeNodes:
		return e.exploreResolved(ctx, options)
	}
	first, err := e.SearchBriefly(ctx, options, sdse.New(), firstWorkPerNode*int64(len(e.program.Nodes)))
	if err != nil {
		return first, err
	}
	var open []int
	rest := options
	rest.Targets = nil
	for i, r := range first.Results {
		if r.Verdict != symbolic.Reachable {
			open, rest.Targets = append(open, i), append(rest.Targets, options.Targets[i])
		}
	}
	if len(open) == 0 {
		return first, nil
	}
	report, err := e.exploreResolved(ctx, rest)
	if report == nil {
		return nil, err
	}
	for i, target := range open {
		first.Results[target] = report.Results[i]
	}
	report.Results = first.Results
	report.Stats.Add(first.Stats)
	for _, warning := range first.Warnings {
		if !slices.Contains(report.Warnings, warning) {
			report.Warnings = append(report.Warnings, warning)
		}
	}
	return report, err
}

// exploreResolved falls back on the plain graph if the analysis passes the memory limit.
func (e *Engines) exploreResolved(ctx context.Context, options symbolic.Options) (*symbolic.Report, error) {
	engine := e.ready(options.Entry)
	if engine == nil {
		limited, account := memlimit.Watch(ctx, options.MaxMemory)
		engine = e.From(limited, options.Entry)
		if engine != e.plain {
			account.Keep()
		}
		account.Close()
	}
	return engine.Explore(ctx, options)
}

// SearchBriefly runs one strategy for so much work, and the first samples. Only its witnesses count, and are passed to OnResult.
func (e *Engines) SearchBriefly(ctx context.Context, options symbolic.Options, s symbolic.Strategy, work int64) (*symbolic.Report, error) {
	limit := workLimit(work)
	options.Plans = []symbolic.Plan{{Strategy: s, Extensions: []symbolic.Extension{limit}}, {Strategy: fuzz.New(), Share: 0.1}}
	options.Jobs, options.OnProgress = 1, nil
	if tell := options.OnResult; tell != nil {
		options.OnResult = func(r symbolic.Result) {
			if r.Verdict == symbolic.Reachable {
				tell(r)
			}
		}
	}
	newSolver := options.NewSolver
	if newSolver != nil {
		options.NewSolver = func() *solve.Solver {
			solver := newSolver()
			solver.SetBudget(min(solver.Budget(), int64(limit)))
			solver.DropFallbacks()
			return solver
		}
	}
	return e.plain.Explore(ctx, options)
}

// workLimit is an extension that ends a search after some work.
type workLimit int64

func (workLimit) Traits() symbolic.Traits { return symbolic.Traits{} }

func (l workLimit) Attach(x *symbolic.Search) error {
	x.Wrap(func(inner symbolic.Searcher) symbolic.Searcher { return limitedSearcher{inner, x, l} })
	return nil
}

type limitedSearcher struct {
	symbolic.Searcher
	x     *symbolic.Search
	limit workLimit
}

// Next returns nil at the limit, which gives up every state. To cancel the context would
// end the search after an amount of work that differs from run to run.
func (s limitedSearcher) Next() *symbolic.State {
	if s.x.Work() > int64(s.limit) {
		return nil
	}
	return s.Searcher.Next()
}
