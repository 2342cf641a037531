package symbolic_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/symbolic"
)

func TestFaultsHaveACauseAndASubject(t *testing.T) {
	const untold = -2
	cases := []struct {
		statement string
		cause     symbolic.Cause
		operand   int
		text      string
	}{
		{"sink = one / zero", symbolic.DivisionByZero, 1, "zero"},
		{"sink = lowest / (zero - 1)", symbolic.DivisionOverflow, symbolic.WholeNode, "lowest / (zero - 1)"},
		{"sink = one << lowest", symbolic.ShiftCount, 1, "lowest"},
		{"sink = lowest - one", symbolic.ResultOverflow, symbolic.WholeNode, "lowest - one"},
		{"sink = one + unset", symbolic.UninitialisedUse, 1, "unset"},
		{"*live = *null", symbolic.NullPointer, 0, "null"},
		{"sink = live[4]", symbolic.ReadOutside, 0, "live"},
		{"live[-1] = 0", symbolic.WriteOutside, 0, "live"},
		{"*dead = 0", symbolic.UseOfFreed, 0, "dead"},
		{"*text = 0", symbolic.WriteToReadOnly, 0, "text"},
		{"*wild = 0", symbolic.NoObject, 0, "wild"},
		{"free(dead)", symbolic.DoubleFree, 1, "dead"},
		{"free(live + 1)", symbolic.FreeOfInterior, 1, "live + 1"},
		{"free(text)", symbolic.FreeOfNonHeap, 1, "text"},
		{"free(wild)", symbolic.FreeOfNoObject, 1, "wild"},
		{"strcpy(live, null)", symbolic.NullPointer, 2, "null"},
		{"strcpy(null, text)", symbolic.NullPointer, 1, "null"},
		{"strcpy(live, text)", symbolic.WriteOutside, 1, "live"},
		{"sink = strcmp(text, dead)", symbolic.UseOfFreed, 2, "dead"},
		{"sink = strcmp(null, NULL)", symbolic.NullPointer, 1, "null"},
		{`printf("%d %s %s", zero, text, dead)`, symbolic.UseOfFreed, 4, "dead"},
		{`printf("%p %s", dead, dead)`, symbolic.UseOfFreed, untold, ""},
		{"div(one, zero)", symbolic.DivisionByZero, 3, "zero"},
	}
	var body strings.Builder
	for i, c := range cases {
		fmt.Fprintf(&body, "case %d: %s; break;\n", i, c.statement)
	}
	e := load(t, `#include <stdio.h>
int main(void) {
  int zero = sink, one = zero + 1, lowest = zero - 2147483647 - 1, unset;
  char *null = (char *)(long)zero, *wild = null + 100000, *text = "longer", *live = calloc(4, 1), *dead = malloc(4); free(dead);
  switch (any_int()) {
`+body.String()+"}}")
	ended := map[symbolic.Cause]bool{}
	note := attach(func(x *symbolic.Search) {
		x.Hook(symbolic.Hooks{Ended: func(_ *symbolic.State, how symbolic.Ending) {
			if how == symbolic.Faulted {
				ended[x.Fault().Cause] = true
			}
		}})
	})
	report := explore(t.Context(), t, e, symbolic.Options{
		AllFaults: true, Semantics: symbolic.Semantics{Detect: []symbolic.FaultKind{symbolic.SignedOverflow, symbolic.Uninitialised}},
		Plans: []symbolic.Plan{{Strategy: forward.DFS(), Extensions: []symbolic.Extension{note}}},
	})
	const firstLine = 6
	faults := map[int]*symbolic.Fault{}
	for _, r := range report.Results {
		if i := r.Fault.Line - firstLine; faults[i] == nil || r.Fault.Cause == cases[i].cause {
			faults[i] = r.Fault
		}
	}
	for i, c := range cases {
		f := faults[i]
		got, _ := json.Marshal(f)
		switch {
		case f == nil || f.Cause != c.cause || f.Kind != c.cause.Kind() || !f.Kind.IsOptional() && !ended[c.cause]:
			t.Errorf("%s: got %s, want cause %s", c.statement, got, c.cause)
		case (f.Subject == nil) != (c.operand == untold):
			t.Errorf("%s: got %s", c.statement, got)
		case f.Subject != nil && (f.Subject.Operand != c.operand || f.Subject.Text != c.text || f.Subject.Line != f.Line):
			t.Errorf("%s: got %s, want operand %d, %s", c.statement, got, c.operand, c.text)
		}
	}
}

func TestAnUnknownNodeIsNoNop(t *testing.T) {
	for name, change := range map[string]func(*icfg.Node){
		"kind":      func(n *icfg.Node) { n.Kind = 200 },
		"primitive": func(n *icfg.Node) { n.Kind, n.Primitive = icfg.Intrinsic, 200 },
	} {
		e := load(t, "void after(void) {} void f(void) { sink = 1; } int main(void) { f(); after(); }")
		for _, n := range e.Program().FunctionsNamed("f")[0].Nodes {
			if n.Kind == icfg.Store {
				change(n)
			}
		}
		t.Run(name, func(t *testing.T) {
			wantVerdicts(t, explore(t.Context(), t, e, symbolic.Options{Targets: calls(e, "after")}), "after unknown unsupported")
		})
	}
}
