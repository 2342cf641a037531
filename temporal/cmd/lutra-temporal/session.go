package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"

	"github.com/lutra/lutra/triage"
)

const (
	// mostInline is the size of the largest findings that go into the workflow's own history.
	mostInline = 8 << 10
	// Verdicts that come before a task ends wait so long for others. The wait doubles each time,
	// which bounds the events of a long task.
	firstWait = 250 * time.Millisecond
)

// session is a worker's part in one job.
type session struct {
	*triage.Session
	*connection
	assignment []string
	start      time.Time
	name       string
	rename     *strings.Replacer
	// ofSetUp counts the findings' first warnings, which the coordinator has from its own set-up.
	ofSetUp int
	// latest has findings that have not been looked at, if there are any.
	latest atomic.Pointer[triage.Findings]
	// sent has the outcomes that the job has been told of.
	sent map[int]triage.Outcome
}

func (w *worker) newSession(a assignment, first task) (s *session, err error) {
	s = &session{
		connection: w.connection, assignment: first.Assignment.Parts, start: first.Start,
		name: rand.Text(), rename: w.program.renamer(a.Program), sent: map[int]triage.Outcome{},
	}
	options := triage.Options{Search: w.options, OnChange: s.latest.Store}
	options.Search.Seed += uint64(first.Number) // or the workers' fuzzers would all do the same
	if s.Session, err = triage.NewSession(w.life, w.build, a.Warnings, options); err != nil && w.life.Err() == nil {
		return nil, temporal.NewNonRetryableApplicationError(err.Error(), fatalError, nil)
	} else if err != nil {
		return nil, err
	}
	s.ofSetUp = len(s.Findings().Warnings)
	return s, nil
}

// Close ends the session, and leaves the connection open.
func (s *session) Close() { s.Session.Close() }

// take does a task until during ends. ctx is that of the activity.
func (s *session) take(ctx, during context.Context, t task) (*answer, error) {
	// A verdict that the job lacks may have been lost with the answer to an earlier task.
	maps.DeleteFunc(s.sent, func(i int, o triage.Outcome) bool { return isFinal(o) && !t.Decided.has(i) })
	stopSending := s.keepSending(ctx, t)
	defer stopSending()
	open, err := s.Judge(during, triage.Round{Number: t.Round, Share: t.Share, Warnings: t.Warnings, Decided: t.Decided.members()})
	stopSending()
	if err != nil {
		return nil, temporal.NewNonRetryableApplicationError(err.Error(), fatalError, nil)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	s.latest.Store(nil)
	findings := s.news(s.Findings(), t, t.Warnings)
	a, err := s.answerWith(ctx, findings)
	if err != nil {
		return nil, err
	}
	a.Open = open
	s.markSent(findings)
	return a, nil
}

// keepSending signals verdicts as they come, so that the end of this worker does not lose them.
func (s *session) keepSending(ctx context.Context, t task) (stop func()) {
	running, cancel := context.WithCancel(ctx)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for wait := firstWait; ; {
			select {
			case <-running.Done():
				return
			case <-time.After(wait):
			}
			if f := s.latest.Swap(nil); f != nil && s.send(ctx, s.news(f, t, nil)) {
				wait *= 2
			}
		}
	}()
	return func() {
		cancel()
		<-stopped
	}
}

// send reports whether it has. What it has not goes with the task's answer.
func (s *session) send(ctx context.Context, f *triage.Findings) bool {
	if len(f.Results) == 0 {
		return false
	}
	a, err := s.answerWith(ctx, f)
	if err != nil || s.SignalWorkflow(ctx, activity.GetInfo(ctx).WorkflowExecution.ID, "", verdictsSignal, a) != nil {
		return false
	}
	s.markSent(f)
	return true
}

// news keeps of some findings the outcomes that the job does not know, and the results of some
// warnings unless it knows them to be decided.
func (s *session) news(all *triage.Findings, t task, warnings []int) *triage.Findings {
	f := *all
	f.Results, f.Warnings = nil, f.Warnings[s.ofSetUp:]
	for i, r := range all.Results {
		_, isAsked := slices.BinarySearch(warnings, i)
		isNew := r.Outcome != triage.Undecided && r.Outcome != s.sent[i]
		if !t.Decided.has(i) && (isNew || isAsked && !isFinal(r.Outcome)) {
			f.Results = append(f.Results, r)
		}
	}
	return &f
}

func (s *session) markSent(f *triage.Findings) {
	for _, r := range f.Results {
		s.sent[r.Index] = r.Outcome
	}
}

func (s *session) answerWith(ctx context.Context, f *triage.Findings) (*answer, error) {
	data, err := json.Marshal(f)
	if err != nil {
		return nil, err
	}
	a := &answer{Session: s.name, Workers: s.countWorkers(ctx)}
	for _, r := range f.Results {
		if isFinal(r.Outcome) {
			a.Decided = append(a.Decided, r.Index)
		}
	}
	a.Findings, err = s.pack(ctx, []byte(s.rename.Replace(string(data))), mostInline)
	return a, err
}

// processName is much as Temporal shows a worker.
func processName() string {
	host, _ := os.Hostname() // the number will do
	return fmt.Sprintf("%d@%s", os.Getpid(), host)
}
