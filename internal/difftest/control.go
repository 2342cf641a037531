package difftest

import (
	"fmt"
	"slices"
)

func conditional(w *Writer) {
	w.Braces(fmt.Sprintf("if (%s)", w.Cond()), func() { w.Block(2) })
	if w.oneIn(2) {
		w.Braces("else", func() { w.Block(2) })
	}
}

func selection(w *Writer) {
	w.Braces(fmt.Sprintf("switch (%s & 7)", w.Expr()), func() {
		labels := []string{"case 0", "case 1", "case 2 ... 4", "case 6", "case 9", "default"}
		for _, i := range w.Perm(len(labels))[:2+w.IntN(2)] {
			w.Line("%s:;", labels[i])
			w.Block(1)
			if !w.oneIn(3) {
				w.Line("break;")
			}
		}
	})
}

const maxTurns = 3

func loop(w *Writer) {
	i := w.Name("i")
	body := func() {
		w.counters = append(w.counters, i)
		w.repeats *= maxTurns
		w.Block(3)
		w.repeats /= maxTurns
		w.counters = w.counters[:len(w.counters)-1]
	}
	switch w.IntN(4) {
	case 0:
		w.Braces(fmt.Sprintf("for (int %[1]s = 0; %[1]s < %d; %[1]s++)", i, maxTurns), body)
	case 1:
		w.Braces(fmt.Sprintf("for (int %[1]s = %s & %d; %[1]s > 0; %[1]s--)", i, w.Expr(), maxTurns), body)
	case 2:
		w.Line("int %s = 0;", i)
		w.Braces(fmt.Sprintf("while (%s++ < %d && %s)", i, maxTurns, w.Cond()), body)
	default:
		w.Line("int %s = 0;", i)
		w.Braces("do", body)
		w.Line("while (++%s < %d && %s);", i, maxTurns, w.Cond())
	}
}

// jump goes forward, and past no declaration that is in scope at the label.
func jump(w *Writer) {
	label := w.Name("label")
	w.Line("if (%s) goto %s;", w.Cond(), label)
	w.Braces("", func() { w.Block(2) })
	w.Line("%s:;", label)
}

func leave(w *Writer) {
	ways := []string{"exit(1);", "abort();", "__VERIFIER_assume(!!(" + w.Cond() + "));", "return " + w.Expr() + ";"}
	if w.name != "main" {
		ways = append(ways, "return "+w.small()+";", "return "+w.Expr()+";")
	}
	if len(w.counters) > 0 {
		ways = append(ways, "break;", "break;", "continue;", "continue;")
	}
	w.Braces(fmt.Sprintf("if (%s)", w.rarely()), func() {
		w.Mark()
		w.Line("%s", w.Pick(ways...))
	})
}

// rarely returns a condition that lets some inputs pass, so that the rest of the
// program is not dead.
func (w *Writer) rarely() string {
	return fmt.Sprintf("(in0 & %d) && %s", 1<<w.IntN(8), w.Cond())
}

func call(w *Writer) {
	fitting := slices.DeleteFunc(slices.Clone(w.written), func(c callee) bool {
		return w.quiet && !c.quiet || w.cost+w.repeats*c.cost > maxCost
	})
	if len(fitting) == 0 {
		assignment(w)
		return
	}
	// The later functions hold targets, so favour them.
	chosen := fitting[max(w.IntN(len(fitting)), w.IntN(len(fitting)))]
	w.callOf(chosen.name, chosen.cost)
}

func indirectCall(w *Writer) {
	switch {
	case len(w.written) < 2 || w.oneIn(3):
		w.Line("handler = %s;", w.Pick("f0", "f1", "handlers["+w.index(2)+"]"))
	case w.quiet || w.oneIn(2):
		w.callOf(w.Pick("handler", "handlers["+w.index(2)+"]"), max(w.written[0].cost, w.written[1].cost))
	default:
		x, y := w.written[w.IntN(len(w.written))], w.written[len(w.written)-1]
		w.callOf(fmt.Sprintf("(%s ? %s : %s)", w.Cond(), x.name, y.name), max(x.cost, y.cost))
	}
}

// callOf assigns the result to a plain variable, if at all: C does not say
// whether a place such as *gp is found before or after the call.
func (w *Writer) callOf(function string, cost int) {
	w.cost += w.repeats * cost
	result := w.Pick("", w.Variable()+" = ", w.Variable()+" = ")
	w.Line("%s%s(%s, %s, %s); %s", result, function, w.Expr(), w.Pick(w.Expr(), w.small()), w.Pointer(), callComment)
}

func lateInput(w *Writer) {
	w.Line("if (!have1) { have1 = 1; in1 = __VERIFIER_nondet_uchar(); }")
}
