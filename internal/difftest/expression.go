package difftest

import (
	"fmt"
	"strconv"
)

// Expr returns an integer expression that has no side effect and cannot fault.
func (w *Writer) Expr() string { return w.expr(w.IntN(3)) }

// Cond returns a condition that has no side effect and cannot fault.
func (w *Writer) Cond() string {
	switch w.IntN(14) {
	case 0:
		return fmt.Sprintf("(%s && %s)", w.comparison(), w.comparison())
	case 1:
		return fmt.Sprintf("(%s || %s)", w.comparison(), w.comparison())
	case 2:
		return fmt.Sprintf("(%s & %d)", w.atom(), 1<<w.IntN(8))
	case 3:
		return w.Pick("p == gp", "p != &g0", "gp == &g1", "rp == records", "list", "!list", "handler == f1")
	}
	return w.comparison()
}

// Place returns an integer lvalue that is always valid.
func (w *Writer) Place() string {
	switch w.IntN(12) {
	case 0:
		return fmt.Sprintf("array[%s]", w.index(4))
	case 1:
		return w.Pick("*p", "*gp")
	case 2:
		return w.Pick("rp->", "records[0].", "records["+w.index(2)+"].") + w.Pick("a", "a", "b", "f", "g", "c["+w.index(2)+"]")
	case 3:
		return w.Pick("*p", "local["+w.index(2)+"]", "word.whole", "word.bytes["+w.index(4)+"]", "word.halves[1]")
	}
	return w.Variable()
}

// Variable returns the name of an integer variable that may be assigned.
func (w *Writer) Variable() string {
	return w.Pick("x", "x", "y", "z", "a", "b", "g0", "g0", "g1", "g1", "g2", "g3")
}

// Pointer returns an int * that stays valid until the current function returns.
func (w *Writer) Pointer() string {
	if w.oneIn(2) {
		return w.lastingPointer()
	}
	return w.Pick("p", "&x", "&y", "&local["+w.index(2)+"]")
}

func (w *Writer) lastingPointer() string {
	return w.Pick("&g0", "&g1", "gp", "&rp->a", "&array["+w.index(4)+"]", "(list ? &list->value : &g1)")
}

func (w *Writer) comparison() string {
	right := w.constant()
	if w.oneIn(4) {
		right = w.atom()
	}
	return fmt.Sprintf("%s %s %s", w.expr(w.IntN(5)/3), w.Pick("==", "==", "!=", "<", "<=", ">", ">="), right)
}

func (w *Writer) expr(depth int) string {
	if depth == 0 {
		return w.atom()
	}
	x := w.expr(depth - 1)
	switch w.IntN(12) {
	case 0:
		return fmt.Sprintf("(%s(%s))", w.Pick("-", "~", "!", "(unsigned char)", "(signed char)", "(unsigned)", "(short)"), x)
	case 1:
		return fmt.Sprintf("(%s %s %d)", x, w.Pick("/", "%", "*"), 2+w.IntN(8))
	case 2:
		return fmt.Sprintf("((unsigned)%s << %s)", x, w.Pick(w.index(8), "24", "31"))
	case 3:
		return fmt.Sprintf("(%s >> %s)", x, w.index(8))
	case 4:
		return fmt.Sprintf("(%s ? %s : %s)", w.comparison(), x, w.constant())
	case 5, 6, 7:
		return fmt.Sprintf("(%s %s %s)", x, w.Pick("+", "+", "-", "&", "|", "^"), w.constant())
	}
	return fmt.Sprintf("(%s %s %s)", x, w.Pick("+", "+", "-", "&", "|", "^"), w.atom())
}

func (w *Writer) atom() string {
	switch {
	case w.oneIn(4):
		return w.Pick("in0", "in1")
	case len(w.counters) > 0 && w.oneIn(5):
		return w.Pick(w.counters...)
	}
	return w.Place()
}

// index returns an expression whose value is below size, a power of two.
func (w *Writer) index(size int) string {
	if w.oneIn(2) {
		return strconv.Itoa(w.IntN(size))
	}
	return fmt.Sprintf("(%s & %d)", w.Pick(w.Variable(), "in0", "in1"), size-1)
}

func (w *Writer) small() string { return strconv.Itoa(w.IntN(5)) }

func (w *Writer) constant() string {
	switch w.IntN(8) {
	case 0:
		return w.Pick("-1", "-3", "127", "128", "255", "256", "32767", "2147483647", "4294967295u")
	case 1, 2:
		return strconv.Itoa(w.IntN(256))
	}
	return w.small()
}
