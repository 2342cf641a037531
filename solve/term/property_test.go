package term_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/lutra/lutra/solve/internal/backendtest"
	"github.com/lutra/lutra/solve/term"
)

const samples = 24

// sampled is a term, and its values at some points as worked out without the
// simplifier.
type sampled struct {
	*term.Term
	values [samples]uint64
}

// workshop builds terms from earlier ones, so that the rules for repeated and
// related operands come into play, and checks each.
type workshop struct {
	t      *rapid.T
	widths []uint8
	vars   []sampled
	pool   []sampled
}

func newWorkshop(t *rapid.T) *workshop {
	w := &workshop{t: t, widths: rapid.SampledFrom([][]uint8{{1, 2, 3, 4}, {1, 4, 8}, {1, 8, 16, 32}, {1, 8, 32, 64}, {7, 63, 64}}).Draw(t, "widths")}
	for id := range 3 {
		v := sampled{Term: term.Var(w.width(), uint64(id))}
		for i := range v.values {
			v.values[i] = backendtest.Value(t, v.Width())
		}
		w.vars = append(w.vars, v)
	}
	w.pool = append(w.pool, w.vars...)
	return w
}

func (w *workshop) draw(n int) int { return rapid.IntRange(0, n-1).Draw(w.t, "choice") }
func (w *workshop) width() uint8   { return w.widths[w.draw(len(w.widths))] }
func (w *workshop) recent() sampled {
	return w.pool[len(w.pool)-1-w.draw(len(w.pool))]
}

func (w *workshop) keep(x *term.Term, what string, value func(i int) uint64, operands ...sampled) sampled {
	s := sampled{Term: x}
	for i := range s.values {
		want := value(i)
		got := term.Eval(x, func(v *term.Term) uint64 { return w.vars[v.Value()].values[i] })
		if got != want || !x.Interval().Contains(want) || want&(1<<term.TrailingZeros(x)-1) != 0 {
			w.t.Fatalf("%s of %v gave %v, in %v with %d zeros, which is %#x at point %d; want %#x",
				what, operands, x, x.Interval(), term.TrailingZeros(x), got, i, want)
		}
		s.values[i] = want
	}
	if vars := term.Vars(x); (len(vars) == 1) != (x.SoleVar() != nil) {
		w.t.Fatalf("%v has the variables %v and the sole variable %v", x, vars, x.SoleVar())
	}
	if !x.IsConst() {
		w.pool = append(w.pool, s)
	}
	return s
}

func (w *workshop) constant(width uint8, v uint64) sampled {
	return w.keep(term.Const(width, v), "const", func(int) uint64 { return v & term.Mask(width) })
}

func (w *workshop) unary(op term.Op, width uint8, a sampled) sampled {
	return w.keep(term.Unary(op, width, a.Term), op.String(),
		func(i int) uint64 { return term.Apply(op, a.Width(), width, a.values[i], 0) }, a)
}

func (w *workshop) extract(a sampled, low, width uint8) sampled {
	return w.keep(term.Extract(a.Term, low, width), "extract", func(i int) uint64 { return a.values[i] >> low & term.Mask(width) }, a)
}

func (w *workshop) concat(a, b sampled) sampled {
	return w.keep(term.Concat(a.Term, b.Term), "concat", func(i int) uint64 { return a.values[i]<<b.Width() | b.values[i] }, a, b)
}

func (w *workshop) operand(width uint8) sampled {
	a := w.recent()
	switch kind := w.draw(6); {
	case kind == 4:
		return w.constant(width, backendtest.Value(w.t, width))
	case kind == 5:
		return w.constant(width, a.values[w.draw(samples)]+uint64(w.draw(3))-1)
	case a.Width() > width:
		return w.extract(a, uint8(w.draw(int(a.Width()-width)+1)), width)
	}
	return w.unary(term.OpZExt+term.Op(w.draw(2)), width, a)
}

func (w *workshop) step() {
	a := w.recent()
	if w.draw(3) == 2 {
		a = w.operand(w.width())
	}
	width := a.Width()
	switch kind := w.draw(15); {
	case kind == 13:
		w.unary(term.OpNot+term.Op(w.draw(2)), width, a)
	case kind == 12:
		c, b := w.operand(1), w.operand(width)
		w.keep(term.Ite(c.Term, a.Term, b.Term), "ite", func(i int) uint64 { return [2]sampled{b, a}[c.values[i]].values[i] }, c, a, b)
	case kind == 11 && width < 64:
		w.concat(w.operand(min(w.width(), 64-width)), a)
	case kind == 10 && width > 1:
		split := uint8(1 + w.draw(int(width)-1))
		w.concat(w.extract(a, split, width-split), w.extract(a, 0, split))
	case kind == 8:
		// A scaled index, then scaled back or compared.
		size := w.constant(width, uint64(1+w.draw(12)))
		w.binary(w.op(), w.binary(term.OpMul, a, size), w.constant(width, uint64(1+w.draw(12))))
	case kind == 6:
		k := w.constant(width, uint64(w.draw(12)-3))
		w.binary(term.OpSub, a, w.binary(term.OpMul, w.binary(term.OpUDiv+term.Op(w.draw(2)), a, k), k))
	case kind == 7:
		op, b := w.op(), w.operand(width)
		w.binary(op, w.binary(op, a, b), b)
		inner := w.binary(term.OpAnd+term.Op(w.draw(3)), a, []sampled{b, w.unary(term.OpNot, width, b)}[w.draw(2)])
		w.binary(term.OpAnd+term.Op(w.draw(3)), inner, b)
	case kind == 9:
		w.selection(a)
	default:
		b := w.operand(width)
		if w.draw(4) == 3 {
			a, b = b, a
		}
		w.binary(w.op(), a, b)
	}
}

// op draws evenly, where rapid would favour the first few.
func (w *workshop) op() term.Op {
	ops := backendtest.IntegerOps()
	return ops[rapid.Uint64().Draw(w.t, "op")*0x9e3779b97f4a7c15>>32%uint64(len(ops))]
}

func (w *workshop) binary(op term.Op, a, b sampled) sampled {
	if a.Width() != b.Width() {
		a = w.unary(term.OpZExt, b.Width(), a)
	}
	return w.keep(term.Binary(op, a.Term, b.Term), op.String(),
		func(i int) uint64 { return term.Apply(op, a.Width(), a.Width(), a.values[i], b.values[i]) }, a, b)
}

func (w *workshop) selection(index sampled) {
	width, constant := w.width(), w.draw(2) == 0
	elements, terms := []sampled{}, []*term.Term{}
	for range 1 + w.draw(6) {
		e := w.constant(width, backendtest.Value(w.t, width))
		if !constant {
			e = w.operand(width)
		}
		elements, terms = append(elements, e), append(terms, e.Term)
	}
	w.keep(term.Select(term.NewTable(width, terms), index.Term), "select", func(i int) uint64 {
		if at := index.values[i]; at < uint64(len(elements)) {
			return elements[at].values[i]
		}
		return 0
	}, append(elements, index)...)
}

func TestSimplifyingKeepsValuesAndFacts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorkshop(t)
		for range 200 {
			w.step()
		}
	})
}

func TestSubstitutingConstantsEvaluates(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorkshop(t)
		for range 60 {
			w.step()
		}
		for _, x := range w.pool {
			got := x.Term
			for id, fixed := range w.vars {
				got = term.Substitute(got, func(v *term.Term) *term.Term {
					if v.Value() != uint64(id) {
						return nil
					}
					return term.Const(v.Width(), fixed.values[0])
				})
			}
			if !got.IsConst() || got.Value() != x.values[0] {
				t.Fatalf("%v became %v, want %d", x, got, x.values[0])
			}
		}
	})
}

// intervals returns every interval of a width, with its values.
func intervals(width uint8) map[term.Interval][]uint64 {
	all, n := map[term.Interval][]uint64{}, uint64(1)<<width
	for lo := range n {
		var values []uint64
		for count := range n {
			values = append(values, (lo+count)%n)
			all[term.Interval{Lo: lo, Hi: (lo + count) % n, Width: width}] = values
		}
	}
	return all
}

func TestIntervalsHoldEveryResult(t *testing.T) {
	const width = 3
	x, y := term.Var(width, 0), term.Var(width, 1)
	table := term.NewConstTable(width, []uint64{3, 1, 6, 2, 5})
	terms := []*term.Term{
		term.Not(x), term.Unary(term.OpNeg, width, x), term.Unary(term.OpZExt, 5, x), term.Unary(term.OpSExt, 5, x),
		term.Extract(x, 0, 2), term.Extract(x, 1, 2), term.Concat(x, y), term.Select(table, x),
	}
	for _, op := range backendtest.IntegerOps() {
		terms = append(terms, term.Binary(op, x, y))
	}
	all := intervals(width)
	for a, as := range all {
		for b, bs := range all {
			both, meet := a.Intersect(b)
			for v := range uint64(1 << width) {
				if a.Contains(v) && b.Contains(v) && (!meet || !both.Contains(v)) || (a.Contains(v) || b.Contains(v)) && !a.Union(b).Contains(v) {
					t.Fatalf("%v and %v: %d is lost from %v or %v", a, b, v, both, a.Union(b))
				}
			}
			for _, op := range terms {
				got := op.IntervalGiven(a, b, term.Interval{})
				for _, u := range as {
					for _, v := range bs {
						result := term.Eval(op, func(z *term.Term) uint64 {
							if z == op.Arg(0) {
								return u
							}
							return v
						})
						if !got.Contains(result) {
							t.Fatalf("%v of %v and %v is in %v, but of %d and %d is %d", op, a, b, got, u, v, result)
						}
					}
				}
			}
		}
	}
}
