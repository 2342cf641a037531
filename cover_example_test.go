package lutra_test

import (
	"context"
	"fmt"
	"log"

	"github.com/lutra/lutra"
)

func ExampleCover() {
	ctx := context.Background()
	program, err := lutra.Load(ctx, lutra.Source("digit.c", `#include <stdio.h>
int main(void) {
  int c = getchar();
  if (c > 255)
    return 2;
  if (c == '7')
    return 1;
  return 0;
}`))
	if err != nil {
		log.Fatal(err)
	}
	suite, err := lutra.Cover(ctx, program, lutra.CoverOptions{Options: lutra.Options{Inputs: lutra.Inputs{SymbolicStdin: 1}}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d tests cover %d of %d lines\n", len(suite.Tests), suite.Lines.Covered, suite.Lines.Total)
	for _, line := range suite.Files[0].Lines {
		if line.Dead {
			fmt.Println("line", line.Line, "is dead")
		}
	}
	// Output:
	// 2 tests cover 5 of 6 lines
	// line 5 is dead
}
