package solve_test

import (
	"testing"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

// lookUp asks, as strchr does, whether a byte may have missed each prefix of 1, 2, ... length.
// It returns the last such condition.
func lookUp(t *testing.T, s *solve.Solver, p *solve.Path, length int) *term.Term {
	t.Helper()
	missed := term.Bool(true)
	for i := 1; i <= length; i++ {
		missed = term.And(missed, term.Not(term.Eq(term.Ite(missed, number(i), number(0)), char(0))))
		if got := s.Check(t.Context(), p, missed); got != solve.Sat {
			t.Fatalf("missing %d values is %v", i, got)
		}
	}
	return missed
}

func TestALookupInATableTakesLinearWork(t *testing.T) {
	work := func(length int) int64 {
		s := newSolver()
		lookUp(t, s, nil, length)
		return s.Stats().Work
	}
	if short, long := work(50), work(200); long > 6*short {
		t.Errorf("50 entries took %d, and 200 took %d", short, long)
	}
}

func TestALargeConditionOnAByteKeepsItsMeaningOnOtherPaths(t *testing.T) {
	s := newSolver()
	lookUp(t, s, assume(t, s, nil, less(number(100), char(0))), 150)
	missed := lookUp(t, s, nil, 150)
	for _, holds := range []bool{true, false} {
		p := assume(t, s, nil, term.Eq(missed, term.Bool(holds)))
		for v := range 256 {
			want := holds == (v == 0 || v > 150)
			if got := s.Check(t.Context(), p, term.Eq(char(0), number(v))); (got == solve.Sat) != want {
				t.Errorf("where the condition is %t, the value %d is %v", holds, v, got)
			}
		}
	}
}
