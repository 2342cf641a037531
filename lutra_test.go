package lutra_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
)

const guarded = `int __VERIFIER_nondet_int(void), declared(void), missing(void);
static int helper(int n) { return n + 1; }

int main(void) {
  int n = __VERIFIER_nondet_int();
  /* no code */
  if (n == 3)
    return missing();
  return helper(n);
}
`

func TestMistakesAreNamed(t *testing.T) {
	p, err := lutra.Load(t.Context(), lutra.Source("src/a/unit.c", guarded), lutra.Source("src/b/unit.c", "static int helper(void) {\nreturn 1; }\nint other(void) { return helper(); }"))
	if err != nil {
		t.Fatal(err)
	}
	at := func(targets ...lutra.Target) lutra.Options { return lutra.Options{Targets: targets} }
	some := []lutra.Target{lutra.Call("helper")}
	for want, options := range map[string]lutra.Options{
		"a/unit.c:6: no code on this line; the nearest are 5 and 7": at(lutra.Line("a/unit.c", 6)),
		"a/unit.c:99: no code on this line; the nearest is":         at(lutra.FaultAt("a/unit.c", 99)),
		"unit.c may be src/a/unit.c or src/b/unit.c":                at(lutra.Line("unit.c", 5)),
		"is named nit.c":                       at(lutra.Line("nit.c", 5)),
		"did you mean helper?":                 at(lutra.Call("helpr")),
		"a target is empty":                    at(lutra.Target{}),
		"no target was given":                  {},
		"write it as FILE:helper":              {Targets: some, Entry: "helper"},
		"the program defines no such function": {Targets: some, Entry: "missing"},
		`unknown solver "stp"`:                 {Targets: some, Solver: "stp"},
		`cannot detect "shift"`:                {Targets: some, Detect: []lutra.FaultKind{symbolic.Shift}},
		"is not between 0 and 4096":            {Targets: some, Inputs: lutra.Inputs{SymbolicArgs: []int{-1}}},
	} {
		if _, err := lutra.Reach(t.Context(), p, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
	if names, err := p.Unmodelled(""); err != nil || !slices.Equal(names, []string{"missing"}) {
		t.Errorf("unmodelled from main: %v, %v", names, err)
	}
	if names, err := p.Unmodelled("b/unit.c:helper"); err != nil || names != nil {
		t.Errorf("unmodelled from helper: %v, %v", names, err)
	}
}

func TestConcurrentSearchesShareAProgram(t *testing.T) {
	p, err := lutra.Load(t.Context(), lutra.Source("unit.c", guarded))
	if err != nil {
		t.Fatal(err)
	}
	var searches sync.WaitGroup
	for jobs := range 4 {
		searches.Go(func() {
			report, err := lutra.Reach(t.Context(), p, lutra.Options{Targets: []lutra.Target{lutra.Call("helper"), lutra.Call("declared")}, Jobs: jobs})
			if err != nil || report.Results[0].Verdict != lutra.Reachable || report.Results[1].Verdict != lutra.Unreachable {
				t.Errorf("%d jobs: %+v, %v", jobs, report, err)
			}
		})
	}
	searches.Wait()
}

// Each of these defeats some technique, and the default must decide them all.
func TestDefaultDecidesTheWorkloadsWithAnyJobs(t *testing.T) {
	call := lutra.Call("reach_error")
	for _, c := range []struct {
		file, define string
		target       lutra.Target
		want         lutra.Verdict
	}{
		{"directed_args.c", "SLOTS=20", call, lutra.Reachable},
		{"directed_backward.c", "BITS=6", call, lutra.Reachable},
		{"directed_mixed.c", "BITS=6", call, lutra.Reachable},
		{"chop_records.c", "RECORDS=12", lutra.FaultAt("chop_records.c", 32), lutra.Reachable},
		{"prove_signs.c", "N=60", call, lutra.Unreachable},
		{"prove_signs.c", "SLACK=1", call, lutra.Reachable},
		{"prove_shortest_path.c", "N=60", call, lutra.Unreachable},
		{"prove_shortest_path.c", "SLACK=1", call, lutra.Reachable},
		{"speed_sort.c", "N=5", call, lutra.Unreachable},
		{"speed_table.c", "N=7", call, lutra.Reachable},
	} {
		p, err := lutra.Load(t.Context(), lutra.Files(filepath.Join("examples", "programs", c.file)), lutra.Define(c.define))
		if err != nil {
			t.Fatal(err)
		}
		for _, jobs := range []int{1, 3} {
			t.Run(fmt.Sprint(c.file, " ", c.define, " jobs=", jobs), func(t *testing.T) {
				report, err := lutra.Reach(t.Context(), p, lutra.Options{Targets: []lutra.Target{c.target}, Jobs: jobs, Timeout: -1})
				if err != nil {
					t.Fatal(err)
				}
				if got := report.Results[0]; got.Verdict != c.want {
					t.Errorf("%s (%s), want %s", got.Verdict, got.Detail, c.want)
				}
			})
		}
	}
}
