package solve_test

import (
	"context"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/bitblast"
	"github.com/lutra/lutra/solve/internal/backendtest"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/solve/z3"
)

// oracle decides a conjunction without the solver's layers.
type oracle func(conds ...*term.Term) solve.Status

// explorer grows a tree of paths in random order, and holds each answer against
// an oracle.
type explorer struct {
	t      *rapid.T
	solver *solve.Solver
	oracle oracle
	terms  backendtest.Terms
	used   []*term.Term // operands so far: programs compare the same values often
	leaves []leaf
}

// leaf is a path, and the conditions that were really asked for.
type leaf struct {
	path  *solve.Path
	conds []*term.Term
}

func (e *explorer) draw(n int) int {
	return int(rapid.Uint64().Draw(e.t, "choice") * 0x9e3779b97f4a7c15 >> 32 % uint64(n))
}

func (e *explorer) operand() *term.Term {
	x := e.used[e.draw(len(e.used))]
	width := x.Width()
	switch e.draw(12) {
	case 0:
		x = e.terms.Term(width, 1)
	case 1, 2:
		ops := backendtest.IntegerOps()
		x = term.Binary(ops[e.draw(13)], x, e.partner(x))
	case 3:
		x = term.Binary([]term.Op{term.OpAdd, term.OpSub, term.OpMul}[e.draw(3)], x, e.partner(x))
	case 6, 7:
		x = term.Binary(term.OpAdd, x, term.Const(width, uint64(e.draw(5)-2)))
	case 4:
		x = term.Unary(term.OpZExt+term.Op(e.draw(2)), max(width, e.terms.MaxWidth), x)
	case 5:
		if low := e.used[e.draw(len(e.used))]; width+low.Width() <= e.terms.MaxWidth {
			x = term.Concat(x, low)
		}
	}
	if !x.IsConst() && x.Size() < 12 {
		e.used = append(e.used, x)
	}
	return x
}

func (e *explorer) partner(x *term.Term) *term.Term {
	switch y := e.used[e.draw(len(e.used))]; {
	case e.draw(2) == 0 && y.Width() == x.Width():
		return y
	case e.draw(3) > 0:
		return term.Const(x.Width(), uint64(e.draw(12)-4))
	}
	return term.Const(x.Width(), backendtest.Value(e.t, x.Width()))
}

func (e *explorer) condition() *term.Term {
	switch e.draw(12) {
	case 1:
		return term.And(e.comparison(), term.Not(e.comparison()))
	case 2:
		return term.Or(e.comparison(), term.And(e.comparison(), e.comparison()))
	case 3:
		return e.terms.Condition(1)
	}
	return e.comparison()
}

func (e *explorer) comparison() *term.Term {
	x := e.operand()
	return term.Binary(term.OpEq+term.Op(e.draw(6)), x, e.partner(x))
}

func (e *explorer) expect(what string, got solve.Status, conds []*term.Term) {
	if want := e.oracle(conds...); got != want && want != solve.Unknown && (got != solve.Unknown || e.terms.MaxWidth <= 12) {
		e.t.Fatalf("%s: %v is %v, want %v (%s)", what, conds, got, want, e.solver.Why())
	}
}

func (e *explorer) add(from leaf, cond *term.Term, side solve.Side) {
	conds := append(slices.Clip(from.conds), cond)
	if side.Status != solve.Sat {
		e.expect("side", side.Status, conds)
		return
	}
	for _, c := range slices.Concat(conds, side.Path.Constraints()) {
		if side.Path.Eval(c) != 1 {
			e.t.Fatalf("the model of %v falsifies %v", conds, c)
		}
	}
	e.leaves = append(e.leaves, leaf{side.Path, conds})
}

func (e *explorer) step() {
	ctx := context.Background()
	from, cond := e.leaves[len(e.leaves)-1-e.draw(min(len(e.leaves), 4))], e.condition()
	p := from.path
	switch e.draw(10) {
	case 1:
		e.add(from, cond, e.solver.Assume(ctx, p, cond))
	case 2:
		other := e.condition()
		core, status := e.solver.Core(ctx, p, cond, other)
		e.expect("check", status, append(slices.Clip(from.conds), cond, other))
		if status == solve.Unsat {
			e.expect("core", status, append(core, cond, other))
		}
	case 3:
		x := e.operand()
		lo, hi := p.Bounds(x)
		outside := term.Or(term.Binary(term.OpUlt, x, term.Const(x.Width(), lo)), term.Binary(term.OpUlt, term.Const(x.Width(), hi), x))
		if v, ok := p.Fixed(x); ok {
			outside = term.Binary(term.OpNe, x, term.Const(x.Width(), v))
		}
		e.expect("bounds", solve.Unsat, append(slices.Clip(from.conds), outside))
	case 4:
		e.expect("related", e.solver.Check(ctx, p, cond), append(p.Related(cond), cond))
	case 5:
		if n := len(from.conds); n > 0 {
			e.expect("constraints", solve.Unsat, append(p.Constraints(), term.Not(from.conds[e.draw(n)])))
		}
	default:
		sides := e.solver.Branch(ctx, p, cond)
		e.add(from, cond, sides.True)
		e.add(from, term.Not(cond), sides.False)
	}
}

func explore(t *rapid.T, vars []*term.Term, maxWidth uint8, steps int, o oracle) {
	e := &explorer{
		t: t, solver: solve.New(solve.Options{Backends: []solve.Backend{bitblast.New()}, Budget: 4_000_000}),
		oracle: o, used: slices.Clone(vars), leaves: []leaf{{}},
		terms: backendtest.Terms{T: t, Vars: vars, MaxWidth: maxWidth},
	}
	if maxWidth <= 12 && rapid.Bool().Draw(t, "no back end") {
		e.solver = solve.New(solve.Options{})
	}
	if rapid.Bool().Draw(t, "fewer layers") {
		without := solve.Layers(rapid.Uint32().Draw(t, "without")) & solve.AllLayers
		e.solver = solve.New(solve.Options{Backends: []solve.Backend{bitblast.New()}, Budget: 4_000_000, Without: without})
	}
	for range steps {
		e.step()
	}
}

func variables(widths ...uint8) (vars []*term.Term) {
	for id, width := range widths {
		vars = append(vars, term.Var(width, uint64(id)))
	}
	return vars
}

// everyInput is the oracle for variables that have twelve bits in all.
func everyInput(widths []uint8) oracle {
	shifts := []uint8{0}
	for i, w := range widths {
		shifts = append(shifts, shifts[i]+w)
	}
	return func(conds ...*term.Term) solve.Status {
		for input := range uint64(1 << 12) {
			value := func(v *term.Term) uint64 { return input >> shifts[v.Value()] }
			if !slices.ContainsFunc(conds, func(c *term.Term) bool { return term.Eval(c, value) == 0 }) {
				return solve.Sat
			}
		}
		return solve.Unsat
	}
}

func TestAnswersAgreeWithTryingEveryInput(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		widths := rapid.SampledFrom([][]uint8{{4, 4, 4}, {3, 3, 3, 3}, {9, 2, 1}, {6, 6}, {12}}).Draw(t, "widths")
		explore(t, variables(widths...), 12, 40, everyInput(widths))
	})
}

// Chains of comparisons through sums are too rare among random terms.
func TestOrderChainsAgreeWithTryingEveryInput(t *testing.T) {
	vars := variables(4, 4, 4)
	rapid.Check(t, func(t *rapid.T) {
		e := &explorer{t: t, solver: newSolver(), oracle: everyInput([]uint8{4, 4, 4}), leaves: []leaf{{}}}
		operand := func() *term.Term {
			x := vars[e.draw(3)]
			if e.draw(4) == 0 {
				x = term.Binary(term.OpAdd+term.Op(e.draw(2)), x, term.And(vars[e.draw(3)], term.Const(4, 3)))
			}
			return term.Binary(term.OpAdd, x, term.Const(4, uint64(e.draw(4)-1)))
		}
		order := term.OpUlt + term.Op(2*e.draw(2))
		for range 40 {
			from := e.leaves[len(e.leaves)-1-e.draw(min(len(e.leaves), 3))]
			cond := term.Binary([]term.Op{order, order, order + 1, term.OpEq}[e.draw(4)], operand(), operand())
			sides := e.solver.Branch(t.Context(), from.path, cond)
			e.add(from, cond, sides.True)
			e.add(from, term.Not(cond), sides.False)
		}
	})
}

func agreeWith(t *testing.T, reference solve.Backend, steps int) {
	defer reference.Close()
	rapid.Check(t, func(t *rapid.T) {
		widths := rapid.SampledFrom([][]uint8{{32, 32, 32, 32}, {8, 8, 8, 32}, {64, 64, 8}, {16, 16, 16, 16, 16}}).Draw(t, "widths")
		explore(t, variables(widths...), max(slices.Max(widths), 32), steps, func(conds ...*term.Term) solve.Status {
			return backendtest.Check(t, reference, conds, 300_000).Status
		})
	})
}

func TestWideAnswersAgreeWithBitBlasting(t *testing.T) { agreeWith(t, bitblast.New(), 25) }

func openZ3(t *testing.T) solve.Backend {
	b, err := z3.Open()
	if err != nil && os.Getenv("LUTRA_REQUIRE_TOOLS") == "1" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	return b
}

func TestWideAnswersAgreeWithZ3(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	agreeWith(t, openZ3(t), 12)
}
