package symcall_test

import (
	"context"
	"fmt"
	"log"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic/symcall"
)

func ExampleCall_Paths() {
	ctx := context.Background()
	program, err := lutra.Load(ctx, lutra.Source("scale.c", `
unsigned scale(unsigned x, unsigned limit) {
  if (x > limit) return limit;
  return 3 * x;
}`))
	if err != nil {
		log.Fatal(err)
	}
	x := term.Named(32, "x")
	for path, err := range symcall.Of(program, "scale", symcall.Term(x), symcall.Int(100)).Paths(ctx) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println("if", path.Condition, "then", path.Result)
		if example, status := path.Solve(ctx, term.Eq(path.Result, term.Const(32, 42))); status == solve.Sat {
			fmt.Println("  which is 42 for", example)
		}
	}
	// Output:
	// if (ult x 101) then (mul x 3)
	//   which is 42 for x = 14
	// if (ule 101 x) then 100
}

func ExampleCompare() {
	ctx := context.Background()
	program, err := lutra.Load(ctx, lutra.Source("upper.c", `
void upper(char *s) { for (; *s; s++) if (*s >= 'a' && *s <= 'z') *s -= 32; }
void quick(char *s) { for (; *s; s++) if (*s - 'a' <= 26u) *s ^= 32; }`))
	if err != nil {
		log.Fatal(err)
	}
	text := symcall.Text("text", 1)
	comparison, err := symcall.Compare(ctx, symcall.Of(program, "upper", text), symcall.Of(program, "quick", text))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(comparison)
	// Output:
	// they differ on text = "{\x00":
	//   upper returns
	//   quick returns, text = "[\x00"
}
