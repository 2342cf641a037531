package solve_test

import (
	"context"
	"fmt"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/bitblast"
	"github.com/lutra/lutra/solve/term"
)

func ExampleSolver_Branch() {
	s := solve.New(solve.Options{Backends: []solve.Backend{bitblast.New()}})
	defer s.Close()
	ctx, x := context.Background(), term.Var(32, 1)

	large := s.Branch(ctx, nil, term.Binary(term.OpUlt, term.Const(32, 100), x)).True.Path
	fmt.Println("x =", large.Eval(x))

	sides := s.Branch(ctx, large, term.Eq(x, term.Const(32, 7)))
	fmt.Println(sides.True.Status, sides.False.Status)
	// Output:
	// x = 101
	// unsat sat
}
