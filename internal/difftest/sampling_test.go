package difftest_test

import (
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/difftest"
	"github.com/lutra/lutra/strategy"
	"github.com/lutra/lutra/strategy/concolic"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/fuzz"
	"github.com/lutra/lutra/symbolic"
)

func TestSamplesFindWhatNativeRunsDo(t *testing.T) {
	found, reachable := map[string]int{}, 0
	for p := range difftest.Cases(t, difftest.Shape{}, 12) {
		for name, s := range map[string]symbolic.Strategy{"fuzz": fuzz.New(), "concolic": concolic.New()} {
			found[name] += difftest.RequireWitnesses(t, p, lutra.Options{Strategy: difftest.Limited(s, 3_000_000)})
		}
		for _, target := range p.Targets {
			if target.Reachable() {
				reachable++
			}
		}
		difftest.Require(t, p, lutra.Options{Strategy: strategy.Weighted(
			strategy.Share{Strategy: fuzz.New()}, strategy.Share{Strategy: concolic.New()}, strategy.Share{Strategy: forward.DFS()})})
	}
	for name, count := range found {
		if t.Logf("%s found %d of %d", name, count, reachable); count < reachable*9/10 {
			t.Errorf("%s found too few", name)
		}
	}
}
