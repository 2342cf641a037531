package prune_test

import (
	"fmt"
	"strings"

	"github.com/lutra/lutra/internal/difftest"
)

// temptation makes two paths that differ in one respect, joins them, forks again so
// that pruning looks at them, and only then lets the difference show.
type temptation struct {
	setUp, one, other string
	// Either shows is a condition that tells the two apart, or risk faults unless safe.
	shows, safe, risk string
	tearDown          string
}

// In these, K and L stand for small constants, and V for a value that depends on input.
func temptations() []temptation {
	const heap = "int *h = malloc(2 * sizeof *h); h[0] = h[1] = 0;"
	return []temptation{
		{setUp: heap, one: "h[1] = K;", other: "h[1] = L;", shows: "h[1] == K", tearDown: "free(h);"},
		{setUp: heap, one: "h[0] = K;", other: "h[1] = K;", shows: "h[V & 1] > L", tearDown: "free(h);"},
		{setUp: "int u = 0, w = 0, *q;", one: "q = &u;", other: "q = &w;", shows: "(*q = K, u == K)"},
		{setUp: "int u[3] = {0}, *q;", one: "q = u + 1;", other: "q = u + 2;", shows: "(*q = K, u[2] != 0)"},
		{setUp: "int u = 0, *q;", one: "q = &u;", other: "q = 0;", shows: "q"},
		{setUp: "int u = 0, *q;", one: "q = &u;", other: "q = 0;", safe: "q != 0", risk: "*q = 1;"},
		{setUp: "int u[2], *q = u, *r;", one: "r = u;", other: "r = u + 1;", shows: "q == r"},
		{setUp: "int u[4] = {0}, n;", one: "n = K & 3;", other: "n = V & 3;", shows: "(u[n] = 1, u[L & 3])"},
		{setUp: "int u[4] = {1, 2, 3, 4}, n;", one: "n = V & 3;", other: "n = V & 7;", safe: "n < 4", risk: "g1 = u[n];"},
		{setUp: heap + " int gone = 0;", one: "free(h); gone = 1;", other: "", safe: "!gone", risk: "h[0] = 1;", tearDown: "free(h);"},
		{setUp: heap + " int gone = 0;", one: "free(h); gone = 1;", other: "", safe: "!gone", risk: "free(h);"},
		{setUp: "int *h, n;", one: "n = 3; h = malloc(12);", other: "n = 2; h = malloc(8);", safe: "n > 2", risk: "h[2] = 0;", tearDown: "free(h);"},
		{setUp: "int d;", one: "d = 0;", other: "d = K;", safe: "d != 0", risk: "g1 = 10 / d;"},
		{setUp: "int d;", one: "d = 40;", other: "d = V & 63;", safe: "d < 32", risk: "g1 = (int)(1u << d >> 4);"},
		{setUp: "unsigned u;", one: "u = K;", other: "u = -1u - L;", shows: "u + 60 >= 60"},
		{setUp: "unsigned char u;", one: "u = 100;", other: "u = 250;", shows: "(unsigned char)(u + K + 6) < 50"},
		{setUp: "signed char u;", one: "u = V & 63;", other: "u = (signed char)(V | 128);", shows: "(long long)u + K < 0"},
		{setUp: "int u = V, w;", one: "w = u;", other: "w = u + (V & 1);", shows: "u != w"},
		{setUp: "int u = V, w;", one: "w = u + K;", other: "w = 2 * K - u;", shows: "u > 9 && w < 9"},
		{setUp: "union { int whole; char part[4]; } u = {0};", one: "u.part[1] = 1;", other: "u.part[2] = 1;", shows: "(u.part[0] = K, u.whole > 999)"},
		{setUp: "struct { int u, *q; } s = {0, &g0}, t;", one: "s.u = K;", other: "s.q = &g1;", shows: "(t = s, t.q == &g1 || t.u == L)"},
		{setUp: "static int table[4] = {1, 2, 3, 4};", one: "", other: "table[2] = K;", shows: "table[2] + table[V & 3] == 6", tearDown: "table[2] = 3;"},
		{setUp: "int u;", one: "u = K;", other: "u = L;", shows: "(FORK(V), u == L)"},
		{setUp: "int u[1];", one: "u[0] = K;", other: "u[0] = L;", shows: "(FORK(V), u[0] == L)"},
	}
}

func (t temptation) write(w *difftest.Writer) {
	bit := func() string { return fmt.Sprintf("%s & %d", w.Pick("in0", "in1"), 1<<w.IntN(8)) }
	counter := w.Global("int @")
	// A fork in a callee, at which the difference is in a caller's frame.
	fork := w.Function(fmt.Sprintf("int @(int v) { if (v & 4) %s++; return 0; }", counter))
	fill := strings.NewReplacer("FORK", fork, "K", fmt.Sprint(1+w.IntN(9)), "L", fmt.Sprint(w.IntN(9)), "V", w.Pick("in0", "in1")).Replace
	one, other := t.one, t.other
	if w.IntN(2) == 0 {
		one, other = other, one
	}
	w.Braces("", func() {
		w.Line("%s", fill(t.setUp))
		w.Line("if (%s) { %s } else { %s }", bit(), fill(one), fill(other))
		w.Line("if (%s) %s++;", bit(), counter)
		if t.shows != "" {
			// The difference may pass through a register, a global or an element first.
			carrier := w.Pick("x", w.Global("int @"), w.Global("int @[2]")+"[1]")
			w.Line("%s = !!(%s);", carrier, fill(t.shows))
			if w.IntN(2) == 0 {
				w.Line("if (%s) %s++;", bit(), counter)
			}
			w.Braces("if ("+carrier+")", w.Mark)
		} else {
			w.Check(t.safe, t.risk)
			w.Mark()
		}
		w.Line("%s", t.tearDown)
	})
}

func temptingShape() difftest.Shape {
	all := temptations()
	return difftest.Shape{Extra: []difftest.Statement{func(w *difftest.Writer) { all[w.IntN(len(all))].write(w) }}}
}
