package main

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	sdk "go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/cmdline"
	"github.com/lutra/lutra/triage"
)

const heartbeatInterval = heartbeatTimeout / 5

// worker judges warnings on the one build that it has loaded, a task at a time.
type worker struct {
	*connection
	build   *lutra.Build
	flags   *cmdline.Search
	options lutra.Options
	// mostIdle is how long it waits for a task. Zero is for ever.
	mostIdle time.Duration
	// log gets a line for each task.
	log io.Writer

	program fingerprint
	// life ends when the worker is to stop, for a cause.
	life context.Context
	stop context.CancelCauseFunc
	idle *time.Timer

	mu      sync.Mutex
	session *session // of the latest job
}

var errIdle = errors.New("no task has come")

// serve works until ctx ends, no task has come for mostIdle, or a job has other sources.
func (w *worker) serve(ctx context.Context) error {
	// This does the analyses that the program keeps, so that the first task need not.
	empty, err := triage.NewSession(ctx, w.build, nil, triage.Options{Search: w.options})
	if err != nil {
		return err
	}
	w.program = fingerprintOf(w.build, w.flags, empty.Findings())
	empty.Close()

	w.life, w.stop = context.WithCancelCause(ctx)
	defer w.stop(nil)
	if w.mostIdle > 0 {
		w.idle = time.AfterFunc(w.mostIdle, func() { w.stop(errIdle) })
	}
	poller := sdk.New(w.Client, w.queue, sdk.Options{
		MaxConcurrentActivityExecutionSize: 1, MaxConcurrentActivityTaskPollers: 1,
		MaxHeartbeatThrottleInterval: heartbeatInterval, WorkerStopTimeout: overtime, OnFatalError: w.stop,
		// The workflow shares its process with searches that may leave it little of the processor.
		DeadlockDetectionTimeout: time.Minute,
	})
	poller.RegisterWorkflowWithOptions(handOut, workflow.RegisterOptions{Name: triageWorkflow})
	poller.RegisterWorkflowWithOptions(keepPart, workflow.RegisterOptions{Name: storeWorkflow})
	poller.RegisterActivityWithOptions(w.judge, activity.RegisterOptions{Name: judgeActivity})
	if err := poller.Start(); err != nil {
		return err
	}
	fmt.Fprintf(w.log, "ready on the queue %q, with the program %s\n", w.queue, w.program.Digest)
	<-w.life.Done()
	poller.Stop()
	if cause := context.Cause(w.life); !errors.Is(cause, errIdle) && (ctx.Err() == nil || errors.Is(cause, lutra.ErrMemoryLimit)) {
		return cause
	}
	return nil
}

// judge is the activity.
func (w *worker) judge(ctx context.Context, t task) (*answer, error) {
	began := time.Now()
	defer keepBeating(ctx)()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.idle != nil {
		w.idle.Stop()
		defer w.idle.Reset(w.mostIdle)
	}
	if err := w.join(ctx, t); err != nil {
		return nil, err
	}
	during := ctx
	if info := activity.GetInfo(ctx); t.Left > 0 {
		// Both times are the server's, so this machine's clock need not agree with it.
		var cancel context.CancelFunc
		during, cancel = context.WithDeadline(ctx, began.Add(t.Left-info.StartedTime.Sub(info.ScheduledTime)))
		defer cancel()
	}
	a, err := w.session.take(ctx, during, t)
	if w.life.Err() != nil {
		return nil, fmt.Errorf("the worker was stopped: %w", context.Cause(w.life))
	}
	if err == nil {
		fmt.Fprintf(w.log, "task %d: round %d for a group of %d, at %s each, took %s and left %d open\n",
			t.Number+1, t.Round+1, len(t.Warnings), t.Share.Round(time.Millisecond), time.Since(began).Round(time.Millisecond), len(a.Open))
	}
	return a, err
}

// keepBeating sends heartbeats for an activity until stop is called.
func keepBeating(ctx context.Context) (stop context.CancelFunc) {
	beating, stop := context.WithCancel(ctx)
	go func() {
		for {
			select {
			case <-time.After(heartbeatInterval):
				activity.RecordHeartbeat(ctx)
			case <-beating.Done():
				return
			}
		}
	}()
	return stop
}

// join makes the session that of a task's job.
func (w *worker) join(ctx context.Context, t task) error {
	if w.session != nil && w.session.start.Equal(t.Start) && slices.Equal(w.session.assignment, t.Assignment.Parts) {
		return nil
	}
	data, err := w.unpack(ctx, t.Assignment)
	if err != nil {
		return err
	}
	var a assignment
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&a); err != nil {
		return w.refuse(ctx, "it cannot read the job, which may be of another release of Lutra: "+err.Error())
	}
	if difference := w.program.difference(a.Program); difference != "" {
		return w.refuse(ctx, difference)
	}
	if w.session != nil {
		w.session.Close()
	}
	w.session, err = w.newSession(a, t)
	return err
}

// refuse stops the worker, which would otherwise take task after task from those that can do them.
func (w *worker) refuse(ctx context.Context, why string) error {
	info := activity.GetInfo(ctx)
	// If this fails, the reason is still in the activity's failure and in the worker's output.
	_ = w.SignalWorkflow(ctx, info.WorkflowExecution.ID, "", refusalSignal, fmt.Sprintf("the worker %s is refused, since %s", processName(), why))
	w.stop(fmt.Errorf("this worker is refused by the job %s, since %s", info.WorkflowExecution.ID, why))
	<-activity.GetWorkerStopChannel(ctx)
	return temporal.NewApplicationError(why, refusalError)
}
