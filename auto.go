package lutra

import (
	"reflect"
	"slices"

	"github.com/lutra/lutra/strategy"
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
	add := func(share float64, order symbolic.Strategy, own symbolic.Extension) {
		plans = append(plans, symbolic.Plan{Strategy: order, Extensions: extended(given, own), Share: share})
	}
	add(1.75, forward.DFS(), prune.New())
	add(0.5, forward.BFS(), covering())
	add(1, forward.RandomPath(), chop.New(chop.Options{Auto: true, Optional: true, Slice: true}))
	// Loop invariants stand in for other pruning, and suit no other extension.
	if len(options.Targets) > 0 && len(extended(given, prune.New())) == 1 {
		plans = append(plans, symbolic.Plan{Strategy: forward.BFS(), Extensions: []symbolic.Extension{prune.Generalise()}, Share: 0.75})
	}
	return plans
}

// covering prunes repeated states alone, whatever that costs.
func covering() symbolic.Extension {
	return prune.With(prune.Options{NoInterpolation: true, Eager: true})
}

// extended adds an extension, unless the caller has given one of its kind.
func extended(given []symbolic.Extension, own symbolic.Extension) []symbolic.Extension {
	if slices.ContainsFunc(given, func(e symbolic.Extension) bool { return reflect.TypeOf(e) == reflect.TypeOf(own) }) {
		return given
	}
	return append(slices.Clip(given), own)
}
