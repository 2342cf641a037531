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
		{`char text[4]; snprintf(text, 4, "%%d%%%%" %s);`, ", 1", "", nil},
		{`printf("%%-8.2%s", 1);`, "x", "y", nil},
		{`int open(const char *, int, ...); %s`, "", `open("a", 0101);`, nil},
		{"%s putchar(1);", "", "stdout = 0;", nil},
		{`extern char **environ; char *unended[] = {"b=1"}; %s getenv("a");`, "", "environ = unended;", nil},
		{"int n = any() & 7; %s", "", "unseen();", nil},
		{"int n = any() %s; return n + 1;", "& 7", "", []lutra.FaultKind{symbolic.SignedOverflow}},
		{"if (any() & %s) abort();", "0", "1", []lutra.FaultKind{symbolic.Abort}},
	} {
		for _, text := range []string{c.safe, c.unsafe} {
			body := fmt.Sprintf(c.body, text)
			report, err := lutra.Check(t.Context(), load(t, `#include <assert.h>
#include <stdio.h>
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

// In each program a run gets to the last line.
func TestProvesNothingOfReachableLines(t *testing.T) {
	for name, text := range map[string]string{
		"a call that does not fit": `static int n;
static void set(int a, int b) { n = 1; }
static void keep(int a) {}
static const struct { void (*run)(int); } hooks[] = {{keep}, {(void (*)(int))set}};
int main(int argc, char **argv) { n = 0; hooks[argc & 1].run(1); if (n)`,
		"an address that is printed": `int sprintf(char *, const char *, ...); long atol(const char *);
int main(void) { int n; char text[32]; sprintf(text, "%ld", (long)&n); int *p = (int *)atol(text); n = 0; *p = 1; if (n)`,
	} {
		options := alone()
		options.Targets = []lutra.Target{lutra.Line("a.c", strings.Count(text, "\n")+2)}
		report, err := lutra.Reach(t.Context(), load(t, text+"\nreturn 1;\n}"), options)
		if err != nil {
			t.Fatal(err)
		}
		if r := report.Results[0]; r.Verdict != lutra.Unknown {
			t.Errorf("%s: got %s", name, r.Verdict)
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
