package symtest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lutra/lutra/symbolic"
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
