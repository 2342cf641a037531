package chop_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/difftest"
	"github.com/lutra/lutra/strategy/chop"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/symbolic"
)

// tempting adds calls whose effects are easy to get wrong.
var tempting = difftest.Shape{Extra: []difftest.Statement{
	func(w *difftest.Writer) { // conditional writes, overwritten in part
		pair := w.Global("union { int n[2]; unsigned char b[8]; } @")
		f := w.Function(fmt.Sprintf("void @(int k) { if (k & 1) %[1]s.n[0] = k; else %[1]s.n[1] ^= %[1]s.n[0] + 1; if (k & 2) %[1]s.b[k & 7] = 9; }", "("+pair+")"))
		for range 1 + w.IntN(3) {
			w.Line("%s((unsigned char)(%s));", f, w.Expr())
			if w.IntN(2) == 0 {
				w.Line("%s.b[%s] = 5;", pair, w.Pick("0", "1", "4", "("+w.Expr()+") & 7"))
			}
		}
		w.Braces(fmt.Sprintf("if (%s.b[%s] > %d)", pair, w.Pick("0", "1", "4", "("+w.Expr()+") & 7"), w.IntN(10)), w.Mark)
	},
	func(w *difftest.Writer) { // a list that skipped calls grow and shrink
		list := w.Global("long *@")
		push := w.Function(fmt.Sprintf("void @(int k) { if (k & 4) return; long *n = malloc(2 * sizeof(long)); n[0] = (long)%[1]s; n[1] = k; %[1]s = n; }", list))
		pop := w.Function(fmt.Sprintf("int @(int k) { long *n = %[1]s; if (!n || k & 1) return -1; k = n[1]; %[1]s = (long *)n[0]; free(n); return k; }", list))
		for range 1 + w.IntN(4) {
			w.Line("%s((unsigned char)(%s));", w.Pick(push, push, pop), w.Expr())
			if w.IntN(4) == 0 {
				w.Line("if (%[1]s) %[1]s[1] = 3;", list)
			}
		}
		top := w.Name("top")
		w.Line("int %s = %s(0);", top, pop)
		w.Braces("if ("+w.Cond()+")", func() { w.Braces(fmt.Sprintf("if (%s == %d)", top, w.IntN(6)-1), w.Mark) })
	},
	func(w *difftest.Writer) { // a call that may not return
		f := w.Function(fmt.Sprintf("void @(int k) { if (k %s %d) exit(0); }", w.Pick("<", "==", "==", ">"), w.IntN(256)))
		w.Line("%s((unsigned char)(%s));", f, w.Expr())
		w.Mark()
	},
}}

// randomSkips names some of a program's functions and call sites.
func randomSkips(t *testing.T, p *difftest.Program, random *rand.Rand) []string {
	program, err := p.Load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, f := range program.IR().Functions {
		if (!f.Model || f.Name == "malloc" || f.Name == "free") && random.IntN(3) > 0 {
			names = append(names, f.Name)
		}
	}
	for _, line := range p.Calls {
		if random.IntN(3) == 0 {
			names = append(names, fmt.Sprintf("%s:%d", difftest.File, line))
		}
	}
	return names
}

func TestSameVerdictsAsNativeRuns(t *testing.T) {
	strategies := []symbolic.Strategy{forward.DFS(), forward.BFS(), forward.RandomPath()}
	var recoveries, skipped int64
	for p := range difftest.Cases(t, tempting, 24) {
		random := rand.New(rand.NewPCG(p.Seed, 5))
		for _, options := range []chop.Options{{}, {Slice: true}, {Auto: true, Slice: random.IntN(2) == 0}} {
			if !options.Auto {
				options.Skip = randomSkips(t, p, random)
			}
			extensions := []symbolic.Extension{chop.New(options)}
			if random.IntN(3) == 0 {
				extensions = slices.Insert(extensions, random.IntN(2), prune.New())
			}
			report, err := difftest.Compare(t.Context(), p.Sample(1+random.IntN(6), random), lutra.Options{
				Strategy: strategies[random.IntN(len(strategies))], Extensions: extensions,
			})
			if err != nil {
				t.Fatalf("seed %d with %+v: %v\n%s", p.Seed, options, err, p.Listing())
			}
			recoveries += report.Stats.Recoveries
			for _, call := range chop.Usage(report.Stats) {
				skipped += call.Skipped
			}
		}
	}
	t.Logf("%d calls skipped, %d recoveries", skipped, recoveries)
	if recoveries == 0 {
		t.Error("nothing was recovered, so nothing was tested")
	}
}
