package symbolic_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra/internal/difftest"
	"github.com/lutra/lutra/internal/friend"
	"github.com/lutra/lutra/internal/samples"
	"github.com/lutra/lutra/strategy/concolic"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/fuzz"
	"github.com/lutra/lutra/symbolic"
)

// once is a strategy that gives its sampler to a function, and has nothing more to do.
type once func(samples.Sampler)

func (f once) NewSearcher(x *symbolic.Search) symbolic.Searcher {
	done := false
	return friend.Of(x).Sampling(func(p samples.Sampler) bool {
		if !done {
			f(p)
		}
		done = true
		return false
	})
}

func only(s symbolic.Strategy) []symbolic.Plan { return []symbolic.Plan{{Strategy: s}} }

func stdinOfAll(runs []*samples.Execution) (all []string) {
	for _, e := range runs {
		all = append(all, string(e.Sample.Stdin))
	}
	return all
}

const countsLetters = `
#include <stdio.h>
void many(void) {}
static volatile int table[5000];
int main(void) {
  for (int i = 0; i < 5000; i++) table[i] = i * i;
  int count = 0;
  for (int c; (c = getchar()) != EOF && c != '.';)
    switch (c) { case 'a': count++; }
  if (count == 40) many();
}`

func TestCorpusKeepsTheCheapestRunOfEachFeature(t *testing.T) {
	e := load(t, countsLetters)
	var kept []bool
	var corpus []*samples.Execution
	explore(t.Context(), t, e, symbolic.Options{Inputs: symbolic.Inputs{SymbolicStdin: 64}, AllFaults: true, Plans: only(once(func(p samples.Sampler) {
		for _, text := range []string{"aaaaaaa", "aaaaaaa", "aaaa", "aaaaa", "a.unread"} {
			kept = append(kept, p.Run(&samples.Sample{Stdin: []byte(text)}, 100_000) != nil)
		}
		corpus = p.Corpus()
	}))})
	if want := []bool{true, false, true, false, true}; !slices.Equal(kept, want) {
		t.Errorf("kept %v, want %v", kept, want)
	}
	if got := stdinOfAll(corpus); !slices.Contains(got, "aaaa") || !slices.Contains(got, "a.") || slices.Contains(got, "aaaaa") {
		t.Errorf("the corpus is %q", got)
	}
	for _, run := range corpus {
		if run.Work > 4000 || run.CutOff || !run.ReadsStdin {
			t.Errorf("%q took %d of work, so the loop before the first input ran again", run.Sample.Stdin, run.Work)
		}
	}
}

func TestSmallFunctionHasEdgesForEachCall(t *testing.T) {
	e := load(t, `
#include <stdio.h>
static volatile int sink;
static void scan(void) { if (getchar() == '1') sink++; }
int main(void) { scan(); scan(); }`)
	explore(t.Context(), t, e, symbolic.Options{Inputs: symbolic.Inputs{SymbolicStdin: 2}, AllFaults: true, Plans: only(once(func(p samples.Sampler) {
		for _, text := range []string{"1x", "x1"} {
			if run := p.Run(&samples.Sample{Stdin: []byte(text)}, 100_000); run == nil || len(run.NewEdges) != 1 {
				t.Errorf("%s gives %+v, want one new edge", text, run)
			}
		}
	}))})
}

func TestPromiseIsOfTheCodeBehindUntakenEdges(t *testing.T) {
	e := load(t, `
#include <stdio.h>
static volatile int sink;
static void much(void) { sink++, sink++, sink++, sink++, sink++, sink++; }
int main(void) {
  switch (getchar()) {
  case 'a': if (getchar() == '!') sink = 1; break;
  case 'b': if (getchar() == '!') much();
  }
}`)
	explore(t.Context(), t, e, symbolic.Options{Inputs: symbolic.Inputs{SymbolicStdin: 2}, AllFaults: true, Plans: only(once(func(p samples.Sampler) {
		run := func(text string) *samples.Execution { return p.Run(&samples.Sample{Stdin: []byte(text)}, 100_000) }
		promise := func(e *samples.Execution) float64 { sum, _ := p.Promise(e); return sum }
		a, b := run("a"), run("b")
		before, edge := p.Promise(b)
		if promise(a) == 0 || before <= promise(a) || !p.Took(edge) {
			t.Errorf("a promises %v, and b %v by edge %d", promise(a), before, edge)
		}
		if run("b?"); promise(b) >= before {
			t.Errorf("a run in vain has left %v of %v", promise(b), before)
		}
		if run("b!"); promise(b) != 0 || p.Took(edge) {
			t.Errorf("b promises %v with nothing behind it", promise(b))
		}
	}))})
}

// A harness's input is read in parts.
func TestHarnessGetsAllOfALongInput(t *testing.T) {
	e := load(t, `
#include <stdio.h>
int LLVMFuzzerTestOneInput(const char *data, size_t size) { return fwrite(data, 1, size, stdout); }`)
	for _, length := range []int{0, 255, 256, 257, 512, 700} {
		var printed strings.Builder
		want := strings.Repeat("abcdefg", 100)[:length]
		outcome, err := e.Run(t.Context(), symbolic.RunOptions{Witness: &symbolic.Witness{Stdin: []byte(want)}, Stdout: &printed})
		if err != nil || len(outcome.Faults) > 0 || printed.String() != want {
			t.Errorf("%d bytes give %q, %+v, %v", length, printed.String(), outcome, err)
		}
	}
}

func TestSamplesProveNothing(t *testing.T) {
	e := load(t, `
unsigned char __VERIFIER_nondet_uchar(void);
void never(void) {} void always(void) {}
int main(void) { if (__VERIFIER_nondet_uchar() > 300) never(); always(); }`)
	for _, s := range []symbolic.Strategy{difftest.Limited(fuzz.New(), 500_000), concolic.New()} {
		report := explore(t.Context(), t, e, symbolic.Options{Targets: calls(e, "never", "always"), Plans: only(s)})
		if report.Complete || report.Results[0].Verdict != symbolic.Unknown || report.Results[1].Verdict != symbolic.Reachable {
			t.Errorf("%T gave %+v", s, report)
		}
	}
}

// The fuzzer would go on for ever, and has no reason of its own to give.
func TestRunDoesNotWaitForSamples(t *testing.T) {
	e := load(t, `
int __VERIFIER_nondet_int(void); int elsewhere(void);
void hit(void) {}
int main(void) { if (__VERIFIER_nondet_int() && elsewhere()) hit(); }`)
	inexact := symbolic.Plan{Strategy: forward.DFS(), Extensions: []symbolic.Extension{inert{}}}
	report := explore(t.Context(), t, e, symbolic.Options{Targets: calls(e, "hit"), Plans: append(only(fuzz.New()), inexact)})
	if r := report.Results[0]; r.Reason != symbolic.External {
		t.Errorf("got %+v", r)
	}
}

type inert struct{}

func (inert) Attach(*symbolic.Search) error { return nil }

func TestSeedsStartTheCorpus(t *testing.T) {
	e := load(t, `
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
unsigned __VERIFIER_nondet_uint(void);
void hit(void) {}
int main(int argc, char **argv) {
  char line[8] = "", file[4] = "";
  FILE *f = fopen("f", "r");
  fread(file, 1, 3, f);
  if (argc == 3 && !strcmp(argv[2], "arg") && fgets(line, 8, stdin) && !strcmp(line, "<line") && !strcmp(file, "(ok") &&
      __VERIFIER_nondet_uint() == 0x04030201 && !malloc(1))
    hit();
}`)
	options := symbolic.Options{
		Targets: calls(e, "hit"), Semantics: symbolic.Semantics{MallocMayFail: true}, Plans: only(forward.DFS()),
		Inputs: symbolic.Inputs{
			Args: []string{"-x"}, SymbolicArgs: []int{3}, Stdin: []byte("<"), SymbolicStdin: 4,
			Files: []symbolic.InputFile{{Name: "f", Data: []byte("("), Symbolic: 2}},
		},
	}
	seed := explore(t.Context(), t, e, options).Results[0].Witness
	longer := *seed
	longer.Stdin = append(slices.Clone(seed.Stdin), "that does not fit"...)
	options.Seeds, options.Plans = []*symbolic.Witness{nil, {}, &longer}, only(once(func(samples.Sampler) {}))
	if got := explore(t.Context(), t, e, options).Results[0].Witness; !reflect.DeepEqual(got, seed) {
		t.Errorf("the witness is %+v, want %+v", got, seed)
	}
}

// No mutation inverts the product, and no path of the symbolic plan gets far beyond it.
func TestSymbolicPathsJoinTheCorpus(t *testing.T) {
	e := load(t, `
#include <stdio.h>
unsigned __VERIFIER_nondet_uint(void);
void hit(void) {}
int main(void) {
  unsigned x = __VERIFIER_nondet_uint(), count = 0;
  if (x * 2654435761u != 12345) return 0;
  for (int c; (c = getchar()) != EOF;) if (c == 'a') count++; else if (c == 'b') count = 0;
  if (count > 40) hit();
}`)
	options := symbolic.Options{Targets: calls(e, "hit"), Inputs: symbolic.Inputs{SymbolicStdin: 64}}
	for _, c := range []struct {
		strategies []symbolic.Strategy
		want       symbolic.Verdict
	}{
		{[]symbolic.Strategy{fuzz.New()}, symbolic.Unknown},
		{[]symbolic.Strategy{forward.BFS()}, symbolic.Unknown},
		{[]symbolic.Strategy{forward.BFS(), fuzz.New()}, symbolic.Reachable},
	} {
		options.Plans = nil
		for _, s := range c.strategies {
			options.Plans = append(options.Plans, symbolic.Plan{Strategy: difftest.Limited(s, 4_000_000)})
		}
		if got := explore(t.Context(), t, e, options).Results[0].Verdict; got != c.want {
			t.Errorf("%T: %s, want %s", c.strategies, got, c.want)
		}
	}
}

func TestSeedFixesARunWithSamples(t *testing.T) {
	e := load(t, countsLetters)
	run := func(jobs int) *symbolic.Report {
		plans := slices.Concat(only(forward.BFS()), only(fuzz.New()), only(concolic.New()))
		return explore(t.Context(), t, e, symbolic.Options{Targets: calls(e, "many"), Inputs: symbolic.Inputs{SymbolicStdin: 64}, Plans: plans, Seed: 7, Jobs: jobs})
	}
	first := run(1)
	if again := run(1); first.Stats.Counters["executions"] < 10 || !reflect.DeepEqual(first, again) {
		t.Errorf("first %+v, and then %+v", first, again)
	}
	if w := run(4).Results[0].Witness; w == nil || strings.Count(string(w.Stdin), "a") != 40 {
		t.Errorf("with four jobs, the witness is %+v", w)
	}
}

func TestComparisonsOfARun(t *testing.T) {
	e := load(t, `
#include <stdio.h>
#include <string.h>
int main(void) {
  char line[8] = "";
  if (!fgets(line, 8, stdin)) return 1;
  switch (line[0] + 1) { case 'q': return 2; case 'x': return 3; case 'z': return 4; }
  return 1234 == line[1] * 256 || !strcmp("secret", line);
}`)
	var all []samples.Comparison
	explore(t.Context(), t, e, symbolic.Options{Inputs: symbolic.Inputs{SymbolicStdin: 8}, AllFaults: true, Plans: only(once(func(p samples.Sampler) {
		all = p.Comparisons(p.Run(&samples.Sample{Stdin: []byte("ab")}, 100_000))
	}))})
	for _, want := range []samples.Comparison{
		{Left: []byte("b\x00\x00\x00"), Right: []byte("q\x00\x00\x00"), IsNumber: true, IsConstant: true, Untaken: true},
		{Left: []byte("\x00b\x00\x00"), Right: []byte("\xd2\x04\x00\x00"), IsNumber: true, IsConstant: true, Untaken: true},
		{Left: []byte("ab"), Right: []byte("secret"), IsConstant: true},
	} {
		if !slices.ContainsFunc(all, func(c samples.Comparison) bool { c.Place = 0; return reflect.DeepEqual(c, want) }) {
			t.Errorf("%+v is not among %+v", want, all)
		}
	}
}

// The symbolic plan ends at once, having given sin one argument.
func TestSamplesGoOnPastAnApproximation(t *testing.T) {
	e := load(t, `
#include <math.h>
int __VERIFIER_nondet_int(void);
void hit(void) {} void never(void) {}
int main(void) { double y = sin(__VERIFIER_nondet_int()); if (y > 0.9) hit(); if (y > 2) never(); }`)
	report := explore(t.Context(), t, e, symbolic.Options{Targets: calls(e, "hit", "never"), Plans: append(only(forward.DFS()), only(fuzz.New())...)})
	if report.Results[0].Verdict != symbolic.Reachable || report.Results[1].Reason != symbolic.Approximation {
		t.Errorf("got %+v", report.Results)
	}
}

func TestSamplesDoNotAnswerWhetherAValueIsSymbolic(t *testing.T) {
	e := load(t, `
#include <klee/klee.h>
void hit(void) {}
int main(void) { if (!klee_is_symbolic(klee_int("x"))) hit(); }`)
	wantVerdicts(t, explore(t.Context(), t, e, symbolic.Options{Targets: calls(e, "hit"), Plans: append(only(forward.DFS()), only(fuzz.New())...)}), "hit unreachable")
}

// Concolic search has long run dry when the fuzzer gets past the sine.
func TestConcolicSearchWaitsForTheFuzzer(t *testing.T) {
	e := load(t, `
#include <math.h>
unsigned __VERIFIER_nondet_uint(void);
void hit(void) {}
int main(void) { if (sin(__VERIFIER_nondet_uint()) > 0.999 && __VERIFIER_nondet_uint() * 2654435761u == 12345) hit(); }`)
	plans := []symbolic.Plan{{Strategy: concolic.New(), Share: 50}, {Strategy: fuzz.New()}}
	wantVerdicts(t, explore(t.Context(), t, e, symbolic.Options{Targets: calls(e, "hit"), Plans: plans}), "hit reachable")
}
