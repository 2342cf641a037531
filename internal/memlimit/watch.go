package memlimit

import (
	"context"
	"runtime"
	"time"
)

// tick is how often memory is measured. A program that does nothing but allocate takes
// about ten megabytes in that time.
const tick = 5 * time.Millisecond

// unknownEstimate is the estimate of a task that makes none of its own.
const unknownEstimate = 64 << 20

// Watch opens an account for a task that cannot shrink, such as loading. The context ends,
// with the cause [ErrExceeded], if the task holds more than limit bytes. A limit of zero
// is none.
func Watch(ctx context.Context, limit int64) (context.Context, *Account) {
	ctx, account := Open(ctx)
	account.Estimate(unknownEstimate)
	if limit > 0 {
		ctx, account.stop = context.WithCancelCause(ctx)
		go poll(ctx, func() {
			// The margin keeps a task just under its limit from being collected at every tick.
			if account.Used() <= limit+limit/16 {
				return
			}
			runtime.GC()
			if account.Used() > limit {
				account.stop(ErrExceeded)
			}
		})
	}
	return ctx, account
}

func poll(ctx context.Context, check func()) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			check()
		}
	}
}
