package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/describe"
	"github.com/lutra/lutra/symbolic"
)

func TestInterruptGivesAReport(t *testing.T) {
	dir := writeFiles(t, txtar.File{Name: "a.c", Data: []byte(`void absent(void);
int main(void) {
  for (unsigned long long x = 1; x != 0; x = x * 6364136223846793005u + 1) {}
  absent();
}
`)})
	cmd := command(t, dir, "reach", "a.c", "--call", "absent", "--json", "--timeout", "0")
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
	if len(got.Results) != 1 || got.Results[0].Reason != symbolic.Interrupted || cmd.ProcessState.ExitCode() != statusUnknown {
		t.Errorf("got %s and %s", stdout.Bytes(), cmd.ProcessState)
	}
}

func TestWorkThatWillNotStopIsLeftWithItsResultsSoFar(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	_, err := promptly(ctx, func() (struct{}, error) { return <-t.Context().Done(), nil })
	if !wasStopped(ctx, err) {
		t.Fatalf("got %v, want a stop", err)
	}
	// The result for a.c:2 may be that of either target of the name.
	targets := []lutra.Target{lutra.Call("f"), lutra.Call("g"), lutra.Line("a.c", 2), lutra.FaultAt("a.c", 2)}
	known := []lutra.Result{{Target: "g", Verdict: lutra.Reachable}, {Target: "a.c:2", Verdict: lutra.Reachable}}
	var got []string
	for _, r := range cutShort(ctx, "the search", targets, known).Results {
		got = append(got, describe.VerdictHeadline(r))
	}
	if want := "f: unknown (timeout)|g: reachable|a.c:2: unknown (timeout)|a.c:2: unknown (timeout)"; strings.Join(got, "|") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestProgressLineFitsAndIsErased(t *testing.T) {
	var screen strings.Builder
	line := &progressLine{to: &screen, width: func() int { return 42 }}
	line.show(describeProgress(lutra.Progress{Elapsed: 2500 * time.Millisecond, Decided: 1, Open: 2, States: 7, Stats: symbolic.Stats{Paths: 1_250_001}}, "decided"))
	line.close()
	line.show("too late")
	if want := eraseLine + "2s  1/3 decided  1.3M paths  7 waiting  0" + eraseLine; screen.String() != want {
		t.Errorf("got %q, want %q", screen.String(), want)
	}
}
