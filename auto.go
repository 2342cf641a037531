package lutra

import (
	"slices"

	"github.com/lutra/lutra/strategy/ccbse"
	"github.com/lutra/lutra/strategy/chop"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/strategy/sdse"
	"github.com/lutra/lutra/symbolic"
)

// portfolio returns the plans that run when no strategy is named. Each technique
// fails badly on some program, so each gets a search of its own.
func portfolio(options *symbolic.Options, given []symbolic.Extension) []symbolic.Plan {
	with := func(own symbolic.Extension) []symbolic.Extension { return append(slices.Clip(given), own) }
	plans := []symbolic.Plan{
		{Strategy: forward.KLEE(), Extensions: given},
		{Strategy: forward.DFS(), Extensions: with(prune.New())},
		{Strategy: forward.BFS(), Extensions: with(prune.With(prune.Options{NoInterpolation: true, Eager: true}))},
		{Strategy: forward.RandomPath(), Extensions: with(chop.New(chop.Options{Auto: true}))},
	}
	if len(options.Targets) > 0 {
		plans[0].Strategy = ccbse.With(ccbse.Options{Forward: forward.KLEE(), Ratio: 0.5, Clock: (*symbolic.Search).Work})
		plans = append(plans, symbolic.Plan{Strategy: sdse.New(), Extensions: given})
	}
	return plans
}
