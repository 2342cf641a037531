package chop_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/strategy/chop"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/symbolic"
)

func load(t testing.TB, options ...lutra.LoadOption) *lutra.Program {
	t.Helper()
	p, err := lutra.Load(t.Context(), options...)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func source(text string) lutra.LoadOption {
	return lutra.Source("src/a.c", "int __VERIFIER_nondet_int(void), seen; "+text)
}

func chopped(options chop.Options, targets ...lutra.Target) lutra.Options {
	return lutra.Options{Targets: targets, Strategy: forward.BFS(), Extensions: []symbolic.Extension{chop.New(options)}}
}

func reach(t testing.TB, p *lutra.Program, options lutra.Options) *lutra.Report {
	t.Helper()
	report, err := lutra.Reach(t.Context(), p, options)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// records loads the example, and returns its marked fault.
func records(t testing.TB, count int) (*lutra.Program, lutra.Target) {
	t.Helper()
	const path = "../../examples/programs/chop_records.c"
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	before, _, _ := strings.Cut(string(text), "/* FAULT */")
	return load(t, lutra.Files(path), lutra.Define(fmt.Sprint("RECORDS=", count))), lutra.FaultAt(path, 1+strings.Count(before, "\n"))
}

func TestWorkIsLinearInRecords(t *testing.T) {
	for _, options := range []chop.Options{{Skip: []string{"index_record"}}, {Auto: true}} {
		var work []int64
		for _, count := range []int{10, 20, 30} {
			p, fault := records(t, count)
			report := reach(t, p, chopped(options, fault))
			if report.Results[0].Verdict != symbolic.Reachable || report.Stats.Forks > int64(2*count+16) {
				t.Fatalf("%+v, %d records: %+v after %d forks", options, count, report.Results[0], report.Stats.Forks)
			}
			work = append(work, report.Stats.Instructions)
		}
		if work[2]-work[1] != work[1]-work[0] {
			t.Errorf("%+v: the instructions %v do not grow evenly", options, work)
		}
	}
}

func TestJobs(t *testing.T) {
	p := load(t, source(`int sum; void add(int k) { if (k > 0) sum++; }
		int main(void) { for (int i = 0; i < 7; i++) { int k = __VERIFIER_nondet_int(); if (k & 1) add(k); }
		if (sum > 7)
			seen = 1;
		}`))
	options := chopped(chop.Options{Skip: []string{"add"}, Auto: true}, lutra.FaultAt("a.c", 4))
	options.Jobs = 3
	if r := reach(t, p, options).Results[0]; r.Verdict != symbolic.Unreachable {
		t.Errorf("%+v", r)
	}
}

const named = `void missing(void), unused(void);
	int _setjmp(void *); void longjmp(void *, int), exit(int); long env[32];
	void a(void) { seen++; } void b(void) { seen++; }
	void aim(void) { seen = 9; }
	void unseen(void) { if (seen < 0) missing(); } void jump(void) { if (seen < 0) longjmp(env, 1); } void die(void) { exit(0); }
	int main(void) { a();
		a(), b();
		aim(); jump(); unseen();
		die(); }`

func TestNames(t *testing.T) {
	p := load(t, source(named))
	for name, want := range map[string][]string{
		"a": {"a src/a.c:6", "a src/a.c:7"}, "a.c:7": {"a src/a.c:7", "b src/a.c:7"}, "src/a.c:6": {"a src/a.c:6"}, "b:7": {"b src/a.c:7"},
	} {
		var got []string
		for _, call := range chop.Usage(reach(t, p, chopped(chop.Options{Skip: []string{name}}, lutra.Call("aim"))).Stats) {
			got = append(got, call.Function+" "+call.Place)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestBadOptions(t *testing.T) {
	p := load(t, source(named))
	skip := func(name string) []symbolic.Extension { return []symbolic.Extension{chop.Skip(name)} }
	for want, extensions := range map[string][]symbolic.Extension{
		`cannot skip "nothing": the program has no such function`: skip("nothing"),
		`cannot skip "": the program has no such function`:        skip(""),
		"no file or function named c.c":                           skip("c.c:3"),
		"not a line number":                                       skip("a.c:x"),
		"the nearest is of b at src/a.c:7":                        skip("b:6"),
		"between 0 and 1":                                         {chop.New(chop.Options{RecoveryChance: 2})},
		"2 chopping extensions":                                   {chop.Skip("a"), chop.Skip("b")},
	} {
		_, err := lutra.Reach(t.Context(), p, lutra.Options{Targets: []lutra.Target{lutra.Call("aim")}, Extensions: extensions})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func TestWhatIsNotSkipped(t *testing.T) {
	p := load(t, source(named))
	for name, want := range map[string]string{
		"aim": "it may reach a target", "jump": "it may longjmp", "die": "it never returns", "unused": "no call of it",
	} {
		report := reach(t, p, chopped(chop.Options{Skip: []string{name}}, lutra.Line("a.c", 4)))
		if len(report.Warnings) != 1 || !strings.Contains(report.Warnings[0], want) || report.Results[0].Verdict != symbolic.Reachable {
			t.Errorf("%s: warnings %q, result %+v", name, report.Warnings, report.Results[0])
		}
	}
	p = load(t, source("void missing(void); void f(void) { if (seen) missing(); }\nint main(void) { f();\nseen = 1; }"))
	if report := reach(t, p, chopped(chop.Options{Skip: []string{"f"}}, lutra.Line("a.c", 3))); !slices.ContainsFunc(report.Warnings,
		func(w string) bool { return strings.Contains(w, "since missing has no body") }) {
		t.Errorf("warnings %q", report.Warnings)
	}
}

func TestPastTargetsProvesNothing(t *testing.T) {
	p := load(t, source("void f(int k) {\nif (k == 5)\nseen = 1; }\nint main(void) { f(__VERIFIER_nondet_int()); }"))
	r := reach(t, p, chopped(chop.Options{Skip: []string{"f"}, PastTargets: true}, lutra.Line("a.c", 3))).Results[0]
	if r.Verdict != symbolic.Unknown || r.Reason != symbolic.Approximation {
		t.Errorf("%+v", r)
	}
}

func TestCheckIsIncomplete(t *testing.T) {
	// Every completion of the first call forks 2^30 ways, and one must be enough.
	p := load(t, source(`void exit(int); int table[4];
		void f(int k) { table[k] = 1; for (int i = 0; i < 30; i++) if (__VERIFIER_nondet_int()) seen++; if (k == 0) exit(0); }
		int main(void) { int k = __VERIFIER_nondet_int(), d = __VERIFIER_nondet_int(); if (k < 0 || d > 9) return 0; f(k + 1);
		g(d); return 1 / (d & 1); }
		int g(int d) { if (d < 5) exit(0); return 0; }`))
	report, err := lutra.Check(t.Context(), p, chopped(chop.Options{Skip: []string{"f", "g"}}))
	if err != nil {
		t.Fatal(err)
	}
	if report.Complete || report.Reason != symbolic.Approximation || len(report.Warnings) != 1 || !strings.Contains(report.Warnings[0], "not looked for") {
		t.Errorf("complete %t for %q, with warnings %q", report.Complete, report.Reason, report.Warnings)
	}
	if !slices.ContainsFunc(report.Results, func(r lutra.Result) bool { return r.Fault.Kind == symbolic.Division }) || report.Stats.Forks > 200 {
		t.Errorf("%+v after %d forks", report.Results, report.Stats.Forks)
	}
}

func TestLoopBoundCountsSkippedTurns(t *testing.T) {
	p := load(t, source("void f(void) {} int main(void) { do f(); while (!seen);\nseen = 2; }"))
	options := chopped(chop.Options{Skip: []string{"f"}}, lutra.Line("a.c", 2))
	options.LoopBound = 5
	if report := reach(t, p, options); report.Results[0].Reason != symbolic.Bound || chop.Usage(report.Stats)[0].Skipped > 7 {
		t.Errorf("%+v, %+v", report.Results[0], chop.Usage(report.Stats))
	}
}

func TestAutoStopsSkippingWhatIsAlwaysRecovered(t *testing.T) {
	p := load(t, source(`int count; void f(void) { if (__VERIFIER_nondet_int()) count++; }
		int main(void) { for (int i = 0; i < 10; i++) { f(); if (i >= 0 && count > 10)
		seen = 1;
		} }`))
	report := reach(t, p, chopped(chop.Options{Auto: true}, lutra.Line("a.c", 3)))
	if report.Results[0].Verdict != symbolic.Unreachable || report.Stats.Recoveries == 0 || report.Stats.Recoveries > 40 {
		t.Errorf("%+v after %d recoveries", report.Results[0], report.Stats.Recoveries)
	}
}

func TestOptionalPlanGivesWay(t *testing.T) {
	p := load(t, source(`int sign(int k) { return k < 0 ? -1 : k > 0; }
		int main(void) { if (sign(__VERIFIER_nondet_int()) > 1)
		seen = 1; }`))
	report := reach(t, p, chopped(chop.Options{Auto: true, Optional: true}, lutra.Line("a.c", 3)))
	if report.Results[0].Verdict != symbolic.Unknown || report.Stats.Instructions != 0 {
		t.Errorf("%+v after %d instructions", report.Results[0], report.Stats.Instructions)
	}
}

func BenchmarkRecords(b *testing.B) {
	p, fault := records(b, 30)
	for b.Loop() {
		reach(b, p, chopped(chop.Options{Auto: true}, fault))
	}
}

func TestAutoSlicesACallWhoseResultIsChecked(t *testing.T) {
	p := load(t, source(`int odd; int note(int k, int n) { for (int i = 0; i < 8; i++) if (k >> i & 1) odd++; return n > 99; }
		int main(void) { for (int i = 0; i < 20; i++) if (note(__VERIFIER_nondet_int(), i) || __VERIFIER_nondet_int() != i) return 1;
		seen = 1;
		}`))
	report := reach(t, p, chopped(chop.Options{Auto: true, Slice: true}, lutra.Line("a.c", 3)))
	if report.Results[0].Verdict != symbolic.Reachable || report.Stats.Forks > 40 {
		t.Errorf("%+v after %d forks", report.Results[0], report.Stats.Forks)
	}
}

// The lists make the sound sets coarse, and the estimate misses the pointer that
// memcpy moves. So the search must find the target at its second attempt.
func TestAnEstimateNeverProves(t *testing.T) {
	var lists strings.Builder
	for i := range 300 {
		fmt.Fprintf(&lists, "struct node *n%d = calloc(1, sizeof *all); n%[1]d->next = all; all = n%[1]d; (k ? all : n%[1]d)->next->flag = &spare; n%[1]d->back = (k ? all : n%[1]d)->next; ", i)
	}
	p := load(t, source(`void *calloc(unsigned long, unsigned long), *memcpy(void *, const void *, unsigned long);
		struct node { struct node *next, *back; int *flag; } first, *all = &first; int spare, flag, *pointer = &flag, k = 1, size = 8;
		void set(struct node *n) { *n->flag = 1; }
		int main(void) { `+lists.String()+` memcpy((char *)&all->flag + k - 1, &pointer, size); set(all);
		if (flag)
			seen = 1;
		if (flag > 1)
			seen = 2;
		}`))
	options := chopped(chop.Options{Skip: []string{"set"}}, lutra.Line("a.c", 6), lutra.Line("a.c", 8))
	report := reach(t, p, options)
	if r := report.Results; r[0].Verdict != symbolic.Reachable || r[1].Verdict != symbolic.Unreachable || report.Stats.Recoveries != 0 || len(chop.Usage(report.Stats)) != 1 {
		t.Errorf("%+v after %+v", r, report.Stats)
	}
	options.Extensions = append(options.Extensions, prune.New())
	if r := reach(t, p, options).Results[0]; r.Verdict != symbolic.Unknown || !strings.Contains(r.Detail, "estimated") {
		t.Errorf("beside pruning: %+v", r)
	}
}
