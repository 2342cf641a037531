package symbolic_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/bitblast"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/symbolic"
)

func load(t *testing.T, source string) *symbolic.Engine {
	t.Helper()
	unit := cfront.Unit{Path: "test.c", Source: []byte("#include \"harness.h\"\n#line 1\n" + source)}
	p, err := cfront.Load(t.Context(), cfront.Config{Units: []cfront.Unit{unit}, IncludeDirs: []string{"testdata"}})
	if err != nil {
		t.Fatal(err)
	}
	return symbolic.NewEngine(p, nil)
}

func calls(e *symbolic.Engine, names ...string) []symbolic.Target {
	var targets []symbolic.Target
	for _, name := range names {
		targets = append(targets, symbolic.Target{Name: name, Nodes: []*icfg.Node{e.Program().FunctionsNamed(name)[0].Entry()}})
	}
	return targets
}

func explore(ctx context.Context, t *testing.T, e *symbolic.Engine, options symbolic.Options) *symbolic.Report {
	t.Helper()
	if options.Plans == nil {
		options.Plans = []symbolic.Plan{{Strategy: forward.DFS()}}
	}
	report, err := e.Explore(ctx, options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// verdicts returns each result as "target verdict reason".
func verdicts(r *symbolic.Report) []string {
	var all []string
	for _, result := range r.Results {
		all = append(all, strings.TrimSpace(fmt.Sprint(result.Target, " ", result.Verdict, " ", result.Reason)))
	}
	return all
}

func wantVerdicts(t *testing.T, r *symbolic.Report, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, verdicts(r)); diff != "" {
		t.Errorf("verdicts (-want +got):\n%s", diff)
	}
}

// endless reaches found at once, can never reach behind, and then forks for ever.
const endless = `
void found(void) {} void behind(void) {} void ahead(void) {}
int main(void) {
  int n = any_int();
  if (n == 1) found();
  if (n == 2 && n == 3) behind();
  for (unsigned long long turns = 0; turns < 1ull << 60; turns++)
    if (any_byte()) sink++;
  ahead();
}`

// stopAfter calls stop once the search has forked so often.
func stopAfter(forks int, stop func()) symbolic.Extension {
	return attach(func(x *symbolic.Search) {
		x.Hook(symbolic.Hooks{Forked: func(_, _ *symbolic.State) {
			if x.Stats().Forks == int64(forks) {
				stop()
			}
		}})
	})
}

type attach func(*symbolic.Search)

func (f attach) Attach(x *symbolic.Search) error { f(x); return nil }

func TestInterruptKeepsResults(t *testing.T) {
	e := load(t, endless)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	report := explore(ctx, t, e, symbolic.Options{
		Targets: calls(e, "found", "behind", "ahead"),
		Plans:   []symbolic.Plan{{Strategy: forward.BFS(), Extensions: []symbolic.Extension{stopAfter(200, cancel)}}},
	})
	wantVerdicts(t, report, "found reachable", "behind unreachable", "ahead unknown interrupted")
	if report.Complete {
		t.Error("an interrupted search is complete")
	}
}

func TestTimeoutProvesNothing(t *testing.T) {
	e := load(t, endless)
	ctx, cancel := context.WithDeadline(t.Context(), time.Time{})
	defer cancel()
	report := explore(ctx, t, e, symbolic.Options{Targets: calls(e, "found", "behind")})
	wantVerdicts(t, report, "found unknown timeout", "behind unknown timeout")
}

func TestMemoryLimitDropsStates(t *testing.T) {
	e := load(t, endless)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	dropped := attach(func(x *symbolic.Search) {
		x.Hook(symbolic.Hooks{Ended: func(_ *symbolic.State, how symbolic.Ending) {
			if how == symbolic.GivenUp {
				cancel()
			}
		}})
	})
	report := explore(ctx, t, e, symbolic.Options{
		Targets: calls(e, "ahead"), MaxMemory: 16 << 20,
		Plans: []symbolic.Plan{{Strategy: forward.BFS(), Extensions: []symbolic.Extension{dropped}}},
	})
	wantVerdicts(t, report, "ahead unknown memory")
}

// A path can allocate many times the limit in one turn, and so must be stopped within it.
func TestMemoryLimitEndsATurn(t *testing.T) {
	e := load(t, `void after(void) {} char *kept[200];
int main(void) {
  for (int i = 0; i < 200; i++) __builtin_memset(kept[i] = __builtin_malloc(16 << 20), 1, 16 << 20);
  after();
}`)
	report := explore(t.Context(), t, e, symbolic.Options{Targets: calls(e, "after"), MaxMemory: 16 << 20})
	wantVerdicts(t, report, "after unknown memory")
}

func TestEndlessRecursionIsBounded(t *testing.T) {
	e := load(t, `void after(void) {} int down(int n) { return n < 0 ? 0 : down(n + 1) + 1; } int main(void) { down(0); after(); }`)
	wantVerdicts(t, explore(t.Context(), t, e, symbolic.Options{Targets: calls(e, "after")}), "after unknown bound")
}

const tree = `
void rare(void) {} void never(void) {}
static int count(int depth, int *total) {
  if (depth == 0) return 0;
  if (any_byte() > 9) ++*total;
  return count(depth - 1, total) + 1;
}
int main(void) {
  int total = 0;
  if (count(12, &total) != 12 || total > 12) never();
  if (total == 12) rare();
  return 10 / (total - 5);
}`

func TestJobsShareOneSearch(t *testing.T) {
	e := load(t, tree)
	for _, jobs := range []int{1, 2, 5} {
		report := explore(t.Context(), t, e, symbolic.Options{Targets: calls(e, "rare", "never"), AllFaults: true, Jobs: jobs})
		wantVerdicts(t, report, "rare reachable", "never unreachable", "test.c:12 reachable")
		if !report.Complete || report.Stats.Paths != 1<<12 {
			t.Errorf("%d jobs: complete is %v after %d paths, want all %d", jobs, report.Complete, report.Stats.Paths, 1<<12)
		}
	}
}

func TestSeedFixesTheRun(t *testing.T) {
	e := load(t, tree)
	with := func(seed uint64) symbolic.Stats {
		plans := []symbolic.Plan{{Strategy: forward.RandomPath()}, {Strategy: forward.RandomState()}}
		return explore(t.Context(), t, e, symbolic.Options{Targets: calls(e, "rare"), Plans: plans, Seed: seed}).Stats
	}
	if diff := cmp.Diff(with(1), with(1)); diff != "" {
		t.Errorf("one seed gave two runs:\n%s", diff)
	}
	if cmp.Equal(with(1), with(2)) {
		t.Error("two seeds gave one run")
	}
}

// careless is a strategy that loses every state but the first, or panics.
type careless struct {
	first  *symbolic.State
	panics bool
}

func (c careless) NewSearcher(*symbolic.Search) symbolic.Searcher { return &c }
func (c *careless) Update(*symbolic.State)                        {}
func (c *careless) Next() *symbolic.State                         { return c.first }
func (c *careless) Add(s, parent *symbolic.State) {
	if parent == nil {
		c.first = s
	} else if c.panics {
		panic("a mistake")
	}
}
func (c *careless) Remove(s *symbolic.State) {
	if s == c.first {
		c.first = nil
	}
}

func TestBadStrategyCannotProve(t *testing.T) {
	e := load(t, tree)
	options := symbolic.Options{Targets: calls(e, "never"), Plans: []symbolic.Plan{{Strategy: careless{}}}}
	wantVerdicts(t, explore(t.Context(), t, e, options), "never unknown approximation")

	options.Plans[0].Strategy = careless{panics: true}
	report, err := e.Explore(t.Context(), options)
	if err == nil || !strings.Contains(err.Error(), "a mistake") {
		t.Errorf("a panic gave the error %v", err)
	}
	if report.Results[0].Verdict != symbolic.Unknown {
		t.Errorf("a panic gave the verdict %s", report.Results[0].Verdict)
	}
}

func TestAnyPlanMayProve(t *testing.T) {
	e := load(t, tree)
	plans := []symbolic.Plan{{Strategy: careless{}}, {Strategy: forward.DFS()}}
	wantVerdicts(t, explore(t.Context(), t, e, symbolic.Options{Targets: calls(e, "never"), Plans: plans}), "never unreachable")
}

func TestForgedPathIsNoWitness(t *testing.T) {
	e := load(t, `void never(void) {} int main(void) { int n = any_int(); if (n > 5 && n < 3) never(); }`)
	forget := attach(func(x *symbolic.Search) {
		x.Hook(symbolic.Hooks{Forked: func(parent, _ *symbolic.State) { parent.SetPath(nil) }})
	})
	plans := []symbolic.Plan{{Strategy: forward.DFS(), Extensions: []symbolic.Extension{forget}}}
	wantVerdicts(t, explore(t.Context(), t, e, symbolic.Options{Targets: calls(e, "never"), Plans: plans}), "never unknown approximation")
}

func TestProofNamesItsPremises(t *testing.T) {
	e := load(t, `#include <stdio.h>
void before(void) {} void after(void) {}
int main(void) { int n = any_int(); if (n > 5 && n < 3) before(); if (getchar() == 'x') after(); }`)
	report := explore(t.Context(), t, e, symbolic.Options{Targets: calls(e, "before", "after")})
	wantVerdicts(t, report, "before unreachable", "after unreachable")
	if got := report.Results[0].Premises; got != nil {
		t.Errorf("before rests on %v", got)
	}
	if got := report.Results[1].Premises; !slices.Contains(got, symbolic.OnStdin) {
		t.Errorf("after rests on %v, want stdin", got)
	}
}

func TestGoFunctions(t *testing.T) {
	e := load(t, `
int lookup(const char *key, char *value), twice(int), broken(void);
void found(void) {} void never(void) {} void lost(void) {}
int main(void) {
  char value[3];
  int n = any_int();
  if (lookup("key", value) != 3 || value[1] != 'k' || twice(n) % 2) never();
  if (twice(n) == 14) found();
  if (n == 1) lookup("key", value + 1);
  if (n == 2 && broken()) lost();
}`)
	functions := map[string]symbolic.Func{
		"lookup": func(c *symbolic.Call) error {
			c.Write(1, []byte("ok\x00"))
			c.Return(uint64(len(c.Text(0))))
			return nil
		},
		"twice": func(c *symbolic.Call) error {
			c.ReturnTerm(term.Binary(term.OpAdd, c.Term(0), c.Term(0)))
			return nil
		},
		"broken": func(*symbolic.Call) error { return errors.New("no such thing") },
	}
	report := explore(t.Context(), t, e, symbolic.Options{
		Targets: calls(e, "found", "never", "lost"), AllFaults: true, Semantics: symbolic.Semantics{Functions: functions},
	})
	wantVerdicts(t, report, "found reachable", "never unreachable", "lost unknown external", "test.c:9 reachable")
}

// Every witness, stored and read back, must repeat its fault with no other help.
func TestWitnessesRepeat(t *testing.T) {
	cases := map[string]symbolic.Options{
		"arithmetic.c": {}, "bounds.c": {}, "sizes.c": {}, "lifetime.c": {}, "pointers.c": {},
		"failing_malloc.c": {Semantics: symbolic.Semantics{MallocMayFail: true}},
		"detect.c":         {Semantics: symbolic.Semantics{Detect: []symbolic.FaultKind{symbolic.Leak, symbolic.Uninitialised}}},
		"assumed.c":        {Semantics: symbolic.Semantics{HavocExternals: true}},
		"world.c": {Inputs: symbolic.Inputs{
			Args: []string{"fixed"}, SymbolicArgs: []int{3}, SymbolicStdin: 2, Files: []symbolic.InputFile{{Name: "data", Symbolic: 2}},
		}},
	}
	for name, options := range cases {
		t.Run(name, func(t *testing.T) {
			p, err := cfront.Load(t.Context(), cfront.Config{Units: []cfront.Unit{{Path: filepath.Join("testdata", name)}}})
			if err != nil {
				t.Fatal(err)
			}
			e := symbolic.NewEngine(p, nil)
			options.AllFaults = true
			report := explore(t.Context(), t, e, options)
			if len(report.Results) == 0 {
				t.Fatal("no fault was found")
			}
			for _, r := range report.Results {
				stored, err := json.Marshal(r.Witness)
				if err != nil {
					t.Fatal(err)
				}
				w, err := symbolic.ParseWitness(stored)
				if err != nil {
					t.Fatal(err)
				}
				outcome, err := e.Run(t.Context(), symbolic.RunOptions{Witness: w, Semantics: symbolic.Semantics{Detect: options.Detect}})
				if err != nil {
					t.Fatal(err)
				}
				if !slices.ContainsFunc(outcome.Faults, func(got symbolic.Result) bool { return got.Fault.String() == r.Fault.String() }) {
					t.Errorf("%s does not repeat %s", stored, r.Fault)
				}
			}
		})
	}
}

// stubborn is a back end that needs much work for every query.
type stubborn struct{ solve.Backend }

func (b stubborn) Check(ctx context.Context, constraints []*term.Term, budget int64) solve.Answer {
	if budget < 100_000_000 {
		return solve.Answer{Work: budget, Why: "over budget"}
	}
	return b.Backend.Check(ctx, constraints, budget)
}

func TestLaterPlansRetryHardQueries(t *testing.T) {
	e := load(t, `void never(void) {}
int main(void) { unsigned a = any_int(), b = any_int(); if ((a | b) != (a & b) + (a ^ b)) never(); }`)
	report := explore(t.Context(), t, e, symbolic.Options{
		Targets: calls(e, "never"),
		Plans:   []symbolic.Plan{{Strategy: forward.DFS(), Extensions: []symbolic.Extension{attach(giveUpAtOnce)}}, {Strategy: forward.DFS()}},
		NewSolver: func() *solve.Solver {
			return solve.New(solve.Options{Backends: []solve.Backend{stubborn{bitblast.New()}}})
		},
	})
	wantVerdicts(t, report, "never unreachable")
	if report.Stats.SolverCalls < 2 {
		t.Errorf("%d calls of the back end: the query was not tried again", report.Stats.SolverCalls)
	}
}

func giveUpAtOnce(x *symbolic.Search) {
	x.Hook(symbolic.Hooks{Started: func(s *symbolic.State) { x.End(s, symbolic.GivenUp) }})
}

func TestUnseenCodeMayExitWithALeak(t *testing.T) {
	e := load(t, `void serve(void);
void by_name(void) { malloc(1); for (;;) serve(); }
void by_pointer(void (*callback)(void)) { malloc(1); for (;;) callback(); }`)
	for name, want := range map[string]string{"by_name": "leak unknown external", "by_pointer": "leak unknown approximation"} {
		f := e.Program().FunctionsNamed(name)[0]
		allocation := f.Nodes[slices.IndexFunc(f.Nodes, func(n *icfg.Node) bool { return n.Kind == icfg.Call })]
		report := explore(t.Context(), t, e, symbolic.Options{
			Semantics: symbolic.Semantics{Entry: f, Detect: []symbolic.FaultKind{symbolic.Leak}},
			Targets:   []symbolic.Target{{Name: "leak", Nodes: []*icfg.Node{allocation}, Fault: true}},
		})
		if got := verdicts(report)[0]; got != want {
			t.Errorf("from %s: got %q, want %q", name, got, want)
		}
	}
}
