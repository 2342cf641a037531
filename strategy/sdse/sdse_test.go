package sdse_test

import (
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/difftest"
	"github.com/lutra/lutra/strategy/sdse"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/symbolic/symtest"
)

// scanner compares each pick with every state that is held.
type scanner struct {
	symbolic.Searcher
	t      *testing.T
	search *symbolic.Search
	held   map[*symbolic.State]bool
}

func (c *scanner) Attach(x *symbolic.Search) error {
	c.search, c.held = x, map[*symbolic.State]bool{}
	x.Wrap(func(inner symbolic.Searcher) symbolic.Searcher { c.Searcher = inner; return c })
	return nil
}

func (c *scanner) Add(s, parent *symbolic.State) { c.held[s] = true; c.Searcher.Add(s, parent) }

func (c *scanner) Remove(s *symbolic.State) { delete(c.held, s); c.Searcher.Remove(s) }

func (c *scanner) Next() *symbolic.State {
	picked, d := c.Searcher.Next(), c.search.Distances()
	for s := range c.held {
		if !s.Node().Func.Model && !picked.Node().Func.Model && d.From(s.Stack) < d.From(picked.Stack) {
			c.t.Errorf("picked a state at distance %d, though one is at %d", d.From(picked.Stack), d.From(s.Stack))
		}
	}
	return picked
}

func TestEachPickIsANearestState(t *testing.T) {
	for p := range difftest.Cases(t, difftest.Shape{}, 12) {
		difftest.Require(t, p, lutra.Options{Strategy: sdse.New(), Extensions: []symbolic.Extension{&scanner{t: t}}})
	}
}

const head = `// lutra: --targets-only
int __VERIFIER_nondet_int(void), sum;
#define coin() (__VERIFIER_nondet_int() & 1)
static void swamp(void) { for (int i = 0; i < 40; i++) if (coin()) sum++; }
`

func TestFewForksLeadToTheTargets(t *testing.T) {
	for name, c := range map[string]struct {
		strategy symbolic.Strategy
		source   string
	}{
		"through calls and returns": {sdse.New(), `
static void step(void) { if (coin()) swamp(); else sum += 100; }
static void last(void) {
  if (sum == 3000)
    sum = 0; // want reachable
}
#define TEN step(); step(); step(); step(); step(); step(); step(); step(); step(); step();
int main(void) { TEN TEN TEN last(); }`},
		"one after another": {sdse.New(), `
int main(void) {
  if (coin()) {
    swamp();
    sum = 1; // want reachable
    swamp();
    return 0;
  }
  swamp();
  swamp();
  sum = 2; // want reachable
}`},
		"within a function": {sdse.Intra(), `
int main(void) {
  for (int i = 0; i < 30; i++)
    if (coin()) swamp(); else sum += 100;
  if (sum == 3000)
    sum = 0; // want reachable
}`},
	} {
		t.Run(name, func(t *testing.T) {
			if stats := (symtest.Options{Strategy: c.strategy}).RunSource(t, "a.c", head+c.source); stats.Forks > 2000 {
				t.Errorf("%d forks", stats.Forks)
			}
		})
	}
}
