package sat_test

import (
	"context"
	"fmt"

	"github.com/lutra/lutra/solve/sat"
)

func Example() {
	ctx, s := context.Background(), sat.New()
	a, b, c := s.Input(), s.Input(), s.Input()
	differ := s.Xor(a, b)

	fmt.Println(s.Solve(ctx, []sat.Lit{differ, a}, 1000), s.Value(b))
	fmt.Println(s.Solve(ctx, []sat.Lit{differ, c, s.And(a, b)}, 1000), s.Core())
	// Output:
	// sat false
	// unsat [0 2]
}
