package sat

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// Each assignment of the inputs must extend to exactly one model of the gates' clauses.
func TestDIMACSHasTheModelsOfTheCircuit(t *testing.T) {
	for seed := range uint64(200) {
		random, s := rand.New(rand.NewPCG(seed, 0)), New()
		lits := []Lit{s.Input(), s.Input(), s.Input()}
		pick := func() Lit { return lits[random.IntN(len(lits))] ^ Lit(random.IntN(2)) }
		for range 6 {
			gates := []func(a, b, c Lit) Lit{s.Ite, s.Parity, s.Majority, func(a, b, _ Lit) Lit { return s.And(a, b) }, func(a, b, _ Lit) Lit { return s.Xor(a, b) }}
			lits = append(lits, gates[random.IntN(len(gates))](pick(), pick(), pick()))
		}
		for row := range 8 {
			assumptions := []Lit{lits[0] ^ Lit(row&1), lits[1] ^ Lit(row>>1&1), lits[2] ^ Lit(row>>2), lits[len(lits)-1]}
			var text strings.Builder
			if err := s.WriteDIMACS(&text, assumptions); err != nil {
				t.Fatal(err)
			}
			want := 0
			if s.Solve(t.Context(), assumptions, 1<<30) == Sat {
				want = 1
			}
			if got := countModels(t, text.String()); got != want {
				t.Fatalf("seed %d: got %d models, want %d of\n%s", seed, got, want, &text)
			}
		}
	}
}

func countModels(t *testing.T, dimacs string) (count int) {
	var numbers [][]int
	for line := range strings.Lines(strings.TrimPrefix(dimacs, "p cnf ")) {
		var row []int
		for _, field := range strings.Fields(line) {
			n, err := strconv.Atoi(field)
			if err != nil {
				t.Fatal(err)
			}
			row = append(row, n)
		}
		numbers = append(numbers, row)
	}
	if numbers[0][1] != len(numbers)-1 {
		t.Fatalf("the header promises %d clauses of %d", numbers[0][1], len(numbers)-1)
	}
	for values := range 1 << numbers[0][0] {
		holds := func(l int) bool { return l != 0 && (values>>(max(l, -l)-1)&1 == 1) == (l > 0) }
		if !slices.ContainsFunc(numbers[1:], func(clause []int) bool { return !slices.ContainsFunc(clause, holds) }) {
			count++
		}
	}
	return count
}
