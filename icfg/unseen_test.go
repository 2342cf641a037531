package icfg_test

import (
	"slices"
	"testing"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/icfg/pointsto"
)

func load(t *testing.T, source string) *icfg.Program {
	t.Helper()
	p, err := cfront.Load(t.Context(), cfront.Config{Units: []cfront.Unit{{Path: "a.c", Source: []byte(source)}}})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func siteNamed(t *testing.T, p *icfg.Program, name string) *icfg.Site {
	t.Helper()
	i := slices.IndexFunc(p.Sites, func(s *icfg.Site) bool { return s.Name == name && !s.Model })
	if i < 0 {
		t.Fatalf("no site is named %s", name)
	}
	return p.Sites[i]
}

func TestWhatOpaqueCodeMayCall(t *testing.T) {
	for _, c := range []struct {
		name, source string
		want         bool
	}{
		{"by name", "int ext(void); void f(void) {} int main(void) { ext(); }", true},
		{"through a caller", "int ext(void); static void f(void) {} void g(void) { f(); } int main(void) { ext(); }", true},
		{"from assembly", `void f(void) {} int main(void) { __asm__("call f"); }`, true},
		{"a callback", "int ext(void (*)(void)); static void f(void) {} int main(void) { ext(f); }", true},
		{"a static function", "int ext(void); static void f(void) {} static void g(void) { f(); } static int h(void) { return ext(); } int main(void) { g(); h(); } void main_loop(void) { h(); }", false},
		{"not by a model", "#include <stdio.h>\nvoid f(void) {} int main(int n, char **v) { printf(v[0], n); }", false},
		{"a library's hook", "void f(void) {} void main_loop(void (*hook)(void)) { hook(); }", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := load(t, c.source)
			result, err := pointsto.Analyze(t.Context(), p)
			if err != nil {
				t.Fatal(err)
			}
			from := slices.Concat(p.FunctionsNamed("main_loop"), p.FunctionsNamed("main"))[0]
			for _, r := range []icfg.Resolver{nil, result} {
				if got := slices.Contains(icfg.NewGraph(p, r).Reachable(from), p.FunctionsNamed("f")[0]); got != c.want {
					t.Errorf("with resolver %T: f is reachable: %t", r, got)
				}
			}
		})
	}
}

func TestWhichVolatileObjectsMayChange(t *testing.T) {
	for _, c := range []struct {
		name, source string
		want         bool
	}{
		{"a closed program's static", "static volatile int v; int main(void) { v = 1; return v; }", false},
		{"its global", "volatile int v; void set(void) { v = 1; } int main(void) { set(); return v; }", false},
		{"its local", "void set(volatile int *p) { *p = 1; } int main(void) { volatile int v; set(&v); return v; }", false},
		{"its callback", "static volatile int v; void set(void) { v = 1; } void (*p)(void) = set; int main(void) { p(); return v; }", false},
		{"a handler of something else", "static volatile int v, w[2]; void isr(void) { w[v] = 1; } int main(void) { return v; }", false},
		{"a static beside unseen code", "void ext(void); static volatile int v; int main(void) { v = 1; ext(); return v; }", false},
		{"a cast beside a spare function", "void spare(volatile int *p) { *p = 1; } int v, *q = &v; int main(void) { return *(volatile int *)q; }", false},
		{"a cast beside an interrupt", "int v, *q = &v; void isr(void) { *(volatile int *)q = 1; } int main(void) { return *(volatile int *)q; }", true},
		{"a register", "extern volatile int v; int main(void) { return v; }", true},
		{"an interrupt", "static volatile int v; void isr(void) { v = 1; } int main(void) { return v; }", true},
		{"its callee", "static volatile int v[4]; static void set(int i) { v[i] = 1; } void isr(void) { set(1); } int main(void) { return v[1]; }", true},
		{"a vector table", "static volatile int v; static void isr(void) { v = 1; } void (*const table[])(void) = {isr}; int main(void) { return v; }", true},
		{"a table in memory", "static volatile int v; static void isr(void) { v = 1; } void (*table[2])(void); int main(void) { table[1] = isr; return v; }", true},
		{"a signal", "#include <signal.h>\nstatic volatile int v; static void on(int s) { v = s; } int main(void) { signal(SIGINT, on); return v; }", true},
		{"a local that a handler is shown", "volatile int *p; void isr(void) { *p = 1; } int main(void) { volatile int v = 0; p = &v; return v; }", true},
		{"a local that unseen code is shown", "void ext(volatile int *); int main(void) { volatile int v = 0; ext(&v); return v; }", true},
		{"a global beside unseen code", "void ext(void); volatile int v; int main(void) { ext(); return v; }", true},
		{"a library's static", "static volatile int v; void stop(void) { v = 1; } void run(void) { while (!v) {} }", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := load(t, c.source)
			if got := icfg.NewUnseen(p).MayChange(siteNamed(t, p, "v")); got != c.want {
				t.Errorf("MayChange = %t", got)
			}
		})
	}
}

func TestWhichVariablesAreConstant(t *testing.T) {
	p := load(t, `void ext(int *); static int read[2] = {1}, stored[2], passed, listed; int global, *list[] = {&listed};
		int main(int n, char **v) { stored[n] = 1; ext(&passed); return read[n] + global; }`)
	u := icfg.NewUnseen(p)
	for name, want := range map[string]struct{ constant, unseenWrites bool }{
		"read": {true, false}, "stored": {false, false}, "passed": {false, true}, "listed": {false, true}, "global": {false, true},
	} {
		if s := siteNamed(t, p, name); u.IsConstant(s) != want.constant || u.MayWrite(s) != want.unseenWrites {
			t.Errorf("%s: IsConstant = %t, MayWrite = %t", name, u.IsConstant(s), u.MayWrite(s))
		}
	}
}
