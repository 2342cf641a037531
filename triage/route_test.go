package triage_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/triage"
)

// What a warning claims depends on whether it has a trace, and on where that goes.
func TestTraces(t *testing.T) {
	program := load(t, lutra.Source("a.c", `int unseen(void), *lookup(void);
void die(void) { for (;;) {} }
static int share(int n) { return 8 / n; }
int tested(int n) {
  if (!n) die();
  return share(n);
}
int untested(void) { return share(unseen()); }
int branches(int on) {
  int n = unseen();
  if (on)
    n = 2;
  return 8 / n;
}
int *kept;
void displace(int *p) { kept = p + 1; }
int found(int **slot) {
  int *p = slot ? *slot : kept;
  if (!p) die();
  return *p;
}`))
	const division, null = ": warning: Division by zero [core.DivideZero]\n", "a.c:20:10: warning: Dereference of null pointer (loaded from variable 'p') [core.NullDereference]\n"
	report := read(t, "a.c:3:36"+division+"a.c:5:3: note: Taking true branch\na.c:6:10: note: Calling 'share'\n"+
		"a.c:3:36"+division+"a.c:8:29: note: Calling 'share'\n"+
		"a.c:13:12"+division+"a.c:12:5: note: Taking true branch\n"+
		"a.c:13:12"+division+"a.c:11:3: note: Taking false branch\n"+
		null+"a.c:19:3: note: Assuming 'p' is null\n"+
		null)
	var got []triage.Outcome
	for _, f := range judge(t, program, report.Warnings, triage.Options{}).Results {
		if f.Outcome != triage.TraceInfeasible && f.Outcome != triage.Refuted {
			f.Outcome = ""
		}
		got = append(got, f.Outcome)
	}
	if want := []triage.Outcome{triage.TraceInfeasible, "", triage.TraceInfeasible, "", triage.Refuted, ""}; !cmp.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
