package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/command"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/triage"
)

// released holds what release 27696a7 wrote for a.c and warnings.txt, and the flags that
// its help listed. Never write these files again: users have ones like them.
const released = "testdata/released"

// The exit statuses that the release had.
const statusFault, statusUsage, statusAborted = 1, 2, 134

// execute runs the command in this process.
func execute(t *testing.T, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	var out, errs bytes.Buffer
	return command.Lutra.Execute(t.Context(), args, strings.NewReader(""), &out, &errs), out.String(), errs.String()
}

func enterCopyOf(t *testing.T, folder string) {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(folder)); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

func decode[T any](data []byte) (*T, error) {
	var value T
	return &value, json.Unmarshal(data, &value)
}

// leaves lists the scalars of a JSON value by their paths.
func leaves(path string, value json.RawMessage, into map[string]string) {
	if object, err := decode[map[string]json.RawMessage](value); err == nil {
		for name, member := range *object {
			leaves(path+"."+name, member, into)
		}
	} else if array, err := decode[[]json.RawMessage](value); err == nil {
		for i, element := range *array {
			leaves(fmt.Sprintf("%s[%d]", path, i), element, into)
		}
	} else {
		into[path] = string(value)
	}
}

// opensWhole requires that each file, when parsed and written again, has all that it had.
func opensWhole[T any](t *testing.T, pattern string, parse func([]byte) (*T, error)) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(released, pattern))
	if len(paths) == 0 {
		t.Fatalf("no file is named %s", pattern)
	}
	for _, path := range paths {
		stored := readFile(t, "", path)
		value, err := parse(stored)
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		again, err := json.Marshal(value)
		if err != nil {
			t.Fatal(err)
		}
		before, after := map[string]string{}, map[string]string{}
		leaves("", stored, before)
		leaves("", again, after)
		for name, want := range before {
			if after[name] != want {
				t.Errorf("%s: %s is %s, and was %s", path, name, after[name], want)
			}
		}
	}
}

type storedReport struct {
	Version int `json:"version"`
	lutra.Report
}

type storedSuite struct {
	Version int `json:"version"`
	lutra.Coverage
	Results []lutra.Result `json:"results"`
}

func TestReleasedFilesOpenWhole(t *testing.T) {
	opensWhole(t, "*/witness-*.json", symbolic.ParseWitness)
	opensWhole(t, "suite/witnesses/*.json", symbolic.ParseWitness)
	for _, name := range []string{"check/report.json", "entry/report.json", "reach.json"} {
		opensWhole(t, name, decode[storedReport])
	}
	opensWhole(t, "suite/report.json", decode[storedSuite])
	opensWhole(t, "resume.json", triage.ParseFindings)
	opensWhole(t, "shard-*.json", triage.ParseFindings)
}

func TestReleasedWitnessesReachTheirFaults(t *testing.T) {
	t.Chdir(released)
	for _, folder := range []string{"check", "entry"} {
		report, err := decode[storedReport](readFile(t, folder, "report.json"))
		if err != nil {
			t.Fatal(err)
		}
		for i, r := range report.Results {
			witness := fmt.Sprintf("%s/witness-%d.json", folder, i+1)
			status, _, stderr := execute(t, "run", "a.c", "--witness", witness, "--havoc-externals")
			if status != statusAborted || !strings.Contains(stderr, fmt.Sprintf("a.c:%d: %s", r.Fault.Line, r.Fault.Kind)) {
				t.Errorf("%s: got status %d and %q, want %s", witness, status, stderr, r.Fault)
			}
		}
	}
}

func TestReleasedSuiteRunsAsItDid(t *testing.T) {
	enterCopyOf(t, released)
	old, err := decode[storedSuite](readFile(t, "suite", "report.json"))
	if err != nil {
		t.Fatal(err)
	}
	describe := func(tests []lutra.Test) (all []string) {
		for _, test := range tests {
			all = append(all, fmt.Sprint(test.Ending, test.Status, test.Fault))
		}
		return all
	}
	for _, folder := range []string{"suite/ktest", "suite/test-suite", "suite"} {
		args := []string{"cover", "a.c", "--tests", folder, "--json"}
		if folder == "suite" {
			args = append(args, "--out", "suite")
		}
		status, stdout, stderr := execute(t, args...)
		suite, err := decode[storedSuite]([]byte(stdout))
		if err != nil || status == statusUsage || len(suite.Tests) < len(old.Tests) || !suite.Tests[len(old.Tests)-1].Given {
			t.Fatalf("%s: got status %d, %q and %v", folder, status, stderr, err)
		}
		// Test-Comp's XML holds only a part of a test.
		if diff := cmp.Diff(describe(old.Tests), describe(suite.Tests[:len(old.Tests)])); diff != "" && folder != "suite/test-suite" {
			t.Errorf("%s: %s", folder, diff)
		}
	}
}

func TestReleasedFindingsMergeAndResume(t *testing.T) {
	enterCopyOf(t, released)
	for _, args := range [][]string{{"--merge", "shard-1.json", "shard-2.json"}, {"--resume", "resume.json", "a.c"}} {
		status, stdout, stderr := execute(t, append([]string{"triage", "--report", "warnings.txt", "--json", "--out", "check"}, args...)...)
		found, err := triage.ParseFindings([]byte(stdout))
		if err != nil || status != statusFault {
			t.Fatalf("%s: got status %d, %q and %v", args, status, stderr, err)
		}
		if len(found.Results) != 5 || found.Count(lutra.Reachable) != 3 || found.Count(lutra.Unreachable) != 1 {
			t.Errorf("%s: got %s", args, stdout)
		}
		if _, err := os.Stat("check/witness-7.json"); err == nil {
			t.Error("a witness of the earlier run was left")
		}
	}
}

// Each line of flags.txt is a command, a flag, the name of its value if it takes one, and
// its letter if it has one.
func TestReleasedFlagsAreAccepted(t *testing.T) {
	t.Chdir(released)
	samples := map[string][]string{
		"FILE:LINE": {"a.c:1"}, "NAME:N": {"A:1"}, "NAME=PATH": {"A=a.c"}, "I/N": {"1/2"}, "N": {"1"}, "number": {"1"}, "lengths": {"2,0"},
		"faults": {"leak,signed-overflow,uninitialised,abort", "uninitialized"}, "model": {"LP64", "ilp32"}, "format": {"text", "dot"},
		"name": {"auto", "builtin", "z3"}, "size": {"0", "512MiB", "2G"}, "time": {"0", "90", "2m"},
	}
	for line := range strings.Lines(string(readFile(t, "", "flags.txt"))) {
		words := strings.Fields(line)
		spellings, rest := words[1:2:2], words[2:]
		if last := len(rest) - 1; last >= 0 && strings.HasPrefix(rest[last], "-") {
			spellings, rest = append(spellings, rest[last]), rest[:last]
		}
		values := [][]string{nil}
		if len(rest) > 0 {
			values = [][]string{{"a.c"}}
			for i, sample := range samples[rest[0]] {
				values = append(values[:i], []string{sample})
			}
		}
		for _, flag := range spellings {
			for _, value := range values {
				// --help ends the command once its flags are parsed.
				args := append(append([]string{words[0], flag}, value...), "--help")
				if status, stdout, stderr := execute(t, args...); status != 0 || !strings.Contains(stdout, "Usage:") {
					t.Errorf("%s: got status %d and %q", args, status, stderr)
				}
			}
		}
	}
}

func TestReleasedResultsServeAsBaselinesAfterLinesMove(t *testing.T) {
	enterCopyOf(t, released)
	source := "static int late(int n) {\n  return 7 / n;\n}\n" + strings.Replace(string(readFile(t, "", "a.c")), "  case 7:", "  case 8: return late(ARGUMENT);\n  case 7:", 1)
	warnings := "a.c:19:12: warning: array index out of bounds\na.c:23:16: warning: division by zero\na.c:31:18: warning: dereference of a null pointer\n" +
		"a.c:36:10: warning: array index out of bounds\nb.c:1:1: warning: division by zero\na.c:2:12: warning: division by zero\n"
	if err := errors.Join(os.WriteFile("a.c", []byte(source), 0o666), os.WriteFile("warnings.txt", []byte(warnings), 0o666)); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{"triage", "-r", "warnings.txt", "--baseline", "resume.json"}, {"check", "--sym-stdin", "1", "--baseline", "check/report.json"}} {
		for argument, want := range map[string]int{"0": 1, "1": 0} {
			status, stdout, stderr := execute(t, append(args, "a.c", "-DARGUMENT="+argument)...)
			if status != want || !strings.Contains(stdout, fmt.Sprintf("baseline: %d new", want)) || want == 1 && !regexp.MustCompile(`a.c:2: .*\n(  .*\n)*  new since`).MatchString(stdout) {
				t.Errorf("%s with %s: got status %d, %q and\n%s", args[0], argument, status, stderr, stdout)
			}
		}
	}
}
