package difftest

import "fmt"

func assignment(w *Writer) {
	switch w.IntN(6) {
	case 0:
		w.Line("(%s)%s;", w.Place(), w.Pick("++", "--"))
	case 1:
		w.Line("%s %s %s;", w.Place(), w.Pick("+=", "-=", "^=", "|=", "&="), w.Expr())
	case 2, 3:
		w.Line("%s = %s;", w.Place(), w.small())
	default:
		w.Line("%s = %s;", w.Place(), w.Expr())
	}
}

// aim changes where a pointer points.
func aim(w *Writer) {
	switch w.IntN(4) {
	case 0:
		w.Line("gp = %s;", w.lastingPointer())
	case 1:
		w.Line("rp = &records[%s];", w.index(2))
	case 2:
		w.Line("p = %s ? %s : %s;", w.Cond(), w.Pointer(), w.Pointer())
	default:
		w.Line("p = %s;", w.Pointer())
	}
}

func copying(w *Writer) {
	switch w.IntN(4) {
	case 0:
		w.Line("records[%s] = *rp;", w.index(2))
	case 1:
		w.Line("{ struct record r = *rp; r.a += %s; records[%s] = r; }", w.Expr(), w.index(2))
	case 2:
		w.Line("memcpy(local, &array[%s], sizeof local);", w.index(2))
	default:
		w.Line("memset(&word, %s, %s);", w.Expr(), w.index(4))
	}
}

func push(w *Writer) {
	w.Line("{ struct node *n = malloc(sizeof *n); n->value = %s; n->next = list; list = n; }", w.Expr())
}

func walk(w *Writer) {
	w.cost += 4 * w.repeats
	w.Line("for (struct node *n = list; n; n = n->next) %s;",
		w.Pick(w.Variable()+" += n->value", "n->value ^= "+w.atom(), "gp = &n->value"))
}

// scratch uses a heap object, of a size that may be symbolic, and frees it.
func scratch(w *Writer) {
	w.Line("{ int n = 1 + %s; int *t = malloc(n * sizeof *t); t[0] = %s; t[n - 1] = %s; %s = t[0]; free(t); }",
		w.index(2), w.Expr(), w.Expr(), w.Place())
}

// faulty writes what body does for some inputs only, so that the rest of the
// program is not dead.
func (w *Writer) faulty(body func()) {
	w.Braces(fmt.Sprintf("if (in0 & %d)", 1<<w.IntN(8)), func() {
		body()
		w.Mark()
	})
}

func arithmeticFault(w *Writer) {
	w.faulty(func() {
		w.Line("unsigned d = %s;", w.Expr())
		if w.oneIn(3) {
			w.Check("d < 32", fmt.Sprintf("%s = 5u << d;", w.Variable()))
		} else {
			w.Check("d != 0", fmt.Sprintf("%s = %d %s d;", w.Variable(), 1+w.IntN(200), w.Pick("/", "%")))
		}
	})
}

func accessFault(w *Writer) {
	w.faulty(func() {
		if w.oneIn(3) {
			w.Check("list", w.access("list->value"))
			return
		}
		w.Line("int k = %s %% 6;", w.Expr())
		w.Check("k >= 0 && k < 4", w.access("array[k]"))
	})
}

func heapCell(w *Writer) {
	if w.oneIn(2) {
		w.Line("cell = malloc(sizeof *cell); *cell = %s;", w.Expr())
	}
	w.faulty(func() {
		if w.oneIn(2) {
			w.Check("!cell || LIVE(cell)", "free(cell);")
		} else {
			w.Check("cell && LIVE(cell)", w.access("*cell"))
		}
	})
}

func (w *Writer) access(place string) string {
	return w.Pick(place+" = "+w.atom()+";", w.Variable()+" = "+place+";")
}
