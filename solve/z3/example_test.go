package z3_test

import (
	"context"
	"fmt"
	"math"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/solve/z3"
)

// Is there a float x with x + x == 3? What this prints depends on whether Z3 is
// installed.
func Example() {
	backend := z3.Lazy()
	defer backend.Close()

	x, three := term.Var(32, 1), term.Const(32, uint64(math.Float32bits(3)))
	query := []*term.Term{term.Binary(term.OpFEq, term.Binary(term.OpFAdd, x, x), three)}
	if answer := backend.Check(context.Background(), query, 100_000_000); answer.Status == solve.Sat {
		fmt.Println(math.Float32frombits(uint32(answer.Model[1])))
	} else {
		fmt.Println(answer.Why)
	}
}
