package chop

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lutra/lutra/symbolic"
)

// The first words of the counters that each site has.
const (
	skippedCounter   = "skipped "
	recoveredCounter = "recovered "
)

func counterName(kind string, at *site) string {
	return fmt.Sprintf("%s%s at %s", kind, at.callee.Name, at.call.Pos)
}

// CallUsage says how one call in the program fared. A call that is recovered about
// as often as it is skipped, or more often, is seldom worth skipping.
type CallUsage struct {
	Function  string `json:"function"`
	Place     string `json:"place"` // of the call, as "file:line"
	Skipped   int64  `json:"skipped"`
	Recovered int64  `json:"recovered"`
}

// Usage lists the calls that a search skipped, the most often recovered first.
func Usage(stats symbolic.Stats) []CallUsage {
	var all []CallUsage
	for name, count := range stats.Counters {
		if call, ok := strings.CutPrefix(name, skippedCounter); ok {
			function, place, _ := strings.Cut(call, " at ")
			all = append(all, CallUsage{function, place, count, stats.Counters[recoveredCounter+call]})
		}
	}
	slices.SortFunc(all, func(a, b CallUsage) int {
		return cmp.Or(cmp.Compare(b.Recovered, a.Recovered), cmp.Compare(a.Place, b.Place), cmp.Compare(a.Function, b.Function))
	})
	return all
}
