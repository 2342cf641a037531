package libc_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/strategy/chop"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/symbolic"
)

// premiseCases each set the variable hit in a way that the models never do and glibc may,
// or else use the library and leave it alone.
var premiseCases = []struct {
	code string
	// closed are the premises of a proof from main, and failing those that remain once calls
	// and allocations may fail; "-" says that the target is then reached.
	closed, failing string
}{
	{`puts("a"); printf("%d\n", n); fputs("b", stderr); putchar('c'); fflush(stdout); write(1, "d", 1); perror("e")`, "", ""},
	{`char b[16]; snprintf(b, 16, "%s", "ab"); hit = strlen(b) != 2 || atoi("7") != 7 || !isalpha(*b)`, "", ""},
	{`hit = sqrt(4) != 2`, "", ""},
	{`hit = !malloc(1)`, "allocations", "-"},
	{`hit = !fdopen(1, "w")`, "allocations calls", "-"},
	{`hit = puts("a") < 0`, "calls", "-"},
	{`hit = write(1, "a", 1) != 1`, "calls", "-"},
	{`puts("a"); hit = stdout->_flags & 0x20`, "calls", "-"},
	{`hit = close(1)`, "calls", "-"},
	{`char c; hit = read(0, &c, 1) < 0`, "calls stdin", "-"},
	{`char c; hit = read(7, &c, 1) == 1`, "descriptors", "descriptors"},
	{`hit = write(0, "a", 1) == 1`, "calls descriptors", "descriptors"},
	{`hit = dup(0) > 3`, "calls descriptors", "descriptors"},
	{`hit = isatty(1)`, "descriptors", "descriptors"},
	{`signal(SIGINT, handler)`, "signals", "signals"},
	{`sigset_t s; sigprocmask(SIG_BLOCK, NULL, &s); hit = sigismember(&s, SIGHUP)`, "signals", "signals"},
	{`hit = time(NULL) >> 31 != 0`, "clock", "clock"},
	{`hit = !!getenv("HOME")`, "environment", "environment"},
	{`int status = 0; wait(&status); hit = status`, "environment", "environment"},
	{`hit = getuid() == 0`, "environment", "environment"},
	{`void *p = malloc(4); hit = p && malloc_usable_size(p) > 4`, "allocations library-choices", "library-choices"},
	{`printf("a"); hit = dup2(2, 1) > 1`, "calls descriptors library-choices", "descriptors library-choices"},
	{`close(1); hit = putchar('a') == 'a'`, "descriptors library-choices", "descriptors library-choices"},
	{`hit = erf(0) > 1`, "library-choices", "library-choices"},
	{`hit = strcmp(word, "d") == -1`, "library-choices", "library-choices"},
	{`hit = memcmp(word, "d", 1) + 1 == 0`, "library-choices", "library-choices"},
	{`int (*volatile f)(const char *, const char *) = strcmp; hit = f(word, "d") == -1`, "library-choices", "library-choices"},
	{`hit = reversed(word, "d") == 1`, "library-choices", "library-choices"},
	{`hit = strcmp(word, "d") >= 0 || !strncmp(word, "d", 1) || reversed(word, "d") < 1`, "", ""},
	{`char list[][2] = {"d", "a"}; qsort(list, 2, 2, reversed); hit = **list == 'a'`, "", ""},
	{`hit = !!hook`, "weak-names", "weak-names"},
	{`static void (*const hooks[])(void) = {hook}; hit = !!*hooks`, "weak-names", "weak-names"},
	{`static void (*one)(void) = hook, (**outer)(void) = &one; hit = !!*outer`, "weak-names", "weak-names"},
}

const premiseProgram = `#define _GNU_SOURCE
#include <ctype.h>
#include <dirent.h>
#include <locale.h>
#include <malloc.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
int __VERIFIER_nondet_int(void);
void target(void) {}
static int hit;
static char word[] = "a";
static int reversed(const void *a, const void *b) { return -strcmp(a, b); }
void hook(void) __attribute__((weak));
static void handler(int number) { hit = 1; }
static void work(int n) { %s; }
int begin(void) {
  hit = 0;
  int n = __VERIFIER_nondet_int(), turns = 0;
  while (turns < 2 && __VERIFIER_nondet_int())
    turns++;
  work(n);
  if (hit)
    target();
  return 0;
}
int main(void) { return begin(); }
`

func loadCase(t *testing.T, code string) *lutra.Program {
	path := filepath.Join(t.TempDir(), "case.c")
	if err := os.WriteFile(path, fmt.Appendf(nil, premiseProgram, code), 0o644); err != nil {
		t.Fatal(err)
	}
	program, err := lutra.Load(t.Context(), lutra.Files(path))
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func reachTarget(t *testing.T, program *lutra.Program, options lutra.Options) lutra.Result {
	options.Targets = []lutra.Target{lutra.Call("target")}
	report, err := lutra.Reach(t.Context(), program, options)
	if err != nil {
		t.Fatal(err)
	}
	return report.Results[0]
}

// premisesOf gives the premises of a proof, and otherwise the verdict.
func premisesOf(r lutra.Result) string {
	switch r.Verdict {
	case lutra.Reachable:
		return "-"
	case lutra.Unknown:
		return "unknown: " + r.Detail
	}
	return namesOf(r.Premises)
}

func namesOf(premises []symbolic.Premise) string { return strings.Trim(fmt.Sprint(premises), "[]") }

func TestPremises(t *testing.T) {
	sliced := chop.New(chop.Options{Skip: []string{"work"}, Slice: true})
	techniques := map[string]symbolic.Extension{"pruning": prune.New(), "skipping": chop.Skip("work"), "slicing": sliced}
	for _, c := range premiseCases {
		t.Run(c.code, func(t *testing.T) {
			program := loadCase(t, c.code)
			plain := reachTarget(t, program, lutra.Options{Strategy: forward.DFS()})
			if got := premisesOf(plain); got != c.closed {
				t.Errorf("the premises are %q, want %q", got, c.closed)
			}
			failing := reachTarget(t, program, lutra.Options{Strategy: forward.DFS(), MallocMayFail: true, CallsMayFail: true})
			if got := premisesOf(failing); got != c.failing {
				t.Errorf("where calls may fail the premises are %q, want %q", got, c.failing)
			}
			if failing.Witness != nil && !slices.ContainsFunc(failing.Witness.Assumes, isFailure) {
				t.Errorf("the witness assumes %v, and no failure", failing.Witness.Assumes)
			}
			for name, extension := range techniques {
				r := reachTarget(t, program, lutra.Options{Strategy: forward.DFS(), Extensions: []symbolic.Extension{extension}})
				for _, p := range plain.Premises {
					if !slices.Contains(r.Premises, p) {
						t.Errorf("with %s the result is %q, which lacks the premise %s", name, premisesOf(r), p)
					}
				}
			}
			report, err := lutra.Check(t.Context(), program, lutra.Options{Strategy: forward.DFS()})
			if err != nil || namesOf(report.Premises) != c.closed {
				t.Errorf("a check has the premises %v (%v), want %q", report.Premises, err, c.closed)
			}
		})
	}
}

// TestChoicesOfTheFileSystem starts each case with the stream f reading a file "a" of three bytes.
func TestChoicesOfTheFileSystem(t *testing.T) {
	const start = `FILE *f = fopen("a", "w"), *g; fputs("abc", f); fclose(f); f = fopen("a", "r"); getc(f); `
	for code, noted := range map[string]bool{
		`fclose(f); fclose(fopen("a", "w"))`:                                            false,
		`g = fopen("a", "a"); putc('d', g); fclose(g); hit = getc(f) != 'b'`:            false,
		`while (getc(f) != EOF); hit = getc(f) != EOF`:                                  false,
		`fclose(fopen("a", "w")); hit = getc(f) == 'b'`:                                 true,
		`g = fopen("a", "r+"); fputs("xy", g); fclose(g); hit = getc(f) == 'b'`:         true,
		`while (getc(f) != EOF); g = fopen("a", "a"); putc('d', g); fclose(g); getc(f)`: true,
		`g = fopen("b", "w"); putc('a', g); close(fileno(g)); hit = fflush(g)`:          true,
		`g = fopen("/dev/null", "w"); putc('a', g); hit = ftell(g)`:                     true,
		`hit = *readdir(opendir("."))->d_name != '.'`:                                   true,
	} {
		t.Run(code, func(t *testing.T) {
			r := reachTarget(t, loadCase(t, start+code), lutra.Options{Strategy: forward.DFS()})
			if r.Verdict != lutra.Unreachable || slices.Contains(r.Premises, symbolic.OnLibraryChoices) != noted {
				t.Errorf("the result is %q; want library-choices noted: %v", premisesOf(r), noted)
			}
		})
	}
}

func isFailure(a symbolic.Assumption) bool {
	return a.Kind == symbolic.AssumesFailedCall || a.Kind == symbolic.AssumesFailedAllocation
}

// TestInheritedState starts in the middle, where earlier code may have used the library.
func TestInheritedState(t *testing.T) {
	for code, want := range map[string]string{
		`puts("a"); hit = isdigit('x') || strcmp("a", "a")`: "",
		`hit = isalpha(0xe9)`:                               "library-state",
		`hit = MB_CUR_MAX > 1`:                              "library-state",
		`hit = *localeconv()->decimal_point == ','`:         "library-state",
		`hit = *setlocale(LC_ALL, NULL) != 'C'`:             "library-state",
		`hit = feof(stdin)`:                                 "library-state",
		`raise(SIGUSR1); hit = 1`:                           "library-state signals",
		`hit = umask(0) != 022`:                             "environment",
		`hit = n > 2 && lseek(n, 0, SEEK_SET) == 0`:         "descriptors",
		`extern char **environ; hit = environ && *environ`:  "-",
		`hit = rand() != 1804289383`:                        "-",
	} {
		t.Run(code, func(t *testing.T) {
			program := loadCase(t, "extern unsigned umask(unsigned); "+code)
			got := premisesOf(reachTarget(t, program, lutra.Options{Entry: "begin", Strategy: forward.DFS(), CallsMayFail: true}))
			if got != want {
				t.Errorf("the premises are %q, want %q", got, want)
			}
		})
	}
}

func TestAFailedCallIsRunAgainFromItsWitness(t *testing.T) {
	program := loadCase(t, `if (write(1, "abc", 3) == 2) exit(77)`)
	report, err := lutra.Reach(t.Context(), program, lutra.Options{Targets: []lutra.Target{lutra.Call("exit")}, CallsMayFail: true})
	if err != nil || report.Results[0].Witness == nil {
		t.Fatalf("%+v, %v", report, err)
	}
	stored, err := report.Results[0].Witness.MarshalJSON()
	if err != nil {
		t.Fatal(err)
	}
	witness, err := symbolic.ParseWitness(stored)
	if err != nil {
		t.Fatal(err)
	}
	if outcome, err := lutra.Run(t.Context(), program, lutra.RunOptions{Witness: witness}); err != nil || outcome.Status != 77 {
		t.Errorf("the run gives %+v, %v", outcome, err)
	}
}

func TestAWitnessListsAPlainFailureOnce(t *testing.T) {
	r := reachTarget(t, loadCase(t, `hit = write(1, "a", 1) < 0`), lutra.Options{CallsMayFail: true})
	if r.Witness == nil || len(r.Witness.Assumes) != 1 || r.Witness.Assumes[0].Kind != symbolic.AssumesFailedCall {
		t.Errorf("the witness is %+v", r.Witness)
	}
}
