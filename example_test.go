package lutra_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

const lookup = `#include <lutra.h>
#include <stdio.h>
int table[4];
int main(void) {
  int n;
  lutra_symbolic(&n, sizeof n, "n");
  printf("n is %d\n", n);
  if (n > 4 && n < 3)
    puts("never");
  if (n >= 0 && n <= 4)
    return table[n];
}`

func ExampleReach() {
	ctx := context.Background()
	program, err := lutra.Load(ctx, lutra.Source("lookup.c", lookup))
	if err != nil {
		log.Fatal(err)
	}
	report, err := lutra.Reach(ctx, program, lutra.Options{
		Targets: []lutra.Target{lutra.Line("lookup.c", 9), lutra.FaultAt("lookup.c", 11)},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range report.Results {
		fmt.Println(result.Target, result.Verdict)
	}
	// Output:
	// lookup.c:9 unreachable
	// lookup.c:11 reachable
}

func ExampleCheck() {
	ctx := context.Background()
	program, err := lutra.Load(ctx, lutra.Source("lookup.c", lookup))
	if err != nil {
		log.Fatal(err)
	}
	report, err := lutra.Check(ctx, program, lutra.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range report.Results {
		fmt.Println(result.Fault)
		if _, err := lutra.Run(ctx, program, lutra.RunOptions{Witness: result.Witness, Stdout: os.Stdout}); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("complete:", report.Complete)
	// Output:
	// out-of-bounds at lookup.c:11
	// n is 4
	// complete: true
}

func ExampleNative() {
	const source = `unsigned char __VERIFIER_nondet_uchar(void);
int scramble(int);
void unlock(void) {}
int main(void) {
  int key = __VERIFIER_nondet_uchar();
  if (scramble(key) == 0x70) unlock();
}`
	scramble := func(call *symbolic.Call) error {
		call.ReturnTerm(term.Binary(term.OpXor, call.Term(0), term.Const(32, 0x5a)))
		return nil
	}
	ctx := context.Background()
	program, err := lutra.Load(ctx, lutra.Source("lock.c", source), lutra.Native("scramble", scramble))
	if err != nil {
		log.Fatal(err)
	}
	report, err := lutra.Reach(ctx, program, lutra.Options{Targets: []lutra.Target{lutra.Call("unlock")}})
	if err != nil {
		log.Fatal(err)
	}
	input := report.Results[0].Witness.Inputs[0]
	fmt.Println(input.Name, "=", input.Value())
	// Output: key = 42
}

func ExampleNative_inputs() {
	// The sensor writes a reading of at most 125, and returns 0. It may fail, and return 1.
	sensor := func(c *symbolic.Call) error {
		if c.Branch(c.Input("fails", 1)) {
			c.Return(1)
			return nil
		}
		degrees := c.Input("degrees", 8)
		c.Assume(term.Binary(term.OpUle, degrees, term.Const(8, 125)))
		c.Store(c.Pointer(0), degrees)
		return nil
	}
	ctx := context.Background()
	program, err := lutra.Load(ctx, lutra.Native("read_sensor", sensor), lutra.Source("fan.c", `int read_sensor(unsigned char *);
int main(void) {
  static const int speeds[5] = {0, 10, 40, 70, 100};
  unsigned char degrees;
  return read_sensor(&degrees) ? 100 : speeds[degrees / 25];
}`))
	if err != nil {
		log.Fatal(err)
	}
	report, err := lutra.Check(ctx, program, lutra.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range report.Results {
		reading := result.Witness.Inputs[1]
		fmt.Println(result.Fault, "with", reading.Name, "=", reading.Value())
	}
	// Output: out-of-bounds at fan.c:5 with degrees = 125
}
