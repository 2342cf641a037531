package symtest_test

import (
	"context"
	"fmt"

	"github.com/lutra/lutra/symbolic/symtest"
)

// In a test, symtest.Run(t, "testdata") does this for each file of a folder.
func ExampleOptions_Check() {
	failures, _ := symtest.Options{}.Check(context.Background(), "table.c", `int __VERIFIER_nondet_int(void);
int main(void) {
  int n = __VERIFIER_nondet_int();
  if (n + 1 == 8)
    return 1; // want unreachable
  return 0;
}`)
	fmt.Println(failures[0])
	// Output:
	// table.c:5: want unreachable, got reachable
	//   in main at table.c:5
	//   n = 7
	//   witness: {"version":1,"inputs":[{"name":"n","hex":"07000000","type":"signed"}],"args":[],"stdin":"","assumes":[]}
}
