package triage_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/triage"
)

func newSession(t *testing.T, program *lutra.Program, warnings []triage.Warning) *triage.Session {
	t.Helper()
	s, err := triage.NewSession(t.Context(), &lutra.Build{Products: []lutra.Product{{Program: program}}}, warnings, triage.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func TestSessionJudgesOnlyTheWarningsOfARound(t *testing.T) {
	program, warnings := longReport(t, 4, "", refutedFunction, "")
	s := newSession(t, program, warnings)
	for _, c := range []struct {
		warnings, decided []int
		want              []string
	}{
		{[]int{1}, nil, []string{"undecided", "refuted", "undecided", "undecided"}},
		{[]int{2, 3}, []int{2}, []string{"undecided", "refuted", "undecided", "refuted"}},
	} {
		open, err := s.Judge(t.Context(), triage.Round{Share: time.Hour, Warnings: c.warnings, Decided: c.decided})
		if got := words(s.Findings()); err != nil || len(open) > 0 || !slices.Equal(got, c.want) {
			t.Errorf("round of %v: got %v, with %v open and error %v; want %v", c.warnings, got, open, err, c.want)
		}
	}
	if _, err := s.Judge(t.Context(), triage.Round{Warnings: []int{4}}); err == nil {
		t.Error("a warning that the report lacks is no error")
	}
}

// The padding makes the program large enough for the fuzzer to go first.
func TestSessionSamplesForEachGroupInItsOwnRound(t *testing.T) {
	program := load(t, lutra.Source("a.c", `#include <stdio.h>
int main(void) {
  int c = getchar();
  if (c == 'a') return 1 / (c - 'a');
  return 1 / (c - 'b');
}
int padding(int n) {`+strings.Repeat("if (n & 8) n = n * 3 + 1;", 400)+"return n; }"))
	s := newSession(t, program, read(t, "a.c:4: warning: Division by zero\na.c:5: warning: Division by zero\n").Warnings)
	for i, want := range [][]string{{"confirmed", "undecided"}, {"confirmed", "confirmed"}} {
		_, err := s.Judge(t.Context(), triage.Round{Share: time.Hour, Warnings: []int{i}})
		if got := words(s.Findings()); err != nil || !slices.Equal(got, want) {
			t.Errorf("after the round of %d: got %v and %v, want %v", i, got, err, want)
		}
	}
}

// A warning is undecided if its path holds another text, which shows whether the path was opened.
func TestSessionOpensNoPathOutsideItsFolder(t *testing.T) {
	outside := t.TempDir()
	t.Chdir(t.TempDir())
	for path, text := range map[string]string{"a.c": "int f(int n) { return 9 / (n | 1); }", "inside/a.c": "other", filepath.Join(outside, "a.c"): "other"} {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(outside, "link"); err != nil {
		t.Skip(err)
	}
	program := load(t, lutra.Files("a.c"))
	for path, want := range map[string]triage.Outcome{
		"inside/a.c": triage.Undecided, "link/a.c": triage.Refuted, filepath.Join(outside, "a.c"): triage.Refuted,
		filepath.Join("..", filepath.Base(outside), "a.c"): triage.Refuted,
	} {
		warnings := read(t, path+":1: warning: Division by zero\n").Warnings
		if got := judge(t, program, warnings, triage.Options{}).Results[0].Outcome; got != triage.Undecided {
			t.Errorf("%s: Judge gives %s, so it has not seen the other text", path, got)
		}
		s := newSession(t, program, warnings)
		_, err := s.Judge(t.Context(), triage.Round{Share: time.Hour, Warnings: []int{0}})
		if got := s.Findings().Results[0].Outcome; err != nil || got != want {
			t.Errorf("%s: got %s and %v, want %s", path, got, err, want)
		}
	}
}
