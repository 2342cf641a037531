package z3

import (
	"context"
	"math/bits"
	"slices"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

// Prices in units of roughly 10 ns.
const (
	workExpression = 100
	workResource   = 25 // one of Z3's own units
	workCheck      = 5_000
)

const (
	// A query that takes the incremental solver longer than this is better
	// served by a fresh one, which preprocesses it as a whole.
	incrementalBudget = 4_000_000
	// Z3 encodes on a push, where it heeds no budget and no interruption, and
	// recurs over the term. Only this many gates are left to it there.
	incrementalGates = 50_000

	maxHeld      = 200_000 // expressions that are kept from one query to the next
	maxResources = 1 << 30 // for one check, and for a context: Z3 reports them in 32 bits
)

// session is a Z3 context and the solvers in it.
type session struct {
	*translator
	incremental      object
	scopes           []*term.Term // the constraints on its stack
	guards           []object     // the Booleans that stand for them in cores
	incrementalLimit uint32       // the resources that it may use in a check
	resources        uint32       // Z3's count, when it was last read
	checks           int64
}

func newSession(lib *library) *session { return &session{translator: newTranslator(newAPI(lib))} }

func (s *session) close() {
	s.dropIncremental()
	s.api.close()
}

func (s *session) worn() bool {
	return len(s.held)+len(s.aliases) > maxHeld || s.resources > maxResources
}

func (s *session) work() int64 {
	return int64(len(s.held))*workExpression + int64(s.resources)*workResource + s.checks*workCheck
}

func (s *session) check(ctx context.Context, constraints []*term.Term, budget int64) solve.Answer {
	start := s.work()
	left := func() int64 { return budget - (s.work() - start) }
	s.mustStop = func() bool { return left() <= 0 || s.err != nil || ctx.Err() != nil }

	shared := 0
	for shared < min(len(constraints), len(s.scopes)) && term.Equal(constraints[shared], s.scopes[shared]) {
		shared++
	}
	for _, c := range constraints[shared:] {
		s.translate(c)
	}
	answer := solve.Answer{Why: whyBudget}
	if !s.mustStop() && suitsIncremental(constraints[shared:]) {
		answer = s.checkIncrementally(ctx, constraints, shared, min(left(), incrementalBudget))
	}
	if answer.Status == solve.Unknown && !s.mustStop() {
		answer = s.checkAfresh(ctx, constraints, left())
	}
	answer.Work = s.work() - start
	return answer
}

// suitsIncremental reports whether constraints are small and have no floats.
func suitsIncremental(constraints []*term.Term) bool {
	if slices.ContainsFunc(constraints, (*term.Term).HasFloat) {
		return false
	}
	gates, seen := 0, map[uint64]bool{}
	for _, c := range constraints {
		term.Walk(c, func(t *term.Term) bool { return gates > incrementalGates || seen[t.Hash()] }, func(t *term.Term) {
			seen[t.Hash()] = true
			width := max(int(t.Width()), 16)
			switch op := t.Op(); {
			case op == term.OpMul && t.Arg(1).IsConst():
				gates += width * bits.OnesCount64(t.Arg(1).Value())
			case op >= term.OpMul && op <= term.OpSRem:
				gates += width * width
			case op == term.OpSelect:
				gates += width * t.Table().Len()
			default:
				gates += width
			}
		})
	}
	return gates <= incrementalGates
}

func (s *session) checkIncrementally(ctx context.Context, constraints []*term.Term, shared int, budget int64) solve.Answer {
	if s.incremental == 0 {
		s.incremental = s.call("Z3_mk_simple_solver")
		s.call("Z3_solver_inc_ref", s.incremental)
	}
	if shared < len(s.scopes) {
		s.call("Z3_solver_pop", s.incremental, uintptr(len(s.scopes)-shared))
		s.scopes = s.scopes[:shared]
	}
	for _, c := range constraints[shared:] {
		if len(s.guards) == len(s.scopes) {
			s.guards = append(s.guards, s.make("Z3_mk_const", s.call("Z3_mk_int_symbol", uintptr(len(s.guards))), s.make("Z3_mk_bool_sort")))
		}
		guard := s.guards[len(s.scopes)]
		s.call("Z3_solver_push", s.incremental)
		s.call("Z3_solver_assert_and_track", s.incremental, s.truth(c), guard)
		s.scopes = append(s.scopes, c)
	}
	answer := s.decide(ctx, s.incremental, constraints, budget)
	switch answer.Status {
	case solve.Unsat:
		answer.Core = s.core()
	case solve.Unknown:
		s.dropIncremental()
	}
	return answer
}

func (s *session) dropIncremental() {
	s.release("Z3_solver_dec_ref", s.incremental)
	s.incremental, s.scopes, s.incrementalLimit = 0, nil, 0
}

func (s *session) core() []int {
	vector := s.call("Z3_solver_get_unsat_core", s.incremental)
	s.call("Z3_ast_vector_inc_ref", vector)
	defer s.release("Z3_ast_vector_dec_ref", vector)
	blamed := map[object]bool{}
	for i := range uint32(s.call("Z3_ast_vector_size", vector)) {
		blamed[s.call("Z3_ast_vector_get", vector, uintptr(i))] = true
	}
	var core []int
	for i := range s.scopes {
		if blamed[s.guards[i]] {
			core = append(core, i)
		}
	}
	return core
}

func (s *session) checkAfresh(ctx context.Context, constraints []*term.Term, budget int64) solve.Answer {
	logic := "QF_BV"
	if slices.ContainsFunc(constraints, (*term.Term).HasFloat) {
		logic = "QF_FPBV"
	}
	solver := s.call("Z3_mk_solver_for_logic", s.symbol(logic))
	s.call("Z3_solver_inc_ref", solver)
	defer s.release("Z3_solver_dec_ref", solver)
	all := make([]int, len(constraints))
	for i, c := range constraints {
		s.call("Z3_solver_assert", solver, s.truth(c))
		all[i] = i
	}
	answer := s.decide(ctx, solver, constraints, budget)
	if answer.Status == solve.Unsat {
		answer.Core = all
	}
	return answer
}
