package main

import (
	"strings"
	"testing"

	"github.com/lutra/lutra/checker"
	"github.com/lutra/lutra/symbolic/symtest"
)

func TestChecker(t *testing.T) {
	symtest.Options{Checkers: []*checker.Checker{taint}}.Run(t, "testdata/*.c")
}

func TestOutput(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), []string{"testdata/shell.c"}, &out); err != nil {
		t.Fatal(err)
	}
	if want := "tainted at testdata/shell.c:21: input reaches run_command, given \"!\"\n"; out.String() != want {
		t.Errorf("got %s", &out)
	}
}
