package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// report is the part of lutra's JSON that the benchmarks read.
type report struct {
	Complete bool
	Results  []struct {
		Verdict, Reason, Detail string
		Fault                   struct{ Kind string }
	}
	Stats struct {
		Instructions, Paths, Forks, Queries int64
	}
	usage
	// failure is set when lutra printed no report.
	failure string
}

// work is the paper's system time.
func (r *report) work() int64 { return r.Stats.Instructions + 50*r.Stats.Queries }

func (r *report) has(verdict string) bool {
	for _, result := range r.Results {
		if result.Verdict == verdict {
			return true
		}
	}
	return false
}

// whyUnknown says what kept a run from deciding.
func (r *report) whyUnknown() string {
	switch {
	case r.stopped:
		return "timeout"
	case r.failure != "":
		return r.failure
	}
	for _, result := range r.Results {
		if result.Reason != "" {
			return result.Reason + ": " + result.Detail
		}
	}
	return "incomplete"
}

// explore has lutra visit every path of p, depth first. If it does not, the report
// comes with an error.
func (w *workbench) explore(ctx context.Context, limit time.Duration, p program, flags ...string) (*report, error) {
	return w.checkWholly(ctx, limit, p, slices.Concat([]string{"--strategy", "dfs"}, flags)...)
}

// checkWholly is explore with the default strategy.
func (w *workbench) checkWholly(ctx context.Context, limit time.Duration, p program, flags ...string) (*report, error) {
	r, err := w.runLutra(ctx, limit, slices.Concat([]string{"check"}, flags, p.arguments())...)
	if err == nil && !r.Complete {
		err = fmt.Errorf("lutra did not explore every path: %s", r.whyUnknown())
	}
	return r, err
}

func (w *workbench) runLutra(ctx context.Context, limit time.Duration, args ...string) (*report, error) {
	// Lutra's own limit is wall time, so it serves only against a process that hangs.
	wall := (30*limit + time.Minute).String()
	// The program's own arguments may end args, so these go just after the command.
	cmd := exec.Command(w.lutra, slices.Concat(args[:1], []string{"--json", "--quiet", "--timeout", wall}, w.extra, args[1:])...)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	u, err := measure(ctx, cmd, limit, nil)
	if err != nil {
		return nil, err
	}
	r := &report{usage: u}
	if json.Unmarshal(stdout.Bytes(), r) != nil && !u.stopped {
		first, _, _ := strings.Cut(stderr.String(), "\n")
		r.failure = fmt.Sprintf("%s: %s", cmd.ProcessState, first)
	}
	return r, nil
}
