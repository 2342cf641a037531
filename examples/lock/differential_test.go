package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/difftest"
	"github.com/lutra/lutra/strategy/chop"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/merge"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/symbolic"
)

// The locks do nothing, and only the native run keeps track of them. So to every technique, paths that
// hold different locks differ in nothing but the checker's own state.
const (
	locks         = "static int locks[3]; static void lock(int *m) {} static void unlock(int *m) {} static void (*take)(int *) = lock;\n"
	enginePrelude = locks + "#define MISUSES(i, takes) 0\n"
	nativePrelude = locks + `static int taken_in[3];
#define MISUSES(i, takes) ({ int held = taken_in[i] == run_number; taken_in[i] = takes ? run_number : 0; held == takes; })
`
)

// useLock writes calls of the locks. Natively, the mark before a call is reached if the call is at fault.
func useLock(w *difftest.Writer) {
	i := w.Name("index")
	call := func(takes int, function string) func() {
		return func() {
			w.Braces(fmt.Sprintf("if (MISUSES(%s, %d))", i, takes), w.Mark)
			w.Line("%s(&locks[%s]);", function, i)
		}
	}
	take, giveBack := call(1, w.Pick("lock", "lock", "take")), call(0, "unlock")
	w.Braces("", func() {
		w.Line("int %s = %s;", i, w.Pick("0", "1", "2", "(unsigned)("+w.Expr()+") % 3"))
		switch w.IntN(6) {
		case 0:
			w.Braces(fmt.Sprintf("if (%s)", w.Cond()), take)
		case 1:
			w.Braces(fmt.Sprintf("if (%s)", w.Cond()), giveBack)
		default:
			take()
			w.Braces("", func() { w.Block(2) })
			giveBack()
		}
	})
}

func TestEveryTechniqueAgreesWithNativeRuns(t *testing.T) {
	techniques := map[string]lutra.Options{}
	for _, name := range strings.Fields("auto dfs bfs random-state random-path covnew klee sage sdse intra-sdse random-finish ccbse mix") {
		techniques[name] = lutra.Options{Strategy: parse(t, name)}
	}
	for name, e := range map[string]symbolic.Extension{"prune": prune.New(), "merge": merge.New(), "chop": chop.New(chop.Options{Auto: true})} {
		techniques[name] = lutra.Options{Strategy: forward.DFS(), Extensions: []symbolic.Extension{e}}
	}
	// These may leave a target unknown, and get so much work.
	partial := map[string]int64{"fuzz": 200_000, "concolic": 200_000, "induction": 20_000_000, "prove": 2_000_000}
	for name, work := range partial {
		techniques[name] = lutra.Options{Strategy: difftest.Limited(parse(t, name), work)}
	}
	seen := map[string]int{}
	support := difftest.Support{Native: nativePrelude, Engine: enginePrelude, Load: []lutra.LoadOption{lutra.Checkers(lockOrder)}}
	for p := range difftest.Cases(t, difftest.Shape{Extra: []difftest.Statement{useLock}, Support: support}, 6) {
		program, err := p.Load(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		targets, want := lockTargets(p)
		for name, options := range techniques {
			if options.Targets, options.Seed = targets, p.Seed; len(targets) == 0 {
				break
			}
			report, err := lutra.Reach(t.Context(), program, options)
			if err != nil {
				t.Fatal(err)
			}
			for i, r := range report.Results {
				if seen[name+" "+string(r.Verdict)]++; r.Verdict != want[i] && (r.Verdict != lutra.Unknown || partial[name] == 0) {
					t.Fatalf("seed %d, %s: %s is %s, and natively %s. %s\n%s", p.Seed, name, r.Target, r.Verdict, want[i], r.Detail, p.Listing())
				}
			}
		}
	}
	if t.Log(seen); seen["auto reachable"] == 0 || seen["auto unreachable"] == 0 || seen["induction reachable"] == 0 {
		t.Errorf("the verdicts are %v, so little was tested", seen)
	}
}

// lockTargets returns the calls of the locks, and what the native runs say of each.
func lockTargets(p *difftest.Program) (targets []lutra.Target, verdicts []lutra.Verdict) {
	lines := strings.Split(p.Source, "\n")
	for _, mark := range p.Targets {
		if !strings.Contains(lines[mark.Line-2], "MISUSES") {
			continue
		}
		verdict := lutra.Unreachable
		if mark.Reachable() {
			verdict = lutra.Reachable
		}
		targets, verdicts = append(targets, lutra.FaultAt(difftest.File, mark.Line+2, lockOrder.Kind)), append(verdicts, verdict)
	}
	return targets, verdicts
}

func parse(t *testing.T, name string) symbolic.Strategy {
	s, err := lutra.ParseStrategy(name)
	if err != nil {
		t.Fatal(err)
	}
	return s
}
