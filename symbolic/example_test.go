package symbolic_test

import (
	"context"
	"fmt"
	"log"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic"
)

// lockChecker reports each call of lock on a path that holds the lock already.
type lockChecker struct{ report func(icfg.Pos) }

func (lockChecker) Traits() symbolic.Traits {
	return symbolic.Traits{Observes: true, NeedsEveryPath: true}
}

func (c lockChecker) Attach(x *symbolic.Search) error {
	held := symbolic.NewSlot[bool](x)
	for _, n := range x.Engine().Program().Nodes {
		if f := n.Callee(); f != nil && (f.Name == "lock" || f.Name == "unlock") {
			x.Watch(n, func(s *symbolic.State) {
				if f.Name == "lock" && held.Get(s) && !s.IsAuxiliary() {
					c.report(n.Pos)
				}
				held.Set(s, f.Name == "lock")
			})
		}
	}
	return nil
}

func Example_extension() {
	ctx := context.Background()
	program, err := lutra.Load(ctx, lutra.Source("a.c", `int __VERIFIER_nondet_int(void);
void lock(void) {}
void unlock(void) {}
int main(void) {
  lock();
  if (__VERIFIER_nondet_int())
    unlock();
  lock();
}`))
	if err != nil {
		log.Fatal(err)
	}
	checker := lockChecker{func(at icfg.Pos) { fmt.Println(at, "locks twice") }}
	report, err := lutra.Check(ctx, program, lutra.Options{Extensions: []symbolic.Extension{checker}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("complete:", report.Complete)
	// Output:
	// a.c:8 locks twice
	// complete: true
}
