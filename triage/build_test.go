package triage_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/triage"
)

func TestWholeBuild(t *testing.T) {
	const (
		ratio     = "int ratio(int n) { return 100 / n; }\n"
		safeRatio = "int ratio(int n) { return n > 0 ? 100 / n : 0; }\n"
		header    = "static int ratio(int n) { return 100 / n; }\n#line 9\n"
	)
	caller := func(argument string) string {
		return "int ratio(int); int main(void) { return ratio(" + argument + "); }\n"
	}
	for name, c := range map[string]struct {
		files           []string // names and texts in turn
		place           string
		want            triage.Outcome
		program, warned string
	}{
		"one of two programs has the fault": {
			files: []string{"a.c", caller("1"), "b.c", caller("0"), "lib.c", ratio}, place: "lib.c", want: triage.Confirmed, program: "b.c",
		},
		"shared code is a library, though no program has the fault": {
			files: []string{"a.c", caller("1"), "b.c", caller("2"), "lib.c", ratio}, place: "lib.c", want: triage.Conditional,
		},
		"a proof in the library serves its programs": {
			files: []string{"a.c", caller("0"), "b.c", caller("2"), "lib.c", safeRatio}, place: "lib.c", want: triage.Refuted,
		},
		"code that one program has is its own": {
			files: []string{"a.c", caller("1"), "b.c", "int main(void) { return 0; }", "lib.c", ratio}, place: "lib.c", want: triage.Refuted,
		},
		"code that the only program never calls is a library": {
			files: []string{"a.c", "int main(void) { return 0; }", "lib.c", ratio}, place: "lib.c", want: triage.Conditional,
		},
		"a fault in code that the only program never calls": {
			files: []string{"a.c", "int main(void) { return 0; }", "lib.c", "int ratio(int by) { by = 0; return 100 / by; }"}, place: "lib.c", want: triage.Conditional,
		},
		"each program takes the nearest of two definitions": {
			files: []string{"x/main.c", caller("1"), "x/util.c", ratio, "y/main.c", caller("0"), "y/util.c", ratio}, place: "y/util.c", want: triage.Confirmed, program: "y/main.c",
		},
		"a file is not taken for another of its name": {
			files: []string{"x/main.c", caller("1"), "x/util.c", ratio, "y/main.c", caller("0"), "y/util.c", ratio}, place: "x/util.c", want: triage.Refuted,
		},
		"libraries define one name": {
			files: []string{"one.c", ratio, "two.c", safeRatio}, place: "two.c", want: triage.Refuted,
		},
		"a copy in each program": {
			files: []string{"a.c", "#line 1 \"r.h\"\n" + header + "int main(void) { return ratio(1); }", "b.c", "#line 1 \"r.h\"\n" + header + "int main(void) { return ratio(0); }"},
			place: "r.h", want: triage.Confirmed, program: "b.c",
		},
		"a program that cannot be read may use any unit": {
			files: []string{"a.c", caller("1"), "b.c", "int main(void) { return 0; }", "c.c", "#include <absent.h>\n", "lib.c", ratio},
			place: "lib.c", want: triage.Conditional, warned: "c.c is left out",
		},
		"a unit has only a constructor": {
			files: []string{
				"a.c", "int divisor = 1; int main(void) { return 100 / divisor; }", "b.c", "int main(void) { return 0; }",
				"plugin.c", "extern int divisor; __attribute__((constructor)) static void enrol(void) { divisor = 0; }",
			},
			place: "a.c", want: triage.Confirmed, program: "a.c", warned: "a.c is taken to have plugin.c",
		},
		"a constructor lies beside another program": {
			files: []string{
				"x/a.c", "extern int divisor; int main(void) { return 100 / divisor; }", "y/b.c", "int main(void) { return 0; }", "lib.c", "int divisor = 1;",
				"y/plugin.c", "extern int divisor; __attribute__((constructor)) static void enrol(void) { divisor = 0; }",
			},
			place: "x/a.c", want: triage.Refuted, warned: "y/b.c is taken to have y/plugin.c",
		},
		"a program writes the library's variable": {
			files: []string{
				"a.c", caller("1"), "b.c", "extern int divisor; int ratio(int); int main(void) { divisor = 0; return ratio(1); }",
				"lib.c", "__attribute__((visibility(\"hidden\"))) int divisor = 1; int ratio(int n) { return n / divisor; }",
			},
			place: "lib.c", want: triage.Confirmed, program: "b.c",
		},
	} {
		t.Run(name, func(t *testing.T) {
			var options []lutra.LoadOption
			for i := 0; i < len(c.files); i += 2 {
				options = append(options, lutra.Source(c.files[i], c.files[i+1]))
			}
			build, err := lutra.LoadBuild(t.Context(), options...)
			if err != nil {
				t.Fatal(err)
			}
			if said := strings.Join(build.Warnings, "\n"); !strings.Contains(said, c.warned) || c.warned == "" && said != "" {
				t.Errorf("loading warned %q, want %q", said, c.warned)
			}
			found, err := triage.JudgeBuild(t.Context(), build, read(t, c.place+":1: warning: division by zero\n").Warnings, triage.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if got := found.Results[0]; got.Outcome != c.want || got.Program != c.program {
				t.Errorf("got %s in %q (%s), want %s in %q", got.Outcome, got.Program, got.Detail, c.want, c.program)
			}
		})
	}
}

func TestBraceAfterExitIsNeverReached(t *testing.T) {
	const text = "void exit(int);\nvoid die(int n) {\n  exit(n);\n}\n#if 0\nvoid left_out(void) {\n}\n#endif\n"
	report := read(t, "a.c:4: error: not closed [va_end_missing]\na.c:7: error: not closed [va_end_missing]\n")
	if got := words(judge(t, load(t, lutra.Source("a.c", text)), report.Warnings, triage.Options{})); got[0] != "refuted" || got[1] != "no-claim" {
		t.Errorf("got %v", got)
	}
}

func TestAPI(t *testing.T) {
	header := filepath.Join(t.TempDir(), "api.h")
	library := lutra.Source("lib.c", "int ratio(int n) { return 100 / n; }\nint half(void) { return ratio(2); }\n")
	for declarations, isRefuted := range map[string]bool{"int half(void);": true, "int half(void), ratio(int);": false} {
		if err := os.WriteFile(header, []byte(declarations), 0o644); err != nil {
			t.Fatal(err)
		}
		build, err := lutra.LoadBuild(t.Context(), library, lutra.API(header))
		if err != nil {
			t.Fatal(err)
		}
		found, err := triage.JudgeBuild(t.Context(), build, read(t, "lib.c:1: warning: division by zero\n").Warnings, triage.Options{})
		if err != nil || (found.Results[0].Outcome == triage.Refuted) != isRefuted {
			t.Errorf("with %s: %+v, %v", declarations, found, err)
		}
	}
	if _, err := lutra.LoadBuild(t.Context(), lutra.Source("other.c", "int other;"), lutra.API(header)); err == nil || !strings.Contains(err.Error(), "declares no function") {
		t.Errorf("the header of another library gave %v", err)
	}
}
