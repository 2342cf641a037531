package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
)

func TestInterruptGivesAReport(t *testing.T) {
	dir := writeFiles(t, txtar.File{Name: "a.c", Data: []byte(`void absent(void);
int main(void) {
  for (unsigned long long x = 1; x != 0; x = x * 6364136223846793005u + 1) {}
  absent();
}
`)})
	cmd := subprocess(t, dir, "reach", "a.c", "--call", "absent", "--json", "--timeout", "0")
	var stdout bytes.Buffer
	cmd.Stdout = &stdout
	stderr, err := cmd.StderrPipe()
	if err = errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	// The warning comes just before the search.
	if line, err := bufio.NewReader(stderr).ReadString('\n'); err != nil || !strings.Contains(line, "absent") {
		t.Fatalf("got %q and %v, want a warning", line, err)
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	_ = cmd.Wait()
	var got lutra.Report
	if err := json.Unmarshal(stdout.Bytes(), &got); err != nil {
		t.Fatal(err)
	}
	if len(got.Results) != 1 || got.Results[0].Reason != symbolic.Interrupted || cmd.ProcessState.ExitCode() != 3 {
		t.Errorf("got %s and %s", stdout.Bytes(), cmd.ProcessState)
	}
}
