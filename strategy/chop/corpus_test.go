package chop_test

import (
	"flag"
	"path/filepath"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/strategy/chop"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/symbolic"
)

var corpusStride = flag.Int("corpus-stride", 16, "test every `nth` program of the corpus")

// The torture programs check their own results, and abort if one is wrong. With
// every function skipped, the aborts in main must stay out of reach.
func TestCorpusComputesTheSame(t *testing.T) {
	files, _ := filepath.Glob("../../../shared/corpus/gcc-torture/*.c")
	if len(files) == 0 || testing.Short() {
		t.Skip("the corpus is absent, or tests are short")
	}
	var programs, recoveries int64
	for i := 0; i < len(files); i += *corpusStride {
		p, err := lutra.Load(t.Context(), lutra.Files(files[i]))
		if err != nil {
			continue // a matter for the front end's tests
		}
		aborts := symbolic.Target{Name: "abort in main"}
		var names []string
		for _, f := range p.IR().Functions {
			if f.Name != "main" {
				names = append(names, f.Name)
				continue
			}
			for _, n := range f.Nodes {
				if callee := n.Callee(); callee != nil && callee.Name == "abort" {
					aborts.Nodes = append(aborts.Nodes, n)
				}
			}
		}
		if len(aborts.Nodes) == 0 {
			continue
		}
		options := lutra.Options{Targets: []lutra.Target{lutra.AtNodes(aborts)}, Strategy: forward.DFS()}
		if plain := reach(t, p, options); plain.Results[0].Verdict != symbolic.Unreachable || plain.Stats.Instructions > 200_000 {
			continue
		}
		programs++
		for _, slice := range []bool{false, true} {
			options.Extensions = []symbolic.Extension{chop.New(chop.Options{Skip: names, Slice: slice})}
			report := reach(t, p, options)
			recoveries += report.Stats.Recoveries
			if report.Results[0].Verdict != symbolic.Unreachable {
				t.Errorf("%s, sliced %t: %+v", filepath.Base(files[i]), slice, report.Results[0])
			}
		}
	}
	if t.Logf("%d programs, %d recoveries", programs, recoveries); recoveries == 0 {
		t.Error("nothing was recovered, so nothing was tested")
	}
}
