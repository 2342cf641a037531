package pointsto_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/icfg/pointsto"
)

const headers = "#include <stdarg.h>\n#include <stdint.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#line 1\n"

func analyze(t testing.TB, source string) (*icfg.Program, *pointsto.Result) {
	t.Helper()
	p, err := cfront.Load(t.Context(), cfront.Config{Units: []cfront.Unit{{Path: "a.c", Source: []byte(headers + source)}}})
	if err != nil {
		t.Fatal(err)
	}
	r, err := pointsto.Analyze(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return p, r
}

// lastCall returns the last call of a function in main.
func lastCall(t testing.TB, p *icfg.Program, name string) *icfg.Node {
	t.Helper()
	for _, n := range slices.Backward(p.FunctionsNamed("main")[0].Nodes) {
		if f := n.Callee(); f != nil && f.Name == name {
			return n
		}
	}
	t.Fatalf("main does not call %s", name)
	return nil
}

func TestModSets(t *testing.T) {
	const prelude = "int a, b; struct pair { int *x, *y; } s, u; void f(int *p) { *p = 1; } int main(int argc, char **argv) {"
	for _, c := range []struct{ name, before, body, want string }{
		{"each call apart", "", "f(&b); f(&a);", "a"},
		{"fields", "", "s.x = &a; s.y = &b; f(s.y);", "b"},
		{"a field's bytes", "", "f((int *)&s.y);", "s[8:12]"},
		{"struct copy", "", "s.x = &a; s.y = &b; u = s; f(u.x);", "a"},
		{"memcpy", "", "s.x = &a; s.y = &b; memcpy(&u, &s, sizeof s); f(u.y);", "b"},
		{"memcpy of any length", "", "s.x = &a; memcpy(&u, &s, argc); f(u.x);", "a"},
		{"a byte at a time", "", "s.x = &a; for (int i = 0; i < 16; i++) ((char *)&u)[i] = ((char *)&s)[i]; f(u.x);", "a"},
		{"tagged integer", "", "uintptr_t n = (uintptr_t)&a | argc; f((int *)(n & ~3ul));", "a"},
		{"integer on the left", "", "uintptr_t n = (uintptr_t)&a, zero = argc - 1; int *p = (int *)(zero + n); f(p);", "a"},
		{"two halves", "", "uintptr_t n = (uintptr_t)&a; unsigned lo = n, hi = n >> 32; f((int *)((uintptr_t)hi << 32 | lo));", "a"},
		{"xor", "", "uintptr_t n = (uintptr_t)&a ^ (uintptr_t)&b; f((int *)(n ^ (uintptr_t)&b));", "a b"},
		{"moved by a distance", "", "int *p = &a, *q = &b; f(p + (q - p));", "a b"},
		{"moved by a distance of integers", "", "f((int *)((char *)&a + ((uintptr_t)&b - (uintptr_t)&a)));", "a b"},
		{"in two steps", "", "s.x = &a; char *p = (char *)s.x - (uintptr_t)s.x; f((int *)(p + (uintptr_t)&b));", "a b"},
		{"backwards", "", "f((int *)((char *)&a - ((uintptr_t)&a - (uintptr_t)&b)));", "a b"},
		{"as a scaled subscript", "", "int *p = &a; f(&p[((intptr_t)&b - (intptr_t)&a) / 4]);", "a b"},
		{"a narrow distance", "", "int d = (uintptr_t)&b - (uintptr_t)&a; f((int *)((char *)&a + d));", "a b"},
		{"a distance in memory", "long d;", "int *p = &a, *q = &b; d = q - p; f(p + d);", "a b"},
		{"a distance from a callee", "long span(int *p, int *q) { return p - q; }", "f(&a + span(&b, &a));", "a b"},
		{"a relative pointer", "long r;", "r = (char *)&b - (char *)&r; f((int *)((char *)&r + r));", "b r"},
		{"a masked offset", "", "char *zero = (char *)(argc - 1L); f((int *)(zero + ((uintptr_t)&b & ~3ul)));", "b"},
		{"an offset by xor", "", "uintptr_t x = (uintptr_t)&a ^ (uintptr_t)&b; f((int *)((char *)&a + ((x ^ (uintptr_t)&a) - (uintptr_t)&a)));", "a b"},
		{"null plus an address", "", "f((int *)((char *)0 + (uintptr_t)&a + argc));", "a"},
		{"an index is no pointer", "int t[4]; long span(int *p, int *q) { return p - q; }", "f(t + span(&b + 1, &b));", "t"},
		{"varargs", "int *second(int n, ...) { va_list l; va_start(l, n); va_arg(l, int); return va_arg(l, int *); }", "f(second(2, 0, &b));", "b"},
		{"initialiser", "extern int a, b; struct { int *p, *q; } init = {&a, &b};", "f(init.q);", "b"},
		{"wrappers", "void *xmalloc(size_t n) { void *p = malloc(n); if (!p) abort(); return p; }", "int *p = xmalloc(4);\nint *q = xmalloc(4); f(p); f(q);", "heap@a.c:2[0:4]"},
		{"realloc", "", "int **v = malloc(8); *v = &a; v = realloc(v, 16); f(*v);", "a"},
		{"a constant over a byte", "", "u.x = (int *)&s; *(char *)&u.x = 8; f(u.x);", "s"},
		{"a constant over a half", "", "u.x = (int *)&s; *(short *)&u.x = 8; f(u.x);", "s"},
		{"a byte that is filled", "", "u.x = (int *)&s; memset(&u.x, 8, 1); f(u.x);", "s"},
		{"a byte of another field", "", "u.x = (int *)&s; *(char *)&u.y = 8; f(u.x);", "s[0:4]"},
		{"text that is overrun", "struct { char name[8]; int *p; } t, *to = &t;", "int *two[2] = {0, &a}; memcpy(to->name, two, argc); f(t.p);", "a"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p, r := analyze(t, c.before+prelude+c.body+"}")
			if e := r.At(lastCall(t, p, "f")); e.Mod.String() != c.want || e.Unknown || e.Coarse {
				t.Errorf("mod set %q, unknown %t, coarse %t; want %q", e.Mod, e.Unknown, e.Coarse, c.want)
			}
		})
	}
}

func TestEffects(t *testing.T) {
	p, r := analyze(t, `int in, out; char text[4]; void missing(void);
		struct box { char *data, small[8]; };
		void move(void) { out = in; }
		void drop(struct box *b) { if (b->data != b->small) free(b->data); }
		void unseen(void) { missing(); }
		void say(char *s) { printf("%1$s", s); }
		int main(int argc, char **argv) { struct box *b = malloc(sizeof *b);
			b->data = argc ? b->small : malloc(9);
			move(); drop(b); unseen(); say(text); }`)
	at := func(name string) *pointsto.Effects { return r.At(lastCall(t, p, name)) }
	if e := at("move"); e.Mod.String() != "out" || e.Ref.String() != "in" || !e.Freed.IsEmpty() {
		t.Errorf("move writes %q, reads %q and frees %q", e.Mod, e.Ref, e.Freed)
	}
	if freed := at("drop").Freed.String(); freed != "heap@a.c:8" {
		t.Errorf("drop frees %q", freed)
	}
	if !at("unseen").Unknown {
		t.Error("a call of a function with no body has known effects")
	}
	if e := at("say"); !e.Refuses || !slices.Contains(strings.Fields(e.Mod.String()), "text") {
		t.Errorf("a printf that may be refused writes %q", e.Mod)
	}
}

func TestCallees(t *testing.T) {
	const prelude = "typedef void (*fn)(void); void a(void) {} void b(void) {} void c(void) {} fn other = c; int main(int argc, char **argv) {"
	for _, c := range []struct{ name, before, body, want string }{
		{"fields", "", "struct { fn x, y; } s = {a, b}; s.y();", "b"},
		{"table", "", "static const fn t[] = {a, b}; t[argc]();", "a b"},
		{"overflow into the pointer", "", "struct { char name[8]; fn f; } s = {.f = a}, *p = &s; fn two[2] = {0, b}; memcpy(p->name, two, argc); s.f();", "a b"},
		{"through unseen code", "void *get(void);", "((fn)get())();", "c"},
		{"set by an interrupt", "void a(void), b(void); void (*hook)(void) = a; volatile int ready; void isr(void) { hook = b; ready = 1; }", "if (ready) hook();", "a b"},
		{"set by an unused function", "void a(void), b(void); void (*hook)(void) = a; volatile int ready; void spare(void) { hook = b; }", "if (ready) hook();", "a"},
		{"never set", "", "static fn hook; hook();", "c"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p, r := analyze(t, c.before+prelude+c.body+"}")
			var names []string
			for _, n := range p.FunctionsNamed("main")[0].Nodes {
				if n.Kind == icfg.Call && n.Callee() == nil {
					for _, f := range r.Callees(n) {
						names = append(names, f.Name)
					}
				}
			}
			slices.Sort(names)
			if strings.Join(names, " ") != c.want {
				t.Errorf("callees %v, want %s", names, c.want)
			}
		})
	}
}

// tangle returns a program whose many lists all share text that may hold a pointer.
func tangle(lists int) string {
	var b strings.Builder
	b.WriteString(`struct node { char name[8]; struct node *next, *back; int mark; }; int alone, spare;
		void copy(struct node *to, struct node *from, int n) { memcpy(to->name, from->name, n); }
		void mark(struct node *n) { n->mark = 1; }
		void set(int *p) { *p = 1; }
		int main(int argc, char **argv) { struct node *all = 0, *n;`)
	for i := range lists {
		fmt.Fprintf(&b, "struct node *n%d = malloc(sizeof *n); n = n%[1]d; n->next = all; if (all) copy(n->next->next, all, argc), all->back = n; all = n; (argc ? all : n%[1]d)->back->mark = 0; n%[1]d->back = (argc ? all : n%[1]d)->next;\n", i)
	}
	return b.String() + "mark(all->next); set(&alone); }"
}

func TestLargeSetsAreMerged(t *testing.T) {
	p, r := analyze(t, tangle(300))
	sound := r.At(lastCall(t, p, "mark"))
	if count := len(strings.Fields(sound.Mod.String())); !sound.Coarse || count < 300 {
		t.Errorf("coarse %t, with %d objects", sound.Coarse, count)
	}
	if e := r.At(lastCall(t, p, "set")); e.Coarse || e.Mod.String() != "alone" {
		t.Errorf("a call that has no part in it writes %q", e.Mod)
	}
}

func TestEstimate(t *testing.T) {
	p, r := analyze(t, tangle(2))
	estimate, err := r.Estimate(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	call := lastCall(t, p, "copy")
	sound, guess := r.At(call).Mod, estimate.At(call).Mod
	if sound.String() != "heap@a.c:5 heap@a.c:6" || guess.String() != "heap@a.c:5[0:8] heap@a.c:6[0:8]" || !guess.Intersects(sound) {
		t.Errorf("the mod set is %q, and its estimate %q", sound, guess)
	}
}

func TestCancel(t *testing.T) {
	p, _ := analyze(t, tangle(2))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := pointsto.Analyze(ctx, p); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}

// table returns a program whose many calls may each enter any of as many functions.
func table(size int) string {
	var b strings.Builder
	b.WriteString("int x, y, *kept; typedef int *(*fn)(int *); fn all[1000]; void set(int *p) { *p = 1; }\n")
	for i := range size {
		fmt.Fprintf(&b, "static int *f%d(int *p) { *p = 0; return &y; }\n", i)
	}
	b.WriteString("int main(int argc, char **argv) {")
	for i := range size {
		fmt.Fprintf(&b, "all[%d] = f%[1]d; kept = all[argc + %[1]d](&x);\n", i)
	}
	return b.String() + "set(kept); }"
}

func TestCallsThroughTheCollapsedNodeTakeLinearWork(t *testing.T) {
	const size = 300
	p, _ := analyze(t, table(size))
	r, err := pointsto.AnalyzeCollapsed(t.Context(), p, 8)
	if err != nil {
		t.Fatal(err)
	}
	if r.Steps() > size*size/4 {
		t.Errorf("%d steps", r.Steps())
	}
	for _, n := range p.FunctionsNamed("main")[0].Nodes {
		if n.Kind != icfg.Call || n.Callee() != nil {
			continue
		}
		if e := r.At(n); len(r.Callees(n)) != size || len(e.Functions) != size || e.Mod.String() != "x" {
			t.Fatalf("%s: %d callees, %d functions, and the mod set %q", n.Pos, len(r.Callees(n)), len(e.Functions), e.Mod)
		}
	}
	if mod := r.At(lastCall(t, p, "set")).Mod.String(); mod != "y" {
		t.Errorf("the result leads to %q", mod)
	}
}

func TestDestructorsRunAfterAnEntry(t *testing.T) {
	p, _ := analyze(t, `int done; static void bye(void) {} __attribute__((destructor)) static void last(void) { done = 1; }
		void f(void) { atexit(bye); exit(0); } int main(void) { f(); }`)
	f := p.FunctionsNamed("f")[0]
	r, err := pointsto.Analyze(t.Context(), p, f)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Contains(icfg.NewGraph(p, r).Reachable(f), p.FunctionsNamed("last")[0]) {
		t.Error("exit does not lead to the destructor")
	}
}
