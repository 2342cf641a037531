package backendtest

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

// A Stream is a small program whose paths give typical queries.
type Stream struct {
	Name  string
	paths int // the most that are explored
	run   func(branch func(*term.Term) bool)
}

// Streams returns the workloads of the benchmarks.
func Streams() []Stream {
	return []Stream{
		{"parser", 500, parser}, {"sum", 60, sum}, {"atoi", 60, atoi}, {"table", 200, table},
		{"sort", 720, insertionSort}, {"digits", 40, digits}, {"factor", 4, factor},
	}
}

// Queries explores the stream depth first, and returns what it asked: at each
// branch, the side that the model in hand does not take.
func (s Stream) Queries(t Failer, b solve.Backend) [][]*term.Term {
	type start struct {
		path  []*term.Term
		model map[uint64]uint64
	}
	var queries [][]*term.Term
	waiting := []start{{}}
	for n := 0; n < s.paths && len(waiting) > 0; n++ {
		from := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		path, depth := from.path, 0
		s.run(func(c *term.Term) bool {
			taken := Eval(c, from.model) == 1
			depth++
			if depth <= len(path) {
				return taken
			}
			if !taken {
				c = term.Not(c)
			}
			other := append(path[:len(path):len(path)], term.Not(c))
			queries = append(queries, other)
			if answer := Check(t, b, other, Unlimited); answer.Status == solve.Sat {
				waiting = append(waiting, start{other, answer.Model})
			}
			path = append(path, c)
			return taken
		})
	}
	return queries
}

// Benchmark replays on new back ends the queries that each stream asks of
// explorer.
func Benchmark(b *testing.B, explorer, open func() solve.Backend) {
	for _, s := range Streams() {
		b.Run(s.Name, func(b *testing.B) {
			first := explorer()
			queries := s.Queries(b, first)
			first.Close()
			var work int64
			for b.Loop() {
				backend := open()
				for _, q := range queries {
					work += backend.Check(context.Background(), q, Unlimited).Work
				}
				backend.Close()
			}
			asked := float64(b.N * len(queries))
			b.ReportMetric(float64(len(queries)), "queries")
			b.ReportMetric(float64(b.Elapsed().Microseconds())/asked, "µs/query")
			b.ReportMetric(float64(work)/asked, "work/query")
		})
	}
}

func char(i int) *term.Term           { return term.Unary(term.OpSExt, 32, term.Var(8, uint64(i))) }
func number(v uint64) *term.Term      { return term.Const(32, v) }
func add(a, b *term.Term) *term.Term  { return term.Binary(term.OpAdd, a, b) }
func less(a, b *term.Term) *term.Term { return term.Binary(term.OpSlt, a, b) }

func parser(branch func(*term.Term) bool) {
	for i := range 24 {
		c := char(i)
		_ = branch(term.Eq(c, number('"'))) || branch(term.Eq(c, number(' '))) ||
			branch(less(c, number('0'))) || branch(less(number('9'), c))
	}
}

func sum(branch func(*term.Term) bool) {
	total := number(0)
	for i := range 20 {
		total = add(total, term.Var(32, uint64(i)))
		branch(less(number(uint64(100*i)), total))
	}
	branch(term.Eq(total, number(123456789)))
}

func atoi(branch func(*term.Term) bool) {
	value := number(0)
	for i := range 9 {
		c := char(i)
		if branch(less(c, number('0'))) || branch(less(number('9'), c)) {
			break
		}
		value = add(term.Binary(term.OpMul, value, number(10)), term.Binary(term.OpSub, c, number('0')))
	}
	_ = branch(term.Eq(value, number(271828182))) || branch(term.Eq(value, number(31415))) ||
		branch(less(value, number(0))) || branch(less(number(65535), value))
}

func table(branch func(*term.Term) bool) {
	var values []uint64
	for _, v := range rand.New(rand.NewPCG(1, 2)).Perm(256) {
		values = append(values, uint64(v))
	}
	box, state := term.NewConstTable(8, values), term.Const(8, 0)
	for i := range 6 {
		state = term.Select(box, term.Binary(term.OpXor, state, term.Var(8, uint64(i))))
		_ = branch(term.Eq(state, term.Const(8, 42))) || branch(term.Binary(term.OpUlt, state, term.Const(8, 100)))
	}
}

func insertionSort(branch func(*term.Term) bool) {
	var a []*term.Term
	for i := range 6 {
		a = append(a, term.Var(32, uint64(i)))
		for j := i; j > 0 && branch(less(a[j], a[j-1])); j-- {
			a[j], a[j-1] = a[j-1], a[j]
		}
	}
	for i := 1; i < len(a); i++ {
		branch(less(a[i], a[0]))
	}
}

func digits(branch func(*term.Term) bool) {
	x := term.Var(32, 0)
	for branch(less(number(0), x)) {
		branch(term.Eq(term.Binary(term.OpSRem, x, number(10)), number(7)))
		x = term.Binary(term.OpSDiv, x, number(10))
	}
}

func factor(branch func(*term.Term) bool) {
	wide := func(id uint64) *term.Term { return term.Unary(term.OpZExt, 64, term.Var(16, id)) }
	product := term.Binary(term.OpMul, wide(0), wide(1))
	for _, n := range []uint64{40009 * 50021, 1000000007, 61001 * 33013} {
		if branch(term.Eq(product, term.Const(64, n))) {
			return
		}
	}
}
