package merge_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/merge"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/symbolic/symtest"
)

func TestPrograms(t *testing.T) {
	for name, extensions := range map[string][]symbolic.Extension{
		"plain": nil, "folded": {merge.Fold()}, "merged": {merge.New()}, "pruned": {merge.New(), prune.New()},
	} {
		t.Run(name, func(t *testing.T) {
			symtest.Options{Strategy: forward.DFS(), Extensions: extensions}.Run(t, "testdata")
		})
	}
}

// The engine's own programs have every kind of fault, input and obstacle.
func TestTheEnginesPrograms(t *testing.T) {
	symtest.Options{Extensions: []symbolic.Extension{merge.New()}}.Run(t, "../../symbolic/testdata")
}

func load(t *testing.T, source string) *lutra.Program {
	t.Helper()
	p, err := lutra.Load(t.Context(), lutra.Source("test.c", "#include <ctype.h>\nunsigned char __VERIFIER_nondet_uchar(void);\n"+source))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func check(t *testing.T, p *lutra.Program, extensions ...symbolic.Extension) *lutra.Report {
	t.Helper()
	report, err := lutra.Check(t.Context(), p, with(forward.DFS(), extensions...))
	if err != nil {
		t.Fatal(err)
	}
	if !report.Complete || len(report.Results) > 0 {
		t.Fatalf("complete: %v, with %d faults", report.Complete, len(report.Results))
	}
	return report
}

// Each body runs on three bytes in turn. The index that it computes is hot, and the count is not.
func TestPathCounts(t *testing.T) {
	const program = `int count, table[64];
static int is_blank(int c) { return c == ' ' || c == '\t'; }
static int is_sign(int c) { if (c == '+') return 1; if (c == '-') return 1; return 0; }
int main(void) {
  int index = 0;
  for (int i = 0; i < 3; i++) { int c = __VERIFIER_nondet_uchar(); %s }
  return table[index];
}`
	for _, c := range []struct {
		body                  string
		plain, folded, merged int64
	}{
		{"if (c == 1 || c == 5 || c == 9) index++;", 64, 8, 8},
		{"if (c > 9 && c < 20) count++;", 27, 8, 1},
		{"if (is_blank(c) || is_sign(c)) index++;", 125, 8, 8},
		{"if (isalpha(c) || isdigit(c)) index++;", 27, 8, 8},
		{"switch (c) { case 1: index++; break; case 2: index += 2; break; case 3: index++; }", 64, 27, 27},
		{"if (c & 1) { count++; if (c & 2) table[5] = c; } else if (c > 7) count--;", 64, 64, 1},
	} {
		p := load(t, fmt.Sprintf(program, c.body))
		got := [...]int64{check(t, p).Stats.Paths, check(t, p, merge.Fold()).Stats.Paths, check(t, p, merge.New()).Stats.Paths}
		if want := [...]int64{c.plain, c.folded, c.merged}; got != want {
			t.Errorf("%s: %v paths without merging, folded and merged, want %v", c.body, got, want)
		}
	}
}

func TestSummariesAreReused(t *testing.T) {
	p := load(t, `int table[16];
int main(void) {
  unsigned char text[10];
  int index = 0;
  for (int i = 0; i < 10; i++) text[i] = __VERIFIER_nondet_uchar();
  for (int i = 0; i < 10; i++) if (text[i] == 1 || text[i] == 5) index++;
  return table[index];
}`)
	if counts := check(t, p, merge.Fold()).Stats.Counters; counts["regions_merged"] != 1023 || counts["regions_encoded"] > 55 {
		t.Errorf("got %v, want 1023 regions from a few summaries", counts)
	}
}

// observer collects the lines that are covered.
type observer map[int32]bool

func (observer) Traits() symbolic.Traits { return symbolic.Traits{Observes: true} }

func (o observer) Attach(x *symbolic.Search) error {
	x.Hook(symbolic.Hooks{Covered: func(_ *symbolic.State, n *icfg.Node) {
		if n.Pos.File == "test.c" {
			o[n.Pos.Line] = true
		}
	}})
	return nil
}

func TestCoverageWithinARegionIsExact(t *testing.T) {
	p := load(t, `int count;
int main(void) {
  int c = __VERIFIER_nondet_uchar();
  if (c > 9) {
    count = 1;
    if (c < 5)
      count = 2;
  }
}`)
	covered := observer{}
	if paths := check(t, p, merge.New(), covered).Stats.Paths; paths != 1 || !covered[7] || covered[9] {
		t.Errorf("%d paths cover %v, want one with line 7 and without line 9", paths, covered)
	}
}

func TestASuiteCoversTheBranchesOfAMergedRegion(t *testing.T) {
	p := load(t, `int count;
int main(void) {
  for (int i = 0; i < 40; i++) {
    int c = __VERIFIER_nondet_uchar();
    if (c == 3 || c == 77) count++;
  }
  if (count == 39) return 1;
  if (count == 41) return 2;
}`)
	suite, err := lutra.Cover(t.Context(), p, lutra.CoverOptions{Options: with(forward.DFS(), merge.New())})
	if err != nil {
		t.Fatal(err)
	}
	if !suite.Complete || suite.Branches.Covered != suite.Branches.Total-1 || suite.Stats.Paths > 1000 {
		t.Errorf("complete: %v, with %+v in %d paths; want all branches but one", suite.Complete, suite.Branches, suite.Stats.Paths)
	}
}

// needy needs every path.
type needy struct{ observer }

func (needy) Traits() symbolic.Traits { return symbolic.Traits{Observes: true, NeedsEveryPath: true} }

func TestAnExtensionThatNeedsEveryPathRulesMergingOut(t *testing.T) {
	p := load(t, "int main(void) { return 0; }")
	_, err := lutra.Check(t.Context(), p, with(forward.DFS(), needy{observer{}}, merge.Fold()))
	if err == nil || !strings.Contains(err.Error(), "needs every path") {
		t.Errorf("got %v, want a conflict", err)
	}
}
