package z3

import (
	"context"
	"time"
	"unsafe"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

// decide runs a solver that holds constraints. It leaves the core to the caller.
func (s *session) decide(ctx context.Context, solver object, constraints []*term.Term, budget int64) solve.Answer {
	limit := uint32(min(budget/workResource+1, maxResources))
	s.configure(solver, limit)
	stop := s.interruptWith(ctx, solver)
	verdict := int32(s.call("Z3_solver_check", solver))
	stop()
	s.checks++
	before := s.resources
	s.readResources(solver)
	switch {
	case verdict > 0:
		return s.model(solver, constraints)
	case verdict < 0:
		return solve.Answer{Status: solve.Unsat}
	case s.resources-before >= limit:
		return solve.Answer{Why: whyBudget}
	}
	return solve.Answer{Why: "Z3 gave up: " + goString(s.call("Z3_solver_get_reason_unknown", solver))}
}

func (s *session) configure(solver object, limit uint32) {
	if solver == s.incremental {
		// Setting parameters takes longer than an easy query.
		if limit == s.incrementalLimit {
			return
		}
		s.incrementalLimit = limit
	}
	params := s.call("Z3_mk_params")
	s.call("Z3_params_inc_ref", params)
	defer s.release("Z3_params_dec_ref", params)
	s.call("Z3_params_set_uint", params, s.symbol("rlimit"), uintptr(limit))
	// Z3 would otherwise take SIGINT, and give Go's handler back with the wrong flags.
	s.call("Z3_params_set_bool", params, s.symbol("ctrl_c"), 0)
	s.call("Z3_solver_set_params", solver, params)
}

// interruptWith interrupts solver if ctx ends before stop is called. Once stop
// returns, no interruption is under way.
func (s *session) interruptWith(ctx context.Context, solver object) (stop func()) {
	if s.err != nil || ctx.Done() == nil {
		return func() {}
	}
	interrupt, z3Context := s.functions["Z3_solver_interrupt"], s.context
	checked, finished := make(chan struct{}), make(chan struct{})
	cancel := context.AfterFunc(ctx, func() {
		defer close(finished)
		// Z3 forgets an interruption that comes just before its check begins.
		for {
			invoke(interrupt, z3Context, solver)
			select {
			case <-checked:
				return
			case <-time.After(2 * time.Millisecond):
			}
		}
	})
	return func() {
		if !cancel() {
			close(checked)
			<-finished
		}
	}
}

func (s *session) readResources(solver object) {
	stats := s.call("Z3_solver_get_statistics", solver)
	s.call("Z3_stats_inc_ref", stats)
	defer s.release("Z3_stats_dec_ref", stats)
	for i := uintptr(uint32(s.call("Z3_stats_size", stats))); i > 0; i-- {
		if goString(s.call("Z3_stats_get_key", stats, i-1)) == "rlimit count" {
			s.resources = uint32(s.call("Z3_stats_get_uint_value", stats, i-1))
			return
		}
	}
}

// model reads the variables as evaluating the constraints asks for them.
func (s *session) model(solver object, constraints []*term.Term) solve.Answer {
	model := s.call("Z3_solver_get_model", solver)
	s.call("Z3_model_inc_ref", model)
	defer s.release("Z3_model_dec_ref", model)
	values := map[uint64]uint64{}
	read := func(v *term.Term) uint64 {
		value, ok := values[v.Value()]
		if !ok {
			value = s.valueIn(model, s.bits(v))
			values[v.Value()] = value
		}
		return value
	}
	for _, c := range constraints {
		if term.Eval(c, read) == 0 {
			return solve.Answer{Why: "Z3 gave a model that does not satisfy the query"}
		}
	}
	return solve.Answer{Status: solve.Sat, Model: values}
}

func (s *session) valueIn(model, variable object) (value uint64) {
	if numeral := s.call("Z3_model_get_const_interp", model, s.call("Z3_get_app_decl", variable)); numeral != 0 {
		s.call("Z3_get_numeral_uint64", numeral, uintptr(unsafe.Pointer(&value)))
	}
	return value
}
