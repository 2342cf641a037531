package lutra

import (
	"context"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/strategy"
	"github.com/lutra/lutra/strategy/concolic"
	"github.com/lutra/lutra/strategy/fuzz"
	"github.com/lutra/lutra/strategy/sdse"
	"github.com/lutra/lutra/symbolic"
)

// A second search for witnesses that assume nothing may take leastSecondWork, in plain
// instructions, and one part in secondShare of the instructions of the first.
const (
	leastSecondWork = 500_000
	secondShare     = 4
)

// preferUnassuming searches again for the results whose witnesses assume something, and
// replaces those for which it finds a witness that does not.
func (p *Program) preferUnassuming(ctx context.Context, first symbolic.Options, report *Report) error {
	second := first
	second.Targets, second.AllFaults, second.FirstFault, second.OnResult = nil, false, false, nil
	second.Unassuming, second.MallocMayFail, second.CallsMayFail = true, false, false
	var results []*Result
	for i := range report.Results {
		r := &report.Results[i]
		switch {
		case r.Verdict != Reachable || !r.Witness.AssumesLuck():
			continue
		case r.Fault != nil:
			second.Targets = append(second.Targets, symbolic.Target{Name: r.Target, Nodes: []*icfg.Node{r.Fault.Node}, Fault: true, Kinds: []FaultKind{r.Fault.Kind}})
		default:
			second.Targets = append(second.Targets, first.Targets[i])
		}
		results, second.Seeds = append(results, r), append(slices.Clip(second.Seeds), r.Witness)
	}
	if len(results) == 0 || ctx.Err() != nil {
		return nil
	}
	// The first witnesses are seeds, since a better one is often a small change away.
	nearby := strategy.RoundRobin(sdse.New(), fuzz.New(), concolic.New())
	found, err := p.engines.SearchBriefly(ctx, second, nearby, leastSecondWork+report.Stats.Instructions/secondShare)
	if err != nil {
		return err
	}
	report.Stats.Add(found.Stats)
	for i, r := range found.Results {
		if r.Verdict == Reachable {
			*results[i] = r
		}
	}
	return nil
}
