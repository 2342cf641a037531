package difftest

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/strategy/chop"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/symbolic"
)

var strategies = []string{
	"dfs", "bfs", "random-state", "random-path", "covnew", "klee", "sage", "sdse", "intra-sdse",
	"ccbse(random-path)", "ccbse(sdse)", "ccbse(intra-sdse)", "ccbse(sage)",
	"mix(klee,random-path)", "mix(dfs,sdse,4)", "mix(mix(bfs,dfs),ccbse(covnew))",
	"round-robin(sdse,sage,mix(dfs,klee))", "weighted(sdse,3,ccbse(dfs),1)", "batch(mix(random-path,bfs),2000)",
	"auto",
}

func parse(t *testing.T, expression string) lutra.Options {
	t.Helper()
	s, err := lutra.ParseStrategy(expression)
	if err != nil {
		t.Fatal(err)
	}
	return lutra.Options{Strategy: s}
}

// Each program meets each strategy in one of three ways, which rotate: with all of
// its targets, with one, and in a search for every fault.
func TestEveryStrategyAgreesWithNativeRuns(t *testing.T) {
	for p := range Cases(t, Shape{}, 36) {
		if _, err := p.Load(t.Context()); err != nil {
			t.Fatalf("%v\n%s", err, p.Listing())
		}
		random := rand.New(rand.NewPCG(p.Seed, 1))
		for i, expression := range strategies {
			passed := t.Run(expression, func(t *testing.T) {
				switch options := parse(t, expression); (p.Seed + uint64(i)) % 3 {
				case 0:
					Require(t, p, options)
				case 1:
					Require(t, p.Sample(1, random), options)
				default:
					RequireFaults(t, p, options)
				}
			})
			if !passed {
				break
			}
		}
	}
}

// Backward search shows the extensions states that they did not see begin.
func TestBackwardSearchAgreesUnderExtensions(t *testing.T) {
	for p := range Cases(t, Shape{}, 16) {
		random := rand.New(rand.NewPCG(p.Seed, 1))
		for _, extensions := range [][]symbolic.Extension{{prune.New()}, {chop.Skip(p.Quiet...)}, {chop.Skip(p.Quiet...), prune.New()}} {
			options := parse(t, []string{"ccbse(sdse)", "mix(dfs,random-path)"}[p.Seed%2])
			options.Extensions = extensions
			Require(t, p.Sample(3, random), options)
		}
	}
}

func TestSeveralJobsAgreeWithNativeRuns(t *testing.T) {
	for p := range Cases(t, Shape{}, 12) {
		options := parse(t, strategies[int(p.Seed*7)%len(strategies)])
		options.Jobs = 3
		Require(t, p, options)
	}
}

func TestAWrongAnswerIsNoticed(t *testing.T) {
	for p := range Cases(t, Shape{}, 1) {
		target := &p.Targets[len(p.Targets)-1]
		target.Inputs = 1 - min(target.Inputs, 1)
		if _, err := Compare(t.Context(), p, parse(t, "dfs")); err == nil || !strings.Contains(err.Error(), "the verdict is") {
			t.Errorf("seed %d: got %v, want a difference in the verdict", p.Seed, err)
		}
	}
}
