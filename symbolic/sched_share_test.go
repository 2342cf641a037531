package symbolic_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/merge"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/symbolic"
)

// longSetUp runs about a million nodes that no acceleration shortens.
const longSetUp = `static void set_up(void) { for (unsigned i = 0; i < 200000; i++) sink = sink * 31 + i; }
`

func plansOf(strategies ...symbolic.Strategy) (plans []symbolic.Plan) {
	for _, s := range strategies {
		plans = append(plans, symbolic.Plan{Strategy: s})
	}
	return plans
}

func TestPlansShareThePrefix(t *testing.T) {
	e := load(t, longSetUp+`void never(void) {} void last(void) {}
int main(void) {
  set_up();
  int count = 0;
  for (int i = 0; i < 12; i++) if (any_byte()) count++;
  if (count == 7) last();
  if (count > 12) never();
}`)
	options := symbolic.Options{Targets: calls(e, "never")}
	alone := explore(t.Context(), t, e, options).Stats.Instructions
	options.Plans = plansOf(forward.BFS(), forward.RandomPath(), forward.RandomState())
	together := explore(t.Context(), t, e, options)
	wantVerdicts(t, together, "never unreachable")
	if got := together.Stats.Instructions; got > alone*3/2 {
		t.Errorf("three plans ran %d instructions, and one %d", got, alone)
	}
	options.Targets = calls(e, "never", "last")
	options.Plans = append(options.Plans, symbolic.Plan{Strategy: forward.DFS(), Extensions: []symbolic.Extension{prune.New()}})
	for options.Jobs = 1; options.Jobs <= 3; options.Jobs++ {
		wantVerdicts(t, explore(t.Context(), t, e, options), "never unreachable", "last reachable")
	}
}

// stalling is a strategy that gives up at its first fork, so that another plan must finish.
type stalling struct{}

func (stalling) NewSearcher(x *symbolic.Search) symbolic.Searcher {
	return stallingSearcher{forward.DFS().NewSearcher(x), x}
}

type stallingSearcher struct {
	symbolic.Searcher
	x *symbolic.Search
}

func (s stallingSearcher) Next() *symbolic.State {
	if s.x.Stats().Forks > 0 {
		return nil
	}
	return s.Searcher.Next()
}

// The target lies behind the prefix, so that only what was noted on the way says what its proof rests on.
func TestAPrefixCarriesItsPremisesAndObstacles(t *testing.T) {
	const program = "#include <stdlib.h>\n" + longSetUp + `void early(void) {}
int main(void) { int local; set_up(); if (%s) early(); set_up(); if (any_byte()) sink++; }`
	run := func(condition string) *symbolic.Report {
		e := load(t, fmt.Sprintf(program, condition))
		return explore(t.Context(), t, e, symbolic.Options{Targets: calls(e, "early"), AllFaults: true, Plans: plansOf(stalling{}, forward.DFS())})
	}
	report := run("!malloc(4)")
	wantVerdicts(t, report, "early unreachable")
	if got := report.Results[0].Premises; !slices.Contains(got, symbolic.OnAllocations) {
		t.Errorf("the proof rests on %v, want allocations", got)
	}
	if got := run("(unsigned long)&local % 1000003 == 77").Results[0]; got.Verdict == symbolic.Unreachable {
		t.Error("a target that depends on the layout was proved")
	}
}

func TestPlansYieldToOneThatIsFinishing(t *testing.T) {
	e := load(t, `int main(void) { for (int i = 0; i < 15; i++) if (any_byte()) sink++; }`)
	options := symbolic.Options{AllFaults: true}
	alone := explore(t.Context(), t, e, options).Stats.Forks
	options.Plans = plansOf(forward.BFS(), forward.RandomPath(), forward.DFS(), forward.DFS())
	report := explore(t.Context(), t, e, options)
	if got := report.Stats.Forks; !report.Complete || got > alone*13/10 {
		t.Errorf("four plans forked %d times, and one %d; complete: %v", got, alone, report.Complete)
	}
}

func TestPlansDoNotYieldToOneThatIsLost(t *testing.T) {
	e := load(t, `void found(void) {}
int main(void) {
  int count = 0;
  for (int i = 0; i < 60; i++) {
    if (any_byte()) count++;
    if (i == 14 && count == 14) found();
  }
}`)
	options := symbolic.Options{Targets: calls(e, "found"), AllFaults: true, Plans: plansOf(forward.BFS())}
	var forks [2]int64
	for i := range forks {
		ctx, stop := context.WithCancel(t.Context())
		options.OnResult = func(symbolic.Result) { stop() }
		forks[i] = explore(ctx, t, e, options).Stats.Forks
		options.Plans = plansOf(forward.BFS(), forward.DFS())
	}
	if forks[1] > 4*forks[0] {
		t.Errorf("beside depth-first search, the target took %d forks, and alone %d", forks[1], forks[0])
	}
}

// slow is stalling that charges so much work for each quantum.
type slow int64

func (work slow) NewSearcher(x *symbolic.Search) symbolic.Searcher {
	return slowSearcher{stalling{}.NewSearcher(x), x, int64(work)}
}

type slowSearcher struct {
	symbolic.Searcher
	x    *symbolic.Search
	work int64
}

func (s slowSearcher) Next() *symbolic.State {
	s.x.Charge(s.work)
	return s.Searcher.Next()
}

// A plan that merges gets past the first fork without forking. Were it put back there, its own
// visit to the second loop would cover it.
func TestAPlanThatIsPastThePrefixKeepsItsState(t *testing.T) {
	e := load(t, `void last(void) {}
int main(void) {
  int count = 0;
  for (unsigned i = 0; i < 3000; i++) sink = sink * 31 + i;
  if (any_byte() > 9) count++;
  for (unsigned i = 0; i < 9; i++) sink++;
  for (unsigned i = 0; i < 40000; i++) sink = sink * 31 + i;
  if (count) last();
}`)
	for work := slow(1 << 20); work < 1<<28; work *= 4 {
		plans := []symbolic.Plan{{Strategy: work}, {Strategy: forward.DFS(), Extensions: []symbolic.Extension{merge.New(), prune.New()}}}
		wantVerdicts(t, explore(t.Context(), t, e, symbolic.Options{Targets: calls(e, "last"), Plans: plans}), "last reachable")
	}
}
