package triage_test

import (
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/triage"
)

// Each line with a comment has that fault, by what a Go function does.
const modelled = `#include <stdlib.h>
struct box { int *p; };
int open_box(struct box *), *make(int), __VERIFIER_nondet_int(void);
void drop(int *), clear(int *), insist(int);
static int a(void) { struct box b = {0};
  return open_box(&b); // null-dereference
}
static int b(void) { int *p = malloc(4); if (!p) return 0; struct box b = {p}; free(p);
  return open_box(&b); // use-after-free
}
static int c(void) { int *p = malloc(4); if (!p) return 0; *p = 1; drop(p);
  return *p; // use-after-free
}
static int d(void) { int n = 1; clear(&n);
  return 9 / n; // division
}
static int e(void) { int *p = make(4);
  return p[1]; // out-of-bounds
}
static int f(void) { int *p = make(4);
  if (*p) // uninitialised
    return drop(p), 1;
  return drop(p), 0;
}
static int g(void) {
  return !make(4); // leak
}
static int h(void) {
  insist(0); // assertion
  return 0;
}
static int i(void) { char small;
  clear((int *)&small); // out-of-bounds
  return 0;
}
static int j(void) { int local;
  drop(&local); // invalid-free
  return 0;
}
int main(void) {
  switch (__VERIFIER_nondet_int()) {
  case 1: return a(); case 2: return b(); case 3: return c(); case 4: return d(); case 5: return e();
  case 6: return f(); case 7: return g(); case 8: return h(); case 9: return i(); case 10: return j();
  }
}`

func TestFaultsByGoFunctionsAreConfirmed(t *testing.T) {
	for i, f := range judgeModelled(t, modelled) {
		if f.Word() != "confirmed" && (f.Warning.Kind != symbolic.Leak || f.Word() == "refuted") {
			t.Errorf("warning %d, at %s, is %s: %s", i, f.Target, f.Word(), f.Detail)
		}
	}
}

// No run gets past a function with no body, so only the prover can speak.
func TestFaultsByGoFunctionsAreNotRefuted(t *testing.T) {
	for i, f := range judgeModelled(t, strings.Replace(modelled, "int main(void) {", "void elsewhere(void); int main(void) { elsewhere();", 1)) {
		if f.Word() == "refuted" {
			t.Errorf("warning %d, at %s, is refuted: %s", i, f.Target, f.Detail)
		}
	}
}

func judgeModelled(t *testing.T, source string) []triage.Finding {
	options := []lutra.LoadOption{lutra.Source("a.c", source)}
	for name, f := range map[string]func(*symbolic.Call){
		"open_box": func(c *symbolic.Call) { c.ReturnTerm(c.Load(c.LoadPointer(c.Pointer(0)), 32)) },
		"make":     func(c *symbolic.Call) { c.ReturnPointer(c.Alloc(c.Uint(0))) },
		"drop":     func(c *symbolic.Call) { c.Free(c.Pointer(0)) },
		"clear":    func(c *symbolic.Call) { c.Store(c.Pointer(0), term.Const(32, 0)) },
		"insist":   func(c *symbolic.Call) { c.Assert(c.Term(0), "it is zero") },
	} {
		options = append(options, lutra.Native(name, func(c *symbolic.Call) error { f(c); return nil }))
	}
	program, err := lutra.Load(t.Context(), options...)
	if err != nil {
		t.Fatal(err)
	}
	var warnings []triage.Warning
	for i, line := range strings.Split(source, "\n") {
		if _, kind, ok := strings.Cut(line, " // "); ok {
			warnings = append(warnings, triage.Warning{File: "a.c", Line: i + 1, Message: kind, Kind: lutra.FaultKind(kind)})
		}
	}
	findings, err := triage.Judge(t.Context(), program, warnings, triage.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if len(findings.Warnings) > 0 {
		t.Error(findings.Warnings)
	}
	return findings.Results
}
