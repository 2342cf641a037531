package main

import (
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/checker"
	"github.com/lutra/lutra/strategy/induction"
	"github.com/lutra/lutra/symbolic/symtest"
)

func TestChecker(t *testing.T) {
	symtest.Options{Checkers: []*checker.Checker{lockOrder}}.Run(t, "testdata/*.c")
}

func TestOutput(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), []string{"testdata/bank.c"}, &out); err != nil {
		t.Fatal(err)
	}
	const want = `bad-locking at testdata/bank.c:11: the lock is held already
  payee = 2
bad-locking at testdata/bank.c:15: the lock is not held
  payee = 2
there are no other faults
`
	if out.String() != want {
		t.Errorf("got %s", &out)
	}
}

// The count never repeats, so no search of paths ends.
func TestInductionDecidesAnEndlessLoop(t *testing.T) {
	symtest.Options{Checkers: []*checker.Checker{lockOrder}, Args: []string{"--strategy=induction", "--targets-only"}}.RunSource(t, "a.c", `int a, b, __VERIFIER_nondet_int(void);
void lock(int *m) {}
void unlock(int *m) {}
int main(void) {
  for (unsigned long n = 0; __VERIFIER_nondet_int(); n++) {
    lock(&a); // want no fault
    if (n != 2)
      lock(&b);
    unlock(&b); // want fault bad-locking
    unlock(&a); // want no fault
  }
}`)
}

// Between its steps induction forgets what a large array holds, and so which lock a pointer from it means.
func TestInductionProvesNothingOfAForgottenPointer(t *testing.T) {
	program, err := lutra.Load(t.Context(), lutra.Checkers(lockOrder), lutra.Source("a.c", `int a, *locks[5000], __VERIFIER_nondet_int(void);
void lock(int *m) {}
void unlock(int *m) {}
int main(void) {
  int i = __VERIFIER_nondet_int() & 4095;
  locks[i] = &a;
  lock(&a);
  while (__VERIFIER_nondet_int()) {}
  lock(locks[i]);
}`))
	if err != nil {
		t.Fatal(err)
	}
	report, err := lutra.Check(t.Context(), program, lutra.Options{Strategy: induction.New()})
	if err != nil {
		t.Fatal(err)
	}
	if report.Complete && len(report.Results) == 0 {
		t.Error("it was proved that the lock is not taken twice")
	}
}
