package triage_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/triage"
)

// judgeMarked judges the warnings that a source has as comments after "//!", and gives each
// finding as its outcome and its reuse.
func judgeMarked(t *testing.T, source string, options triage.Options, more ...lutra.LoadOption) (string, *triage.Findings) {
	t.Helper()
	var warnings, outcomes []string
	for i, line := range strings.Split(source, "\n") {
		if _, message, ok := strings.Cut(line, "//! "); ok {
			warnings = append(warnings, fmt.Sprintf("a.c:%d: warning: %s\n", i+1, message))
		}
	}
	found := judge(t, load(t, append(more, lutra.Source("a.c", source))...), read(t, strings.Join(warnings, "")).Warnings, options)
	for _, f := range found.Results {
		outcomes = append(outcomes, strings.TrimSpace(fmt.Sprint(f.Outcome, " ", f.Reused)))
	}
	return strings.Join(outcomes, ", "), found
}

func requireJudged(t *testing.T, source string, options triage.Options, want string, more ...lutra.LoadOption) *triage.Findings {
	t.Helper()
	got, found := judgeMarked(t, source, options, more...)
	if got != want {
		t.Errorf("got %s, want %s: %+v", got, want, found.Results)
	}
	return found
}

func cached(t *testing.T) triage.Options {
	return triage.Options{Cache: filepath.Join(t.TempDir(), "cache")}
}

const threeKinds = `#include <stdio.h>
#include <stdlib.h>
int main(void) {
  int c = getchar(), *p = malloc(4);
  *p = 1 / (c | 1); //! Division by zero
  *p = 1 / (c - 'x'); //! Division by zero
  if (c == 'y')
    return 0; //! Potential leak of memory pointed to by 'p'
  char *q = malloc(1);
  *q = 0; //! Dereference of null pointer
  free(q), free(p);
}
`

func TestCacheFollowsLinesThatMove(t *testing.T) {
	options := cached(t)
	requireJudged(t, threeKinds, options, "refuted, confirmed, confirmed, confirmed")
	moved := strings.Replace("// A comment.\n"+threeKinds, "  char *q", "\n\n    char *q", 1)
	found := requireJudged(t, moved, options, "refuted proof, confirmed witness, confirmed witness, confirmed witness")
	if last := found.Results[3]; last.Fault.Line != 13 || !strings.HasPrefix(last.Witness.Assumes[0].Site, "a.c:12") || found.Stats.Queries > 0 {
		t.Errorf("got %v from %v, after %d queries", last.Fault, last.Witness.Assumes, found.Stats.Queries)
	}
	requireJudged(t, strings.Replace(moved, "  if (c == 'y')", "  if (c == 'y' && (free(p), 1))", 1), options, "refuted, confirmed witness, refuted, confirmed witness")
}

// Each edit leaves the warning's own function as it was, or its text at least.
func TestNoRefutationOutlivesWhatItUsed(t *testing.T) {
	const use = "  return 100 / n; //! Division by zero\n}\n"
	const main = "#include <stdio.h>\nint main(void) { int c = getchar();\n"
	for name, c := range map[string]struct{ source, before, after string }{
		"a callee":        {"static int g(void) { return @; }\nint f(void) { int n = g();\n" + use, "1", "0"},
		"a caller":        {"static int f(int n) {\n" + use + "int g(void) { return f(@); }", "1", "0"},
		"a new caller":    {"static int f(int n) {\n" + use + "int g(void) { return f(1); }\n@", "", "int h(void) { return f(0); }"},
		"a taken address": {"static int f(int n) {\n" + use + "int g(void) { return f(1); }\n@", "", "int (*hook)(int) = f;"},
		"a linkage":       {"@ int f(int n) {\n" + use + "int g(void) { return f(1); }", "static", ""},
		"a new writer":    {"static int n = 1;\nint f(void) {\n" + use + "@", "", "void clear(void) { n = 0; }"},
		"an initialiser":  {"static const int t[2] = {1, @};\nint f(int i) { int n = t[i & 1];\n" + use, "1", "0"},
		"a type":          {"typedef @ small;\nint f(void) { int n = (small)256;\n" + use, "int", "char"},
		"a qualifier":     {"extern @ int port;\nint f(void) { if (!port) return 0; int n = port;\n" + use, "", "volatile"},
		"a table of functions": {
			"static int one(void) { return 1; }\nstatic int zero(void) { return 0; }\nint (*const table[2])(void) = {one, @};\n" + main + "int n = table[c & 1]();\n" + use, "one", "zero"},
		"a constructor": {"static int n = 1;\n@ void early(void) { n = 0; }\n" + main + use, "", "__attribute__((constructor))"},
		"which line":    {"int f(int m) { int n = m | 1;\n@\n" + use, "m++;\nm++;", "m++; n = m;\n"},
	} {
		t.Run(name, func(t *testing.T) {
			options, before := cached(t), strings.Replace(c.source, "@", c.before, 1)
			requireJudged(t, before, options, "refuted")
			requireJudged(t, "\n"+before, options, "refuted proof")
			after := strings.Replace(c.source, "@", c.after, 1)
			fresh, _ := judgeMarked(t, after, triage.Options{})
			if requireJudged(t, after, options, fresh); fresh == "refuted" {
				t.Error("the edit changes nothing")
			}
		})
	}
}

func TestProofsAreKeptForOneClaimAndOneSetting(t *testing.T) {
	const twins = "int f(int n) {\n  int m = n | 1;\n  n = 1 / m; @\n  m--;\n  n = 1 / m; #\n  return n;\n}"
	mark := func(at, other string) string {
		return strings.NewReplacer(at, "/* . */ //! Division by zero", other, "").Replace(twins)
	}
	options := cached(t)
	requireJudged(t, mark("@", "#"), options, "refuted")
	requireJudged(t, mark("#", "@"), options, "conditional")

	const shifted = "int f(void) { char c = 200;\n  return 1 / (c - 200); //! Division by zero\n}"
	requireJudged(t, shifted, options, "refuted")
	requireJudged(t, shifted, options, "confirmed", lutra.CompilerFlags("-funsigned-char"))

	options.Search.Adjust = func(*symbolic.Options) {}
	requireJudged(t, shifted, options, "refuted")
	requireJudged(t, shifted, options, "refuted")
}

func TestCacheRunsTheWitnessesOfALibrary(t *testing.T) {
	const library = `#include <stdlib.h>
struct box { int size; };
char *make(void) {
  char *p = malloc(8);
  *p = 0; //! Dereference of null pointer
  return p;
}
int share(struct box *b) {
  return b && b->size < 5 ? 100 / (b->size - 3) : 0; //! Division by zero
}
`
	options := cached(t)
	requireJudged(t, library, options, "confirmed, conditional")
	requireJudged(t, "\n"+library, options, "confirmed witness, conditional skipped-search")
	requireJudged(t, "int other(void) { return 1; }\n"+library, options, "confirmed witness, conditional brief-search")
	requireJudged(t, strings.Replace(library, "  *p = 0;", "  if (!p) abort();\n  *p = 0;", 1), options, "refuted, conditional brief-search")
}

// Each edit mends the library, and leaves the old sequence of calls with the same fault.
func TestNoConfirmationOutlivesTheAPIThatItUsed(t *testing.T) {
	for name, c := range map[string]struct{ source, before, after string }{
		"a set-up": {"static int *table;\nvoid start(void) { @ }\nint first(void) {\n  return *table; //! Dereference of null pointer\n}",
			"", "static int all[2]; table = all;"},
		"a parameter": {"static int *table;\nint first(@) {\n  return *table; //! Dereference of null pointer\n}", "void", "int *table"},
	} {
		t.Run(name, func(t *testing.T) {
			options, before := cached(t), strings.Replace(c.source, "@", c.before, 1)
			if found := requireJudged(t, before, options, "confirmed"); found.Results[0].Witness.Driver == "" {
				t.Error("the witness is no sequence of calls")
			}
			requireJudged(t, "\n"+before, options, "confirmed witness")
			requireJudged(t, strings.Replace(c.source, "@", c.after, 1), options, "conditional")
		})
	}
}

func TestAnOpenWarningIsSearchedAgainOnlyForCause(t *testing.T) {
	const source = `int elsewhere(void);
static int start(void) { return START; }
void unrelated(void) { UNRELATED; }
int main(void) {
  int n = start() ? elsewhere() : 0;
  return 100 / n; //! Division by zero
}`
	options := cached(t)
	first := requireJudged(t, source, options, "undecided", lutra.Define("START=1", "UNRELATED="))
	again := requireJudged(t, source, options, "undecided skipped-search", lutra.Define("START=1", "UNRELATED="))
	if was, is := first.Results[0], again.Results[0]; is.Reason != was.Reason || !strings.HasPrefix(is.Detail, was.Detail+"; not searched again") || again.Stats.Instructions > 0 {
		t.Errorf("%q became %q, after %d instructions", was.Detail, is.Detail, again.Stats.Instructions)
	}
	requireJudged(t, source, options, "undecided brief-search", lutra.Define("START=1", "UNRELATED=start()"))
	options.Search.Seed = 2
	requireJudged(t, source, options, "undecided", lutra.Define("START=1", "UNRELATED=start()"))
	requireJudged(t, source, options, "confirmed", lutra.Define("START=0", "UNRELATED=start()"))
}

func TestAnInterruptedRunLeavesNothingAsSearched(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	options := cached(t)
	stopped := options
	stopped.OnChange = func(*triage.Findings) { cancel() }
	if _, err := triage.Judge(ctx, load(t, lutra.Source("a.c", threeKinds)), read(t, "a.c:6: warning: Division by zero").Warnings, stopped); err != nil {
		t.Fatal(err)
	}
	requireJudged(t, threeKinds, options, "refuted, confirmed, confirmed, confirmed")
}

func TestVerdictsAreSavedBeforeTheRunEnds(t *testing.T) {
	const endless = `#include <stdio.h>
int main(void) {
  unsigned long long h = 1;
  for (int c; (c = getchar()) != EOF;)
    h = h * h * 6364136223846793005 + (h >> 29) + (c & 1);
  int n = 1 / (h | 1); //! Division by zero
  return n / (h != 0x123456789abcdef); //! Division by zero
}`
	ctx, cancel := context.WithCancel(t.Context())
	options := cached(t)
	options.Search.Timeout = 16 * time.Second
	options.Search.OnProgress = func(lutra.Progress) {
		if files, _ := os.ReadDir(options.Cache); len(files) > 0 {
			cancel()
		}
	}
	warnings := read(t, "a.c:6: warning: Division by zero\na.c:7: warning: Division by zero").Warnings
	if _, err := triage.Judge(ctx, load(t, lutra.Source("a.c", endless)), warnings, options); err != nil || ctx.Err() == nil {
		t.Errorf("nothing was saved while it ran: %v", err)
	}
}

func TestADamagedCacheIsIgnored(t *testing.T) {
	options := cached(t)
	requireJudged(t, threeKinds, options, "refuted, confirmed, confirmed, confirmed")
	files, _ := filepath.Glob(filepath.Join(options.Cache, "*"))
	contents := make([]string, len(files))
	for i, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		contents[i] = string(data)
	}
	// Each is cut off, emptied, changed into other valid JSON, or another's.
	for i, damaged := range []string{contents[0][:100], "", strings.Replace(contents[2], `"Outcome":"`, `"Outcome":"refuted","Was":"`, 1), contents[0]} {
		if err := os.WriteFile(files[i], []byte(damaged), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	found := requireJudged(t, threeKinds, options, "refuted, confirmed, confirmed, confirmed")
	if len(found.Warnings) != 1 || !strings.HasPrefix(found.Warnings[0], "the cache is damaged in 4 of its files") {
		t.Errorf("got %q", found.Warnings)
	}
	if found = requireJudged(t, threeKinds, options, "refuted proof, confirmed witness, confirmed witness, confirmed witness"); len(found.Warnings) > 0 {
		t.Errorf("once mended: %q", found.Warnings)
	}
	found = requireJudged(t, threeKinds, triage.Options{Cache: files[0]}, "refuted, confirmed, confirmed, confirmed")
	if len(found.Warnings) != 1 || !strings.HasPrefix(found.Warnings[0], "the cache cannot be written") {
		t.Errorf("with a file for a folder: %q", found.Warnings)
	}
}

func TestCacheRemovesOnlyItsOwnOldEntries(t *testing.T) {
	options := cached(t)
	requireJudged(t, threeKinds, options, "refuted, confirmed, confirmed, confirmed")
	if err := os.WriteFile(filepath.Join(options.Cache, "notes.json"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob(filepath.Join(options.Cache, "*"))
	for _, file := range files {
		if err := os.Chtimes(file, time.Time{}, time.Now().AddDate(0, -2, 0)); err != nil {
			t.Fatal(err)
		}
	}
	requireJudged(t, strings.Replace(threeKinds, "//! Dereference", "//", 1), options, "refuted proof, confirmed witness, confirmed witness")
	if left, _ := filepath.Glob(filepath.Join(options.Cache, "*")); len(left) != 4 || filepath.Base(left[3]) != "notes.json" {
		t.Errorf("%q are left of %q", left, files)
	}
}

func TestConcurrentRunsShareACache(t *testing.T) {
	options := cached(t)
	var group sync.WaitGroup
	for _, bit := range "0101" {
		group.Go(func() {
			source := "int main(int n, char **v) { int m = " + string(bit) + ";\n  return 1 / m; //! Division by zero\n}"
			for range 3 {
				got, found := judgeMarked(t, source, options)
				if !strings.HasPrefix(got, map[rune]string{'0': "confirmed", '1': "refuted"}[bit]) || !cmp.Equal(found.Warnings, []string(nil)) {
					t.Errorf("with %c: got %s and %q", bit, got, found.Warnings)
				}
			}
		})
	}
	group.Wait()
}
