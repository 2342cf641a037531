package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/lutra/lutra/symbolic"
)

func TestGcovCountsEachSuiteAfresh(t *testing.T) {
	if _, err := exec.LookPath("gcov"); err != nil && os.Getenv("LUTRA_REQUIRE_TOOLS") == "1" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	w := &workbench{scratch: t.TempDir()}
	file := filepath.Join(w.scratch, "a.c")
	const harness = `#include <stdlib.h>
int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  if (size == 2 && data[1] == '!')
    abort();
  return 0;
}
`
	if err := writeFile(file, []byte(harness)); err != nil {
		t.Fatal(err)
	}
	build, err := w.buildForGcov(t.Context(), program{Files: []string{file}})
	if err != nil {
		t.Fatal(err)
	}
	crash, empty := &symbolic.Witness{Stdin: []byte("a!")}, &symbolic.Witness{}
	for _, c := range []struct {
		tests []*symbolic.Witness
		want  int
	}{{[]*symbolic.Witness{crash, empty}, 4}, {[]*symbolic.Witness{empty}, 3}, {nil, 0}} {
		if got, err := build.count(t.Context(), c.tests); err != nil || got != (lineCount{c.want, 4}) {
			t.Errorf("%d tests cover %v, %v; want %d of 4", len(c.tests), got, err, c.want)
		}
	}
}

func TestRecordMixesNoVersions(t *testing.T) {
	file := filepath.Join(t.TempDir(), "runs")
	first, _ := openRecord(file)
	for _, run := range []recordedRun{
		{runKey: runKey{"p", "auto", "old", "1s", 1}, lineCount: lineCount{1, 9}},
		{runKey: runKey{"p", "auto", "old", "1s", 2}, lineCount: lineCount{2, 9}},
		{runKey: runKey{"p", "auto", "new", "1s", 1}, lineCount: lineCount{3, 9}},
		{runKey: runKey{"p", "auto", "new", "2s", 2}, lineCount: lineCount{4, 9}},
	} {
		if err := first.add(run); err != nil {
			t.Fatal(err)
		}
	}
	again, err := openRecord(file)
	if err != nil {
		t.Fatal(err)
	}
	for version, want := range map[string]sample{"": {3}, "old": {2, 1}, "newer": nil} {
		if got, _ := again.lines("p", "auto", version, time.Second, 2); !slices.Equal(got, want) {
			t.Errorf("version %q: got %v, want %v", version, []float64(got), []float64(want))
		}
	}
}

func TestColumnsCompareOnlyWhereBothRan(t *testing.T) {
	const want = "ahead on 1, level on 1, behind on 1; the mean ratio of lines is 1.167"
	if got := compareColumns([][]float64{{4, 2}, {3, 3}, {1, 2}, {5, 0}}, 1); got != want {
		t.Errorf("got %q", got)
	}
}
