package main

import (
	"context"
	"errors"
	"fmt"

	"go.temporal.io/api/common/v1"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/failure/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/sdk/converter"

	"github.com/lutra/lutra/triage"
)

// reader takes a job's results from the history of its workflow, which has every answer.
type reader struct {
	*coordinator
	results *results
	// tasks has the arguments of those that are pending, by the event that scheduled them.
	tasks map[int64]*common.Payloads
}

// follow reads each run of a workflow, from the first, until the job has finished.
func (c *coordinator) follow(ctx context.Context, id string, results *results) error {
	described, err := c.DescribeWorkflow(ctx, id, "")
	var run string
	if err == nil {
		run = described.RawResponse.GetWorkflowExecutionInfo().GetFirstRunId()
	}
	r := &reader{coordinator: c, results: results, tasks: map[int64]*common.Payloads{}}
	for err == nil && run != "" {
		run, err = r.readRun(ctx, id, run)
	}
	if err != nil {
		return fmt.Errorf("the workflow %s: %w", id, err)
	}
	return nil
}

// readRun returns the run that continues one, if there is any.
func (r *reader) readRun(ctx context.Context, id, run string) (next string, err error) {
	const waits = true
	for events := r.GetWorkflowHistory(ctx, id, run, waits, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT); events.HasNext(); {
		event, err := events.Next()
		if err != nil {
			return "", fmt.Errorf("%w; the same command attaches to it again", err)
		}
		switch event.GetEventType() {
		case enums.EVENT_TYPE_WORKFLOW_EXECUTION_CONTINUED_AS_NEW:
			return event.GetWorkflowExecutionContinuedAsNewEventAttributes().GetNewExecutionRunId(), nil
		case enums.EVENT_TYPE_WORKFLOW_PROPERTIES_MODIFIED:
			if event.GetWorkflowPropertiesModifiedEventAttributes().GetUpsertedMemo().GetFields()[finishedMemo] != nil {
				return "", nil
			}
		case enums.EVENT_TYPE_WORKFLOW_EXECUTION_FAILED:
			return "", errors.New(describeFailure(event.GetWorkflowExecutionFailedEventAttributes().GetFailure()))
		}
		if err := r.readEvent(ctx, event); err != nil {
			return "", fmt.Errorf("event %d: %w", event.GetEventId(), err)
		}
	}
	return "", errors.New("it was cancelled or terminated")
}

func (r *reader) readEvent(ctx context.Context, event *history.HistoryEvent) error {
	switch event.GetEventType() {
	case enums.EVENT_TYPE_ACTIVITY_TASK_SCHEDULED:
		r.tasks[event.GetEventId()] = event.GetActivityTaskScheduledEventAttributes().GetInput()
	case enums.EVENT_TYPE_ACTIVITY_TASK_COMPLETED:
		completed := event.GetActivityTaskCompletedEventAttributes()
		delete(r.tasks, completed.GetScheduledEventId())
		return r.readAnswer(ctx, completed.GetResult())
	case enums.EVENT_TYPE_ACTIVITY_TASK_FAILED:
		failed := event.GetActivityTaskFailedEventAttributes()
		return r.readFailure(failed.GetScheduledEventId(), failed.GetRetryState(), failed.GetFailure())
	case enums.EVENT_TYPE_ACTIVITY_TASK_TIMED_OUT:
		timedOut := event.GetActivityTaskTimedOutEventAttributes()
		return r.readFailure(timedOut.GetScheduledEventId(), timedOut.GetRetryState(), timedOut.GetFailure())
	case enums.EVENT_TYPE_WORKFLOW_EXECUTION_SIGNALED:
		switch signal := event.GetWorkflowExecutionSignaledEventAttributes(); signal.GetSignalName() {
		case verdictsSignal:
			return r.readAnswer(ctx, signal.GetInput())
		case refusalSignal:
			why, err := decode[string](signal.GetInput())
			r.warn(why)
			return err
		}
	}
	return nil
}

func decode[T any](payloads *common.Payloads) (value T, err error) {
	err = converter.GetDefaultDataConverter().FromPayloads(payloads, &value)
	return value, err
}

func (r *reader) readAnswer(ctx context.Context, payloads *common.Payloads) error {
	a, err := decode[answer](payloads)
	if err != nil {
		return err
	}
	data, err := r.unpack(ctx, a.Findings)
	if err != nil {
		return err
	}
	findings, err := triage.ParseFindings(data)
	if err != nil {
		return err
	}
	return r.results.add(a.Session, findings)
}

// readFailure notes a group that the workflow has given up.
func (r *reader) readFailure(scheduled int64, state enums.RetryState, f *failure.Failure) error {
	t, err := decode[task](r.tasks[scheduled])
	delete(r.tasks, scheduled)
	if err == nil && state == enums.RETRY_STATE_MAXIMUM_ATTEMPTS_REACHED && f.GetApplicationFailureInfo().GetType() != refusalError {
		r.results.giveUp(t.Warnings, fmt.Sprintf("%d attempts at a group of warnings failed, the last with: %s", mostAttempts, describeFailure(f)))
	}
	return err
}

func describeFailure(f *failure.Failure) string {
	if f.GetTimeoutFailureInfo().GetTimeoutType() == enums.TIMEOUT_TYPE_HEARTBEAT {
		return "the worker stopped sending heartbeats"
	}
	return f.GetMessage()
}
