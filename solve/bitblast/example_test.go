package bitblast_test

import (
	"context"
	"fmt"

	"github.com/lutra/lutra/solve/bitblast"
	"github.com/lutra/lutra/solve/term"
)

func Example() {
	backend := bitblast.New()
	defer backend.Close()

	x := term.Var(32, 1)
	inverse := term.Eq(term.Binary(term.OpMul, x, term.Const(32, 7)), term.Const(32, 1))
	small := term.Binary(term.OpUlt, x, term.Const(32, 1000))

	answer := backend.Check(context.Background(), []*term.Term{inverse}, 1_000_000)
	fmt.Println(answer.Status, answer.Model[1])
	answer = backend.Check(context.Background(), []*term.Term{inverse, small}, 1_000_000)
	fmt.Println(answer.Status, answer.Core)
	// Output:
	// sat 3067833783
	// unsat [0 1]
}
