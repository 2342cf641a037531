package backendtest

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

// Unlimited is a budget that never runs out.
const Unlimited = math.MaxInt64

// Failer is the part of testing.T and rapid.T that the checks use.
type Failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Eval returns the value of x in a model.
func Eval(x *term.Term, model map[uint64]uint64) uint64 {
	return term.Eval(x, func(v *term.Term) uint64 { return model[v.Value()] })
}

func holds(constraints []*term.Term, model map[uint64]uint64) bool {
	return !slices.ContainsFunc(constraints, func(c *term.Term) bool { return Eval(c, model) == 0 })
}

// Check asks a query, and fails unless a model satisfies it, a core lies within
// it, or an unknown has a cause.
func Check(t Failer, b solve.Backend, constraints []*term.Term, budget int64) solve.Answer {
	t.Helper()
	answer := b.Check(context.Background(), constraints, budget)
	switch answer.Status {
	case solve.Sat:
		if !holds(constraints, answer.Model) {
			t.Fatalf("%s: %x is no model of %v", b.Name(), answer.Model, constraints)
		}
	case solve.Unsat:
		if len(answer.Core) == 0 || slices.Min(answer.Core) < 0 || slices.Max(answer.Core) >= len(constraints) {
			t.Fatalf("%s: core %v of %d constraints", b.Name(), answer.Core, len(constraints))
		}
	case solve.Unknown:
		if answer.Why == "" || budget == Unlimited {
			t.Fatalf("%s: unknown (%s) on %v", b.Name(), answer.Why, constraints)
		}
	}
	return answer
}

// Core returns the constraints that an answer blames.
func Core(constraints []*term.Term, answer solve.Answer) []*term.Term {
	var core []*term.Term
	for _, i := range answer.Core {
		core = append(core, constraints[i])
	}
	return core
}

// Computes fails unless, with its variables pinned to a model, x can have the
// value that evaluation gives it, and no other.
func Computes(t Failer, b solve.Backend, x *term.Term, model map[uint64]uint64) {
	t.Helper()
	// A variable for the result keeps the simplifier from looking into x.
	result := term.Var(x.Width(), 1<<32+uint64(x.Width()))
	var constraints []*term.Term
	for _, v := range term.Vars(x) {
		constraints = append(constraints, term.Eq(v, term.Const(v.Width(), model[v.Value()])))
	}
	constraints = append(constraints, term.Eq(result, x))
	if got := Check(t, b, constraints, Unlimited); got.Status != solve.Sat {
		t.Fatalf("%s: %v has no value at %x", b.Name(), x, model)
	}
	constraints = append(constraints, term.Not(term.Eq(result, term.Const(x.Width(), Eval(x, model)))))
	if got := Check(t, b, constraints, Unlimited); got.Status != solve.Unsat {
		t.Fatalf("%s: %v has a second value at %x", b.Name(), x, model)
	}
}

// Operations checks each integer operation at each of the widths, on variables
// and with a constant on either side, at a number of points.
func Operations(t *testing.T, b solve.Backend, widths []uint8, points int) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, width := range widths {
		draw := func() uint64 {
			edges := []uint64{0, 1, math.MaxUint64, 1 << (width - 1), r.Uint64N(2 * uint64(width)), r.Uint64() >> r.IntN(64), r.Uint64(), r.Uint64()}
			return edges[r.IntN(len(edges))] & term.Mask(width)
		}
		x, y := term.Var(width, 2*uint64(width)), term.Var(width, 2*uint64(width)+1)
		for range points {
			terms := []*term.Term{term.Not(x), term.Unary(term.OpNeg, width, x)}
			for _, op := range IntegerOps() {
				c := term.Const(width, draw())
				terms = append(terms, term.Binary(op, x, y), term.Binary(op, x, c), term.Binary(op, c, y))
			}
			for _, each := range terms {
				Computes(t, b, each, map[uint64]uint64{x.Value(): draw(), y.Value(): draw()})
			}
		}
	}
}

// RandomTerms checks nested terms of all widths against evaluation.
func RandomTerms(t *testing.T, b solve.Backend) {
	vars := []*term.Term{term.Var(8, 1), term.Var(32, 2), term.Var(64, 3), term.Var(3, 4)}
	rapid.Check(t, func(t *rapid.T) {
		g := Terms{t, vars, rapid.SampledFrom([]uint8{6, 16, 64}).Draw(t, "widest")}
		x := g.Term(g.width(), 3)
		for range 2 {
			model := map[uint64]uint64{}
			for _, v := range vars {
				model[v.Value()] = Value(t, v.Width())
			}
			Computes(t, b, x, model)
		}
	})
}

// RandomPaths grows and cuts back a path over nine bits of input, as a search
// does, and checks each core by trying every input.
func RandomPaths(t *testing.T, b solve.Backend) {
	vars := []*term.Term{term.Var(4, 1), term.Var(3, 2), term.Var(2, 3)}
	rapid.Check(t, func(t *rapid.T) {
		g := Terms{t, vars, 10}
		var path []*term.Term
		for range 8 {
			path = append(path[:len(path)-rapid.IntRange(0, len(path)).Draw(t, "cut")/2], g.Condition(2))
			answer := Check(t, b, path, Unlimited)
			if answer.Status == solve.Sat {
				continue
			}
			core := Core(path, answer)
			for input := range uint64(1 << 9) {
				if model := (map[uint64]uint64{1: input & 15, 2: input >> 4 & 7, 3: input >> 7}); holds(core, model) {
					t.Fatalf("%v satisfies the core %v", model, core)
				}
			}
			path[len(path)-1] = term.Not(path[len(path)-1])
		}
	})
}

// Hard returns a query that no back end decides soon: that quotient and
// remainder do not give the dividend back.
func Hard() []*term.Term {
	x, y := term.Var(32, 1), term.Var(32, 2)
	whole := term.Binary(term.OpMul, term.Binary(term.OpUDiv, x, y), y)
	return []*term.Term{term.Not(term.Eq(term.Binary(term.OpAdd, whole, term.Binary(term.OpURem, x, y)), x))}
}

// Budget checks that a hard query stops near its budget, at the same point each
// time, and that the back end still works afterwards.
func Budget(t *testing.T, open func() solve.Backend, budget int64) {
	var spent [2]int64
	for i := range spent {
		b := open()
		answer := Check(t, b, Hard(), budget)
		spent[i] = answer.Work
		if answer.Status != solve.Unknown || answer.Work < budget*9/10 || answer.Work > 2*budget {
			t.Errorf("got %v after %d units of a budget of %d", answer.Status, answer.Work, budget)
		}
		Computes(t, b, Hard()[0], map[uint64]uint64{1: 1000, 2: 7})
		b.Close()
	}
	if spent[0] != spent[1] {
		t.Errorf("the same query took %d and %d units", spent[0], spent[1])
	}
}

// Deep returns a term that is depth operations deep.
func Deep(depth int) *term.Term {
	x, y := term.Var(2, 1), term.Var(2, 2)
	deep := x
	for range depth / 2 {
		deep = term.Binary(term.OpXor, term.Binary(term.OpAdd, deep, y), x)
	}
	return deep
}
