package symtest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/symbolic/symcall"
	"github.com/lutra/lutra/symbolic/symtest"
)

func TestFolder(t *testing.T) { symtest.Run(t, "testdata/pass") }

// recorder keeps failures in place of reporting them.
type recorder struct {
	testing.TB
	strings.Builder
}

func (r *recorder) Error(args ...any)                 { fmt.Fprintln(r, args...) }
func (r *recorder) Errorf(format string, args ...any) { fmt.Fprintf(r, format+"\n", args...) }

func program(body string) string {
	return "int __VERIFIER_nondet_int(void); void elsewhere(void);\nint main(void) { int n = __VERIFIER_nondet_int();\n" + body + "\nreturn 0; }\n"
}

func TestFailures(t *testing.T) {
	for _, c := range []struct{ body, want string }{
		{"if (n == 7)\nreturn 1; // want unreachable", "a.c:4: want unreachable, got reachable\n  in main at a.c:4\n  n = 7\n  witness: {"},
		{"if (n > 1 && n < 1)\nreturn 1; // want reachable", "a.c:4: want reachable, got unreachable"},
		{"n = 1 / (n - 3);", "a.c:3: unexpected fault division"},
		{"n = 1 / n; // want fault shift", "want fault shift, got no such fault"},
		{"n = 1 / n; // want no fault", "want no fault, got fault division"},
		{"elsewhere();", `write "// want incomplete external"`},
		{"elsewhere();\nn++; // want unknown bound", "want unknown bound, got unknown external"},
		{"// want incomplete bound", "the search was complete"},
		{"// want reachable", "no code on line a.c:3"},
		{"n++; // want reachble", `a.c:3: cannot want "reachble"`},
		{"n++; // want fault overflow", `"overflow" is not a kind of fault`},
		{"// lutra: --entyr f", "a.c:3: unknown flag: --entyr"},
		{"// lutra: --entry f", "cannot start at f"},
		{"// lutra: --seeds absent", "a seed is skipped: absent"},
		{"// lutra: --targets-only", "nothing to test"},
	} {
		r := &recorder{TB: t}
		symtest.Options{}.RunSource(r, "a.c", program(c.body))
		if !strings.Contains(r.String(), c.want) {
			t.Errorf("%q failed with %q, want %q", c.body, r.String(), c.want)
		}
	}
}

func TestTargetsOnlyIgnoresOtherFaults(t *testing.T) {
	symtest.Options{Args: []string{"--targets-only"}}.RunSource(t, "a.c", program("n = 1 / n;\nn++; // want reachable"))
}

func TestFlagsAreTheCommands(t *testing.T) {
	const paths = "int sum = 0;\nfor (int i = 0; i < 40; i++) if (__VERIFIER_nondet_int()) sum += 1; else sum += 2;\nif (sum > 80)\nreturn 1; // want unreachable\n"
	if stats := (symtest.Options{}).RunSource(t, "a.c", program("// lutra: --strategy auto\n// lutra: --solver builtin --seed 3\n"+paths)); stats.Pruned == 0 {
		t.Error("the portfolio did not run")
	}
}

func TestSymbolicArgumentsAddUpWithinAComment(t *testing.T) {
	symtest.Options{Args: []string{"--sym-args", "1,1,1"}}.RunSource(t, "a.c", `// lutra: --sym-args 1 --sym-args 1 --loop-bound 0
int main(int argc, char **argv) {
  if (argc == 3)
    return 1; // want reachable
  if (argc == 4)
    return 2; // want unreachable
}`)
}

func TestFaultsCountForTheirWholeStatement(t *testing.T) {
	symtest.Options{}.RunSource(t, "a.c", program("n = 7 + // want fault division\n1 / n + // want fault division\n1 / (n - 1);"))
}

func TestFunctionsAndStats(t *testing.T) {
	options := symtest.Options{Functions: map[string]symbolic.Func{"elsewhere": func(*symbolic.Call) error { return nil }}}
	if stats := options.RunSource(t, "a.c", program("elsewhere();\nn++; // want reachable")); stats.Instructions == 0 {
		t.Error("no work was counted")
	}
}

func TestCgoPackage(t *testing.T) {
	notify := func(c *symbolic.Call) error {
		c.ReturnTerm(c.Load(c.Pointer(1), 32))
		return nil
	}
	symtest.Options{Cgo: "testdata/cgo", Functions: map[string]symbolic.Func{"notify": notify}}.Run(t, "testdata/cgo/testdata")

	p, i := symtest.LoadCgo(t, "testdata/cgo"), symcall.Term(term.Named(32, "i"))
	symtest.Equivalent(t, symcall.Of(p, "wrap", i), symcall.Of(p, "ring_slot", i))
	for function, want := range map[string]string{"ring_put": "unknown (external)", "ring_size": "takes 0 arguments"} {
		r := &recorder{TB: t}
		if symtest.Equivalent(r, symcall.Of(p, "wrap", i), symcall.Of(p, function, i)); !strings.Contains(r.String(), want) {
			t.Errorf("%s failed with %q, want %q", function, r.String(), want)
		}
	}
	if failures, _ := (symtest.Options{Cgo: "."}).Check(t.Context(), "a.c", ""); len(failures) != 1 || !strings.Contains(failures[0], `no Go file imports "C"`) {
		t.Errorf("a package without cgo gave %q", failures)
	}
}

func TestFlagsForMachinesAndTechniques(t *testing.T) {
	const threads = "#include <pthread.h>\nint x;\nvoid *f(void *p) { x = 1; return p; }\nint main(void) { pthread_t t; pthread_create(&t, 0, f, 0);\n"
	for _, source := range []string{
		"// lutra: --triple arm-none-eabi\n" + program("if ((char)n < 0)\nreturn 1; // want unreachable"),
		"// lutra: -std=c99 -funsigned-char -O2 -Wall -isystem testdata/cgo/include\n#include <ring.h>\n" + program("if ((char)n < 0 || __STDC_VERSION__ != 199901L)\nreturn 1; // want unreachable"),
		"// lutra: --device 0x40000000:4\n" + program("if (*(volatile int *)0x40000000 == 5)\nreturn 1; // want reachable"),
		"// lutra: --stub testdata/pass/lib/halve.c\nint halve(int n, int by) { return 100; }\n" + program("if (halve(4, n) == 100)\nreturn 1; // want unreachable"),
		"// lutra: --fuzz-size 2\nint LLVMFuzzerTestOneInput(const char *p, unsigned long n) {\nif (n > 2)\nreturn 1; // want unreachable\nreturn 0; }",
		"// lutra: --detect all\n" + program("n++; // want fault signed-overflow"),
		"// lutra: --merge-paths\n" + program("if (n > 1 && n < 1)\nreturn 1; // want unreachable"),
		"// lutra: --strategy fuzz --targets-only\n" + program("if (n & 1)\nreturn 1; // want reachable"),
		"// lutra: --strategy concolic --targets-only\n" + program("if (n == 12345)\nreturn 1; // want reachable"),
		"// lutra: --strategy induction\n" + program("for (n = 0; __VERIFIER_nondet_int(); n += 2) {}\nif (n & 1)\nreturn 1; // want unreachable"),
		"// lutra: --preemptions 1\n" + threads + "if (x)\nreturn 1; // want reachable\n}",
	} {
		symtest.Options{}.RunSource(t, "a.c", source)
	}
}
