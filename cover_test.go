package lutra_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/symbolic"
)

func coverSource(t *testing.T, source string, o lutra.CoverOptions) (*lutra.Program, *lutra.Coverage) {
	t.Helper()
	p, err := lutra.Load(t.Context(), lutra.Source("a.c", "int __VERIFIER_nondet_int(void); "+source))
	if err != nil {
		t.Fatal(err)
	}
	c, err := lutra.Cover(t.Context(), p, o)
	if err != nil {
		t.Fatal(err)
	}
	return p, c
}

func requireGcc(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("runs gcc")
	}
	if _, err := exec.LookPath("gcov"); err != nil && os.Getenv("LUTRA_REQUIRE_TOOLS") == "1" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

func endings(c *lutra.Coverage) (all []lutra.Ending) {
	for _, t := range c.Tests {
		all = append(all, t.Ending)
	}
	return all
}

const classifier = `
#include <stdio.h>
#include <stdlib.h>
static int twice(int n) { return 2 * n; }
static int negated(int n) { return -n; }
int unused(void) { return 1; }
static int (*const ways[])(int) = {twice, negated};
int main(void) {
  int sum = 0, c;
  while ((c = getchar()) != EOF) {
    switch (c) {
    case 'a':
    case 'b':
      sum += ways[c - 'a'](3);
      break;
    case 'q':
      exit(9);
    case 'g':
      goto done;
    default:
      if (c >= '0' && c <= '9')
        continue;
      sum++;
    }
    if (sum > 100)
      return 2;
  }
  sum = 0;
done:
  if (sum == 6 || sum == -3)
    puts("rare");
  return 0;
}
`

func TestCoverageAgreesWithGcov(t *testing.T) {
	requireGcc(t)
	// With one byte much stays uncovered, so that both answers are compared.
	for _, size := range []int{1, 2} {
		p, c := coverSource(t, classifier, lutra.CoverOptions{Options: lutra.Options{Inputs: lutra.Inputs{SymbolicStdin: size}}})
		g, err := lutra.CompareWithGcov(t.Context(), p, c)
		if err != nil {
			t.Fatal(err)
		}
		if !c.Complete || len(g.Differences) > 0 || g.Tests != len(c.Tests) || g.Lines < c.Lines.Total-2 || g.Branches < 12 {
			t.Errorf("%d bytes: %+v, of %+v", size, g, c.Totals)
		}
		c.Tests = c.Tests[:1]
		if g, err := lutra.CompareWithGcov(t.Context(), p, c); err != nil || len(g.Differences) == 0 {
			t.Errorf("one test passed for the whole suite: %+v, %v", g, err)
		}
	}
}

func TestCoverProvesLinesDeadInParallelToo(t *testing.T) {
	for _, o := range []lutra.Options{{}, {Jobs: 3}, {Strategy: forward.DFS()}} {
		o.Inputs.SymbolicStdin = 2
		_, c := coverSource(t, classifier, lutra.CoverOptions{Options: o})
		var dead []int
		for _, line := range c.Files[0].Lines {
			if line.Dead {
				dead = append(dead, line.Line)
			}
		}
		if !c.Complete || !slices.Equal(dead, []int{6, 26}) || c.Branches.Dead != 1 || c.Functions != (lutra.Count{Total: 4, Covered: 3, Dead: 1}) {
			t.Errorf("%+v: dead lines %v of %+v", o, dead, c.Totals)
		}
		if !slices.Contains(c.Premises, symbolic.OnStdin) {
			t.Errorf("the proofs rest on %v, and not on the size of stdin", c.Premises)
		}
	}
}

func TestBranchToAJoinIsCoveredByItself(t *testing.T) {
	_, c := coverSource(t, `int main(void) {
		int n = 0;
		if (__VERIFIER_nondet_int() != 12345) n = 1;
		if (n < 2) n = 3;
		return n;
	}`, lutra.CoverOptions{})
	if want := (lutra.Count{Total: 4, Covered: 3, Dead: 1}); c.Branches != want || len(c.Tests) != 2 {
		t.Errorf("got %+v with %d tests, want %+v with 2", c.Branches, len(c.Tests), want)
	}
}

func TestSuiteDropsTestsThatBreakAnAssumption(t *testing.T) {
	_, c := coverSource(t, `void __VERIFIER_assume(int);
	int main(void) {
		int n = __VERIFIER_nondet_int();
		__VERIFIER_assume(n == 77);
		return n;
	}`, lutra.CoverOptions{})
	if len(c.Tests) != 1 || c.Tests[0].Ending != lutra.EndsInExit || c.Tests[0].Status != 77 {
		t.Errorf("got %+v", c.Tests)
	}
}

func TestProgramThatNeverEndsGetsShortTests(t *testing.T) {
	_, c := coverSource(t, `int seen; int main(void) {
		for (;;)
			if (__VERIFIER_nondet_int() == 5)
				seen = 1;
	}`, lutra.CoverOptions{})
	if !c.Complete || !slices.Equal(endings(c), []lutra.Ending{lutra.Unfinished}) || len(c.Tests[0].Witness.Inputs) > 2000 {
		t.Errorf("got %+v, and tests that end so: %v", c.Totals, endings(c))
	}
}

func TestLongRunIsFollowedWhileItCoversMore(t *testing.T) {
	_, c := coverSource(t, `volatile int n; int main(void) {
		while (n < 100000) n++;
		while (n < 200000) n++;
		while (n < 400000) n++;
		if (__VERIFIER_nondet_int()) for (;;) n++;
	}`, lutra.CoverOptions{})
	if !c.Complete || c.Lines.Covered != c.Lines.Total || !slices.Equal(endings(c), []lutra.Ending{lutra.EndsInExit, lutra.Unfinished}) {
		t.Errorf("got %+v, and tests that end so: %v", c.Totals, endings(c))
	}
}

func TestWhatFollowsAnUnknownFunctionIsNotDead(t *testing.T) {
	_, c := coverSource(t, "int mystery(void); int main(void) {\nif (mystery())\nreturn 1;\nreturn 0; }", lutra.CoverOptions{})
	if c.Complete || c.Reason != symbolic.External || c.Lines != (lutra.Count{Total: 3, Covered: 1}) {
		t.Errorf("got %+v, for the reason %q", c.Totals, c.Reason)
	}
}

func TestStoppedCoverClaimsNothing(t *testing.T) {
	p, _ := coverSource(t, classifier, lutra.CoverOptions{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	c, err := lutra.Cover(ctx, p, lutra.CoverOptions{Options: lutra.Options{Inputs: lutra.Inputs{SymbolicStdin: 2}}})
	if err != nil || c.Complete || c.Reason != symbolic.Interrupted || c.Lines.Covered != 0 || c.Lines.Dead > 1 {
		t.Errorf("got %+v and %v", c, err)
	}
}

func TestSkipListIsThePapers(t *testing.T) {
	// f leads to g, which no test enters. h can go, and with it inner.
	_, c := coverSource(t, `int total;
	void g(void) { total = -1; }
	void inner(void) { for (int i = 0; i < 2; i++) if (__VERIFIER_nondet_int()) total++; }
	void h(void) { inner(); }
	void small(void) { if (total) total++; }
	void f(void) { h(); small(); if (__VERIFIER_nondet_int() == 3) g(); }
	int main(void) { f(); return 0; }`, lutra.CoverOptions{Tests: []lutra.Test{{}}, SkipCovered: true})
	if !slices.Equal(c.Skipped, []string{"h"}) || c.Functions.Covered != 6 || c.Given.Functions.Covered != 5 || c.Lines.Dead+c.Branches.Dead > 0 {
		t.Errorf("skipped %v, and got %+v from %+v", c.Skipped, c.Totals, c.Given)
	}
}

func TestSavedTestsRunAlikeInEveryFormat(t *testing.T) {
	p, c := coverSource(t, `
	#include <lutra.h>
	float __VERIFIER_nondet_float(void); _Bool __VERIFIER_nondet_bool(void); unsigned long __VERIFIER_nondet_ulong(void);
	int main(void) {
		char text[3];
		lutra_symbolic(text, sizeof text, "<&\"\1>");
		if (text[2] == -2) return 1;
		if (__VERIFIER_nondet_ulong() == -3ul) return 2;
		union { float f; unsigned bits; } u = {__VERIFIER_nondet_float()};
		if (u.bits == 0x80000000) return 3;
		if (u.bits == 0x3dcccccd) return 4;
		if (u.bits == 0xff800000) return 5;
		if (__VERIFIER_nondet_bool()) return 6;
		return 0;
	}`, lutra.CoverOptions{})
	dir := t.TempDir()
	if warnings, err := c.Save(dir); err != nil || warnings != nil || len(c.Tests) != 7 {
		t.Fatal(len(c.Tests), warnings, err)
	}
	describe := func(c *lutra.Coverage) string {
		var text strings.Builder
		for _, test := range c.Tests {
			fmt.Fprintln(&text, test.Status, test.Witness.Inputs)
		}
		return text.String()
	}
	for _, folder := range []string{"", "ktest", "test-suite"} {
		tests, err := lutra.ReadTests(filepath.Join(dir, folder))
		if err != nil {
			t.Fatal(err)
		}
		again, err := lutra.Cover(t.Context(), p, lutra.CoverOptions{Tests: tests})
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(describe(c), describe(again)); diff != "" {
			t.Errorf("%q: %s", folder, diff)
		}
	}
}
