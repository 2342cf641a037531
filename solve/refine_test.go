package solve_test

import (
	"math/rand/v2"
	"testing"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/bitblast"
	"github.com/lutra/lutra/solve/internal/backendtest"
	"github.com/lutra/lutra/solve/term"
)

// longReads returns conditions on reads of a long table whose elements are made of two variables of two bits,
// at indices that are made of two more.
func longReads(r *rand.Rand) []*term.Term {
	variable := func(first uint64) *term.Term { return term.Var(2, first+r.Uint64N(2)) }
	elements := make([]*term.Term, 1100)
	for i := range elements {
		elements[i] = term.Binary(term.OpAdd, variable(0), term.Const(2, r.Uint64N(2)))
	}
	table := term.NewTable(2, elements)
	var read func(depth int) *term.Term
	read = func(depth int) *term.Term {
		from := variable(2)
		if depth > 0 && r.IntN(3) == 0 {
			from = read(depth - 1)
		}
		index := term.Binary(term.OpMul, term.Unary(term.OpZExt, 16, from), term.Const(16, 1+r.Uint64N(2)*400))
		return term.Select(table, term.Binary(term.OpAdd, index, term.Const(16, r.Uint64N(3))))
	}
	conds := make([]*term.Term, 4)
	for i := range conds {
		other := []*term.Term{read(0), variable(0), term.Const(2, 2)}[r.IntN(3)]
		conds[i] = term.Binary([]term.Op{term.OpEq, term.OpUlt}[r.IntN(2)], read(1), other)
	}
	return conds
}

func TestLongTablesAgreeWithEvaluation(t *testing.T) {
	for name, open := range map[string]func(*testing.T) solve.Backend{
		"builtin": func(*testing.T) solve.Backend { return bitblast.New() },
		"z3":      openZ3,
	} {
		t.Run(name, func(t *testing.T) {
			solver := solve.New(solve.Options{Backends: []solve.Backend{open(t)}, Without: solve.AllLayers})
			defer solver.Close()
			seen := map[solve.Status]int{}
			for seed := range uint64(25) {
				all, want := term.Bool(true), solve.Unsat
				for _, c := range longReads(rand.New(rand.NewPCG(seed, 0))) {
					all = term.And(all, c)
				}
				for bits := range uint64(256) {
					if backendtest.Eval(all, map[uint64]uint64{0: bits, 1: bits >> 2, 2: bits >> 4, 3: bits >> 6}) != 0 {
						want = solve.Sat
					}
				}
				if got := solver.Assume(t.Context(), nil, all); got.Status != want || want == solve.Sat && got.Path.Eval(all) == 0 {
					t.Errorf("seed %d: got %v (%s), want %v", seed, got.Status, solver.Why(), want)
				}
				seen[want]++
			}
			if seen[solve.Sat] == 0 || seen[solve.Unsat] == 0 {
				t.Errorf("the answers were %v", seen)
			}
		})
	}
}
