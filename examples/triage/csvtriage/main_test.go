package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestRun(t *testing.T) {
	warnings, err := os.ReadFile("warnings.csv")
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := run(t.Context(), []string{"../store.c"}, strings.NewReader(string(warnings)), &out); err != nil {
		t.Fatal(err)
	}
	// Several inputs reach the fault.
	want := regexp.MustCompile(`^fix store.c:112: null-dereference on the input "l.+"\nread store.c:23: STY\nignore the other 2\n$`)
	if !want.MatchString(out.String()) {
		t.Errorf("got:\n%swant a match of %s", &out, want)
	}
}
