package induction_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/difftest"
	"github.com/lutra/lutra/strategy/induction"
)

const prelude = `#include <lutra.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
int __VERIFIER_nondet_int(void);
#define any() __VERIFIER_nondet_int()
void hit(void) {}
`

func load(t *testing.T, source string) *lutra.Program {
	t.Helper()
	program, err := lutra.Load(t.Context(), lutra.Source("a.c", prelude+source))
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func alone() lutra.Options {
	return lutra.Options{Strategy: difftest.Limited(induction.New(), 60_000_000)}
}

func reach(t *testing.T, source string, options lutra.Options) (lutra.Result, *lutra.Report) {
	t.Helper()
	options.Targets = []lutra.Target{lutra.Line("a.c", strings.Count(prelude, "\n"))}
	report, err := lutra.Reach(t.Context(), load(t, source), options)
	if err != nil {
		t.Fatal(err)
	}
	return report.Results[0], report
}

// Each program is safe with the first text in the place of %s, and not with the second.
var pairs = []struct{ name, source, safe, unsafe string }{
	{"parity", `int main(void) { unsigned x = 0; while (any()) x += %s; if (x == 7) hit(); }`, "2", "1"},
	{"relation", `int main(void) { unsigned x = any(), y = x; while (any()) { x += 3; y += %s; } if (x != y) hit(); }`, "3", "4"},
	{"polynomial", `int main(void) { unsigned long n = 0, sum = 0;
		while (any()) { n++; sum += %s; if (n * n + n != 2 * sum) hit(); } }`, "n", "1"},
	{"ideal", `int main(void) { unsigned long z = any(), x = 1, y = 1;
		while (any()) { x = x * z + %s; y *= z; if (x * z - x + 1 != y * z) hit(); } }`, "1", "2"},
	{"delay", `int main(void) { int a = 0, b = 0, c = 0; for (;;) { c = b; b = a; a = any() & %s; if (c > 7) hit(); } }`, "7", "15"},
	{"modes", `int mode, level = 5; int main(void) { for (;;) { int in = any();
		if (mode == 0 && in == 1) { mode = 1; level = level * level %% 90 + 100; }
		else if (mode == 1 && in == 2) { mode = 2; level = level %% 50 + %s; }
		else if (mode == 2 && level < 60) { mode = 0; } else if (mode == 2) hit(); } }`, "10", "40"},
	{"token", `int main(void) { unsigned char ring = %s;
		for (;;) { if (any()) ring = ring << 1 | ring >> 7; if (ring == 0x44) hit(); } }`, "3", "0x11"},
	{"calls", `int total; void add(int *p, int n) { while (n-- > 0 && *p < %s) ++*p; }
		int main(void) { for (;;) { int own = 0; add(any() ? &own : &total, any()); if (own > 3 || total > 3) hit(); } }`, "3", "4"},
	{"heap", `int main(void) { int last = 0; while (any()) { int *p = malloc(sizeof *p); *p = last ^ %s; last = *p; free(p); } if (last & 1) hit(); }`, "2", "1"},
	{"named input", `int main(void) { char b[4]; lutra_symbolic(b, 4, "b"); b[3] = 0; while (any()) {} if (strlen(b) == %s) hit(); }`, "4", "3"},
	{"buffer", `int main(void) { size_t n = (unsigned)any(), i = (unsigned)any(), k = (unsigned)any(); if (i >= n || k >= n) return 0;
		char *a = calloc(n, 1), *b = malloc(n); a[i] = 7; memcpy(b, a, n); if (b[k] == 7 && k %s i) hit(); }`, "!=", "=="},
	{"unaligned", `int a[5000]; int main(void) { unsigned i = any() & 4095, k = any() & 16383; a[i] = 0x01020304;
		if (((char *)a)[k] == 3 && k %% 4 %s 1) hit(); }`, "!=", "=="},
	{"branches on a buffer", `char a[5000]; int main(void) { int i = any() & 4095, c = any(); if (c) a[i] = 1; else memset(a, 2, i + 1);
		if (a[i] == %s && c) hit(); }`, "2", "1"},
	{"pointer in a buffer", `int *a[5000], x; int main(void) { int i = any() & 4095; a[i] = &x; *a[i] = 1; if (x %s 1) hit(); }`, "!=", "=="},
	{"mask", `int main(void) { int x = 0, *p = (int *)((uintptr_t)&x & -(uintptr_t)(any() > 0)); if (p) { *p = 1; if (x %s 1) hit(); } }`, "!=", "=="},
	{"difference of counters", `int main(void) { int i = any(), j = 0; if (i < 0 || i >= 10) return 0;
		while (any() && i < 1000000) i++, j++; if (j < 10 && i >= %s) hit(); }`, "20", "18"},
	{"external", `extern int gain; int main(void) { int first = gain; while (any()) {} if (gain != %s) hit(); }`, "first", "0"},
	{"alignment", `int main(void) { long a[2]; char *p = (char *)a; while (any()) p = (char *)a + %s; if ((uintptr_t)p %% 8) hit(); }`, "8", "4"},
	{"recursion", `int down(int n) { if (n <= 0) return 0; int r = down(n - 1) + 1; return r > %s ? 2 : r; }
		int main(void) { if (down(any()) == 3) hit(); }`, "2", "3"},
}

func TestProofsAndWitnesses(t *testing.T) {
	for _, p := range pairs {
		t.Run(p.name, func(t *testing.T) {
			for text, want := range map[string]lutra.Verdict{p.safe: lutra.Unreachable, p.unsafe: lutra.Reachable} {
				if got, _ := reach(t, fmt.Sprintf(p.source, text), alone()); got.Verdict != want {
					t.Errorf("with %s: got %s (%s), want %s", text, got.Verdict, got.Detail, want)
				}
			}
		})
	}
}

// In each, the target is reached through something that the translation does not follow exactly.
func TestNothingIsProvedPastAnOmission(t *testing.T) {
	for name, source := range map[string]string{
		"unseen code": `void f(int *); int main(void) { int x = 0; while (any()) f(&x); if (x) hit(); }`,
		"long list": `struct n { struct n *next; }; int main(void) { struct n *l = 0; int count = 0;
			while (any()) { struct n *p = malloc(sizeof *p); p->next = l; l = p; }
			for (; l; l = l->next) count++; if (count == 9) hit(); }`,
		"rebuilt pointer":  `int main(void) { int x = 0; uintptr_t a = ~(uintptr_t)&x; while (any()) *(int *)~a = 1; if (x) hit(); }`,
		"external pointer": `extern int *p; int main(void) { while (any()) {} *p = 1; hit(); }`,
		"difference": `int x, y; int main(void) { uintptr_t d = (uintptr_t)&y - (uintptr_t)&x;
			while (any()) *(int *)((uintptr_t)&x + d) = 1; if (y) hit(); }`,
		"difference to a function": `void f(void) {} int main(void) { uintptr_t d = (uintptr_t)hit - (uintptr_t)f;
			while (any()) ((void (*)(void))((uintptr_t)f + d))(); }`,
		"difference from a constant": `const char a[1]; char b[1]; int main(void) { uintptr_t d = (uintptr_t)b - (uintptr_t)a;
			while (any()) *(char *)((uintptr_t)a + d) = 1; if (*b) hit(); }`,
		"guessed address": `int x; int main(void) { uintptr_t a = 4096; while (a != (uintptr_t)&x) a++; *(int *)a = 1; if (x) hit(); }`,
		"mathematics":     `int main(void) { double x = any(); while (any()) x = sin(x); if (x > 0 && x < 1) hit(); }`,
		"refusal":         `int printf(const char *, ...); int main(void) { while (any()) {} printf("%y"); hit(); }`,
		"large array":     `int *a[5000], x; int main(void) { while (any()) a[any() & 4095] = &x; if (a[7]) *a[7] = 1; if (x) hit(); }`,
		"reused buffer": `int main(void) { int i = any() & 4095;
			for (int turn = 0; turn < 2; turn++) { char a[5000]; if (turn && a[i] != 1) hit(); a[i] = 1; } }`,
		"buffer in the next step": `char a[5000]; int main(void) { int i = any() & 4095; a[i] = 1; while (any()) {} if (a[i]) hit(); }`,
		"reused address": `int main(void) { void *old = 0;
			while (any()) { void *p = malloc(1); if (p == old) hit(); free(p); old = p; } }`,
		"device":         `extern volatile int port; int main(void) { port = 0; while (any()) {} if (port) hit(); }`,
		"deep target":    `void f(int n) { if (n == 40) hit(); else if (any()) f(n + 1); } int main(void) { f(0); }`,
		"deep effect":    `int g; void f(int n) { if (n == 40) g = 1; else if (any()) f(n + 1); } int main(void) { f(0); if (g) hit(); }`,
		"deep result":    `int f(int n) { return n <= 0 ? 0 : f(n - 1) + 1; } int main(void) { if (f(any()) == 40) hit(); }`,
		"uninitialised":  `int main(void) { int a[2]; while (any()) {} if (a[0] == 5 && a[1] == 6) hit(); }`,
		"floating point": `int main(void) { float x = any(); while (any()) x *= 1.5f; if (x == 2.25f) hit(); }`,
	} {
		t.Run(name, func(t *testing.T) {
			options := lutra.Options{Strategy: difftest.Limited(induction.New(), 15_000_000)}
			if got, _ := reach(t, source, options); got.Verdict == lutra.Unreachable {
				t.Error("it was proved unreachable")
			}
		})
	}
}

func TestCheckProvesAnEndlessLoopFreeOfFaults(t *testing.T) {
	const source = `char ring[100000]; int main(void) { unsigned at = 0; int *old = 0;
		for (;;) { int own = 1; ring[at] = any(); if (++at == %s) at = 0; %s old = &own; } }`
	for _, c := range []struct {
		limit, statement string
		faults           []string
	}{{"100000", "", nil}, {"100000", "if (old) *old = 2;", []string{"use-after-free"}}, {"100000", "own /= at - 3;", []string{"division"}}} {
		report, err := lutra.Check(t.Context(), load(t, fmt.Sprintf(source, c.limit, c.statement)), alone())
		if err != nil {
			t.Fatal(err)
		}
		var faults []string
		for _, r := range report.Results {
			faults = append(faults, string(r.Fault.Kind))
		}
		if !report.Complete || !slices.Equal(faults, c.faults) {
			t.Errorf("with %q: got %v, complete %t (%s), want %v", c.statement, faults, report.Complete, report.Detail, c.faults)
		}
	}
}

func TestAPointerInALargeArrayDangles(t *testing.T) {
	const source = `int *a[5000]; int main(void) { int i = any() & 4095;
		for (int turn = 0; turn < 2; turn++) { int *p = malloc(4); if (turn) *%s = 1; a[i] = p; free(p); } }`
	for pointer, want := range map[string]int{"p": 0, "a[i]": 1} {
		report, err := lutra.Check(t.Context(), load(t, fmt.Sprintf(source, pointer)), alone())
		if err != nil {
			t.Fatal(err)
		}
		if len(report.Results) != want || want == 0 && !report.Complete {
			t.Errorf("through %s: got %d faults, complete %t (%s), want %d", pointer, len(report.Results), report.Complete, report.Detail, want)
		}
	}
}

func TestAProofNamesItsPremises(t *testing.T) {
	got, _ := reach(t, `int main(void) { while (any()) { void *p = malloc(1); if (!p) hit(); free(p); } }`, alone())
	if got.Verdict != lutra.Unreachable || len(got.Premises) != 1 {
		t.Errorf("got %s on %v, want a proof on the premise that no allocation fails", got.Verdict, got.Premises)
	}
}

func TestAProofOverDeepRecursionSupposesEnoughStack(t *testing.T) {
	report, err := lutra.Check(t.Context(), load(t, `void f(int n) { if (n) f(n - 1); } int main(void) { f(any()); }`), alone())
	if err != nil {
		t.Fatal(err)
	}
	if !report.Complete || len(report.Premises) != 1 {
		t.Errorf("got complete %t on %v, want a proof on the premise of the stack", report.Complete, report.Premises)
	}
}

func TestTheDefaultPortfolioHasInduction(t *testing.T) {
	got, report := reach(t, fmt.Sprintf(pairs[3].source, pairs[3].safe), lutra.Options{})
	if got.Verdict != lutra.Unreachable || report.Stats.Counters["proofs by induction"] == 0 {
		t.Errorf("got %s with %v, want a proof by induction", got.Verdict, report.Stats.Counters)
	}
}
