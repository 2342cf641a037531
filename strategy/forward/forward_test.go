package forward_test

import (
	"context"
	"slices"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/symbolic"
)

// spy shows each pick to a function, which may stop the search.
type spy struct {
	symbolic.Searcher
	held int
	see  func(s *symbolic.State, held int)
}

func (p *spy) Attach(x *symbolic.Search) error {
	x.Wrap(func(inner symbolic.Searcher) symbolic.Searcher { p.Searcher = inner; return p })
	return nil
}

func (p *spy) Add(s, parent *symbolic.State) { p.held++; p.Searcher.Add(s, parent) }

func (p *spy) Remove(s *symbolic.State) { p.held--; p.Searcher.Remove(s) }

func (p *spy) Next() *symbolic.State {
	s := p.Searcher.Next()
	p.see(s, p.held)
	return s
}

// watch looks for faults in the body of a main, for at most so many turns.
func watch(t *testing.T, body string, s symbolic.Strategy, turns int, see func(s *symbolic.State, held int)) *lutra.Report {
	t.Helper()
	const head = "int __VERIFIER_nondet_int(void); void reach_error(void); int sum;\n#define coin() (__VERIFIER_nondet_int() & 1)\n"
	program, err := lutra.Load(t.Context(), lutra.Source("a.c", head+"int main(void) {\n"+body+"\n}"))
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	report, err := lutra.Check(ctx, program, lutra.Options{Strategy: s, First: true, Extensions: []symbolic.Extension{
		&spy{see: func(s *symbolic.State, held int) {
			turns--
			if turns == 0 {
				stop()
			}
			see(s, held)
		}},
	}})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

const tree = "for (int i = 0; i < 8; i++) if (coin()) sum++;"

func TestDFSHoldsOnePathOfTheTree(t *testing.T) {
	most := 0
	watch(t, tree, forward.DFS(), 1000, func(_ *symbolic.State, held int) { most = max(most, held) })
	if most != 9 {
		t.Errorf("it held %d states at once, want 9", most)
	}
}

func TestBFSGoesLevelByLevel(t *testing.T) {
	var depths []int
	watch(t, tree, forward.BFS(), 1000, func(s *symbolic.State, _ int) { depths = append(depths, s.Forks()) })
	if len(depths) != 511 || !slices.IsSorted(depths) {
		t.Errorf("the depths were %v", depths)
	}
}

func TestRandomPathIsNotSwampedByForks(t *testing.T) {
	const body = "if (coin()) for (;;) if (coin()) sum++;\nfor (;;) sum++;"
	share := func(s symbolic.Strategy) (picks int) {
		watch(t, body, s, 600, func(s *symbolic.State, _ int) {
			if s.Forks() == 1 {
				picks++
			}
		})
		return picks
	}
	if byPath, byState := share(forward.RandomPath()), share(forward.RandomState()); byPath < 250 || byPath > 350 || byState > 100 {
		t.Errorf("the side that never forks had %d picks of 600 by path, and %d by state", byPath, byState)
	}
}

func TestCoverageGuidedOrdersLeaveASwamp(t *testing.T) {
	body := ""
	for range 24 {
		body += "if (coin()) goto swamp;\n"
	}
	body += "reach_error();\nswamp: for (int i = 0; i < 30; i++) if (coin()) sum++;"
	for name, c := range map[string]struct {
		strategy symbolic.Strategy
		finds    bool
	}{
		"covnew": {forward.CovNew(), true}, "klee": {forward.KLEE(), true}, "sage": {forward.SAGE(), true},
		"random-path": {forward.RandomPath(), false},
	} {
		report := watch(t, body, c.strategy, 20_000, func(*symbolic.State, int) {})
		if found := len(report.Results) == 1; found != c.finds {
			t.Errorf("%s: found = %t", name, found)
		}
	}
}

func TestSAGERunsEachPathToItsEnd(t *testing.T) {
	var depths, starts []int
	watch(t, tree, forward.SAGE(), 1000, func(s *symbolic.State, _ int) { depths = append(depths, s.Forks()) })
	for i, depth := range depths[1:] {
		if depths[i] == 8 {
			starts = append(starts, depth)
		} else if depth != depths[i]+1 {
			t.Fatalf("a run was left at depth %d: %v", depths[i], depths)
		}
	}
	if first := starts[:8]; !slices.Equal(first, []int{1, 2, 3, 4, 5, 6, 7, 8}) {
		t.Errorf("the first generation began at the depths %v", first)
	}
}
