package triage_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/triage"
)

func load(t testing.TB, options ...lutra.LoadOption) *lutra.Program {
	t.Helper()
	program, err := lutra.Load(t.Context(), options...)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func read(t testing.TB, text string) *triage.Report {
	t.Helper()
	report, err := triage.Read([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func judge(t testing.TB, program *lutra.Program, warnings []triage.Warning, options triage.Options) *triage.Findings {
	t.Helper()
	findings, err := triage.Judge(t.Context(), program, warnings, options)
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

func words(f *triage.Findings) (all []string) {
	for _, r := range f.Results {
		all = append(all, string(r.Outcome))
	}
	return all
}

// warned matches "// message => outcome: part of the detail". The outcome may be negated, as
// in "not refuted". A message that starts with "@code " is at the column of that code.
var warned = regexp.MustCompile(`// (?:@(\S+) )?(.*) => (not )?([\w-]+)(?:: (.*))?$`)

// Each file states its own warnings, and what must come of them.
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("testdata/cases/*.c")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			var report strings.Builder
			var wants [][]string
			for i, line := range strings.Split(string(text), "\n") {
				if m := warned.FindStringSubmatch(line); m != nil {
					fmt.Fprintf(&report, "%s:%d:%d: warning: %s\n", path, i+1, 1+strings.Index(line, m[1]), m[2])
					wants = append(wants, m)
				}
			}
			program := load(t, lutra.Files(path))
			for i, f := range judge(t, program, read(t, report.String()).Warnings, triage.Options{}).Results {
				negated, outcome, detail := wants[i][3], triage.Outcome(wants[i][4]), wants[i][5]
				if (f.Outcome == outcome) != (negated == "") || !strings.Contains(f.Detail, detail) || f.Verdict != f.Outcome.Verdict() {
					t.Errorf("%s: got %s: %s\nwant %s%s: %s", f.Target, f.Outcome, f.Detail, negated, outcome, detail)
				}
				// The engine reports neither a null pointer that is only passed, nor a loss before an abnormal end.
				if f.Witness != nil && !strings.HasSuffix(f.Detail, " reports it") {
					requireFault(t, program, f)
				}
			}
		})
	}
}

func requireFault(t *testing.T, program *lutra.Program, f triage.Finding) {
	t.Helper()
	options := lutra.RunOptions{Witness: f.Witness}
	if f.Fault.Kind.IsOptional() {
		options.Detect = []lutra.FaultKind{f.Fault.Kind}
	}
	outcome, err := lutra.Run(t.Context(), program, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range outcome.Faults {
		if r.Fault.Kind == f.Fault.Kind && r.Fault.Line == f.Fault.Line {
			return
		}
	}
	t.Errorf("%s: the witness does not have its fault", f.Target)
}

const dividing = `int __VERIFIER_nondet_int(void);
int main(void) {
  int n = __VERIFIER_nondet_int(), sum = 0;
  if (n > 9) sum = 1 / (n - 10);
  if (n > 0) sum = 1 / n;
  if (n == 3) sum = 1 / (n - 3);
  return sum;
}`

const ofDividing = `a.c:4:1: warning: Division by zero
a.c:5:1: warning: Division by zero
a.c:6:1: warning: Division by zero
gone.c:6:1: warning: Division by zero
a.c:900:1: warning: Division by zero
`

func TestShardsMergeToTheWhole(t *testing.T) {
	program, warnings := load(t, lutra.Source("a.c", dividing)), read(t, ofDividing).Warnings
	whole := judge(t, program, warnings, triage.Options{})
	if diff := cmp.Diff([]string{"confirmed", "refuted", "confirmed", "undecided", "undecided"}, words(whole)); diff != "" {
		t.Fatal(diff)
	}
	if len(whole.Warnings) != 1 || !strings.Contains(whole.Warnings[0], "gone.c is not in the program") {
		t.Errorf("warned %q", whole.Warnings)
	}
	var parts []*triage.Findings
	for shard := 3; shard > 0; shard-- {
		stored, err := json.Marshal(judge(t, program, warnings, triage.Options{Shard: shard, Shards: 3}))
		if err != nil {
			t.Fatal(err)
		}
		part, err := triage.ParseFindings(stored)
		if err != nil || len(part.Results) > 2 {
			t.Fatal(part, err)
		}
		parts = append(parts, part)
	}
	if merged, err := triage.Merge(parts...); err != nil || !cmp.Equal(words(whole), words(merged)) {
		t.Errorf("merged to %v, %v", merged, err)
	}
	if some, err := triage.Merge(parts[:2]...); err != nil || some.Complete || !strings.Contains(strings.Join(some.Warnings, ""), "a shard is missing") {
		t.Errorf("with a shard missing: %v, %v", some, err)
	}
	other := judge(t, load(t, lutra.Source("a.c", strings.Replace(dividing, "9", "8", 1))), warnings, triage.Options{})
	if _, err := triage.Merge(whole, other); err == nil {
		t.Error("merged the verdicts on two programs")
	}
}

func TestInterruptedRunResumes(t *testing.T) {
	program, warnings := load(t, lutra.Source("a.c", dividing)), read(t, ofDividing).Warnings[:3]
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	first, err := triage.Judge(ctx, program, warnings, triage.Options{OnChange: func(f *triage.Findings) {
		if f.Count(lutra.Unreachable) > 0 {
			cancel()
		}
	}})
	if err != nil || !cmp.Equal(words(first), []string{"undecided", "refuted", "undecided"}) || first.Results[0].Reason != symbolic.Interrupted {
		t.Fatal(first, err)
	}
	first.Results[1].Detail = "kept"
	second := judge(t, program, warnings, triage.Options{Earlier: first})
	if !second.Complete || second.Results[1].Detail != "kept" {
		t.Errorf("resumed to %+v", second)
	}
	if third := judge(t, program, warnings, triage.Options{Earlier: second}); !third.Complete || third.Stats.Instructions > 0 {
		t.Errorf("searched again: %+v", third.Stats)
	}
	changed := load(t, lutra.Source("a.c", strings.Replace(dividing, "n > 0", "n >= 0", 1)))
	if after := judge(t, changed, warnings, triage.Options{Earlier: second}); after.Results[1].Verdict != lutra.Reachable || len(after.Warnings) == 0 {
		t.Errorf("kept a verdict on other code: %+v", after)
	}
}

// Neither the text nor the printed nodes show these differences.
func TestDigestCoversAllOfTheIRAndTheSettings(t *testing.T) {
	digestOf := func(definition string, search lutra.Options) string {
		program := load(t, lutra.Source("a.c", "SPECIFIER int n = 1; int share(void) { return 8 / n; }"), lutra.Define("SPECIFIER="+definition))
		return judge(t, program, nil, triage.Options{Search: search}).Program
	}
	plain := digestOf("", lutra.Options{})
	for _, definition := range []string{"volatile", "static", "__attribute__((weak))"} {
		if digestOf(definition, lutra.Options{}) == plain {
			t.Errorf("%s makes no difference", definition)
		}
	}
	if digestOf("", lutra.Options{MallocMayFail: true}) == plain || digestOf("", lutra.Options{Seed: 7, Jobs: 2}) != plain {
		t.Error("the digest must have just the settings that say which runs there are")
	}
}

// The first warning can never be decided, and must not take the others' time.
func TestEndlessWarningDoesNotStarveOthersWithJobs(t *testing.T) {
	program := load(t, lutra.Source("a.c", `#include <stdlib.h>
int __VERIFIER_nondet_int(void);
int main(void) {
  unsigned long hash = 1;
  if (__VERIFIER_nondet_int()) {
    for (unsigned long i = 1; i; i++) hash = hash * 6364136223846793005 + i;
    return 1 / (hash - 7);
  }
  char *p = malloc(1);
  *p = 0;
  return 0;
}`))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	report := read(t, "a.c:7: warning: Division by zero\na.c:10: warning: dereference of possibly-NULL 'p'\na.c:11: warning: leak of 'p'")
	findings, err := triage.Judge(ctx, program, report.Warnings, triage.Options{
		Search: lutra.Options{Jobs: 2, Timeout: 10 * time.Minute},
		OnChange: func(f *triage.Findings) {
			if f.Count(lutra.Reachable) == 2 {
				cancel()
			}
		},
	})
	if err != nil || !cmp.Equal(words(findings), []string{"undecided", "confirmed", "confirmed"}) {
		t.Error(findings, err)
	}
}

func TestWrongTraceChangesNoVerdict(t *testing.T) {
	program := load(t, lutra.Files("testdata/cases/leaks.c"))
	text, _ := os.ReadFile("testdata/cases/leaks.c")
	lineOf := func(part string) int {
		return 1 + strings.Count(string(text[:strings.Index(string(text), part)]), "\n")
	}
	report := read(t, fmt.Sprintf("leaks.c:%d: warning: Potential leak of memory pointed to by 'p'\n", lineOf("return 1;")))
	for _, line := range []int{1000, lineOf("return 3;"), lineOf("switch"), lineOf("abort();")} {
		report.Warnings[0].Trace = append(report.Warnings[0].Trace, triage.Step{File: "leaks.c", Line: line})
	}
	if got := judge(t, program, report.Warnings, triage.Options{}).Results[0]; got.Verdict != lutra.Reachable {
		t.Errorf("%+v", got)
	}
}

func TestLeakFromAWrapperHasALocalProof(t *testing.T) {
	program := load(t, lutra.Source("a.c", `#include <stdlib.h>
static void *make(void) { return malloc(1); }
int f(const char *s) {
  char *p = make(), c = *s;
  if (c == 'a') free(p);
  if (c == 'b')
    return 1;
  if (c != 'a') free(p);
  return 0;
}`))
	const trace = "a.c:4:1: note: Calling 'make'\na.c:2:1: note: Memory is allocated\n"
	report := read(t, "a.c:7:1: warning: Potential memory leak\n"+trace+"a.c:9:1: warning: Potential memory leak\n"+trace)
	if got := words(judge(t, program, report.Warnings, triage.Options{})); !cmp.Equal(got, []string{"confirmed", "refuted"}) {
		t.Error(got)
	}
}

// A proof about one invocation covers only the objects that it makes.
func TestTraceTellsWhichInvocationMadeTheObject(t *testing.T) {
	program := load(t, lutra.Source("a.c", `#include <stdlib.h>
static char *g; int n;
static void twice(int again) {
  if (!again) g = malloc(4);
  else
    g = NULL;
}
void calls_twice(void) { twice(0);
  twice(1); }
void recurs(int again) {
  if (!again) { g = malloc(4);
    recurs(1); } else
    g = NULL;
}
struct pager { char *pages[8]; };
static void load(struct pager *p, int i) { if (i < 0) exit(1); if (!p->pages[i & 7]) p->pages[i & 7] = malloc(8); }
static void drop(struct pager *p, int i) { if (!p->pages[i & 7]) n = !malloc(8); }
static void find(struct pager *p, int i) {
  load(p, i);
  n++;
}
static void miss(struct pager *p, int i) {
  drop(p, i);
  n++;
}
void api(struct pager *p, int i) { find(p, i); miss(p, i); }`))
	for _, c := range []struct {
		line    int
		trace   string
		refuted bool
	}{
		{6, "8 entry to 'calls_twice'|3 entry to 'twice'|4 allocated here|3 entry to 'twice'", false},
		{6, "8 start|4 allocated here|9 call", false},
		{13, "10 entry to 'recurs'|11 allocated here|10 entry to 'recurs'", false},
		{20, "26 entry to 'api'|18 entry to 'find'|16 entry to 'load'|16 allocated here|19 returning to 'find' from 'load'", true},
		{24, "26 entry to 'api'|22 entry to 'miss'|17 entry to 'drop'|17 allocated here|23 returning to 'miss' from 'drop'", false},
	} {
		text := fmt.Sprintf("a.c:%d:1: warning: leak of '<unknown>' [-Wanalyzer-malloc-leak]\n", c.line)
		for step := range strings.SplitSeq(c.trace, "|") {
			line, note, _ := strings.Cut(step, " ")
			text += fmt.Sprintf("a.c:%s:1: note: %s\n", line, note)
		}
		if got := judge(t, program, read(t, text).Warnings, triage.Options{}).Results[0]; (got.Outcome == triage.Refuted) != c.refuted {
			t.Errorf("%s: %s: %s", c.trace, got.Outcome, got.Detail)
		}
	}
}

func TestPaths(t *testing.T) {
	const faulty = "int %s(void) {\n int zero = 0; return 1 / zero;\n}"
	program := load(t, lutra.Source("src/a/util.c", fmt.Sprintf(faulty, "f")), lutra.Source("src/b/util.c", fmt.Sprintf(faulty, "g")),
		lutra.Source("src/only.c", fmt.Sprintf(faulty, "h")))
	cases := []struct{ file, want string }{
		{"/home/ci/work/src/a/util.c", "src/a/util.c"},
		{`C:\Work\SRC\B\Util.c`, "src/b/util.c"},
		{"../b/./util.c", "src/b/util.c"},
		{"12:00:01 only.c", "src/only.c"},
		{"src/only.c", "src/only.c"},
		{"tests/only.c", ""},
		{"util.c", ""},
		{"nly.c", ""},
	}
	var warnings []triage.Warning
	for _, c := range cases {
		warnings = append(warnings, triage.Warning{File: c.file, Line: 2, Kind: symbolic.Division})
	}
	for i, f := range judge(t, program, warnings, triage.Options{}).Results {
		if f.Source != cases[i].want || (f.Verdict == lutra.Reachable) != (f.Source != "") {
			t.Errorf("%s is taken for %q, and %s: %s", cases[i].file, f.Source, f.Word(), f.Detail)
		}
	}
}

func TestBadOptions(t *testing.T) {
	program, warnings := load(t, lutra.Source("a.c", dividing)), read(t, ofDividing).Warnings
	for _, options := range []triage.Options{
		{Shard: 3, Shards: 2}, {Shard: 1}, {Search: lutra.Options{Entry: "nowhere"}}, {Search: lutra.Options{Solver: "none"}},
	} {
		if _, err := triage.Judge(t.Context(), program, warnings, options); err == nil {
			t.Errorf("accepted %+v", options)
		}
	}
}
