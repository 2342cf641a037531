package memlimit

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
)

// WatchProcess holds the resident memory of the whole process near limit, for a command
// that owns its process. Each account under the context answers for all its memory.
//
// Go's collector gets what the rest of the process leaves of the limit, unless GOMEMLIMIT
// is set. Past the limit every account is squeezed. Well past it the context ends, with
// the cause [ErrExceeded].
func WatchProcess(ctx context.Context, limit int64) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(context.WithValue(ctx, processKey{}, true))
	pacesCollector, goLimit := os.Getenv("GOMEMLIMIT") == "", int64(0)
	go poll(ctx, func() {
		all, ofGo := resident()
		// Setting the limit stops the world, so small changes are passed over.
		if left := max(limit-(all-ofGo), limit/8); pacesCollector && max(left-goLimit, goLimit-left) > limit/64 {
			goLimit = left
			debug.SetMemoryLimit(left)
		}
		switch {
		case all > limit+limit/10:
			cancel(ErrExceeded)
		case all > limit+limit/32:
			squeezeAll()
		}
	})
	return ctx, func() { cancel(nil) }
}

func squeezeAll() {
	open.Lock()
	defer open.Unlock()
	for a := range open.accounts {
		a.Squeeze()
	}
}

// resident returns the memory of the process, and the part that is Go's. Only Linux tells
// the former; elsewhere it is what Go and the native libraries say that they hold.
func resident() (all, ofGo int64) {
	ofGo = metric("/memory/classes/total:bytes") - metric("/memory/classes/heap/released:bytes")
	var size, pages int64
	if text, err := os.ReadFile("/proc/self/statm"); err == nil {
		if _, err := fmt.Sscan(string(text), &size, &pages); err == nil {
			all = pages * int64(os.Getpagesize())
			return all, min(ofGo, all)
		}
	}
	return ofGo + nativeBytes(), ofGo
}
