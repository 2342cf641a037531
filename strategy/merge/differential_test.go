package merge_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/difftest"
	"github.com/lutra/lutra/strategy/ccbse"
	"github.com/lutra/lutra/strategy/chop"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/merge"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/strategy/sdse"
	"github.com/lutra/lutra/symbolic"
)

// diamond is code whose paths meet again, and a condition that shows whether they were joined rightly.
// In these, K and L stand for small constants, V for an input, B for a condition on one, and F for the function.
type diamond struct{ function, code, shows string }

var diamonds = []diamond{
	{code: "int u = 0; if (B || B && B) u = K; else if (V == L) u = K;", shows: "u == K"},
	{code: "int u = L; if (B) u++; if (B) u += K; if (B) u = -u;", shows: "u == K + L"},
	{code: "int u[2] = {0}; if (B) u[0] = K; else u[1] = L; if (B) u[0] = u[1];", shows: "u[0] == L"},
	{code: "union { int whole; char part[4]; } u = {0}; if (B) u.part[1] = 1; else u.whole = K; if (B) u.part[0] = L;", shows: "u.whole > L"},
	{code: "union { int whole; short half[2]; } u = {0}; int w = 0; if (B) { u.whole = 0x10002; w = u.half[1]; }", shows: "w + u.half[0] == 3"},
	{code: "int u = 1, w = 2, *q = &u; if (B) q = &w; if (B) *q = K;", shows: "u == K"},
	{code: "int u[3] = {1, 2, 3}, *q = u; if (B) q++; if (B) q++; if (q < u + 2 && B) *q = 0;", shows: "u[1] + *q == 3"},
	{code: "int u = 0, d = V & 3; if (d != 0 && 12 / d == 4 || B) u = 1;", shows: "u"},
	{code: "int u = 0, *q = B ? &u : 0; if (B && q && *q == 0) u = K;", shows: "u"},
	{code: "int u = 0; switch (V & 15) { case 1: case 3: u = K; break; case 2: u = K; break; case 7: u = 1; default: u += L; }", shows: "u == K"},
	{code: "static const char kind[256] = {[3] = 1, [K] = 2, [200] = 1}; int u = B && kind[V] == 1 || kind[V] == 2;", shows: "u"},
	{code: "char t[4] = {0, 1, 2, 3}; int u = 0; if (B) { t[1] = K; u = t[V & 3]; }", shows: "u == K"},
	{code: "int u = 0, t[1] = {L}; for (int i = 0; i < 3; i++) { if (V & 1 << i) u += t[0]; t[0] += B; }", shows: "u == 2 * L + 1"},
	{code: "int u = 0; for (int i = 0; i < 3; i++) { if (B && B) continue; if (V == i || V == K) break; u++; }", shows: "u == 2"},
	{function: "int @(int c) { return c == K || c > 200 && c < 230; }", code: "int u = F(V) || F(V + 1) && B;", shows: "u"},
	{function: "int @(int c) { if (c & 1) return K; if (c & 2) return L; return K; }", code: "int u = B ? F(V) : F(V >> 2);", shows: "u == K"},
	{function: "void @(int *p, int c) { if (c & 4) *p += K; }", code: "int u = 0, w = 0; F(&u, V); if (B) F(&w, V); F(&w, V);", shows: "u == w"},
	{function: "int @(int c) { int t[2] = {K, L}; if (c & 1) t[0] = L; if (c & 2) return t[0]; return t[1]; }", code: "int u = F(V) == L || B;", shows: "u"},
	{function: "int @(int c, int n) { return n == 0 ? 0 : (c & 1 ? 1 : 0) + @(c >> 1, n - 1); }", code: "int u = F(V, 3) + (B ? F(V, 2) : 0);", shows: "u == 3"},
}

func (d diamond) write(w *difftest.Writer) {
	k, l := fmt.Sprint(4+w.IntN(9)), fmt.Sprint(w.IntN(9))
	var function string
	fill := func(text string) string {
		var filled strings.Builder
		for _, c := range text {
			switch input := w.Pick("in0", "in1"); c {
			case 'K':
				filled.WriteString(k)
			case 'L':
				filled.WriteString(l)
			case 'V':
				filled.WriteString(input)
			case 'B':
				fmt.Fprintf(&filled, w.Pick("!!(%s & %d)", "(%s > %d)", "(%s != %d)"), input, 1<<w.IntN(8))
			case 'F':
				filled.WriteString(function)
			default:
				filled.WriteRune(c)
			}
		}
		return filled.String()
	}
	if d.function != "" {
		function = w.Function(fill(d.function))
	}
	w.Braces("", func() {
		w.Line("%s", fill(d.code))
		if w.IntN(2) == 0 {
			w.Line("%s = %s;", w.Variable(), fill(d.shows))
		}
		w.Braces("if ("+fill(d.shows)+")", w.Mark)
	})
}

func with(strategy symbolic.Strategy, extensions ...symbolic.Extension) lutra.Options {
	return lutra.Options{Strategy: strategy, Extensions: extensions}
}

func TestVerdictsMatchNativeRuns(t *testing.T) {
	shape := difftest.Shape{Extra: []difftest.Statement{func(w *difftest.Writer) { diamonds[w.IntN(len(diamonds))].write(w) }}}
	var total symbolic.Stats
	for p := range difftest.Cases(t, shape, 24) {
		random := rand.New(rand.NewPCG(p.Seed, 0))
		either := func() symbolic.Extension {
			return []symbolic.Extension{merge.Fold(), merge.New(), merge.New()}[random.IntN(3)]
		}
		skip := chop.New(chop.Options{Skip: p.Quiet, Slice: p.Seed%2 == 0})
		parallel := with(forward.BFS(), either())
		parallel.Jobs = 3
		combined := []lutra.Options{
			with(forward.DFS(), either(), prune.With(prune.Options{Eager: true})),
			with(sdse.New(), prune.New(), either()),
			with(forward.DFS(), skip, either()),
			with(forward.KLEE(), either(), skip, prune.New()),
			with(ccbse.Mix(forward.KLEE(), forward.RandomPath()), either()),
			parallel,
		}
		// No path passes a target that is open, so a few leave more to merge than all.
		for _, options := range []lutra.Options{with(forward.DFS(), either()), combined[p.Seed%6], combined[random.IntN(6)]} {
			total.Add(difftest.Require(t, p.Sample(1+random.IntN(4), random), options).Stats)
		}
		if p.Seed%2 == 0 {
			total.Add(difftest.Require(t, p, with(forward.DFS(), either())).Stats)
		} else {
			difftest.RequireFaults(t, p, with(forward.DFS(), either()))
		}
	}
	if t.Logf("%d regions were merged", total.Counters["regions_merged"]); total.Counters["regions_merged"] == 0 {
		t.Error("the programs do not exercise merging")
	}
}
