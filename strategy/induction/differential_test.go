package induction_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/difftest"
	"github.com/lutra/lutra/strategy"
	"github.com/lutra/lutra/strategy/chop"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/induction"
	"github.com/lutra/lutra/strategy/merge"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/symbolic"
)

// Each program meets induction alone, and every other one also meets it in one plan with paths that
// are merged, pruned or chopped.
func TestVerdictsMatchNativeRuns(t *testing.T) {
	const work = 12_000_000
	verdicts := map[lutra.Verdict]int{}
	var total symbolic.Stats
	for p := range difftest.Cases(t, difftest.Shape{Large: true, Unbounded: true}, 16) {
		if p.Seed%4 < 2 {
			p.Source = strings.Replace(p.Source, "in0 = __VERIFIER_nondet_uchar();",
				`void lutra_symbolic(void *, __SIZE_TYPE__, const char *); lutra_symbolic(&in0, 1, "in0");`, 1)
		}
		random := rand.New(rand.NewPCG(p.Seed, 0))
		// With few targets, much of the program is left out.
		sample := []*difftest.Program{p, p.Sample(1, random), p.Sample(4, random)}[p.Seed%3]
		report := difftest.RequireSound(t, sample, lutra.Options{Strategy: difftest.Limited(induction.New(), work)})
		total.Add(report.Stats)
		for _, r := range report.Results {
			verdicts[r.Verdict]++
		}
		if p.Seed%2 == 0 {
			skip := chop.Skip(p.Quiet...)
			extensions := [][]symbolic.Extension{{merge.New()}, {prune.New()}, {skip}, {merge.New(), prune.New()}, {merge.Fold(), skip, prune.New()}}
			both := difftest.Limited(strategy.RoundRobin(induction.New(), forward.BFS()), work/4)
			difftest.RequireSound(t, p.Sample(3, random), lutra.Options{Strategy: both, Extensions: extensions[random.IntN(len(extensions))]})
		}
	}
	if t.Log(verdicts, total.Counters); verdicts[lutra.Reachable] == 0 || verdicts[lutra.Unreachable] == 0 || total.Counters["proofs by unrolling"] == 0 {
		t.Error("the programs do not exercise induction")
	}
}
