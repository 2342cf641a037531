package strategy_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
)

var everyStrategy = []string{
	"dfs", "bfs", "random-state", "random-path", "covnew", "klee", "sage", "sdse", "intra-sdse", "random-finish",
	"ccbse(sdse)", "mix(sage,random-path)", "round-robin(sage,dfs,sdse)", "weighted(covnew,1,bfs,2)", "batch(ccbse(klee),500)",
}

// It never calls reach_error.
const branching = `#include <string.h>
unsigned char __VERIFIER_nondet_uchar(void);
void reach_error(void);
static int count(int n) {
  int ones = 0;
  while (n--)
    if (__VERIFIER_nondet_uchar() & 1)
      ones++;
  return ones;
}
static void judge(int ones, int same) {
  if (ones == 7 && same)
    reach_error();
}
int main(void) {
  char word[2] = {__VERIFIER_nondet_uchar()};
  int ones = count(6);
  judge(ones, strlen(word) == 1);
}
`

func load(t *testing.T, source string) *lutra.Program {
	t.Helper()
	program, err := lutra.Load(t.Context(), lutra.Source("a.c", source))
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// meddler suspends and resumes states at random, under parents that are not theirs,
// and holds the searcher to its contract.
type meddler struct {
	symbolic.Searcher
	t         *testing.T
	search    *symbolic.Search
	held      map[*symbolic.State]bool
	suspended []*symbolic.State
}

func (m *meddler) Attach(x *symbolic.Search) error {
	m.search, m.held = x, map[*symbolic.State]bool{}
	x.Wrap(func(inner symbolic.Searcher) symbolic.Searcher {
		m.Searcher = inner
		if inner.Next() != nil {
			m.t.Error("an empty searcher picked a state")
		}
		return m
	})
	return nil
}

func (m *meddler) Add(s, parent *symbolic.State) {
	m.held[s] = true
	if len(m.suspended) > 0 && m.search.Rand().IntN(4) == 0 {
		parent = m.suspended[0]
	}
	m.Searcher.Add(s, parent)
}

func (m *meddler) Remove(s *symbolic.State) {
	delete(m.held, s)
	m.Searcher.Remove(s)
}

func (m *meddler) Next() *symbolic.State {
	for {
		if len(m.suspended) > 0 && (len(m.held) == 0 || m.search.Rand().IntN(4) == 0) {
			s := m.suspended[0]
			m.suspended = m.suspended[1:]
			m.search.Resume(s, nil)
		}
		s := m.Searcher.Next()
		if s == nil || !s.IsAuxiliary() && !m.held[s] {
			m.t.Errorf("it picked %p, which is not among its %d states", s, len(m.held))
			return nil
		}
		if s.IsAuxiliary() || m.search.Rand().IntN(3) > 0 {
			return s
		}
		m.search.Suspend(s)
		m.suspended = append(m.suspended, s)
	}
}

func TestEveryStrategyExploresEveryPathOnce(t *testing.T) {
	program := load(t, branching)
	var paths int64
	for _, name := range everyStrategy {
		t.Run(name, func(t *testing.T) {
			s, err := lutra.ParseStrategy(name)
			if err != nil {
				t.Fatal(err)
			}
			options := lutra.Options{Strategy: s, Extensions: []symbolic.Extension{&meddler{t: t}}}
			report, err := lutra.Check(t.Context(), program, options)
			if err != nil {
				t.Fatal(err)
			}
			if paths == 0 {
				paths = report.Stats.Paths
			}
			if !report.Complete || report.Stats.Paths != paths || paths < 1<<6 {
				t.Errorf("%d paths, and %d under %s. %s", report.Stats.Paths, paths, everyStrategy[0], report.Detail)
			}
			options.Targets = []lutra.Target{lutra.Call("reach_error")}
			report, err = lutra.Reach(t.Context(), program, options)
			if err != nil || report.Results[0].Verdict != lutra.Unreachable {
				t.Errorf("got %+v, %v", report, err)
			}
		})
	}
}

func TestASeedFixesTheRun(t *testing.T) {
	program := load(t, branching)
	for _, name := range everyStrategy {
		s, err := lutra.ParseStrategy(name)
		if err != nil {
			t.Fatal(err)
		}
		var stats [2]symbolic.Stats
		for i := range stats {
			report, err := lutra.Reach(t.Context(), program, lutra.Options{Strategy: s, Seed: 5, Targets: []lutra.Target{lutra.Line("a.c", 13)}})
			if err != nil {
				t.Fatal(err)
			}
			stats[i] = report.Stats
		}
		if diff := cmp.Diff(stats[0], stats[1]); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
