package difftest

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// Statement writes one statement of some form. A form may be listed several
// times, to be chosen more often.
type Statement func(*Writer)

// Shape steers the generator. The zero value is the usual mix.
type Shape struct {
	// NoFaults leaves out the statements that may fault.
	NoFaults bool
	// Large adds statements on arrays of hundreds and thousands of elements.
	Large bool
	// Unbounded adds loops that no constant ends, and some that never end. A search that runs
	// each path to its end may then never finish.
	Unbounded bool
	// Extra are further forms. Together they are chosen for about a quarter of
	// the statements.
	Extra []Statement
	// Support is what Extra needs beside the program. It applies in [Cases].
	Support Support
}

func (s Shape) statements() []Statement {
	all := slices.Concat(
		slices.Repeat([]Statement{assignment, conditional, conditional, call}, 5),
		slices.Repeat([]Statement{loop, aim, leave}, 2),
		[]Statement{selection, jump, copying, push, walk, scratch, indirectCall, lateInput},
	)
	if !s.NoFaults {
		all = append(all, arithmeticFault, accessFault, heapCell, heapCell)
	}
	if s.Large {
		all = append(all, largeArray, largeArray, largeTable)
	}
	if s.Unbounded {
		all = append(all, countdown, countdown, countdown, endless, endless)
	}
	if len(s.Extra) > 0 {
		all = append(all, slices.Repeat(s.Extra, max(1, len(all)/3/len(s.Extra)))...)
	}
	return all
}

// Generate returns the program that seed and shape determine.
func Generate(seed uint64, shape Shape) *Program {
	p := &Program{Seed: seed}
	w := &Writer{Rand: rand.New(rand.NewPCG(seed, 0)), statements: shape.statements(), program: p}
	w.declareGlobals()
	// The first two are quiet, so that any function may call through a pointer.
	w.function(true)
	w.function(true)
	for range 1 + w.IntN(3) {
		w.function(w.oneIn(4))
	}
	w.main()
	p.body = w.globals.String() + w.functions.String()
	p.Source = enginePrelude + p.body
	p.locate()
	return p
}

func (w *Writer) declareGlobals() {
	w.globals.WriteString("static function f0, f1;\n")
	w.declare("in0", "unsigned char @")
	w.declare("in1", "unsigned char @")
	w.declare("have1", "int @")
	w.declare("g0", "int @ = "+w.small())
	w.declare("g1", "int @")
	w.declare("g2", w.Pick("unsigned char", "signed char", "short", "unsigned short")+" @ = "+w.small())
	w.declare("g3", w.Pick("unsigned", "long", "unsigned long long")+" @ = "+w.small())
	w.declare("array", fmt.Sprintf("int @[4] = {%s, %s, %s}", w.small(), w.small(), w.small()))
	w.declare("records", fmt.Sprintf("struct record @[2] = {{%s, %s}}", w.small(), w.small()))
	w.declare("word", "union parts @")
	// These two never point to the stack, nor to anything that is freed.
	w.declare("gp", "int *@ = &"+w.Pick("g0", "g1", "array[1]"))
	w.declare("rp", "struct record *@ = records")
	w.declare("list", "struct node *@")
	w.declare("cell", "int *@") // null, live or dangling
	w.declare("handler", "function *@ = f0")
	w.declare("handlers", "function *@[2] = {f0, f1}")
}

func (w *Writer) function(quiet bool) {
	name := fmt.Sprintf("f%d", len(w.written))
	w.scope = scope{name: name, quiet: quiet, repeats: 1, budget: 3 + w.IntN(6)}
	w.Braces(fmt.Sprintf("static int %s(int a, int b, int *p)", name), func() {
		w.locals()
		w.Block(4)
		if w.oneIn(5) {
			w.recurse()
		}
		w.Line("return %s;", w.Expr())
	})
	w.written = append(w.written, callee{name, quiet, w.cost})
	w.program.Functions = append(w.program.Functions, name)
	if quiet {
		w.program.Quiet = append(w.program.Quiet, name)
	}
}

// recurse calls the current function, at most two deep.
func (w *Writer) recurse() {
	depth := w.Global("int @")
	w.Braces(fmt.Sprintf("if (%s < 2 && %s)", depth, w.Cond()), func() {
		w.Line("%s++;", depth)
		w.callOf(w.name, 2*w.cost)
		w.Line("%s--;", depth)
		w.Mark()
	})
}

func (w *Writer) main() {
	w.scope = scope{name: "main", repeats: 1, budget: 8 + w.IntN(10)}
	w.Braces("int main(void)", func() {
		w.Line("in0 = __VERIFIER_nondet_uchar();")
		if !w.oneIn(4) {
			lateInput(w)
		}
		w.Line("int a = in0, b = in1, *p = &%s;", w.Pick("g0", "a", "array[0]"))
		w.locals()
		for _, i := range w.Perm(len(w.written)) {
			w.statement()
			if f := w.written[i]; !w.oneIn(4) {
				w.callOf(f.name, f.cost)
			}
		}
		for w.budget > 0 {
			w.statement()
		}
		// Whatever went before matters only if a branch depends on it.
		for range 3 {
			w.Braces(fmt.Sprintf("if (%s)", w.Cond()), w.Mark)
		}
		w.Line("return 0;")
	})
}

func (w *Writer) locals() {
	w.Line("int x = %s, y = %s, local[2] = {%s, b};", w.small(), w.Pick("a", "0", "1"), w.small())
	w.Line("%s z = %s;", w.Pick("unsigned char", "signed char", "short", "unsigned", "long long"), w.small())
}
