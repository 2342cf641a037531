package main

import (
	"errors"
	"slices"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

// Temporal warns of a history of 10,240 events or 10 MB, and ends a workflow at 51,200 events or
// 50 MB. It allows 2,000 pending activities, and 4 MB for those that are scheduled at once. These
// leave room for the tasks that must end before the workflow can continue as new.
const (
	mostEvents       = 8000
	mostHistoryBytes = 8 << 20
	mostPending      = 500
	mostPendingBytes = 2 << 20 // of their sets of decided warnings
	// mostWarnings keeps a job, which has a byte for each, within the 2 MB of a payload.
	mostWarnings = 1_000_000
)

const (
	// heartbeatTimeout is how long a worker may be silent before its task goes to another.
	heartbeatTimeout = 10 * time.Second
	// mostAttempts keeps a group that crashes its worker from crashing them all.
	mostAttempts = 5
	// overtime is how long the answers to the last tasks are waited for.
	overtime = 5 * time.Second
	// collectionTime is how long a job that has finished waits for its coordinator.
	collectionTime = 24 * time.Hour
)

// dispatcher is one run of the workflow.
type dispatcher struct {
	job
	events  workflow.Selector
	busy    []bool // by warning
	pending int
	err     error
}

// handOut is the workflow. It keeps no verdicts: the coordinator reads those from its history.
func handOut(ctx workflow.Context, j job) error {
	if j.Start.IsZero() {
		j.Start = workflow.GetInfo(ctx).WorkflowStartTime
	}
	d := &dispatcher{job: j, events: workflow.NewSelector(ctx), busy: make([]bool, len(j.Rounds))}
	d.events.AddReceive(workflow.GetSignalChannel(ctx, verdictsSignal), func(c workflow.ReceiveChannel, _ bool) {
		var a answer
		c.Receive(ctx, &a)
		d.take(a)
	})
	d.events.AddReceive(workflow.GetSignalChannel(ctx, refusalSignal), func(c workflow.ReceiveChannel, _ bool) { c.Receive(ctx, nil) })
	tasks, cancelTasks := workflow.WithCancel(ctx)
	for d.err == nil && slices.ContainsFunc(d.Rounds, func(round byte) bool { return round < closed }) {
		if d.events.HasPending() {
			d.events.Select(ctx)
			continue
		}
		info := workflow.GetInfo(ctx)
		isFull := info.GetCurrentHistoryLength() >= d.MostEvents || info.GetCurrentHistorySize() >= mostHistoryBytes
		if isFull && d.pending == 0 {
			return workflow.NewContinueAsNewError(ctx, triageWorkflow, d.job)
		}
		for !isFull && d.hasRoom() && d.startTask(tasks) {
		}
		if d.pending == 0 {
			break
		}
		d.events.Select(ctx)
	}
	cancelTasks()
	if d.err != nil {
		return d.err
	}
	return awaitCollection(ctx)
}

// hasRoom keeps to one task for each worker. A worker that has just ended one is then the only one
// that is free, and so it tends to get the same warnings again, and to skip what it has tried.
func (d *dispatcher) hasRoom() bool {
	return d.pending < max(1, min(d.Workers, mostPending, 8*mostPendingBytes/len(d.Rounds)))
}

// startTask reports whether there was one to start.
func (d *dispatcher) startTask(ctx workflow.Context) bool {
	age := workflow.Now(ctx).Sub(d.Start)
	g, found := d.nextGroup(d.busy, age)
	if !found {
		return false
	}
	t := task{Assignment: d.Assignment, Start: d.Start, Number: d.Tasks, Round: g.round, Share: g.share, Warnings: g.warnings, Decided: d.decided()}
	options := workflow.ActivityOptions{
		StartToCloseTimeout: 7 * mostShare, HeartbeatTimeout: heartbeatTimeout, DisableEagerExecution: true,
		RetryPolicy: &temporal.RetryPolicy{InitialInterval: 200 * time.Millisecond, MaximumAttempts: mostAttempts},
	}
	if d.Timeout > 0 {
		t.Left = d.Timeout - age
		options.ScheduleToCloseTimeout = t.Left + overtime
	}
	d.Tasks++
	d.pending++
	for _, i := range g.warnings {
		d.busy[i] = true
	}
	result := workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, options), judgeActivity, t)
	d.events.AddFuture(result, func(workflow.Future) {
		var a answer
		err := result.Get(ctx, &a)
		d.endTask(g, a, err, workflow.Now(ctx).Sub(d.Start)-age)
	})
	return true
}

func (d *dispatcher) endTask(g group, a answer, err error, took time.Duration) {
	d.pending--
	for _, i := range g.warnings {
		d.busy[i] = false
	}
	switch failure, _ := errors.AsType[*temporal.ApplicationError](err); {
	case temporal.IsCanceledError(err):
		d.err = err
	case failure != nil && failure.Type() == fatalError:
		d.err = failure
	case failure != nil && failure.Type() == refusalError: // which is no fault of the group's
	default:
		d.take(a)
		d.endRound(g, a.Open, took)
	}
}

func (d *dispatcher) take(a answer) {
	if a.Workers > 0 {
		d.Workers = a.Workers
	}
	for _, i := range a.Decided {
		if 0 <= i && i < len(d.Rounds) {
			d.Rounds[i] = decided
		}
	}
}

// awaitCollection keeps the workflow open, so that a coordinator that comes back attaches to it
// and does not start another.
func awaitCollection(ctx workflow.Context) error {
	if err := workflow.UpsertMemo(ctx, map[string]any{finishedMemo: true}); err != nil {
		return err
	}
	workflow.GetSignalChannel(ctx, collectedSignal).ReceiveWithTimeout(ctx, collectionTime, nil)
	return nil
}
