package difftest

import (
	"fmt"
	"strings"
)

// This file has the forms of Shape.Large and Shape.Unbounded.

// largeArray writes and reads an array at any index.
func largeArray(w *Writer) {
	length := []int{70, 300, 1100, 2500}[w.IntN(4)]
	array := w.Global(fmt.Sprintf("unsigned char @[%d] = {%s, [%d] = %s}", length, w.small(), w.IntN(length), w.small()))
	element := func() string {
		return fmt.Sprintf("%s[(%s + %du * in0) %% %d]", array, "(unsigned)"+w.atom(), w.IntN(12), length)
	}
	for range 1 + w.IntN(2) {
		w.Line("%s = %s;", element(), w.Expr())
	}
	w.Braces(fmt.Sprintf("if (%s %s %s)", element(), w.Pick("==", ">"), w.small()), w.Mark)
	w.Line("%s = %s;", w.Variable(), element())
}

// largeTable looks a number up among runs of equal constants.
func largeTable(w *Writer) {
	length := []int{256, 1500}[w.IntN(2)]
	var runs []string
	for first := 0; first < length; {
		last := min(first+w.IntN(length/4), length-1)
		runs, first = append(runs, fmt.Sprintf("[%d ... %d] = %s", first, last, w.small())), last+1
	}
	table := w.Global(fmt.Sprintf("short @[%d] = {%s}", length, strings.Join(runs, ", ")))
	w.Line("%s = %s[(unsigned)(%s) %% %d];", w.Variable(), table, w.Expr(), length)
}

// countdown is a loop that turns as often as a value says, and keeps a relation between two sums.
func countdown(w *Writer) {
	const mostTurns = 15
	left, up, down, step := w.Name("left"), w.Name("up"), w.Name("down"), 1+w.IntN(3)
	w.Line("unsigned %s = %s & %d, %s = 0, %s = %s;", left, w.Expr(), mostTurns, up, down, w.small())
	w.repeats *= mostTurns
	w.Braces(fmt.Sprintf("for (; %[1]s != 0; %[1]s--)", left), func() {
		w.Line("%s += %d; %s -= %s;", up, step, down, w.Pick("1", "2", up, up+" * "+left))
		w.Block(2)
		w.Braces(fmt.Sprintf("if (%s)", w.relation(up, down, left)), w.Mark)
	})
	w.repeats /= mostTurns
	w.Braces(fmt.Sprintf("if (%s)", w.relation(up, down, left)), w.Mark)
}

func (w *Writer) relation(x, y, z string) string {
	return fmt.Sprintf("%s %s %d", w.Pick(x, y, x+" + "+y, x+" + 2 * "+z, x+" * "+y+" % 8", x+" % 2"), w.Pick("==", "==", ">"), w.IntN(1<<(1+w.IntN(5))))
}

// endless is a machine that never stops. Its counter grows for ever, but only the low bits of that
// are tested, so a native run has seen all that there is after as many turns as it has states.
func endless(w *Writer) {
	const modes, residues = 8, 4
	w.Braces(fmt.Sprintf("if (%s)", w.rarely()), func() {
		w.Line("unsigned mode = %s %% %d, count = %s, key = %s;", w.Pick("0", "1", "in0"), modes, w.small(), w.Pick("in0", "in1", "in0 & 3"))
		w.Line("NATIVELY(int turns = 0;)")
		w.Braces("for (;;)", func() {
			w.Line("NATIVELY(if (turns++ > %d) exit(0);)", modes*residues)
			test := func() string {
				return w.Pick(fmt.Sprintf("count %% %d == %d", residues, w.IntN(residues)), fmt.Sprintf("key > %d", w.IntN(256)),
					fmt.Sprintf("key %% %d == mode", modes), fmt.Sprintf("mode != %d", w.IntN(modes)))
			}
			for range 2 + w.IntN(5) {
				w.Braces(fmt.Sprintf("if (mode == %d && %s)", w.IntN(modes), test()), func() {
					w.Mark()
					w.Line("mode = %s %% %d; count += %d;", w.Pick(fmt.Sprint(w.IntN(modes)), "(mode + 2)", "(mode + key)", "(count % 4)"), modes, 2*w.IntN(3))
				})
			}
			w.Line("count += %d;", 1+w.IntN(4))
		})
	})
}
