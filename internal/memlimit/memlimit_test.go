package memlimit

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
)

const gib = 1 << 30

// fakeNative returns a count of native bytes, beside which the Go heap is negligible.
func fakeNative(t *testing.T) *atomic.Int64 {
	bytes := new(atomic.Int64)
	CountNative(bytes.Load)
	t.Cleanup(func() { native.Store(nil) })
	return bytes
}

func TestTasksShareTheGrowth(t *testing.T) {
	bytes := fakeNative(t)
	want := func(a *Account, gibs int64) {
		t.Helper()
		if got := (a.Used() + gib/2) / gib; got != gibs {
			t.Errorf("it uses %d GiB, want %d", got, gibs)
		}
	}
	bytes.Add(7 * gib)
	_, large := Open(t.Context())
	defer large.Close()
	bytes.Add(10 * gib)
	want(large, 10)

	large.Estimate(gib)
	_, small := Open(t.Context())
	defer small.Close()
	bytes.Add(10 * gib)
	want(large, 20)
	want(small, 0)

	large.Keep()
	large.Close()
	bytes.Add(3 * gib)
	want(small, 3)
}

func TestWatchEndsItsContext(t *testing.T) {
	bytes := fakeNative(t)
	ctx, account := Watch(t.Context(), gib)
	defer account.Close()
	bytes.Add(2 * gib)
	if <-ctx.Done(); !errors.Is(context.Cause(ctx), ErrExceeded) {
		t.Errorf("it ended for %v", context.Cause(ctx))
	}
}

// endless is a back end that works until it is stopped.
type endless struct{ closed bool }

func (*endless) Name() string { return "endless" }
func (e *endless) Close()     { e.closed = true }

func (*endless) Check(ctx context.Context, _ []*term.Term, _ int64) solve.Answer {
	<-ctx.Done()
	return solve.Answer{}
}

func TestSqueezeEndsAQueryAndNotItsTask(t *testing.T) {
	ctx, account := Open(t.Context())
	defer account.Close()
	go func() {
		for ctx.Err() == nil {
			account.Squeeze()
			time.Sleep(tick)
		}
	}()
	inner := &endless{}
	if got := Backend(inner).Check(ctx, nil, 1); got.Why != WhyInterrupted || !inner.closed || ctx.Err() != nil {
		t.Errorf("got %+v; closed: %t", got, inner.closed)
	}
}
