package prove_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/difftest"
	"github.com/lutra/lutra/strategy/prove"
	"github.com/lutra/lutra/symbolic"
)

func alone(detect ...lutra.FaultKind) lutra.Options {
	return lutra.Options{Strategy: difftest.Limited(prove.New(), 30_000_000), Detect: detect}
}

func TestReachSaysWhy(t *testing.T) {
	options := alone()
	options.Targets = []lutra.Target{lutra.FaultAt("a.c", 17), lutra.FaultAt("a.c", 22)}
	report, err := lutra.Reach(t.Context(), load(t, source), options)
	if err != nil {
		t.Fatal(err)
	}
	const want = "for input of any size, and any call of main, since die never returns"
	if r := report.Results[0]; r.Verdict != lutra.Unreachable || r.Detail != want {
		t.Errorf("got %s, %q", r.Verdict, r.Detail)
	}
	if r := report.Results[1]; r.Verdict != lutra.Unknown {
		t.Errorf("got %s", r.Verdict)
	}
}

// Each body is safe with the first text in the place of %s, and not with the second.
func TestCheck(t *testing.T) {
	for _, c := range []struct {
		body, safe, unsafe string
		detect             []lutra.FaultKind
	}{
		{"while (any()) counts[any() & %s]++;", "7", "8", nil},
		{"int sum = 0; while (any()) sum += share(any() | %s);", "1", "0", nil},
		{"char *p = malloc(8); if (!p) return 1; memset(p, 0, %s); free(p);", "8", "9", nil},
		{"char *p = malloc(8); if (!p) return 1; while (any()) p[0] = 1; free(p); %s", "", "*p = 0;", nil},
		{"char *p = malloc(8); free(p); %s", "", "free(p);", nil},
		{"char text[4]; strcpy(text, %s);", `"abc"`, `"abcd"`, nil},
		{"char text[4], *p = %s; *p = 0;", "text", `"abc"`, nil},
		{"int n = any() & 7; assert(n < %s);", "8", "7", nil},
		{"int n = any() & 7; %s", "", "unseen();", nil},
		{"int n = any() %s; return n + 1;", "& 7", "", []lutra.FaultKind{symbolic.SignedOverflow}},
		{"if (any() & %s) abort();", "0", "1", []lutra.FaultKind{symbolic.Abort}},
	} {
		for _, text := range []string{c.safe, c.unsafe} {
			body := fmt.Sprintf(c.body, text)
			report, err := lutra.Check(t.Context(), load(t, `#include <assert.h>
#include <stdlib.h>
#include <string.h>
int __VERIFIER_nondet_int(void), unseen(void);
#define any() __VERIFIER_nondet_int()
static unsigned counts[8];
static unsigned share(unsigned n) { return 8 / n; }
int main(void) { `+body+" }"), alone(c.detect...))
			if err != nil {
				t.Fatal(err)
			}
			if report.Complete != (text == c.safe) {
				t.Errorf("%s: complete is %t: %s", body, report.Complete, report.Detail)
			}
		}
	}
}

func TestStandsDown(t *testing.T) {
	for why, options := range map[string]lutra.Options{"main only": {Entry: "use"}, "no proof": {Detect: []lutra.FaultKind{symbolic.Leak}}} {
		options.Strategy = prove.New()
		report, err := lutra.Check(t.Context(), load(t, "void *malloc(unsigned long); int use(void) { return 0; } int main(void) { malloc(1); }"), options)
		if err != nil || report.Complete || !strings.Contains(report.Detail, why) {
			t.Errorf("%s: got %+v and %v", why, report, err)
		}
	}
}

func TestVerdictsMatchNativeRuns(t *testing.T) {
	proved := 0
	for p := range difftest.Cases(t, difftest.Shape{Unbounded: true}, 8) {
		for _, r := range difftest.RequireSound(t, p, alone()).Results {
			if r.Detail != "" && r.Verdict == lutra.Unreachable {
				proved++
			}
		}
	}
	if proved == 0 {
		t.Error("the programs do not exercise the prover")
	}
}
