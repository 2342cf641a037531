package cfront_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra/icfg"
)

// facts lists what describe says of the nodes of the function f.
func facts(t *testing.T, text string, describe func(*icfg.Node) string) string {
	t.Helper()
	var list []string
	for _, n := range load(t, sources(text)).FunctionsNamed("f")[0].Nodes {
		if fact := describe(n); fact != "" {
			list = append(list, fact)
		}
	}
	return strings.Join(list, "; ")
}

func checkFacts(t *testing.T, prefix string, cases [][2]string, describe func(*icfg.Node) string) {
	t.Helper()
	for _, c := range cases {
		if got := facts(t, prefix+c[0], describe); got != c[1] {
			t.Errorf("%s\ngot  %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestOperandsNameTheirSources(t *testing.T) {
	const prefix = "struct S { struct S *next; int n, a[4]; }; int g(); struct S h(int);\n#define NEXT(p) ((p)->next)\n"
	checkFacts(t, prefix, [][2]string{
		{"int f(struct S *p) { return p->next->n; }", "load p->next: p@29-29; load p->next->n: p->next@29-35"},
		{"int f(struct S *p) { return NEXT(p)->n + 0; }", "load (p)->next: p@29-35; load ((p)->next)->n: (p)->next@29-35"},
		{"void f(int *p, int v) { *(p + 1) = (v); }", "store *(p + 1): p + 1@27-31 v@37-37"},
		{"int f(char a, short b) { return a / (b); }", "assign a / (b): a@33-33 b@38-38"},
		{"void f(long a, char n) { a <<= n; }", "assign a <<= n: a@26-26 n@32-32"},
		{"int f(int x) { return x / x; }", "assign x / x: x@23-23 x@27-27"},
		{"void f(int x) { g(x, 0, \"a\"); }", `call g(x, 0, "a"): - x@19-19 0@22-22 "a"@25-27`},
		{"void f(int x) { h(x); }", "call h(x): - - x@19-19"},
		{"void f(void (*p)(void)) { (*p)(); }", "call (*p)(): p@29-29"},
		{"void f(struct S *p, struct S *q) { *p = *q; }", "copy *p: p@37-37 q@42-42 -"},
		{"void f(struct S *p) { p->a[2] = 0; }", "store p->a[2]: p@23-23 0@33-33"},
	}, func(n *icfg.Node) string {
		if n.Expr == nil {
			return ""
		}
		fact := fmt.Sprintf("%s %s:", n.Kind, n.Expr.Text)
		for i := range n.Args {
			if e := n.Source(i); e != nil {
				fact += fmt.Sprintf(" %s@%d-%d", e.Text, e.Col, e.EndCol)
			} else {
				fact += " -"
			}
		}
		return fact
	})
}

func TestRewritesKeepSources(t *testing.T) {
	checkFacts(t, "", [][2]string{
		{"int f(char c, char d) { if (!(c > d)) return 1; return 0; }", "d c"},
		{"int f(unsigned char c) { switch (c) { case 1: return 1; } return 0; }", "c"},
	}, func(n *icfg.Node) string {
		if n.Kind != icfg.Branch && n.Kind != icfg.Switch {
			return ""
		}
		var texts []string
		for _, e := range n.Sources {
			texts = append(texts, e.Text)
		}
		return strings.Join(texts, " ")
	})
}

func TestVolatileAndAtomicAccesses(t *testing.T) {
	const prefix = "struct R { volatile int status : 3; int plain; }; typedef volatile int V; V v[2]; _Atomic int a;\n"
	checkFacts(t, prefix, [][2]string{
		{"int f(struct R *r) { return r->plain + r->status; }", "plain; volatile"},
		{"void f(struct R *r, struct R *s) { *r = *s; }", "volatile"},
		{"int f(int *volatile *p) { return **p; }", "volatile; plain"},
		{"int f(volatile int **p) { return **p; }", "plain; volatile"},
		{"int f(int *p, int c) { return *(c ? p : v); }", "volatile"},
		{"int f(V p[]) { return *p + *(int *)p; }", "volatile; plain"},
		{"const volatile int k = 1; int f(void) { return k; }", "volatile"},
		{"void f(int *p) { a++; __sync_fetch_and_add(p, 1); }", "atomic; atomic; atomic; atomic"},
	}, func(n *icfg.Node) string {
		switch {
		case n.Volatile:
			return "volatile"
		case n.Atomic:
			return "atomic"
		case n.Kind == icfg.Load || n.Kind == icfg.Store:
			return "plain"
		}
		return ""
	})
	for _, s := range load(t, sources(prefix+"struct R r; volatile int *p;")).Sites {
		if s.Volatile != (s.Name == "v" || s.Name == "r") || s.Atomic != (s.Name == "a") {
			t.Errorf("%s: volatile %v, atomic %v", s.Name, s.Volatile, s.Atomic)
		}
	}
}

func TestInnerArrays(t *testing.T) {
	const prefix = "struct S { char name[8]; int n[3], tail[1]; } s; struct T { struct S s; int m[2][5]; char rest[]; }; int w[9];\n#define NAME s.name\n"
	checkFacts(t, prefix, [][2]string{
		{"void f(long i) { (NAME)[i] = 1; }", "subscript i of 8*1"},
		{"void f(long i) { i[s.n] = 1; }", "subscript i of 3*4"},
		{"void f(long i) { w[i] = s.n[2]; }", ""},
		{"int f(void) { return s.n[3] + s.name[-1]; }", "subscript 3 of 3*4; subscript -1 of 8*1"},
		{"int f(struct S *p, long i) { return p->tail[i]; }", "subscript i of 1*4 last"},
		{"int f(struct T *p, long i) { return p->s.tail[i] + p->rest[i]; }", "subscript i of 1*4; subscript i of -1*1 last"},
		{"int f(struct T *p, long i, long j) { return p->m[i][j]; }", "subscript i of 2*20; subscript j of 5*4"},
		{"int f(long n, int (*p)[n], long j) { return p[1][j]; }", "subscript j of -1*4"},
		{"char *f(void) { return NAME; }", "decay of 8*1"},
		{"void *f(void) { return &s.n; }", "decay of 3*4"},
		{"int *f(long i) { return &s.n[i]; }", "decay of 3*4; address i of 3*4"},
		{"long f(long i) { return sizeof s.n + __builtin_offsetof(struct S, n[i]); }", ""},
	}, func(n *icfg.Node) string {
		a := n.Array
		if a == nil {
			return ""
		}
		fact := "decay"
		if a.Use != icfg.Decay {
			fact = map[icfg.ArrayUse]string{icfg.Subscript: "subscript ", icfg.ElementAddress: "address "}[a.Use] + n.Source(a.Index).Text
		}
		if fact += fmt.Sprintf(" of %d*%d", a.Length, a.ElemSize); a.Last {
			fact += " last"
		}
		return fact
	})
}

func TestUnsupportedNodesShowWhatTheyWrite(t *testing.T) {
	checkFacts(t, "static int d; static char b[8];\n", [][2]string{
		{`void f(void) { asm("xor %0, %0" : "=r"(d)); }`, "assembly; assembly; store @d"},
		{`void f(void) { asm("" : "=r"(d)); }`, "assembly; store @d"},
		{`void f(void) { asm("" : "+r"(d) : : "memory"); }`, ""},
		{`void f(void) { asm("stos" : "=m"(b) : "D"(&d) : "memory"); }`, "assembly clobbers @d; assembly @b"},
		{`void f(void) { asm("incl d(%rip)"); }`, "assembly clobbers @d"},
		{"void f(void) { __builtin_ia32_rdrand32_step(&d); }", "other @d"},
		{"void f(void) { void g(void) { d++; } void h(void) { g(); } h(); }", "other @d"},
	}, func(n *icfg.Node) string {
		var fact string
		switch {
		case n.Kind == icfg.Store:
			fact = "store"
		case n.ClobbersMemory:
			fact = "assembly clobbers"
		case n.Assembly:
			fact = "assembly"
		case n.Kind == icfg.Unsupported:
			fact = "other"
		default:
			return ""
		}
		for _, arg := range n.Args {
			if arg.Kind == icfg.SiteAddress {
				fact += " @" + arg.Site.Name
			}
		}
		return fact
	})
}

func TestSuspectConstantsAreNotFolded(t *testing.T) {
	checkFacts(t, "", [][2]string{
		{"int f(int k) { return k + (1 << 31); }", "1 << 31; k + (1 << 31)"},
		{"int f(void) { return -1 << 2 | 1 << 30; }", "-1 << 2; -1 << 2 | 1 << 30"},
		{"unsigned f(void) { return 1u << 31; }", ""},
		{"double f(void) { return 1.0 / -0.0f + 1.0 / 2; }", "1.0 / -0.0f; 1.0 / -0.0f + 1.0 / 2"},
	}, func(n *icfg.Node) string {
		if n.Expr == nil {
			return ""
		}
		return n.Expr.Text
	})
}

func TestLinkageFacts(t *testing.T) {
	p := load(t, sources(`#include <alloca.h>
		__attribute__((visibility("hidden"))) void hidden1(void); void hidden1(void) {}
		#pragma GCC visibility push(hidden)
		int hidden2; void hidden3(void) {} __attribute__((visibility("default"))) void shown1(void) {}
		#pragma GCC visibility pop
		__attribute__((weak)) void weak1(void) {} int weak2 __attribute__((weak)) = 1;
		__attribute__((constructor(300))) static void c2(void) {} __attribute__((constructor(200))) static void c1(void) {}
		__attribute__((destructor(200))) static void d2(void) {} __attribute__((destructor)) static void d1(void) {}
		void *shown2(int n) { int fixed[2], variable[n]; return alloca(n); }`))
	check := func(name string, hidden, weak bool) {
		if hidden != strings.HasPrefix(name, "hidden") || weak != strings.HasPrefix(name, "weak") {
			t.Errorf("%s: hidden %v, weak %v", name, hidden, weak)
		}
	}
	for _, f := range p.UserFunctions() {
		check(f.Name, f.Hidden, f.Weak)
	}
	sizings := map[string]icfg.Sizing{"variable": icfg.VariableLength, "": icfg.Alloca}
	for _, s := range p.Sites {
		if check(s.Name, s.Hidden, s.Weak); !s.Model && s.Sizing != sizings[s.Name] {
			t.Errorf("%q has the sizing %d", s.Name, s.Sizing)
		}
	}
	var order []string
	for _, f := range slices.Concat(p.Constructors, p.Destructors) {
		order = append(order, f.Name)
	}
	if want := []string{"c1", "c2", "d1", "d2"}; !slices.Equal(order, want) || p.RegisterDestructors == nil {
		t.Errorf("got %v, want %v and a function that registers them", order, want)
	}
}

func TestWeakReferences(t *testing.T) {
	succeeds(t, sources(`extern int hook(void) __attribute__((weak)), pthread_cancel() __attribute__((weak)), daemon() __attribute__((weak));
		int main(void) { extern int absent __attribute__((weak)); return hook || &absent || !pthread_cancel || !daemon; }`))
}
