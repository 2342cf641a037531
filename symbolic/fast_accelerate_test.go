package symbolic_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lutra/lutra/symbolic"
)

func TestCountingLoopsAreAccelerated(t *testing.T) {
	e := load(t, `
void right(void) {} void wrong(void) {}
int main(void) {
  unsigned long long total = 0;
  unsigned i;
  for (i = 0; i < 4000000000u; i++)
    for (int j = 0; j < 3; j++)
      total += i % 2 ? 1 : i < 1000000000 ? 2 : 3;
  if (total == 3 * (2000000000ull + 2 * 500000000ull + 3 * 1500000000ull)) right(); else wrong();
}`)
	report := explore(t.Context(), t, e, symbolic.Options{Targets: calls(e, "right", "wrong")})
	wantVerdicts(t, report, "right reachable", "wrong unreachable")
	if got := report.Stats.Instructions; got > 1_000_000 {
		t.Errorf("took %d instructions", got)
	}
}

// A visited run executes every iteration, and so checks one that is accelerated.
func TestAccelerationIsExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	variable := func() string { return pick("a", "b", "c", "i") }
	number := func() string {
		return pick("1", "1", "2", "3", "-1", "-2", "7", "64", "300", "9000", "32767", "-32768", "0x40000000", "0x7fffff00", "4294967000u")
	}
	operand := func() string {
		return pick(variable(), variable(), number(), variable()+" * "+number(), variable()+" % "+pick("2", "3", "4"), "("+variable()+" & 1)", "-"+variable())
	}
	accelerated := 0
	for range 120 {
		var body strings.Builder
		for range 1 + random.IntN(3) {
			update := func() string {
				return pick("a", "b", "c") + pick(" += "+number(), " -= "+number(), " = "+operand()) + ";"
			}
			fmt.Fprintf(&body, "if (%s %s %s) %s else %s\n", operand(), pick("<", "<=", "==", "!=", ">"), operand(), update(), update())
		}
		kind := func() string { return pick("int", "unsigned", "long", "unsigned long", "short", "unsigned short") }
		source := fmt.Sprintf("#include <stdio.h>\nint main(void) { %s a = %s; %s b = %s; %s c = %s;\nfor (int i = 0; i < 12000; i++) {\n%s}\n"+
			`printf("%%ld %%ld %%ld", (long)a, (long)b, (long)c); }`, kind(), number(), kind(), number(), kind(), number(), &body)
		e := load(t, source)
		run := func(visit func(*symbolic.State)) (string, int64) {
			var out strings.Builder
			outcome, err := e.Run(t.Context(), symbolic.RunOptions{Stdout: &out, Visit: visit})
			if err != nil {
				t.Fatal(err)
			}
			return out.String(), outcome.Instructions
		}
		want, all := run(func(*symbolic.State) {})
		got, some := run(nil)
		if got != want {
			t.Fatalf("printed %s, want %s:\n%s", got, want, source)
		}
		if some < all/10*9 {
			accelerated++
		}
		if testing.Short() && accelerated > 10 {
			return
		}
	}
	if accelerated < 20 {
		t.Errorf("only %d loops were accelerated", accelerated)
	}
}
