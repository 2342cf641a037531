package setup

import (
	"slices"

	"github.com/lutra/lutra/strategy"
	"github.com/lutra/lutra/strategy/ccbse"
	"github.com/lutra/lutra/strategy/chop"
	"github.com/lutra/lutra/strategy/concolic"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/fuzz"
	"github.com/lutra/lutra/strategy/induction"
	"github.com/lutra/lutra/strategy/merge"
	"github.com/lutra/lutra/strategy/prove"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/strategy/sdse"
	"github.com/lutra/lutra/symbolic"
)

// Portfolio returns the plans that run when no strategy is named. Each technique
// fails badly on some program, so each gets a search of its own.
func Portfolio(options *symbolic.Options, given []symbolic.Extension) []symbolic.Plan {
	plans := []symbolic.Plan{{Strategy: forward.KLEE(), Extensions: given}}
	if len(options.Targets) > 0 {
		mix := func(ahead, back symbolic.Strategy) symbolic.Plan {
			return symbolic.Plan{
				Strategy:   ccbse.With(ccbse.Options{Forward: ahead, Backward: back, Ratio: 0.5, Clock: (*symbolic.Search).Work}),
				Extensions: given,
			}
		}
		// A little chance keeps the nearest state from holding all others up as it spins.
		nearest := strategy.Weighted(strategy.Share{Strategy: sdse.New(), Weight: 4}, strategy.Share{Strategy: forward.RandomPath()})
		plans = []symbolic.Plan{mix(forward.KLEE(), forward.RandomPath()), mix(nearest, sdse.New())}
	}
	plans = append(plans,
		// This one is the quickest through a finite program. It needs little share, since the others yield to it if so.
		adding(merge.Fold(), symbolic.Plan{Strategy: forward.DFS(), Extensions: given, Share: 0.25, HeadStart: 2_000_000}),
		adding(prune.New(), symbolic.Plan{Strategy: forward.DFS(), Extensions: given, Share: 1.75, HeadStart: 400_000}),
		adding(covering(), symbolic.Plan{Strategy: forward.BFS(), Extensions: given, Share: 0.5}),
		adding(merge.New(), symbolic.Plan{Strategy: forward.DFS(), Extensions: given, Share: 0.75, HeadStart: 200_000}),
		adding(chop.New(chop.Options{Auto: true, Optional: true, Slice: true}), symbolic.Plan{Strategy: forward.RandomPath(), Extensions: given}))
	// Loop invariants stand in for other pruning and for merging, and suit only extensions that observe.
	rest := symbolic.Plan{Strategy: forward.BFS(), Share: 0.75, Extensions: slices.DeleteFunc(slices.Clone(given), func(e symbolic.Extension) bool {
		traits, _ := symbolic.TraitsOf(e)
		return (traits.Prunes || traits.Merges) && !traits.NeedsEveryPath
	})}
	if rest.Count(func(t symbolic.Traits) bool { return !t.Observes || t.NeedsEveryPath }) == 0 {
		plans = append(plans, adding(prune.Generalise(), rest))
	}
	// Induction and the prover ignore a loop bound, and no extension sees what they do.
	if options.LoopBound == 0 && options.Entry == nil && !mayNeedEveryPath(given) {
		plans = append(plans, symbolic.Plan{Strategy: induction.New(), Share: 7}, symbolic.Plan{Strategy: prove.New(), Share: 1})
	}
	return append(plans, concretePlans(given, 0.4, 0.15)...)
}

// WithSamples returns a plan for a strategy that only looks for witnesses, and those that run samples
// beside it. The caller adds the extensions to each.
func WithSamples(s symbolic.Strategy, given []symbolic.Extension) []symbolic.Plan {
	return append([]symbolic.Plan{{Strategy: s}}, concretePlans(given, 0.2, 0.05)...)
}

// concretePlans returns those that fuzz and search concolically, with their least shares. No extension
// sees their runs, so there are none if one of the caller's may need every path.
func concretePlans(given []symbolic.Extension, fuzzShare, concolicShare float64) []symbolic.Plan {
	if mayNeedEveryPath(given) {
		return nil
	}
	return []symbolic.Plan{{Strategy: fuzz.New(), Share: fuzzShare}, {Strategy: concolic.New(), Share: concolicShare}}
}

func mayNeedEveryPath(extensions []symbolic.Extension) bool {
	return (symbolic.Plan{Extensions: extensions}).Count(func(t symbolic.Traits) bool { return !t.NeedsEveryPath }) < len(extensions)
}

// CoverPortfolio is the portfolio for thousands of targets at once, most of them near. A libFuzzer
// harness is written for samples, and seldom has few paths, so there they get more.
func CoverPortfolio(given []symbolic.Extension, isHarness bool) []symbolic.Plan {
	fuzzShare, concolicShare := 4.5, 1.5
	if isHarness {
		fuzzShare, concolicShare = 16, 8
	}
	return append([]symbolic.Plan{
		{Strategy: strategy.RoundRobin(forward.KLEE(), sdse.New()), Extensions: given, Share: 3},
		adding(prune.New(), symbolic.Plan{Strategy: forward.DFS(), Extensions: given}),
		adding(covering(), symbolic.Plan{Strategy: forward.BFS(), Extensions: given}),
		adding(chop.New(chop.Options{Auto: true, Optional: true}), symbolic.Plan{Strategy: forward.KLEE(), Extensions: given}),
	}, concretePlans(given, fuzzShare, concolicShare)...)
}

// covering prunes repeated states alone, whatever that costs.
func covering() symbolic.Extension {
	return prune.With(prune.Options{NoInterpolation: true, Eager: true})
}

// adding adds an extension of the portfolio's own to a plan, unless one of the caller's
// does the same job or rules it out. The plan is optional, since an extension that
// declares no traits shows only as it runs that it needs every path.
func adding(own symbolic.Extension, plan symbolic.Plan) symbolic.Plan {
	ours, _ := symbolic.TraitsOf(own)
	rulesOut := func(t symbolic.Traits) bool {
		return t.NeedsEveryPath || t.Widens || t.Prunes && ours.Prunes || t.Skips && ours.Skips || t.Merges && ours.Merges
	}
	if plan.Count(rulesOut) == 0 {
		plan.Extensions, plan.Optional = append(slices.Clip(plan.Extensions), own), true
	}
	return plan
}
