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

// None of these traces is the path that its steps, taken in order, would be.
func TestTracesThatAreEasilyMisread(t *testing.T) {
	program := load(t, lutra.Source("a.c", `int unseen(void);
static int share(int n) { return 8 / (n + unseen() * 0); }
int twice(int m, int (*f)(int)) {
  if (m) f = share;
  share(7);
  return f(0);
}
int early(void) {
  int a[4] = {0}, i = unseen();
  int r = a[i];
  if (i == 4) return 0;
  return r;
}
void looping(void) {
  for (int n = unseen();; n = 1) {
    int r = 1 << n;
    if (n == 40) return;
  }
}`))
	const division = "a.c:2:36: warning: Division by zero [core.DivideZero]\n"
	const index = "a.c:10:12: warning: Array 'a[4]' accessed at index 4, which is out of bounds. [arrayIndexOutOfBoundsCond]\n"
	report := read(t, division+"a.c:5:3: note: Calling 'share'\na.c:5:3: note: Returning from 'share'\na.c:6:10: note: Calling 'share'\n"+
		index+"a.c:11:9: note: Assuming that condition 'i==4' is not redundant\n"+
		index+"a.c:11:9: note: See this condition\n"+
		"a.c:16:15: warning: Shifting 32-bit value by 40 bits is undefined behaviour. See condition at line 17. [shiftTooManyBits]\n"+
		"a.c:17:11: note: Assuming that condition 'n==40' is not redundant\n")
	for i, f := range judge(t, program, report.Warnings, triage.Options{}).Results {
		if f.Outcome != triage.Undecided {
			t.Errorf("warning %d is %s: %s", i, f.Outcome, f.Detail)
		}
	}
}

// A trace that shows the test of a loop once has only its first turn, which here cannot pop.
func TestTraceThroughLoop(t *testing.T) {
	program := load(t, lutra.Source("a.c", `int next(void);
static const signed char moves[2][3] = {{1, 2, 1}, {1, -1, -1}};
int parse(void) {
  int stack[4], *top = stack, state = 0;
  for (;; state = 1) {
    unsigned token = next();
    if (token > 2 || top == stack + 4)
      return 0;
    if (moves[state][token] < 0)
      return top[moves[state][token]];
    *top++ = token;
  }
}`))
	const warning, test = "a.c:10:7: warning: Undefined or garbage value returned to caller [core.uninitialized.UndefReturn]\n", "a.c:7:5: note: Taking false branch\n"
	const pushes, pops = "a.c:9:5: note: Taking false branch\n", "a.c:9:5: note: Taking true branch\n"
	results := judge(t, program, read(t, warning+test+pops+warning+test+pushes+test+pops+warning+"a.c:9:5: note: Assuming that the condition is true\n").Warnings, triage.Options{}).Results
	for i, f := range results {
		if (f.Outcome == triage.TraceInfeasible) != (i == 0) {
			t.Errorf("warning %d is %s: %s", i, f.Outcome, f.Detail)
		}
	}
}

// The steps are as gcc 12 and clang 14 give them. Each trace ends in its fault, though it leaves out a
// test that ends a loop or goes round it, or has a declaration that it jumps past.
func TestTracesThatAreNotEveryStep(t *testing.T) {
	program := load(t, lutra.Source("a.c", `int next(void);
int after(void) {
  int n = 1;
  while (next())
    n = 0;
  return 8 / n;
}
int settled(void) {
  int ok = next(), n = 1;
  while (n && ok)
    n = 0;
  return 8 / n;
}
int switched(void) {
  for (int n = 1;;) {
    switch (next()) { case 0: n = 0; continue; case 1: break; default: return 0; }
    return 8 / n;
  }
}
int jumped(void) {
  if (next()) goto out;
  int x = 1;
out:
  return x;
}
int first(void) {
  for (int n = 1;; n = 0) {
    if (next()) return 0;
    next();
    if (8 / n == 9) return 1;
  }
}`))
	const division = ": warning: Division by zero [core.DivideZero]\n"
	report := read(t, "a.c:6:12"+division+"a.c:4:10: note: following 'true' branch...\na.c:5:7: note: ...to here\n"+
		"a.c:12:12"+division+"a.c:10:3: note: Loop condition is true.  Entering loop body\na.c:11:5: note: The value 0 is assigned to 'n'\n"+
		"a.c:10:12: note: Left side of '&&' is false\n"+
		"a.c:17:14"+division+"a.c:16:5: note: following 'case 0:' branch...\n"+
		"a.c:24:10: warning: use of uninitialized value 'x' [-Wanalyzer-use-of-uninitialized-value]\na.c:22:7: note: region created on stack here\n"+
		"a.c:30:11"+division+"a.c:28:8: note: following 'false' branch...\na.c:29:5: note: ...to here\n")
	for i, f := range judge(t, program, report.Warnings, triage.Options{}).Results {
		// gcc shows the test in first each time, since only one of its branches leads to the fault.
		if (f.Outcome == triage.TraceInfeasible) != (f.Warning.Line == 30) {
			t.Errorf("warning %d is %s: %s", i, f.Outcome, f.Detail)
		}
	}
}
