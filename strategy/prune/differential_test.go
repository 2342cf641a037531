package prune_test

import (
	"math/rand/v2"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/difftest"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/symbolic"
)

func TestVerdictsMatchNativeRuns(t *testing.T) {
	for p := range difftest.Cases(t, difftest.Shape{}, 60) {
		options := lutra.Options{Strategy: forward.DFS(), Extensions: []symbolic.Extension{prune.With(prune.Options{Eager: true})}}
		difftest.Require(t, p, options)
		difftest.Require(t, p.Sample(2, rand.New(rand.NewPCG(p.Seed, 0))), options)
		difftest.RequireFaults(t, p, options)
	}
}
