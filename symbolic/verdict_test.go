package symbolic_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/chop"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/symbolic"
)

// replays reports whether a run of a witness calls a function.
func replays(t *testing.T, e *symbolic.Engine, given symbolic.Semantics, w *symbolic.Witness, name string) (called bool) {
	t.Helper()
	_, err := e.Run(t.Context(), symbolic.RunOptions{Semantics: given, Witness: w, MaxInstructions: 1 << 20, Covered: func(n *icfg.Node) {
		called = called || n.Func.Name == name
	}})
	if err != nil {
		t.Fatal(err)
	}
	return called
}

func TestAGoFunctionsOwnVariablesAreInTheWitness(t *testing.T) {
	e := load(t, `void hit(void) {} int sensor(int);
int main(void) { int a = sensor(any_int()), b = sensor(1); if (a == 1000 && b == 77) hit(); }`)
	var counter uint64
	for name, id := range map[string]func() uint64{"one ID": func() uint64 { return 1 }, "a counter": func() uint64 { counter++; return counter }} {
		given := symbolic.Semantics{Functions: map[string]symbolic.Func{"sensor": func(c *symbolic.Call) error {
			c.ReturnTerm(term.Binary(term.OpAdd, c.Term(0), term.Unary(term.OpZExt, 32, term.Var(8, id()))))
			return nil
		}}}
		r := explore(t.Context(), t, e, symbolic.Options{Semantics: given, Targets: calls(e, "hit")}).Results[0]
		if r.Verdict != symbolic.Reachable || !replays(t, e, given, r.Witness, "hit") {
			t.Errorf("%s: got %+v, with witness %+v", name, r, r.Witness)
		}
	}
}

func TestEveryTechniqueLetsVolatileObjectsChange(t *testing.T) {
	const source = `void hit(void) {} void plain(void) {} int __VERIFIER_nondet_int(void);
static volatile int flag, count;
void isr(void) { flag = 1; count += 2; }
static int poll(void) { return flag; }
static int seen;
static void note(void) { seen = flag; }
int main(void) { %s }`
	for _, body := range []string{
		"while (!flag) {} hit();",
		"if (!poll() && poll() && !poll()) hit();",
		"flag = 0; note(); if (seen) hit();",
		"for (int i = 0; i < 3000; i++) if (i > 2900 && flag) { hit(); break; }",
		"for (int i = 0; i < 4; i++) { if (__VERIFIER_nondet_int()) seen++; count = 0; } if (seen == 4 && count == 2) hit();",
	} {
		p, err := lutra.Load(t.Context(), lutra.Source("a.c", strings.Replace(source, "%s", "if (flag != 1) plain();"+body, 1)))
		if err != nil {
			t.Fatal(err)
		}
		techniques := map[string]symbolic.Extension{"prune": prune.With(prune.Options{Eager: true}), "invariants": prune.Generalise()}
		if strings.Contains(body, "note") {
			techniques["chop"] = chop.New(chop.Options{Skip: []string{"note"}, Slice: true})
		}
		for name, technique := range techniques {
			report, err := lutra.Reach(t.Context(), p, lutra.Options{
				Targets: []lutra.Target{lutra.Call("hit"), lutra.Call("plain")}, Strategy: forward.BFS(), Extensions: []symbolic.Extension{technique},
			})
			if err != nil {
				t.Fatal(err)
			}
			hit, plain := report.Results[0], report.Results[1]
			switch {
			case hit.Verdict == symbolic.Unknown && name == "invariants":
			case hit.Verdict != symbolic.Reachable || !replays(t, symbolic.NewEngine(p.IR(), nil), symbolic.Semantics{}, hit.Witness, "hit"):
				t.Errorf("%s, %s: got %+v", name, body, hit)
			case !slices.ContainsFunc(hit.Witness.Assumes, func(a symbolic.Assumption) bool { return a.Kind == symbolic.AssumesVolatile }):
				t.Errorf("%s, %s: the witness assumes %+v", name, body, hit.Witness.Assumes)
			case plain.Verdict != symbolic.Reachable || len(plain.Witness.Assumes) > 0:
				t.Errorf("%s, %s: a target that needs no change has %+v", name, body, plain.Witness)
			}
		}
	}
}

func TestAWitnessOutranksAProof(t *testing.T) {
	e := load(t, `void first(void) {} void second(void) {}
int main(void) { if (any_int()) { first(); second(); } }`)
	targets := calls(e, "first", "second")
	// This plan is cut short just after the first target, without having been there.
	wrong := attach(func(x *symbolic.Search) {
		for _, n := range e.Program().Nodes {
			if n.Callee() == targets[0].Nodes[0].Func {
				x.Watch(n, func(s *symbolic.State) {
					s.Jump(n.Succs[0])
					x.GiveUp(s, symbolic.Approximation, "given up")
				})
			}
		}
	})
	var told []symbolic.Verdict
	report := explore(t.Context(), t, e, symbolic.Options{
		Targets: targets, Plans: []symbolic.Plan{{Strategy: forward.DFS(), Extensions: []symbolic.Extension{wrong}}, {Strategy: forward.DFS()}},
		OnResult: func(r symbolic.Result) { told = append(told, r.Verdict) },
	})
	wantVerdicts(t, report, "first reachable", "second reachable")
	if len(report.Warnings) != 1 || !strings.HasPrefix(report.Warnings[0], "WRONG PROOF: first") || told[0] != symbolic.Unreachable {
		t.Errorf("told %v, with warnings %q", told, report.Warnings)
	}
}

func TestTheReasonIsTheObstacleThatMatters(t *testing.T) {
	e := load(t, `void behind(void) {} void ahead(void) {} void unseen(void);
int main(void) {
  int n = any_int();
  if (n == 1) { unseen(); behind(); }
  for (unsigned long long i = 0; i < 1ull << 60; i++)
    if (any_byte()) sink++;
  ahead();
}`)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	expiring := &deadline{Context: ctx}
	report := explore(expiring, t, e, symbolic.Options{Targets: calls(e, "behind", "ahead"), Plans: []symbolic.Plan{
		{Strategy: forward.BFS(), Extensions: []symbolic.Extension{stopAfter(200, cancel)}},
	}})
	wantVerdicts(t, report, "behind unknown external", "ahead unknown timeout")
	if detail := report.Results[1].Detail; !strings.HasPrefix(detail, "the time ran out") || !strings.Contains(detail, "unseen has no body") {
		t.Errorf("the detail is %q", detail)
	}
	if report.Reason != symbolic.Timeout {
		t.Errorf("the search is incomplete for reason %s", report.Reason)
	}
}

// deadline is a context that expires when its parent is cancelled.
type deadline struct{ context.Context }

func (d *deadline) Value(any) any { return nil }

func (d *deadline) Err() error {
	if d.Context.Err() != nil {
		return context.DeadlineExceeded
	}
	return nil
}

func TestAnUnusedGoFunctionIsWarnedOf(t *testing.T) {
	nothing := func(*symbolic.Call) error { return nil }
	p, err := lutra.Load(t.Context(), lutra.Source("a.c", "int sensor(void), spare(void); int own(void) { return 1; }\nint main(void) { return sensor() + own(); }"),
		lutra.Native("sensor", nothing), lutra.Native("spare", nothing), lutra.Native("own", nothing), lutra.Native("senssor", nothing))
	if err != nil {
		t.Fatal(err)
	}
	report, err := lutra.Check(t.Context(), p, lutra.Options{})
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		"the Go function for own is not used: the program defines it, at a.c:1",
		"the Go function for senssor is not used: the program declares no such function; did you mean sensor?",
	}
	if !slices.Equal(p.IR().Warnings, want) || !slices.Equal(report.Warnings, want) {
		t.Errorf("the program warns %q, and the report %q", p.IR().Warnings, report.Warnings)
	}
}
