package checker_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/checker"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/symbolic/symtest"
	"github.com/lutra/lutra/triage"
)

// frozen finds a write to an object that was given to freeze.
var frozen = &checker.Checker{Kind: "frozen-write", Run: func(pass *checker.Pass) {
	isFrozen := pass.NewMap()
	for call := range pass.Calls("freeze") {
		isFrozen.Set(call.After, call.After.Object(call.Args[0]), checker.Const(1))
	}
	for access := range pass.Accesses() {
		if c := access.Before; access.Writes {
			c.Report(isFrozen.Get(c, c.Object(access.Address)), "the object is frozen")
		}
	}
}}

// quota adds up the results of grant, which must stay below 10.
var quota = &checker.Checker{Kind: "over-quota", Run: func(pass *checker.Pass) {
	total := pass.NewVar()
	for call := range pass.Calls("grant") {
		c := call.After
		sum := c.Op(term.OpAdd, total.Get(c), call.Result())
		total.Set(c, sum)
		c.Report(c.Op(term.OpUle, checker.Const(10), sum), "too much is granted")
	}
}}

const source = `#include <stdlib.h>
unsigned char __VERIFIER_nondet_uchar(void);
void freeze(void *p) {}
int grant(int n) { return n; }
static int (*ask)(int) = grant;
void spend(int n) {
  grant(n & 7); // want no fault
  ask(2); // want no fault
  grant(1); // want fault over-quota
}
int main(void) {
  int *a = malloc(8); // want fault leak
  int b[2], n = __VERIFIER_nondet_uchar();
  freeze(a + 1);
  b[n & 1] = 1; // want no fault
  *(n == 5 ? a : b) = 2; // want fault frozen-write
  spend(n);
  return 0;
}
`

func TestStateAndMatching(t *testing.T) {
	for _, strategy := range []string{"bfs", "auto"} {
		symtest.Options{Args: []string{"--strategy", strategy, "--detect", "all,conversion"}, Checkers: []*checker.Checker{frozen, quota}}.RunSource(t, "a.c", source)
	}
}

func load(t *testing.T, checkers ...*checker.Checker) (*lutra.Program, error) {
	return lutra.Load(t.Context(), lutra.Source("a.c", source), lutra.Checkers(checkers...))
}

func TestTriageAndSARIF(t *testing.T) {
	program, err := load(t, frozen, quota)
	if err != nil {
		t.Fatal(err)
	}
	warnings := []triage.Warning{
		{File: "a.c", Line: 9, Kind: quota.Kind, Message: "quota"}, {File: "a.c", Line: 8, Kind: quota.Kind, Message: "quota"},
		{File: "a.c", Line: 16, Kind: frozen.Kind, Message: "frozen"},
	}
	findings, err := triage.Judge(t.Context(), program, warnings, triage.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []lutra.Verdict{lutra.Reachable, lutra.Unreachable, lutra.Reachable} {
		if r := findings.Results[i]; r.Verdict != want {
			t.Errorf("line %d is %s, want %s. %s", warnings[i].Line, r.Verdict, want, r.Detail)
		}
	}
	report, err := lutra.Check(t.Context(), program, lutra.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var log strings.Builder
	if err := triage.WriteSARIF(&log, report); err != nil || !strings.Contains(log.String(), `"over-quota"`) {
		t.Errorf("the log lacks the kind (%v): %s", err, &log)
	}
}

func TestAStartInTheMiddleSupposesTheFirstState(t *testing.T) {
	program, err := load(t, quota)
	if err != nil {
		t.Fatal(err)
	}
	report, err := lutra.Reach(t.Context(), program, lutra.Options{Entry: "spend", Targets: []lutra.Target{lutra.FaultAt("a.c", 7, quota.Kind)}})
	if err != nil {
		t.Fatal(err)
	}
	if r := report.Results[0]; r.Verdict != lutra.Unreachable || !slices.Contains(r.Premises, symbolic.OnLibraryState) {
		t.Errorf("got %+v", r)
	}
}

func TestKindsThatAreOffAddNoCode(t *testing.T) {
	program, err := load(t)
	if err != nil {
		t.Fatal(err)
	}
	same, err := program.Instrumented(t.Context(), symbolic.Leak, symbolic.SignedOverflow, symbolic.DescriptorLeak)
	if err != nil || same != program || slices.ContainsFunc(program.IR().Nodes, func(n *icfg.Node) bool { return n.Is(icfg.Check) }) {
		t.Errorf("the program has changed (%v)", err)
	}
	if _, err := lutra.Check(t.Context(), program, lutra.Options{Detect: []lutra.FaultKind{quota.Kind}}); err == nil {
		t.Error("a kind with no checker was looked for")
	}
}

func TestMisuse(t *testing.T) {
	named := func(kind symbolic.FaultKind) *checker.Checker { return &checker.Checker{Kind: kind, Run: quota.Run} }
	running := func(run func(*checker.Pass)) *checker.Checker { return &checker.Checker{Kind: "mine", Run: run} }
	for want, c := range map[string]*checker.Checker{
		"has no Run":       {Kind: "mine"},
		"lower-case words": named("My Kind"),
		"engine's own":     named("double-free"),
		"built in":         named(symbolic.Overlap),
		"two checkers":     named(frozen.Kind),
		"no one successor": running(func(p *checker.Pass) {
			for n := range p.Nodes() {
				p.After(n)
			}
		}),
		"inside the C library": running(func(p *checker.Pass) {
			p.NewVar().Set(p.Before(p.Program.FunctionsNamed("malloc")[0].Entry()), checker.Const(1))
		}),
		"may not have been computed": running(func(p *checker.Pass) {
			for call := range p.Calls("grant") {
				call.After.Report(p.NewVar().Get(call.Before.If(call.Args[0])), "")
			}
		}),
	} {
		if _, err := load(t, frozen, c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
