package main

import (
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/shlex"

	"github.com/lutra/lutra"
)

var casesFolder = flag.String("cases", "testdata/cases", "the `folder` of cases for TestCases")

// TestCases runs each C file below testdata/cases that has a comment
// "// lutra: COMMAND FLAGS", in its own folder. Its other comments say what must come out:
//
//	reach    // want VERDICT, // want not VERDICT
//	         The last flag, --line or --fault, makes each such line a target.
//	check    // want fault KIND, // want fault
//	         Exactly these lines fault. With none, the search is complete.
//	triage   // want [not] confirmed "WARNING", // want [not] refuted "WARNING"
//	         The quoted warnings make the report, unless the flags name one.
//	run      // want status N
func TestCases(t *testing.T) {
	count := 0
	err := filepath.WalkDir(*casesFolder, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".c" {
			return err
		}
		if text := string(readFile(t, "", path)); caseCommand.MatchString(text) {
			count++
			name, _ := filepath.Rel(*casesFolder, path)
			t.Run(name, func(t *testing.T) {
				t.Chdir(filepath.Dir(path))
				if why := parseCase(t, filepath.Base(path), text).failure(t); why != "" {
					t.Error(why)
				}
			})
		}
		return nil
	})
	if err != nil || count == 0 {
		t.Fatalf("found %d cases: %v", count, err)
	}
}

var (
	caseCommand = regexp.MustCompile(`// lutra: (.*)`)
	caseWant    = regexp.MustCompile(`// want ([^"]*?)\s*(?:"(.*)")?$`)
)

type testCase struct {
	file, command string
	flags         []string
	wants         map[int]string // by line
	warnings      string
}

func parseCase(t *testing.T, file, text string) *testCase {
	t.Helper()
	words, err := shlex.Split(caseCommand.FindStringSubmatch(text)[1])
	if err != nil || len(words) == 0 {
		t.Fatalf("cannot read the command: %v", err)
	}
	c := &testCase{file: file, command: words[0], flags: words[1:], wants: map[int]string{}}
	for i, line := range strings.Split(text, "\n") {
		if m := caseWant.FindStringSubmatch(line); m != nil {
			c.wants[i+1] = m[1]
			c.warnings += fmt.Sprintf("%s:%d: warning: %s\n", file, i+1, m[2])
		}
	}
	return c
}

func (c *testCase) arguments(t *testing.T) []string {
	t.Helper()
	args := append([]string{c.command, "--timeout=10s"}, c.flags...)
	if c.command == "reach" {
		target := args[len(args)-1]
		args = args[:len(args)-1]
		for _, line := range slices.Sorted(maps.Keys(c.wants)) {
			args = append(args, fmt.Sprintf("%s=%s:%d", target, c.file, line))
		}
	}
	if c.command == "triage" && !slices.Contains(args, "--report") {
		report := filepath.Join(t.TempDir(), "warnings.txt")
		if err := os.WriteFile(report, []byte(c.warnings), 0o666); err != nil {
			t.Fatal(err)
		}
		args = append(args, "--report", report)
	}
	if !slices.Contains(args, "--compile-commands") {
		args = append(args, c.file)
	}
	if c.command != "run" {
		args = append(args, "--json")
	}
	return args
}

// failure runs the case, and says how it fails, if it does.
func (c *testCase) failure(t *testing.T) string {
	t.Helper()
	status, stdout, stderr := execute(t, c.arguments(t)...)
	if c.command == "run" && slices.Equal(slices.Collect(maps.Values(c.wants)), []string{fmt.Sprint("status ", status)}) {
		return ""
	}
	report, err := decode[lutra.Report]([]byte(stdout))
	switch {
	case c.command == "run" || status == statusUsage || err != nil:
		return fmt.Sprintf("exit status %d: %s", status, stderr)
	case c.command == "check":
		return c.wrongFaults(report)
	}
	return c.wrongVerdicts(report)
}

func (c *testCase) wrongFaults(report *lutra.Report) string {
	found := map[int]string{}
	for _, r := range report.Results {
		// A line may have faults of several kinds, and one of them is the wanted one.
		if line := r.Fault.Line; found[line] == "" || !strings.HasPrefix(found[line], c.wants[line]) {
			found[line] = "fault " + string(r.Fault.Kind)
		}
	}
	switch {
	case !maps.EqualFunc(found, c.wants, strings.HasPrefix):
		return fmt.Sprintf("found %v, want %v", found, c.wants)
	case len(c.wants) == 0 && !report.Complete:
		return fmt.Sprintf("incomplete (%s): %s", report.Reason, report.Detail)
	}
	return ""
}

func (c *testCase) wrongVerdicts(report *lutra.Report) string {
	meanings := map[string]lutra.Verdict{
		"confirmed": lutra.Reachable, "refuted": lutra.Unreachable,
		"reachable": lutra.Reachable, "unreachable": lutra.Unreachable, "unknown": lutra.Unknown,
	}
	if len(c.wants) == 0 {
		return "the case wants nothing"
	}
	for line, want := range c.wants {
		word, negated := strings.CutPrefix(want, "not ")
		results := slices.DeleteFunc(slices.Clone(report.Results), func(r lutra.Result) bool { return !strings.HasSuffix(r.Target, fmt.Sprint(":", line)) })
		if meanings[word] == "" || len(results) == 0 {
			return fmt.Sprintf("line %d: want %s, got no such verdict", line, want)
		}
		for _, r := range results {
			if (r.Verdict == meanings[word]) == negated {
				return fmt.Sprintf("line %d: want %s, got %s %s", line, want, r.Verdict, r.Detail)
			}
		}
	}
	return ""
}

func TestCasesCanFail(t *testing.T) {
	t.Chdir(t.TempDir())
	for command, wants := range map[string]map[string]bool{
		"reach --line":  {"reachable": true, "not unreachable": true, "unreachable": false, "not reachable": false, "not raechable": false},
		"reach --fault": {"reachable": true, "unreachable": false},
		"check":         {"fault": true, "fault division": true, "fault shift": false},
		"triage":        {`confirmed "division by zero"`: true, `refuted "division by zero"`: false},
		"run":           {"status 134": true, "status 0": false},
	} {
		for want, holds := range wants {
			text := fmt.Sprintf("// lutra: %s\nint zero;\nint main(void) {\nreturn 1 / zero; // want %s\n}\n", command, want)
			if err := os.WriteFile("a.c", []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
			if why := parseCase(t, "a.c", text).failure(t); (why == "") != holds {
				t.Errorf("%s, want %s: the failure is %q", command, want, why)
			}
		}
	}
}
