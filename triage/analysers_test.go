package triage_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/triage"
)

// The example's comments say which warnings are true, and its own test checks them.
func TestRealAnalysers(t *testing.T) {
	const path = "../examples/triage/store.c"
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	lines, program := strings.Split(string(text), "\n"), load(t, lutra.Files(path))
	for _, c := range []struct {
		name, command string
	}{
		{"clang SARIF", "clang-14 --analyze -w -Xclang -analyzer-output=sarif -o OUT"},
		{"clang text", "clang-14 --analyze -Xclang -analyzer-output=text"},
		{"gcc JSON", "gcc -fanalyzer -fdiagnostics-format=json -S -o " + os.DevNull},
		{"gcc text", "gcc -fanalyzer -S -o " + os.DevNull},
		{"cppcheck XML", "cppcheck --enable=warning --xml"},
		{"cppcheck text", "cppcheck --enable=warning"},
	} {
		t.Run(c.name, func(t *testing.T) {
			report := read(t, analyse(t, c.command, path))
			findings := judge(t, program, report.Warnings, triage.Options{})
			for _, f := range findings.Results {
				line, want := lines[f.Warning.Line-1], "nothing"
				if strings.Contains(line, "want no fault") {
					want = "refuted"
				} else if strings.Contains(line, "want fault") || strings.Contains(line, "/* leaks */") {
					want = "confirmed"
				}
				if f.Word() != want {
					t.Errorf("%s: %s: %s, want %s: %s", f.Target, f.Warning.Message, f.Word(), want, f.Detail)
				}
				if f.Witness != nil {
					requireFault(t, program, f)
				}
			}
			confirmed, refuted := findings.Count(lutra.Reachable), findings.Count(lutra.Unreachable)
			if t.Logf("%d confirmed, %d refuted", confirmed, refuted); confirmed < 10 || refuted < 10 {
				t.Error("want at least 10 of each")
			}
			validSARIF(t, findings, report)
		})
	}
}

// analyse returns all that a command prints, and what it writes to OUT.
func analyse(t *testing.T, command, path string) string {
	t.Helper()
	out, words := filepath.Join(t.TempDir(), "report"), strings.Fields(command)
	if _, err := exec.LookPath(words[0]); err != nil && os.Getenv("LUTRA_REQUIRE_TOOLS") == "1" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	if last := len(words) - 1; words[last] == "OUT" {
		words[last] = out
	}
	printed, err := exec.CommandContext(t.Context(), words[0], append(words[1:], path)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	written, _ := os.ReadFile(out)
	return string(printed) + string(written)
}
