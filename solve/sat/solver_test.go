package sat

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const (
	tableInputs = 12
	unlimited   = math.MaxInt64
)

// truthTable has a signal's value under every assignment of the inputs.
type truthTable [1 << tableInputs / 64]uint64

type signal struct {
	lit   Lit
	table truthTable
}

func combine(lit Lit, a, b, c signal, f func(a, b, c uint64) uint64) signal {
	out := signal{lit: lit}
	for i := range out.table {
		out.table[i] = f(a.table[i], b.table[i], c.table[i])
	}
	return out
}

// randomCircuit mirrors a solver's circuit in truth tables.
type randomCircuit struct {
	*Solver
	rand    *rand.Rand
	signals []signal // False, the inputs, then gates
}

func newRandomCircuit(seed uint64) *randomCircuit {
	c := &randomCircuit{Solver: New(), rand: rand.New(rand.NewPCG(seed, 0)), signals: []signal{{lit: False}}}
	for i := range tableInputs {
		in := signal{lit: c.Input()}
		for row := range 1 << tableInputs {
			in.table[row/64] |= uint64(row>>i&1) << (row % 64)
		}
		c.signals = append(c.signals, in)
	}
	return c
}

func (c *randomCircuit) pick() signal {
	i := c.rand.IntN(len(c.signals))
	if c.rand.IntN(3) == 0 {
		i = len(c.signals) - 1 - c.rand.IntN(6)
	}
	x := c.signals[i]
	if c.rand.IntN(2) == 0 {
		return x
	}
	return combine(x.lit.Not(), x, x, x, func(a, _, _ uint64) uint64 { return ^a })
}

func (c *randomCircuit) grow() {
	x, y, z := c.pick(), c.pick(), c.pick()
	var out signal
	switch c.rand.IntN(6) {
	case 0:
		out = combine(c.And(x.lit, y.lit), x, y, z, func(a, b, _ uint64) uint64 { return a & b })
	case 1:
		out = combine(c.Or(x.lit, y.lit), x, y, z, func(a, b, _ uint64) uint64 { return a | b })
	case 2:
		out = combine(c.Xor(x.lit, y.lit), x, y, z, func(a, b, _ uint64) uint64 { return a ^ b })
	case 3:
		out = combine(c.Parity(x.lit, y.lit, z.lit), x, y, z, func(a, b, c uint64) uint64 { return a ^ b ^ c })
	case 4:
		out = combine(c.Majority(x.lit, y.lit, z.lit), x, y, z, func(a, b, c uint64) uint64 { return a&b | a&c | b&c })
	case 5:
		out = combine(c.Ite(x.lit, y.lit, z.lit), x, y, z, func(a, b, c uint64) uint64 { return a&b | ^a&c })
	}
	c.signals = append(c.signals, out)
}

func satisfiable(signals []signal) bool {
	for i := range len(truthTable{}) {
		rows := ^uint64(0)
		for j := range signals {
			rows &= signals[j].table[i]
		}
		if rows != 0 {
			return true
		}
	}
	return false
}

// check asks one query, and holds its model or core against the truth tables.
func (c *randomCircuit) check(t *testing.T, path []signal, budget int64) Status {
	t.Helper()
	var lits []Lit
	for _, x := range path {
		lits = append(lits, x.lit)
	}
	status := c.Solve(t.Context(), lits, budget)
	switch status {
	case Sat:
		row := 0
		for i, in := range c.signals[1 : 1+tableInputs] {
			if c.Value(in.lit) {
				row |= 1 << i
			}
		}
		for i, x := range path {
			if x.table[row/64]>>(row%64)&1 == 0 {
				t.Fatalf("the model breaks assumption %d", i)
			}
		}
	case Unsat:
		var core []signal
		for _, i := range c.Core() {
			core = append(core, path[i])
		}
		if satisfiable(core) || !slices.IsSorted(c.Core()) {
			t.Fatalf("%v is not a sorted core", c.Core())
		}
	case Unknown:
		if budget == unlimited {
			t.Fatal("unknown without a budget")
		}
	}
	return status
}

func TestAgainstTruthTables(t *testing.T) {
	seeds := uint64(300)
	if testing.Short() {
		seeds = 40
	}
	var answers [3]int
	for seed := range seeds {
		c := newRandomCircuit(seed)
		var path []signal
		for range 400 {
			c.grow()
			if c.rand.IntN(100) == 0 || seed%2 == 0 && c.rand.IntN(8) == 0 {
				path = path[:c.rand.IntN(len(path)+1)]
			}
			path = append(path, c.pick())
			budget := int64(unlimited)
			switch c.rand.IntN(10) {
			case 0:
				budget = c.rand.Int64N(2000)
			case 1:
				c.clauses.interval = 1
			case 2:
				c.clauses.dormantVisits = math.MaxInt32 / 2
			}
			status := c.check(t, path, budget)
			answers[status]++
			if status != Sat {
				path = path[:len(path)-1]
			}
		}
	}
	if slices.Contains(answers[:], 0) {
		t.Errorf("answers by status = %v, want some of each", answers)
	}
}

// pigeonholes returns clauses that put each pigeon in a hole of its own.
func pigeonholes(s *Solver, pigeons, holes int) []Lit {
	var clauses []Lit
	occupied, apart := make([]Lit, holes), True
	for range pigeons {
		somewhere := False
		for h := range holes {
			here := s.Input()
			somewhere = s.Or(somewhere, here)
			apart = s.And(apart, s.And(occupied[h], here).Not())
			occupied[h] = s.Or(occupied[h], here)
		}
		clauses = append(clauses, somewhere)
	}
	return append(clauses, apart)
}

func TestPigeonholes(t *testing.T) {
	s := New()
	clauses := append([]Lit{s.Input()}, pigeonholes(s, 9, 8)...)
	if got := s.Solve(t.Context(), clauses, unlimited); got != Unsat {
		t.Fatalf("nine pigeons in eight holes: %v", got)
	}
	if diff := cmp.Diff([]int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, s.Core()); diff != "" {
		t.Errorf("core (-want +got):\n%s", diff)
	}
	if got := s.Solve(t.Context(), clauses[2:], unlimited); got != Sat {
		t.Errorf("eight pigeons in eight holes: %v", got)
	}
}

func TestBudgetIsKeptAndRepeats(t *testing.T) {
	const budget = 1_000_000
	spend := func() int64 {
		s := New()
		clauses := pigeonholes(s, 15, 14)
		before := s.Work()
		if got := s.Solve(t.Context(), clauses, budget); got != Unknown {
			t.Fatalf("got %v, want unknown", got)
		}
		return s.Work() - before
	}
	if first, second := spend(), spend(); first != second || first < budget || first > budget*11/10 {
		t.Errorf("two runs spent %d and %d of %d", first, second, budget)
	}
}

// endsAfter is a context that ends once it has been asked often enough.
type endsAfter struct {
	context.Context
	polls int
}

func (c *endsAfter) Err() error {
	c.polls--
	if c.polls < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellationStopsTheSearch(t *testing.T) {
	s := New()
	got := s.Solve(&endsAfter{t.Context(), 5}, pigeonholes(s, 15, 14), unlimited)
	if got != Unknown || s.Work() > 10*workPerPoll {
		t.Errorf("got %v after %d units of work", got, s.Work())
	}
}

func TestStoppingBetweenConflictsKeepsTheAnswer(t *testing.T) {
	for holes, want := range map[int]Status{6: Unsat, 7: Sat} {
		s := New()
		s.chainWork = -1
		query := pigeonholes(s, 7, holes)
		got, retractions := Unknown, 0
		for budget := int64(100); got == Unknown; budget += budget / 16 {
			before := s.restarts.conflicts
			if got = s.Solve(t.Context(), query, budget); got == Unknown && s.restarts.conflicts != before && len(s.frames) < len(query) {
				retractions++
			}
		}
		if got != want || got == Unsat && retractions == 0 || got == Sat && slices.ContainsFunc(query, func(l Lit) bool { return !s.Value(l) }) {
			t.Errorf("%d holes: got %v after %d stops between conflicts", holes, got, retractions)
		}
	}
}

func TestQueryPaysOnlyForItsCone(t *testing.T) {
	cost := func(history int) int64 {
		s := New()
		x, y := s.Input(), s.Input()
		for range history {
			s.Solve(t.Context(), []Lit{s.Majority(x, y, s.Input())}, unlimited)
		}
		s.Solve(t.Context(), nil, unlimited)
		before := s.Work()
		s.Solve(t.Context(), []Lit{s.Xor(x, y)}, unlimited)
		return s.Work() - before
	}
	if fresh, old := cost(0), cost(10_000); old != fresh {
		t.Errorf("a query costs %d on a new solver and %d on an old one", fresh, old)
	}
}

func TestSharedAssumptionsAreNotRedone(t *testing.T) {
	s := New()
	var path []Lit
	for range 1000 {
		path = append(path, s.And(s.Input(), s.Input()))
	}
	s.Solve(t.Context(), path, unlimited)
	path[len(path)-1] = path[len(path)-1].Not()
	before := s.Work()
	if got := s.Solve(t.Context(), path, unlimited); got != Sat || s.Work()-before > 50 {
		t.Errorf("got %v after %d units of work", got, s.Work()-before)
	}
}
