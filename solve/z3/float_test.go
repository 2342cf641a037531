package z3

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"unsafe"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/internal/backendtest"
	"github.com/lutra/lutra/solve/term"
)

// floatEdges returns the encodings at which floats are most often got wrong.
func floatEdges(width uint8) []uint64 {
	quiet := quietBit(width)
	infinity := term.Mask(width-1) &^ (2*quiet - 1)
	edges := []uint64{0, 1, 3, quiet, 2*quiet - 1, 2 * quiet, infinity - 1, infinity, infinity | 5, infinity | quiet | quiet>>3}
	for _, v := range []float64{0.1, 0.5, 1, 1.5, 3, 255.9, 1e-40, 0x1p-150, 0x1p31, 0x1p32, 0x1p63, 0x1p64} {
		encoded := math.Float64bits(v)
		if width == 32 {
			encoded = uint64(math.Float32bits(float32(v)))
		}
		edges = append(edges, encoded, (encoded-1)&term.Mask(width-1), encoded+1)
	}
	for _, e := range edges {
		edges = append(edges, e|1<<(width-1))
	}
	return edges
}

// floatTerms returns each operation on floats, over the variables 1 and 2.
func floatTerms(width uint8) []*term.Term {
	x, y := term.Var(width, 1), term.Var(width, 2)
	terms := []*term.Term{term.Unary(term.OpFSqrt, width, x), term.Unary(term.OpFToF, 96-width, x)}
	for _, op := range []term.Op{term.OpFAdd, term.OpFSub, term.OpFMul, term.OpFDiv, term.OpFMod, term.OpFEq, term.OpFNe, term.OpFLt, term.OpFLe} {
		terms = append(terms, term.Binary(op, x, y))
	}
	for _, integer := range []uint8{1, 8, 32, 40, 64} {
		terms = append(terms,
			term.Unary(term.OpFToSI, integer, x), term.Unary(term.OpFToUI, integer, x),
			term.Unary(term.OpSIToF, width, term.Var(integer, 1)), term.Unary(term.OpUIToF, width, term.Var(integer, 1)))
	}
	return append(terms, term.Binary(term.OpFSub, term.Binary(term.OpFAdd, x, y), x))
}

// simplified returns what Z3's rewriter makes of x in a model. It does not
// search, and so can be asked at many more points.
func simplified(s *session, x *term.Term, model map[uint64]uint64) string {
	e := s.bits(x)
	for _, v := range term.Vars(x) {
		from, to := s.bits(v), s.constant(v.Width(), model[v.Value()]&term.Mask(v.Width()))
		e = s.make("Z3_substitute", e, 1, uintptr(unsafe.Pointer(&from)), uintptr(unsafe.Pointer(&to)))
	}
	return goString(s.call("Z3_get_numeral_string", s.make("Z3_simplify", e)))
}

func TestFloatsAtTheEdges(t *testing.T) {
	s := newSession(open(t).lib)
	defer s.close()
	s.mustStop = func() bool { return false }
	for _, width := range []uint8{32, 64} {
		edges := floatEdges(width)
		for _, x := range floatTerms(width) {
			s.translate(x)
			for i, a := range edges {
				for j, b := range edges {
					if j > 0 && len(term.Vars(x)) == 1 || !*thorough && j > 0 && (i+j)%23 != 0 {
						continue
					}
					model := map[uint64]uint64{1: a, 2: b}
					if got, want := simplified(s, x, model), fmt.Sprint(backendtest.Eval(x, model)); got != want {
						t.Fatalf("%v at %x = %s, want %s (%v)", x, model, got, want, s.err)
					}
				}
			}
		}
	}
}

// Z3 has one implementation of floats for constants and another for circuits.
// Pinning each variable by its Gray code leaves it to the second.
func TestFloatCircuits(t *testing.T) {
	b, r := open(t), rand.New(rand.NewPCG(1, 2))
	widths, points := []uint8{32}, 1
	if *thorough {
		widths, points = []uint8{32, 64}, 20
	}
	for _, width := range widths {
		edges := floatEdges(width)
		for _, x := range floatTerms(width) {
			if testing.Short() && (x.Op() == term.OpFSqrt || x.Op() == term.OpFDiv || x.Op() == term.OpFMod) {
				continue
			}
			for range points {
				model := map[uint64]uint64{}
				var query []*term.Term
				for _, v := range term.Vars(x) {
					value := edges[r.IntN(len(edges))] & term.Mask(v.Width())
					model[v.Value()] = value
					query = append(query, equals(term.Binary(term.OpXor, v, term.Binary(term.OpLShr, v, term.Const(v.Width(), 1))), value^value>>1))
				}
				query = append(query, term.Not(equals(x, backendtest.Eval(x, model))))
				if got := b.Check(t.Context(), query, unlimited); got.Status != solve.Unsat {
					t.Errorf("%v at %x: %+v", x, model, got)
				}
			}
		}
	}
}

func TestFloatSearch(t *testing.T) {
	x, one := term.Var(32, 1), term.Const(32, uint64(math.Float32bits(1)))
	next := term.Binary(term.OpFAdd, x, one)
	tests := []struct {
		name  string
		query *term.Term
		want  solve.Status
	}{
		{"adding one changes nothing", term.Binary(term.OpFEq, next, x), solve.Sat},
		{"adding one gives less", term.Binary(term.OpFLt, next, x), solve.Unsat},
		{"a NaN keeps its payload", equals(next, 0x7fc01234), solve.Sat},
		{"no sum is a signalling NaN", equals(next, 0x7f801234), solve.Unsat},
		{"a positive float converts to a negative int", term.And(term.Binary(term.OpFLt, one, x), equals(term.Unary(term.OpFToSI, 32, x), 1<<31)), solve.Sat},
	}
	b := open(t)
	for _, test := range tests {
		if got := backendtest.Check(t, b, []*term.Term{test.query}, unlimited); got.Status != test.want {
			t.Errorf("%s: got %v, want %v", test.name, got.Status, test.want)
		}
	}
}
