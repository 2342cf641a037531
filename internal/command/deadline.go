package command

import (
	"context"
	"errors"
	"time"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
)

// grace is how long work may take to return once it has been told to stop.
func grace(ctx context.Context) time.Duration {
	if errors.Is(context.Cause(ctx), lutra.ErrMemoryLimit) {
		return 20 * time.Millisecond // work that goes on would go on growing
	}
	return 500 * time.Millisecond
}

// stoppedError says that the time or the memory ran out, or a signal came, before any result.
type stoppedError string

func (e stoppedError) Error() string { return string(e) }

const errAbandoned = stoppedError("stopped before it had finished")

// promptly returns what work does, or errAbandoned if work is still busy a moment
// after ctx has ended. Some work cannot be cancelled, such as a read of a pipe.
func promptly[T any](ctx context.Context, work func() (T, error)) (T, error) {
	return abandoning(ctx, grace, work)
}

// atOnce is promptly for work that has no results so far to wait for.
func atOnce[T any](ctx context.Context, work func() (T, error)) (T, error) {
	return abandoning(ctx, func(context.Context) time.Duration { return 0 }, work)
}

func abandoning[T any](ctx context.Context, grace func(context.Context) time.Duration, work func() (T, error)) (T, error) {
	type outcome struct {
		value T
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		value, err := work()
		done <- outcome{value, err}
	}()
	var o outcome
	select {
	case o = <-done:
	case <-ctx.Done():
		select {
		case o = <-done:
		case <-time.After(grace(ctx)):
			o.err = errAbandoned
		}
	}
	return o.value, o.err
}

// wasStopped reports whether err says no more than that ctx has ended.
func wasStopped(ctx context.Context, err error) bool {
	return ctx.Err() != nil && (errors.As(err, new(stoppedError)) || errors.Is(err, ctx.Err()) || errors.Is(err, context.Cause(ctx)))
}

// whyStopped explains the end of ctx, which came during something.
func whyStopped(ctx context.Context, during string) (symbolic.Reason, string) {
	if errors.Is(context.Cause(ctx), context.DeadlineExceeded) {
		return symbolic.Timeout, "the time ran out during " + during + "; raise --timeout"
	}
	if errors.Is(context.Cause(ctx), lutra.ErrMemoryLimit) {
		return symbolic.OutOfMemory, "the memory ran out during " + during + "; raise --max-memory"
	}
	return symbolic.Interrupted, "stopped during " + during
}
