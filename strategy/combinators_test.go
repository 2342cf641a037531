package strategy_test

import (
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/strategy"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/symbolic"
)

// counted is breadth-first, counts its picks, and charges for each.
type counted struct {
	symbolic.Searcher
	search      *symbolic.Search
	picks, cost int64
}

func (c *counted) NewSearcher(x *symbolic.Search) symbolic.Searcher {
	c.Searcher, c.search = forward.BFS().NewSearcher(x), x
	return c
}

func (c *counted) Next() *symbolic.State {
	c.picks++
	c.search.Charge(c.cost)
	return c.Searcher.Next()
}

func explore(t *testing.T, s symbolic.Strategy) symbolic.Stats {
	t.Helper()
	report, err := lutra.Check(t.Context(), load(t, branching), lutra.Options{Strategy: s})
	if err != nil || !report.Complete {
		t.Fatalf("got %+v, %v", report, err)
	}
	return report.Stats
}

func TestRoundRobinSharesTurns(t *testing.T) {
	cheap, costly := &counted{}, &counted{cost: 1e6}
	explore(t, strategy.RoundRobin(cheap, costly))
	if lead := cheap.picks - costly.picks; costly.picks == 0 || lead < 0 || lead > 1 {
		t.Errorf("%d and %d picks", cheap.picks, costly.picks)
	}
}

func TestWeightedSharesWork(t *testing.T) {
	cheap, costly := &counted{cost: 1e6}, &counted{cost: 2e6}
	explore(t, strategy.Weighted(strategy.Share{Strategy: cheap, Weight: 3}, strategy.Share{Strategy: costly}))
	if ratio := float64(cheap.picks) / float64(costly.picks); ratio < 5.5 || ratio > 6.5 {
		t.Errorf("%d and %d picks, want six to one", cheap.picks, costly.picks)
	}
}

func TestBatchStaysWithAState(t *testing.T) {
	endless, none := &counted{}, &counted{}
	if stats := explore(t, strategy.Batch(endless, 1<<40)); endless.picks != stats.Paths {
		t.Errorf("%d picks for %d paths", endless.picks, stats.Paths)
	}
	if stats := explore(t, strategy.Batch(none, 0)); none.picks < stats.Paths+stats.Forks {
		t.Errorf("%d picks for %d paths and %d forks", none.picks, stats.Paths, stats.Forks)
	}
}
