package lutra_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/symbolic"
)

// undeclared is an extension with no traits.
type undeclared func(*symbolic.Search)

func (f undeclared) Attach(x *symbolic.Search) error { f(x); return nil }

type declared struct {
	undeclared
	traits symbolic.Traits
}

func (d declared) Traits() symbolic.Traits { return d.traits }

func loadSource(t *testing.T, source string) *lutra.Program {
	t.Helper()
	p, err := lutra.Load(t.Context(), lutra.Source("test.c", "unsigned __VERIFIER_nondet_uint(void);\n"+source))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// The calls leave no trace in the program's state, so pruning merges all 2^11 paths.
const tracelessCalls = `void step(void) {} void end(void) {}
int main(void) {
  for (int i = 0; i < 11; i++) { step(); if (__VERIFIER_nondet_uint()) step(); }
  end();
}`

func TestAStatefulExtensionGetsEveryPath(t *testing.T) {
	p := loadSource(t, tracelessCalls)
	var mu sync.Mutex
	var seen map[uint64]bool
	// Each records the histories of the paths that end, by the number of steps between forks.
	record := func(x *symbolic.Search, history func(*symbolic.State) uint64, set func(*symbolic.State, uint64)) {
		x.Watch(p.IR().FunctionsNamed("step")[0].Entry(), func(s *symbolic.State) {
			set(s, history(s)*1_000_003+uint64(s.Frame().Caller().Node().ID))
		})
		x.Watch(p.IR().FunctionsNamed("end")[0].Entry(), func(s *symbolic.State) {
			mu.Lock()
			defer mu.Unlock()
			seen[history(s)] = true
		})
	}
	inSlot := undeclared(func(x *symbolic.Search) {
		slot := symbolic.NewSlot[uint64](x)
		record(x, slot.Get, slot.Set)
	})
	watchingLate := undeclared(func(x *symbolic.Search) {
		histories := map[*symbolic.State]uint64{}
		x.Hook(symbolic.Hooks{
			Forked: func(parent, child *symbolic.State) { histories[child] = histories[parent] },
			Started: func(*symbolic.State) {
				record(x, func(s *symbolic.State) uint64 { return histories[s] }, func(s *symbolic.State, h uint64) { histories[s] = h })
			},
		})
	})
	for name, e := range map[string]symbolic.Extension{
		"slot": inSlot, "late": watchingLate, "declared": declared{inSlot, symbolic.Traits{Observes: true, NeedsEveryPath: true}},
	} {
		for _, jobs := range []int{1, 3} {
			seen = map[uint64]bool{}
			report, err := lutra.Check(t.Context(), p, lutra.Options{Extensions: []symbolic.Extension{e}, Jobs: jobs})
			if err != nil {
				t.Fatal(err)
			}
			if !report.Complete || len(seen) != 1<<11 || len(report.Warnings) > 0 {
				t.Errorf("%s, %d jobs: complete is %v after %d of 2048 paths; warnings: %q", name, jobs, report.Complete, len(seen), report.Warnings)
			}
		}
	}
}

func TestConflictsInAGivenPlanAreReported(t *testing.T) {
	p, keeps := loadSource(t, tracelessCalls), undeclared(func(x *symbolic.Search) { symbolic.NewSlot[int](x) })
	beside := func(e symbolic.Extension) (*lutra.Report, error) {
		return lutra.Check(t.Context(), p, lutra.Options{Strategy: forward.DFS(), Extensions: []symbolic.Extension{prune.New(), e}})
	}
	if report, err := beside(keeps); err != nil || len(report.Warnings) != 1 || !strings.Contains(report.Warnings[0], "may need every path") {
		t.Errorf("with no traits: got %+v, %v", report, err)
	}
	if _, err := beside(declared{keeps, symbolic.Traits{NeedsEveryPath: true}}); err == nil || !strings.Contains(err.Error(), "needs every path") {
		t.Errorf("with traits: got %v", err)
	}
}

func TestLoopInvariantsServeCheckAndObservers(t *testing.T) {
	p := loadSource(t, `int main(void) {
  unsigned n = __VERIFIER_nondet_uint(), i = 0, j = 0;
  while (i < n) { i++; j += 3; }
  return 100 / (j - 3 * i + 1);
}`)
	hooks := undeclared(func(x *symbolic.Search) { x.Hook(symbolic.Hooks{Forked: func(_, _ *symbolic.State) {}}) })
	watches := undeclared(func(x *symbolic.Search) { x.Watch(x.Entry().Entry(), func(*symbolic.State) {}) })
	for _, given := range [][]symbolic.Extension{nil, {hooks}, {declared{watches, symbolic.Traits{Observes: true}}}, {prune.New()}} {
		report, err := lutra.Check(t.Context(), p, lutra.Options{Extensions: given})
		if err != nil || !report.Complete || len(report.Results) > 0 {
			t.Errorf("check with %T: got %+v, %v", given, report, err)
		}
		report, err = lutra.Reach(t.Context(), p, lutra.Options{Extensions: given, Targets: []lutra.Target{lutra.FaultAt("test.c", 5)}})
		if err != nil || report.Results[0].Verdict != lutra.Unreachable {
			t.Errorf("reach with %T: got %+v, %v", given, report, err)
		}
	}
}

func TestCheckFindsFaultsBesideLoopInvariants(t *testing.T) {
	report, err := lutra.Check(t.Context(), loadSource(t, `int main(void) {
  unsigned n = __VERIFIER_nondet_uint() % 50, i = 0, j = 0;
  while (i < n) { i++; j += 3; }
  return 100 / (j - 120);
}`), lutra.Options{})
	if err != nil || !report.Complete || len(report.Results) != 1 || report.Results[0].Fault.Kind != symbolic.Division {
		t.Errorf("got %+v, %v", report, err)
	}
}
