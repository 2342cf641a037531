package ccbse_test

import (
	"path/filepath"
	"testing"

	"github.com/lutra/lutra/strategy/ccbse"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/sdse"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/symbolic/symtest"
)

// In each file a search from the entry faces the product of the functions' paths, at
// least 2^16, and a backward search their sum.
func TestPartialPathsAreJoined(t *testing.T) {
	files, err := filepath.Glob("testdata/*.c")
	if err != nil || len(files) == 0 {
		t.Fatal(files, err)
	}
	for name, s := range map[string]symbolic.Strategy{
		"ccbse": ccbse.New(forward.BFS()),
		"mix":   ccbse.Mix(forward.KLEE(), forward.BFS()),
	} {
		for _, file := range files {
			t.Run(name+"/"+filepath.Base(file), func(t *testing.T) {
				stats := symtest.Options{Strategy: s, Args: []string{"--timeout", "20s"}}.RunFile(t, file)
				if stats.Forks >= 1<<14 || stats.Counters["partial_paths"] == 0 {
					t.Errorf("%d forks, and %d partial paths", stats.Forks, stats.Counters["partial_paths"])
				}
			})
		}
	}
}

func TestVerdictsComeFromTheEntry(t *testing.T) {
	for name, source := range map[string]string{
		"no caller has the partial path": `
static int f(int x) {
  if (x == 5)
    return 1; // want unreachable
  return 0;
}
static int g(int x) { return f(x); }
int main(void) { return g(2 * __VERIFIER_nondet_int()); }`,
		"the middle has no end": `
static int f(unsigned n) {
  unsigned sum = 0;
  while (n--)
    sum += __VERIFIER_nondet_int() ? 2 : 4;
  if (sum % 2)
    return 1; // want unreachable
  return 0;
}
static int g(unsigned n) { return f(n); }
int main(void) { return g(6); }`,
		"made-up pointers never alias": `
static int f(int *p, int *q) {
  *p = 1, *q = 2;
  if (*p == 2)
    return 1; // want reachable
  return 0;
}
int main(void) { int x; return f(&x, &x); }`,
		"a fault in the middle is not one": `
static int f(int *p) { return *p; } // want no fault
int main(void) { int x = 0; for (int i = 0; i < 4; i++) if (__VERIFIER_nondet_int()) x++; return f(&x); }`,
	} {
		t.Run(name, func(t *testing.T) {
			symtest.Options{Strategy: ccbse.New(sdse.New())}.RunSource(t, "a.c", "int __VERIFIER_nondet_int(void);"+source)
		})
	}
}

// The one state from the entry enters f at once, and depth-first search then spins in
// it. The only origin that could join the path, g, has no way past its unknown pointer.
func TestAnEarlyCallFollowsALatePath(t *testing.T) {
	symtest.Options{Strategy: ccbse.Mix(forward.DFS(), forward.BFS())}.RunSource(t, "testdata/a.c", `// lutra: --targets-only
#include "needle.h"
static int f(void) {
  NEEDLE(4);
  while (astray)
    ;
  return 1; // want reachable
}
static void nothing(void) {}
static int g(void (*first)(void)) { first(); return f(); }
int main(void) { return g(nothing); }`)
}

// Only in the middle is the product a factoring problem.
func TestHardQueriesInTheMiddleDoNotHoldUpAProof(t *testing.T) {
	var search *symbolic.Search
	spy := attach(func(x *symbolic.Search) { search = x })
	symtest.Options{Strategy: ccbse.New(sdse.New()), Extensions: []symbolic.Extension{spy}}.RunSource(t, "a.c", `// lutra: --targets-only
int __VERIFIER_nondet_int(void);
static int f(unsigned a, unsigned b) {
  for (int i = 0; i < 8; i++)
    if ((unsigned long long)a * b == 9223372021822390277ull + 2 * i && a > 1 && b > 1)
      return 1; // want unreachable
  return 0;
}
int main(void) {
  unsigned a = 0;
  for (int i = 0; i < 6; i++)
    if (__VERIFIER_nondet_int())
      a++;
  return f(a, 3);
}`)
	if work := search.Work(); work > 50_000_000 {
		t.Errorf("the proof took %d units of work", work)
	}
}

type attach func(*symbolic.Search)

func (a attach) Attach(x *symbolic.Search) error { a(x); return nil }

func TestRatioDividesTheTime(t *testing.T) {
	// Neither side gets anywhere before the forward one has finished its proof.
	const source = `// lutra: --targets-only
int __VERIFIER_nondet_int(void);
static int f(unsigned n) {
  int sum = 0;
  while (n--)
    if (__VERIFIER_nondet_int())
      sum++;
  if (sum < 0)
    return 1; // want unreachable
  return 0;
}
int main(void) { return f(9); }`
	time := func(s symbolic.Strategy) float64 {
		stats := symtest.Options{Strategy: s}.RunSource(t, "a.c", source)
		return float64(stats.Instructions + 50*stats.Queries)
	}
	alone := time(forward.DFS())
	for _, ratio := range []float64{0.25, 1, 4} {
		got := time(ccbse.With(ccbse.Options{Forward: forward.DFS(), Ratio: ratio}))/alone - 1
		if got < 0.9*ratio || got > 1.1*ratio {
			t.Errorf("at a ratio of %g the backward search had %.2f times the forward one's time", ratio, got)
		}
	}
}
