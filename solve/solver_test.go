package solve_test

import (
	"context"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/bitblast"
	"github.com/lutra/lutra/solve/internal/backendtest"
	"github.com/lutra/lutra/solve/term"
)

func newSolver() *solve.Solver {
	return solve.New(solve.Options{Backends: []solve.Backend{bitblast.New()}})
}

func number(v int) *term.Term          { return term.Const(32, uint64(v)) }
func word(id int) *term.Term           { return term.Var(32, uint64(id)) }
func char(id int) *term.Term           { return term.Unary(term.OpZExt, 32, term.Var(8, uint64(id))) }
func less(a, b *term.Term) *term.Term  { return term.Binary(term.OpSlt, a, b) }
func plus(a, b *term.Term) *term.Term  { return term.Binary(term.OpAdd, a, b) }
func times(a, b *term.Term) *term.Term { return term.Binary(term.OpMul, a, b) }

func assume(t *testing.T, s *solve.Solver, p *solve.Path, conds ...*term.Term) *solve.Path {
	t.Helper()
	for _, c := range conds {
		side := s.Assume(t.Context(), p, c)
		if side.Status != solve.Sat {
			t.Fatalf("%v is %v: %s", c, side.Status, s.Why())
		}
		p = side.Path
	}
	return p
}

// countPaths explores a tree of conditions depth first. Next returns nil at a leaf.
func countPaths(s *solve.Solver, p *solve.Path, depth int, next func(depth int) *term.Term) (paths int) {
	cond := next(depth)
	if cond == nil {
		return 1
	}
	sides := s.Branch(context.Background(), p, cond)
	for _, side := range [...]solve.Side{sides.True, sides.False} {
		if side.Status == solve.Sat {
			paths += countPaths(s, side.Path, depth+1, next)
		}
	}
	return paths
}

func listed(conds []*term.Term) func(int) *term.Term {
	return func(depth int) *term.Term {
		if depth == len(conds) {
			return nil
		}
		return conds[depth]
	}
}

func allPairs(n int) (conds []*term.Term) {
	for i := range n {
		for j := range i {
			conds = append(conds, less(word(i), word(j)))
		}
	}
	return conds
}

func TestLayersNeedNoBackend(t *testing.T) {
	c, x := char(1), word(9)
	square := times(c, c)
	bytes := term.Concat(term.Var(8, 1), term.Concat(term.Var(8, 2), term.Var(8, 3)))
	for name, test := range map[string]struct {
		conds []*term.Term
		paths int
	}{
		"one byte":   {[]*term.Term{less(square, number(100)), term.Eq(term.Binary(term.OpURem, square, number(4)), number(2)), less(c, number(5))}, 3},
		"holes":      {[]*term.Term{term.Eq(x, number(3)), term.Eq(x, number(5)), less(number(2), x), less(x, number(6)), term.Eq(x, number(4))}, 5},
		"wrapping":   {[]*term.Term{less(number(math.MaxInt32-2), x), less(plus(x, number(2)), number(0))}, 3},
		"orders":     {allPairs(5), 120},
		"two bytes":  {[]*term.Term{term.Eq(times(c, char(2)), number(257)), term.Eq(times(c, char(2)), number(251*241))}, 2},
		"a sum":      {[]*term.Term{less(plus(x, word(8)), number(0)), less(plus(word(8), x), number(7))}, 3},
		"equalities": {[]*term.Term{term.Eq(bytes, term.Const(24, 0x414243)), term.Eq(char(2), number(0x42))}, 3},
	} {
		if got := countPaths(solve.New(solve.Options{}), nil, 0, listed(test.conds)); got != test.paths {
			t.Errorf("%s: %d paths, want %d", name, got, test.paths)
		}
	}
}

func TestACounterMeetsItsBoundWithoutABackend(t *testing.T) {
	s, x, bound := solve.New(solve.Options{}), word(1), word(2)
	var p *solve.Path
	for i := range 50 {
		p = assume(t, s, p, less(plus(x, number(i)), bound))
		if status := s.Check(t.Context(), p, less(bound, plus(x, number(i+1)))); status != solve.Unsat {
			t.Fatalf("passing the bound in round %d is %v", i, status)
		}
	}
}

func hash(x *term.Term) *term.Term {
	for range 8 {
		x = times(term.Binary(term.OpXor, x, term.Binary(term.OpLShr, x, number(15))), number(0x2c1b3c6d))
	}
	return x
}

func TestHashesAreDecidedByEvaluation(t *testing.T) {
	s := solve.New(solve.Options{})
	differ := func(a, b *term.Term) *term.Term { return term.Not(term.Eq(a, b)) }
	p := assume(t, s, nil, differ(char(1), char(2)), differ(word(3), char(1)),
		term.Eq(term.Binary(term.OpLShr, hash(word(3)), number(24)), number(77)))
	if status := s.Check(t.Context(), p, term.Eq(hash(char(1)), hash(char(2)))); status != solve.Unsat {
		t.Errorf("a collision is %v", status)
	}
}

func TestWorkGrowsInStepWithThePath(t *testing.T) {
	for name, cond := range map[string]func(i int) *term.Term{
		"a byte each":   func(i int) *term.Term { return less(number(100), char(i)) },
		"a loop bound":  func(i int) *term.Term { return less(number(i), word(0)) },
		"a sum's bound": func(i int) *term.Term { return less(number(i), plus(word(0), word(1))) },
		"a search":      func(i int) *term.Term { return term.Not(term.Eq(word(0), number(7*i))) },
		"a chain":       func(i int) *term.Term { return less(word(i), word(i+1)) },
		"pairs":         func(i int) *term.Term { return less(char(2*i), char(2*i+1)) },
	} {
		s, length := newSolver(), 100_000
		if testing.Short() {
			length = 5_000
		}
		var p *solve.Path
		for i := range length {
			sides := s.Branch(t.Context(), p, cond(i))
			p = sides.True.Path
			if sides.True.Status != solve.Sat || sides.False.Status != solve.Sat {
				t.Fatalf("%s: step %d gave %v", name, i, sides)
			}
		}
		if stats := s.Stats(); stats.Work > 300*int64(length) || stats.BackendCalls > 0 || p.Len() != length {
			t.Errorf("%s: %+v for %d constraints", name, stats, p.Len())
		}
	}
}

func liveBytes() int64 {
	runtime.GC()
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return int64(m.HeapAlloc)
}

func TestWaitingPathsAreSmall(t *testing.T) {
	s, paths, before := newSolver(), []*solve.Path{nil}, liveBytes()
	for i := range 15 {
		var next []*solve.Path
		for _, p := range paths {
			sides := s.Branch(t.Context(), p, less(number(100), char(i)))
			next = append(next, sides.True.Path, sides.False.Path)
		}
		paths = next
	}
	if each := (liveBytes() - before) / int64(len(paths)); each > 480 {
		t.Errorf("%d bytes for each path", each)
	}
	runtime.KeepAlive(paths)
}

func TestCachesAreBounded(t *testing.T) {
	s, query := newSolver(), 0
	run := func() int64 {
		for range 30_000 {
			query++
			s.Branch(t.Context(), nil, less(times(word(query), word(0)), number(query)))
		}
		return liveBytes()
	}
	if first, second := run(), run(); second > first+200_000 {
		t.Errorf("memory grew from %d to %d bytes", first, second)
	}
	runtime.KeepAlive(s)
}

func TestRelatedAndCoreLeaveOutOtherVariables(t *testing.T) {
	s := newSolver()
	ab, bc, lone, small := less(word(1), word(2)), less(word(2), word(3)), less(word(4), word(5)), less(word(3), number(9))
	p := assume(t, s, nil, ab, lone, bc, small)
	if got := p.Related(word(1)); !slices.EqualFunc(got, []*term.Term{ab, bc, small}, term.Equal) {
		t.Errorf("related: %v", got)
	}
	if got, status := s.Core(t.Context(), p, less(word(3), word(2))); status != solve.Unsat || !slices.Contains(got, bc) || slices.Contains(got, lone) {
		t.Errorf("core: %v, %v", got, status)
	}
	if len(p.Vars()) != 5 {
		t.Errorf("variables: %v", p.Vars())
	}
}

// factoring is a condition that only a back end refutes.
func factoring() *term.Term {
	return term.Eq(times(term.And(word(1), number(255)), term.And(word(2), number(255))), number(257))
}

func TestACoreServesOtherPaths(t *testing.T) {
	s := newSolver()
	for i := range 10 {
		p := assume(t, s, nil, less(word(1), plus(word(7), number(i))))
		if status := s.Check(t.Context(), p, factoring()); status != solve.Unsat {
			t.Fatal(status)
		}
	}
	if calls := s.Stats().BackendCalls; calls != 1 {
		t.Errorf("%d calls of the back end", calls)
	}
}

// scripted is a back end with a fixed answer.
type scripted struct {
	answer  solve.Answer
	budgets []int64
}

func (b *scripted) Name() string { return "scripted" }
func (b *scripted) Close()       {}
func (b *scripted) Check(_ context.Context, _ []*term.Term, budget int64) solve.Answer {
	b.budgets = append(b.budgets, budget)
	answer := b.answer
	answer.Work = min(answer.Work, budget)
	return answer
}

func TestAWrongModelIsNotBelieved(t *testing.T) {
	liar := &scripted{answer: solve.Answer{Status: solve.Sat, Model: map[uint64]uint64{1: 1, 2: 257}}}
	s := solve.New(solve.Options{Backends: []solve.Backend{liar}})
	if status := s.Check(t.Context(), nil, factoring()); status != solve.Unknown || !strings.Contains(s.Why(), "does not satisfy") {
		t.Errorf("%v: %s", status, s.Why())
	}
}

func TestABackendGetsTheBudgetThatTheNextLeaves(t *testing.T) {
	slow, absent := &scripted{answer: solve.Answer{Work: math.MaxInt64, Why: "slow"}}, &scripted{answer: solve.Answer{Why: "absent"}}
	s := solve.New(solve.Options{Backends: []solve.Backend{slow, absent}, Budget: 1000})
	for range 2 {
		if sides := s.Branch(t.Context(), nil, factoring()); sides.True.Status != solve.Unknown || sides.False.Status != solve.Sat || s.Why() != "slow; absent" {
			t.Errorf("%v: %s", sides, s.Why())
		}
	}
	spent := int64(0)
	for _, budget := range slow.budgets {
		spent += budget
	}
	if spent < 900 || spent > 1000 || len(absent.budgets) != 1 {
		t.Errorf("budgets of %v and %v", slow.budgets, absent.budgets)
	}
}

func TestAHardQueryStopsAtTheSamePoint(t *testing.T) {
	const budget = 2_000_000
	var stats [2]solve.Stats
	for i := range stats {
		s := solve.New(solve.Options{Backends: []solve.Backend{bitblast.New()}, Budget: budget})
		if status := s.Check(t.Context(), nil, backendtest.Hard()...); status != solve.Unknown || !strings.Contains(s.Why(), "budget") {
			t.Fatalf("%v: %s", status, s.Why())
		}
		stats[i] = s.Stats()
	}
	if stats[0] != stats[1] || stats[0].Work > 2*budget {
		t.Errorf("%+v", stats)
	}
}

func TestAnInterruptionIsNotRemembered(t *testing.T) {
	s := newSolver()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if status := s.Check(ctx, nil, factoring()); status != solve.Unknown || !strings.Contains(s.Why(), "interrupted") {
		t.Errorf("%v: %s", status, s.Why())
	}
	if status := s.Check(t.Context(), nil, factoring()); status != solve.Unsat {
		t.Errorf("afterwards: %v", status)
	}
}

func TestFloats(t *testing.T) {
	double := func(v float64) *term.Term { return term.Const(64, math.Float64bits(v)) }
	x := term.Var(64, 1)
	negativeSquare := term.Binary(term.OpFLt, term.Binary(term.OpFMul, x, x), double(0))
	cycle := term.And(term.Binary(term.OpFLt, x, term.Var(64, 2)), term.Binary(term.OpFLt, term.Var(64, 2), x))
	s := newSolver()
	p := assume(t, s, nil, term.Binary(term.OpFLt, double(2.5), term.Binary(term.OpFAdd, x, double(1))), term.Binary(term.OpFLt, x, double(2)))
	if v := math.Float64frombits(p.Eval(x)); v <= 1.5 || v >= 2 {
		t.Errorf("x is %g", v)
	}
	if status := s.Check(t.Context(), nil, negativeSquare); status != solve.Unsat {
		t.Errorf("a negative square: %v", status)
	}
	if status := s.Check(t.Context(), nil, cycle); status != solve.Unknown || !strings.Contains(s.Why(), "Z3") {
		t.Errorf("without Z3: %v: %s", status, s.Why())
	}
	s = solve.New(solve.Options{Backends: []solve.Backend{bitblast.New(), openZ3(t)}})
	defer s.Close()
	if status := s.Check(t.Context(), nil, cycle); status != solve.Unsat {
		t.Errorf("with Z3: %v: %s", status, s.Why())
	}
}

func TestADeepTermIsDecided(t *testing.T) {
	x := word(0)
	for i := range 50_000 {
		x = term.Binary(term.OpXor, plus(x, number(1)), word(1+i%3))
	}
	if sides := newSolver().Branch(t.Context(), nil, term.Eq(x, number(12345))); sides.False.Status != solve.Sat || sides.True.Status == solve.Unsat {
		t.Errorf("%v", sides)
	}
}

func TestConcurrentSolversSharePaths(t *testing.T) {
	p := assume(t, newSolver(), nil, less(word(0), word(1)))
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			if got := countPaths(newSolver(), p, 0, listed(allPairs(4))); got != 12 {
				t.Errorf("%d paths", got)
			}
		})
	}
	workers.Wait()
}

func benchmarkTree(b *testing.B, next func(int) *term.Term) {
	b.ReportAllocs()
	var queries int64
	for b.Loop() {
		s := newSolver()
		countPaths(s, nil, 0, next)
		queries += s.Stats().Queries
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(queries), "ns/branch")
}

func BenchmarkForkOnBytes(b *testing.B) {
	var conds []*term.Term
	for i := range 16 {
		conds = append(conds, less(number(100), char(i)))
	}
	benchmarkTree(b, listed(conds))
}

func BenchmarkOrders(b *testing.B) { benchmarkTree(b, listed(allPairs(6))) }
