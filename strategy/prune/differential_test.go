package prune_test

import (
	"math/rand/v2"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/difftest"
	"github.com/lutra/lutra/strategy/chop"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/strategy/sdse"
	"github.com/lutra/lutra/symbolic"
)

func with(strategy symbolic.Strategy, extensions ...symbolic.Extension) lutra.Options {
	return lutra.Options{Strategy: strategy, Extensions: extensions}
}

func eager() symbolic.Extension { return prune.With(prune.Options{Eager: true}) }

func interpolating() symbolic.Extension {
	return prune.With(prune.Options{Eager: true, NoCovering: true})
}

func covering() symbolic.Extension {
	return prune.With(prune.Options{Eager: true, NoInterpolation: true})
}

func TestVerdictsMatchNativeRuns(t *testing.T) {
	var total symbolic.Stats
	for p := range difftest.Cases(t, temptingShape(), 24) {
		random := rand.New(rand.NewPCG(p.Seed, 0))
		skip := chop.New(chop.Options{Skip: p.Quiet, Slice: p.Seed%2 == 0})
		for _, options := range []lutra.Options{
			with(forward.DFS(), eager()),
			with(sdse.New(), eager()),
			[]lutra.Options{with(forward.DFS(), skip, eager()), with(sdse.New(), eager(), skip)}[random.IntN(2)],
		} {
			total.Add(difftest.Require(t, p.Sample(1+random.IntN(4), random), options).Stats)
		}
		switch p.Seed % 4 {
		case 0:
			total.Add(difftest.Require(t, p, with(forward.DFS(), prune.New())).Stats)
		case 1:
			total.Add(difftest.Require(t, p, with(prune.Random(), eager())).Stats)
		case 2:
			difftest.RequireFaults(t, p, with(forward.DFS(), interpolating()))
		}
	}
	if t.Logf("%d states were pruned", total.Pruned); total.Pruned == 0 {
		t.Error("the programs do not exercise pruning")
	}
}
