package memlimit

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"time"
)

// tick is how often memory is measured. A program that does nothing but allocate takes
// about ten megabytes in that time.
const tick = 5 * time.Millisecond

// unknownEstimate is the estimate of a task that makes none of its own.
const unknownEstimate = 64 << 20

// Watch opens an account for a task that cannot shrink, such as loading. The context ends,
// with the cause [ErrExceeded], if the task holds more than limit bytes. A limit of zero
// is none. The caller must call stop.
func Watch(ctx context.Context, limit int64) (_ context.Context, stop func()) {
	ctx, account := Open(ctx)
	account.Estimate(unknownEstimate)
	ctx, cancel := context.WithCancelCause(ctx)
	if limit > 0 {
		go poll(ctx, func() {
			// The margin keeps a task just under its limit from being collected at every tick.
			if account.Used() <= limit+limit/16 {
				return
			}
			runtime.GC()
			if account.Used() > limit {
				cancel(ErrExceeded)
			}
		})
	}
	return ctx, func() {
		cancel(nil)
		account.Close()
	}
}

// WatchProcess holds the resident memory of the whole process near limit, for a command
// that owns its process. Past the limit it first returns free memory to the system, and
// then squeezes every account. If that does not do, the context ends with the cause
// [ErrExceeded].
func WatchProcess(ctx context.Context, limit int64) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	go poll(ctx, func() {
		if resident() <= limit+limit/16 {
			return
		}
		debug.FreeOSMemory()
		switch now := resident(); {
		case now > limit+limit/8:
			cancel(ErrExceeded)
		case now > limit:
			squeezeAll()
		}
	})
	return ctx, func() { cancel(nil) }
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

func squeezeAll() {
	open.Lock()
	defer open.Unlock()
	for a := range open.accounts {
		a.Squeeze()
	}
}

// resident returns what Linux says is resident, and elsewhere what Go and the native
// libraries say that they hold.
func resident() int64 {
	var size, pages int64
	if text, err := os.ReadFile("/proc/self/statm"); err == nil {
		if _, err := fmt.Sscan(string(text), &size, &pages); err == nil {
			return pages * int64(os.Getpagesize())
		}
	}
	return metric("/memory/classes/total:bytes") - metric("/memory/classes/heap/released:bytes") + nativeBytes()
}
