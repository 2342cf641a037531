package symbolic_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/strategy/chop"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/strategy/sdse"
	"github.com/lutra/lutra/symbolic"
)

var update = flag.Bool("update", false, "record the counts of work in testdata/stats.txt")

func loadExample(t *testing.T, name string, defines ...string) *lutra.Program {
	t.Helper()
	p, err := lutra.Load(t.Context(), lutra.Files("../examples/programs/"+name), lutra.Define(defines...))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// A seed fixes every count, so a change that is meant only to move code must leave
// these as they are. One that is meant to change the search records them again.
func TestRecordedStats(t *testing.T) {
	with := func(e symbolic.Extension) []symbolic.Extension { return []symbolic.Extension{e} }
	target := []lutra.Target{lutra.Call("reach_error")}
	var got strings.Builder
	for _, c := range []struct {
		file, define, how string
		options           lutra.Options
	}{
		{"speed_concrete.c", "N=4000", "dfs", lutra.Options{Strategy: forward.DFS()}},
		{"speed_forks.c", "N=8", "klee", lutra.Options{Strategy: forward.KLEE()}},
		{"speed_sort.c", "N=4", "bfs", lutra.Options{Strategy: forward.BFS()}},
		{"speed_table.c", "N=3", "random-path", lutra.Options{Strategy: forward.RandomPath()}},
		{"directed_args.c", "SLOTS=4", "sdse", lutra.Options{Strategy: sdse.New(), Targets: target}},
		{"prove_signs.c", "N=12", "prune", lutra.Options{Strategy: forward.DFS(), Extensions: with(prune.New()), Targets: target}},
		{"chop_records.c", "RECORDS=3", "chop", lutra.Options{Strategy: forward.KLEE(), Extensions: with(chop.Skip("index_record")), First: true}},
		{"directed_backward.c", "BITS=6", "auto", lutra.Options{Targets: target}},
		{"directed_mixed.c", "BITS=6", "auto", lutra.Options{Targets: target}},
		{"prove_shortest_path.c", "N=20", "auto", lutra.Options{Targets: target}},
	} {
		p, search := loadExample(t, c.file, c.define), lutra.Check
		if c.options.Targets != nil {
			search = lutra.Reach
		}
		for _, seed := range []uint64{1, 2} {
			c.options.Seed, c.options.Solver, c.options.Timeout = seed, lutra.BuiltinSolver, -1
			report, err := search(t.Context(), p, c.options)
			if err != nil {
				t.Fatal(err)
			}
			stats, err := json.Marshal(report.Stats)
			if err != nil {
				t.Fatal(err)
			}
			fmt.Fprintf(&got, "%s %s %s seed %d: %s\n", c.file, c.define, c.how, seed, stats)
		}
	}
	const path = "testdata/stats.txt"
	if *update {
		if err := os.WriteFile(path, []byte(got.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.Split(string(want), "\n"), strings.Split(got.String(), "\n")); diff != "" {
		t.Errorf("the counts have changed (-recorded +got); if that is meant, run go test ./symbolic -run RecordedStats -update\n%s", diff)
	}
}
