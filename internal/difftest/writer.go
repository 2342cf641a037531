package difftest

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Writer is a program in the making. Its methods add lines to the current
// function, or return fragments that are valid there.
type Writer struct {
	*rand.Rand

	statements []Statement
	program    *Program
	globals    strings.Builder
	functions  strings.Builder
	names      int
	targets    int
	written    []callee

	scope // of the current function
}

type scope struct {
	name     string
	quiet    bool
	indent   int
	nesting  int
	counters []string // of the enclosing loops; only the loop writes one
	repeats  int      // how often a run of the function may execute the current line
	cost     int      // the most lines that a run of the function executes so far
	budget   int      // statements left to write
}

type callee struct {
	name  string
	quiet bool
	cost  int
}

// Line adds a line. It must be free of undefined behaviour, and its effect must
// not depend on the order of evaluation.
func (w *Writer) Line(format string, args ...any) {
	w.cost += w.repeats
	w.functions.WriteString(strings.Repeat("  ", w.indent))
	fmt.Fprintf(&w.functions, format+"\n", args...)
}

// Mark adds a line to reach, unless the function is quiet.
func (w *Writer) Mark() {
	if !w.quiet {
		w.targets++
		w.Line("MARK(%d)", w.targets)
	}
}

// Check adds a statement that faults unless the C condition safe holds. It is a
// target, unless the function is quiet.
func (w *Writer) Check(safe, statement string) {
	w.targets++
	if w.quiet {
		w.Line("; CHECK(%d, %s) %s", w.targets, safe, statement)
	} else {
		w.Line("CHECK(%d, %s) %s", w.targets, safe, statement)
	}
}

// Braces adds "head {", what body writes, and "}".
func (w *Writer) Braces(head string, body func()) {
	w.Line("%s", strings.TrimSpace(head+" {"))
	w.indent++
	body()
	w.indent--
	w.Line("}")
}

// Block adds a mark and up to n random statements.
func (w *Writer) Block(n int) {
	w.Mark()
	w.nesting++
	for range 1 + w.IntN(n) {
		w.statement()
	}
	w.nesting--
}

// Name returns an identifier that is not yet in use.
func (w *Writer) Name(prefix string) string {
	w.names++
	return fmt.Sprintf("%s_%d", prefix, w.names)
}

// Global declares a new variable and returns its name, which stands for the @
// in declaration: "int @[2] = {1, 2}".
func (w *Writer) Global(declaration string) string {
	name := w.Name("global")
	w.declare(name, declaration)
	return name
}

// Function defines a new function and returns its name, which stands for the @
// in definition. It holds no target, and may use the globals declared so far.
func (w *Writer) Function(definition string) string {
	name := w.Name("function")
	w.program.Functions = append(w.program.Functions, name)
	w.program.Quiet = append(w.program.Quiet, name)
	fmt.Fprintf(&w.globals, "static %s\n", strings.ReplaceAll(definition, "@", name))
	return name
}

func (w *Writer) declare(name, declaration string) {
	w.program.variables = append(w.program.variables, name)
	fmt.Fprintf(&w.globals, "static %s;\n", strings.ReplaceAll(declaration, "@", name))
}

// Pick returns one of choices.
func (w *Writer) Pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *Writer) oneIn(n int) bool { return w.IntN(n) == 0 }

const (
	maxNesting = 3
	// maxCost bounds the lines that one input executes, which the oracle pays
	// 65,536 times.
	maxCost = 500
)

func (w *Writer) statement() {
	w.budget--
	if w.budget <= 0 || w.nesting > maxNesting || w.cost > maxCost {
		assignment(w)
		return
	}
	w.statements[w.IntN(len(w.statements))](w)
}
