package lutra

import (
	"github.com/lutra/lutra/strategy"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/symbolic"
)

// portfolio returns the plans that run when no strategy is named.
func portfolio(_ *symbolic.Options, given []symbolic.Extension) []symbolic.Plan {
	return []symbolic.Plan{{Strategy: strategy.RoundRobin(forward.DFS(), forward.RandomPath()), Extensions: given}}
}
