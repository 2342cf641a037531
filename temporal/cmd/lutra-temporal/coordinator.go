package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/cmdline"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/triage"
)

// coordinator has workers judge a report.
type coordinator struct {
	*connection
	flags *cmdline.Search
	each  time.Duration
	// mostEvents is for job.MostEvents.
	mostEvents int
	// warn is for what cannot wait until the results.
	warn func(...string)
}

// judge stands for [triage.JudgeBuild]. With an error it may return the findings so far.
func (c *coordinator) judge(ctx context.Context, build *lutra.Build, warnings []triage.Warning, options triage.Options) (*triage.Findings, error) {
	if len(warnings) > mostWarnings {
		return nil, fmt.Errorf("the report has %d warnings, and a job can have %d; divide it", len(warnings), mostWarnings)
	}
	known, err := knownAtOnce(ctx, build, warnings, options)
	if err != nil {
		return nil, err
	}
	results := newResults(known, warnings)
	j := job{Rounds: results.firstRounds(), Each: c.each, MostEvents: c.mostEvents}
	if slices.Contains(j.Rounds, 0) {
		a := assignment{Program: fingerprintOf(build, c.flags, known), Shard: options.Shard, Shards: options.Shards}
		for _, i := range results.order {
			a.Warnings = append(a.Warnings, withLocalPaths(warnings[i]))
		}
		var reporter sync.WaitGroup
		reporting, stopReporting := context.WithCancel(ctx)
		reporter.Go(func() { results.report(reporting, options) })
		err = c.run(ctx, j, a, results)
		stopReporting()
		reporter.Wait()
	}
	switch {
	case errors.Is(context.Cause(ctx), context.DeadlineExceeded):
		return results.asTimedOut(c.each > 0), nil
	case ctx.Err() != nil:
		return results.asStopped(), nil
	case err != nil:
		return results.asStopped(), err
	}
	findings := results.asTimedOut(c.each > 0)
	if options.Cache != "" && slices.Contains(j.Rounds, 0) {
		// This is how the cache learns of verdicts that were found elsewhere.
		options.Earlier = findings
		if _, err := knownAtOnce(ctx, build, warnings, options); ctx.Err() == nil {
			return findings, err
		}
	}
	return findings, nil
}

// knownAtOnce returns the findings that take no search: the earlier verdicts, those of the cache,
// and those on warnings that cannot be judged. The others say that they were interrupted.
func knownAtOnce(ctx context.Context, build *lutra.Build, warnings []triage.Warning, options triage.Options) (first *triage.Findings, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	options.OnChange = func(f *triage.Findings) {
		first = cmp.Or(first, f)
		cancel()
	}
	last, err := triage.JudgeBuild(ctx, build, warnings, options)
	if err != nil {
		return nil, err
	}
	first.Warnings = last.Warnings
	return first, nil
}

// withLocalPaths makes the paths in this checkout relative, so that they hold in a worker's.
func withLocalPaths(w triage.Warning) triage.Warning {
	here := source.Abs(".")
	relative := func(path *string) {
		if below, err := filepath.Rel(here, *path); err == nil && filepath.IsLocal(below) {
			*path = below
		}
	}
	relative(&w.File)
	w.Trace, w.Others = slices.Clone(w.Trace), slices.Clone(w.Others)
	for _, steps := range [][]triage.Step{w.Trace, w.Others} {
		for i := range steps {
			relative(&steps[i].File)
		}
	}
	return w
}

// run starts a job, or attaches to the one that has the same assignment, and collects its results.
func (c *coordinator) run(limited context.Context, j job, a assignment, results *results) (err error) {
	// A call that knew the deadline could fail for it a moment before the context has ended.
	ctx, cancel := context.WithCancelCause(context.WithoutCancel(limited))
	defer cancel(nil)
	defer context.AfterFunc(limited, func() { cancel(context.Cause(limited)) })()
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(a); err != nil {
		return err
	}
	if j.Assignment, err = c.pack(ctx, data.Bytes(), 0); err != nil {
		return err
	}
	if j.Workers = c.countWorkers(ctx); j.Workers == 0 {
		c.warn(fmt.Sprintf("no worker is on the queue %q yet; start one with \"lutra-temporal work\"", c.queue))
	}
	if deadline, ok := limited.Deadline(); ok {
		// The last answers need some time to get here.
		left := time.Until(deadline)
		j.Timeout = max(left-min(left/20, overtime), 1)
	}
	sum := sha256.Sum256(data.Bytes())
	id := fmt.Sprintf("%s-%x", c.queue, sum[:8])
	options := client.StartWorkflowOptions{ID: id, TaskQueue: c.queue, WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING}
	if _, err := c.ExecuteWorkflow(ctx, options, triageWorkflow, j); err != nil {
		return fmt.Errorf("starting the workflow %s: %w", id, err)
	}
	err = c.follow(ctx, id, results)
	switch {
	case err == nil || errors.Is(context.Cause(ctx), context.DeadlineExceeded):
		c.end(ctx, id)
	case ctx.Err() != nil:
		c.warn(fmt.Sprintf("the workflow %s goes on; the same command attaches to it again", id))
	}
	return err
}

// end closes the workflow, so that the same command starts a new one. It can close of itself only
// if it has finished, and some worker is still there.
func (c *coordinator) end(ctx context.Context, id string) {
	if ctx.Err() == nil && c.SignalWorkflow(ctx, id, "", collectedSignal, nil) == nil {
		waiting, cancel := context.WithTimeout(ctx, overtime)
		defer cancel()
		if c.GetWorkflow(waiting, id, "").Get(waiting, nil) == nil {
			return
		}
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), overtime)
	defer cancel()
	_ = c.TerminateWorkflow(ctx, id, "", "the coordinator has stopped waiting") // or else its own time limit ends it
}
