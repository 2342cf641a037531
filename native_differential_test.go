package lutra_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/difftest"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/chop"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/merge"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/symbolic"
)

// A device, in C for the native runs and in Go for the engine.
const (
	deviceDeclarations = "int step(int), *reg(void), *box(int), unbox(int *); void swap(int *), keep(int *), poke(int), insist(int); static int kept[2];\n"
	nativeDevice       = deviceDeclarations + `static int run_number, seen_run, word, *target, boxes[4096], boxed;
static void reset(void) { if (seen_run != run_number) seen_run = run_number, word = kept[0] = kept[1] = 0, target = 0; }
#define KEPT(i) (reset(), kept[i])
int *reg(void) { reset(); return &word; }
int step(int x) { return *reg() = (x & 1 ? *reg() + 1 : *reg() ^ 2) & 3; }
void swap(int *p) { int old = *reg(); word = *p; *p = old; }
int *box(int x) { int *p = &boxes[boxed++ % 4096]; *p = x; return p; }
int unbox(int *p) { return *p; }
void keep(int *p) { reset(); target = p; }
void poke(int x) { reset(); if (target) *target = x; }
void insist(int x) {}
`
)

func goDevice() (options []lutra.LoadOption) {
	number := func(v uint64) *term.Term { return term.Const(32, v) }
	word := func(c *symbolic.Call) symbolic.Pointer { return c.Static("word", 4) }
	for name, f := range map[string]func(*symbolic.Call){
		"reg": func(c *symbolic.Call) { c.ReturnPointer(word(c)) },
		"step": func(c *symbolic.Call) {
			c.Store(word(c), term.Binary(term.OpAdd, c.Load(word(c), 32), number(1)))
			if !c.Branch(term.Extract(c.Term(0), 0, 1)) {
				c.Store(word(c), term.Binary(term.OpXor, term.Binary(term.OpSub, c.Load(word(c), 32), number(1)), number(2)))
			}
			c.Store(word(c), term.Binary(term.OpAnd, c.Load(word(c), 32), number(3)))
			c.ReturnTerm(c.Load(word(c), 32))
		},
		"swap": func(c *symbolic.Call) {
			old := c.Load(word(c), 32)
			c.Store(word(c), c.Load(c.Pointer(0), 32))
			c.Store(c.Pointer(0), old)
		},
		"box": func(c *symbolic.Call) {
			p := c.Alloc(4)
			c.Store(p, c.Term(0))
			c.ReturnPointer(p)
		},
		"unbox": func(c *symbolic.Call) {
			c.ReturnTerm(c.Load(c.Pointer(0), 32))
			c.Free(c.Pointer(0))
		},
		"keep": func(c *symbolic.Call) { c.StorePointer(c.Static("target", 8), c.Pointer(0)) },
		"poke": func(c *symbolic.Call) {
			if p := c.LoadPointer(c.Static("target", 8)); !c.Branch(c.Null(p)) {
				c.Store(p, c.Term(0))
			}
		},
		"insist": func(c *symbolic.Call) { c.Assert(c.Term(0), "it is zero") },
	} {
		options = append(options, lutra.Native(name, func(c *symbolic.Call) error { f(c); return nil }))
	}
	return options
}

// useDevice leaves what the device gives to functions of their own, which chopping may skip.
func useDevice(w *difftest.Writer) {
	markIf := func(format string, args ...any) { w.Braces("if ("+fmt.Sprintf(format, args...)+")", w.Mark) }
	bump := func() string {
		return w.Function("void @(int *p, int x) { if (x & 2) *p += 1; else if (x & 1) *p ^= 2; }")
	}
	switch p := w.Name("held"); w.IntN(7) {
	case 0:
		w.Braces(fmt.Sprintf("if (%s)", w.Cond()), func() { w.Line("step(%s);", w.Expr()) })
		markIf("step(%s) == %d", w.Expr(), w.IntN(4))
	case 1:
		w.Braces("", func() {
			w.Line("int %s = %s;", p, w.Expr())
			w.Line("swap(&%s);", p)
			w.Line("%s = %s;", w.Variable(), p)
		})
	case 2:
		w.Braces("", func() {
			w.Line("int *%s = reg();", p)
			w.Line("%s(%s, %s);", bump(), p, w.Expr())
			markIf("step(1) == %d", w.IntN(4))
			w.Block(2)
			markIf("*%s == %d", p, w.IntN(4))
		})
	case 3:
		w.Braces("", func() {
			w.Line("int *%s = box(%s);", p, w.Expr())
			w.Line("%s(%s, %s);", bump(), p, w.Expr())
			markIf("(unbox(%s) & 3) == %d", p, w.IntN(4))
		})
	case 4:
		w.Line("keep(&kept[(%s) & 1]);", w.Expr())
	case 5:
		w.Line("poke(%s);", w.Expr())
		markIf("(KEPT(%d) & 3) == %d", w.IntN(2), w.IntN(4))
	case 6:
		w.Braces("", func() {
			w.Line("int %s = (*reg() + (%s)) & 7;", p, w.Expr())
			w.Check(p, "insist("+p+");")
		})
	}
}

func TestGoModelsAgreeWithNativeRuns(t *testing.T) {
	shape := difftest.Shape{
		Extra:   []difftest.Statement{useDevice},
		Support: difftest.Support{Native: nativeDevice, Engine: deviceDeclarations + "#define KEPT(i) kept[i]\n", Load: goDevice()},
	}
	exact := map[string]lutra.Options{"auto": {}, "jobs": {Jobs: 3}}
	for name, e := range map[string]symbolic.Extension{"prune": prune.New(), "merge": merge.New(), "chop": chop.New(chop.Options{Auto: true})} {
		exact[name] = lutra.Options{Strategy: forward.DFS(), Extensions: []symbolic.Extension{e}}
	}
	for p := range difftest.Cases(t, shape, 6) {
		for name, options := range exact {
			t.Run(name, func(t *testing.T) { difftest.Require(t, p, options) })
		}
		for name := range strings.FieldsSeq("fuzz concolic induction prove mix") {
			strategy, err := lutra.ParseStrategy(name)
			if err != nil {
				t.Fatal(err)
			}
			t.Run(name, func(t *testing.T) {
				difftest.RequireSound(t, p, lutra.Options{Strategy: difftest.Limited(strategy, 200_000)})
			})
		}
	}
}
