package command

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/describe"
	"github.com/lutra/lutra/symbolic"
)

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
