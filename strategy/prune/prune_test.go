package prune_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/strategy/ccbse"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/symbolic/symtest"
)

func under(strategy symbolic.Strategy, extension symbolic.Extension, args ...string) symtest.Options {
	return symtest.Options{Strategy: strategy, Extensions: []symbolic.Extension{extension}, Args: args}
}

func TestTraps(t *testing.T) {
	for name, options := range map[string]symtest.Options{
		"interpolation":         under(forward.DFS(), interpolating()),
		"interpolation swapped": under(forward.DFS(), interpolating(), "-DSWAP"),
		"covering":              under(forward.DFS(), covering()),
		"covering swapped":      under(forward.DFS(), covering(), "-DSWAP"),
	} {
		t.Run(name, func(t *testing.T) { options.Run(t, "testdata/traps") })
	}
}

func TestCyclesAreClosed(t *testing.T) {
	for name, options := range map[string]symtest.Options{
		"dfs":    under(forward.DFS(), prune.New(), "-DSWAP"),
		"random": under(prune.Random(), prune.New()),
		"mix":    under(ccbse.Mix(forward.BFS(), forward.RandomPath()), prune.New()),
	} {
		t.Run(name, func(t *testing.T) { options.Run(t, "testdata/cycles") })
	}
}

func TestInvariants(t *testing.T) {
	under(forward.BFS(), prune.Generalise()).Run(t, "testdata/invariants")
}

func TestGeneralisingSharesNoPlanWithCovering(t *testing.T) {
	program, err := lutra.Load(t.Context(), lutra.Files("testdata/invariants/deep.c"))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := lutra.Check(t.Context(), program, with(forward.BFS(), prune.New(), prune.Generalise())); err == nil || !strings.Contains(err.Error(), "share a plan") {
		t.Errorf("the error is %v", err)
	}
}

func reachError(t *testing.T, options lutra.Options, load ...lutra.LoadOption) *lutra.Report {
	t.Helper()
	program, err := lutra.Load(t.Context(), load...)
	if err != nil {
		t.Fatal(err)
	}
	options.Targets = []lutra.Target{lutra.Call("reach_error")}
	report, err := lutra.Reach(t.Context(), program, options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func workload(name string, macros ...string) []lutra.LoadOption {
	return []lutra.LoadOption{lutra.Files("../../examples/programs/" + name + ".c"), lutra.Define(macros...)}
}

func TestProofsTakeLinearWork(t *testing.T) {
	n := 2000
	if testing.Short() {
		n = 300
	}
	for _, name := range []string{"prove_signs", "prove_shortest_path"} {
		for slack, want := range []symbolic.Verdict{lutra.Unreachable, lutra.Reachable} {
			report := reachError(t, with(forward.DFS(), prune.New()), workload(name, fmt.Sprint("N=", n), fmt.Sprint("SLACK=", slack))...)
			if got := report.Results[0].Verdict; got != want || report.Stats.Forks > int64(4*n) {
				t.Errorf("%s with SLACK=%d is %s after %d forks; want %s within %d", name, slack, got, report.Stats.Forks, want, 4*n)
			}
		}
	}
}

func TestRandomModeFinishesSubtrees(t *testing.T) {
	report := reachError(t, with(prune.Random(), eager()), workload("prove_signs", "N=40")...)
	if got := report.Results[0].Verdict; got != lutra.Unreachable || report.Stats.Forks > 4000 {
		t.Errorf("%s after %d forks", got, report.Stats.Forks)
	}
}

func TestJobsShareAProof(t *testing.T) {
	options := with(forward.DFS(), prune.New())
	options.Jobs = 3
	for slack, want := range []symbolic.Verdict{lutra.Unreachable, lutra.Reachable} {
		if got := reachError(t, options, workload("prove_shortest_path", "N=60", fmt.Sprint("SLACK=", slack))...).Results[0]; got.Verdict != want {
			t.Errorf("SLACK=%d: %s, want %s. %s", slack, got.Verdict, want, got.Detail)
		}
	}
}

const declarations = "int __VERIFIER_nondet_int(void); void __VERIFIER_assume(int), reach_error(void);\n"

// interpolants returns those that a depth-first proof stores, and how many states they subsume.
func interpolants(t *testing.T, source string) (all []string, subsumed int64) {
	t.Helper()
	extension := prune.With(prune.Options{NoCovering: true, OnInterpolant: func(i prune.Interpolant) { all = append(all, i.String()) }})
	report := reachError(t, with(forward.DFS(), extension), lutra.Source("a.c", declarations+source))
	if got := report.Results[0]; got.Verdict != lutra.Unreachable {
		t.Fatalf("%s. %s", got.Verdict, got.Detail)
	}
	return all, report.Stats.Counters["states_subsumed"]
}

// The two arrivals at the second branch differ in y and z, so the facts of the first,
// which are all that an unsatisfiable core has, could not subsume the second.
func TestAbductionKeepsWhatTheGuardDoesNotTouch(t *testing.T) {
	all, subsumed := interpolants(t, `int main(void) {
  int x = __VERIFIER_nondet_int(), y, z;
  __VERIFIER_assume(x > -1); __VERIFIER_assume(x < 2);
  if (__VERIFIER_nondet_int()) { y = 0; z = 1; } else { y = 5; z = 4; }
  if (x > 0) { x += 1; z += 33; } else { x += 3; int old = y; y = z - 2; z = old; }
  if (x <= -3 || x >= 6 || y >= z) reach_error();
}`)
	if want := "a.c:6: ((z + -2) < y) && (y < (z + 33)) && -5 <= x <= 4"; subsumed != 1 || !slices.Contains(all, want) {
		t.Errorf("%d subsumed by %q; want 1, by %q", subsumed, all, want)
	}
}

func TestInterpolantsSpeakOfMemory(t *testing.T) {
	all, subsumed := interpolants(t, `struct { int used; } pool; int slots[2];
int main(void) {
  int box = 0, *p = &box, i = __VERIFIER_nondet_int() & 1;
  if (__VERIFIER_nondet_int()) pool.used = 3; else pool.used = 4;
  if (__VERIFIER_nondet_int()) *p += 1;
  if (pool.used + box > 9 || slots[i] != 0) reach_error();
}`)
	for _, want := range []string{"base(p) == &box", "live(box)", "box + pool.used <= 8", "{slots[0], slots[1]}["} {
		if subsumed != 1 || !strings.Contains(all[0], want) {
			t.Errorf("%d subsumed by %q; want 1, by a formula with %q", subsumed, all[0], want)
		}
	}
}

// workMeter keeps the search that it is attached to.
type workMeter struct{ x **symbolic.Search }

func (m workMeter) Attach(x *symbolic.Search) error {
	*m.x = x
	return nil
}

func TestPruningBacksOffWhereItCannotPrune(t *testing.T) {
	// Every path has a value of its own, and is safe for a reason of its own.
	source := lutra.Source("a.c", declarations+`int seen[64];
int main(void) {
  unsigned h = 1;
  for (int i = 0; i < 17; i++) {
    h = __VERIFIER_nondet_int() ? h * 31 + 7 : h * 17 + 3;
    if (h & 256) seen[h >> 9 & 63]++;
  }
  if (h == 4) reach_error();
}`)
	work := func(extensions ...symbolic.Extension) int64 {
		var x *symbolic.Search
		reachError(t, with(forward.DFS(), append(extensions, workMeter{&x})...), source)
		return x.Work()
	}
	if plain, pruning := work(), work(prune.New()); pruning > plain*13/10 {
		t.Errorf("the work is %d with pruning, and %d without", pruning, plain)
	}
}
