package lutra

import (
	"github.com/lutra/lutra/strategy/ccbse"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/sdse"
	"github.com/lutra/lutra/symbolic"
)

// portfolio returns the plans that run when no strategy is named. Each technique
// fails badly on some program, so each gets a search of its own.
func portfolio(options *symbolic.Options, given []symbolic.Extension) []symbolic.Plan {
	plans := []symbolic.Plan{
		{Strategy: forward.DFS(), Extensions: given},
		{Strategy: forward.KLEE(), Extensions: given},
	}
	if len(options.Targets) > 0 {
		plans[1].Strategy = ccbse.With(ccbse.Options{Forward: forward.KLEE(), Ratio: 0.5, Clock: (*symbolic.Search).Work})
		plans = append(plans, symbolic.Plan{Strategy: sdse.New(), Extensions: given})
	}
	return plans
}
