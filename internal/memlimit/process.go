package memlimit

import (
	"bytes"
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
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
	memory := newGauge()
	context.AfterFunc(ctx, func() { _ = memory.statm.Close() })
	go poll(ctx, func() {
		all, ofGo := memory.read()
		switch {
		case all > limit+limit/10:
			cancel(ErrExceeded)
			return
		case all > limit+limit/32:
			squeezeAll()
		}
		// Setting the limit stops the world, so small changes are passed over.
		if left := max(limit-max(all-ofGo, 0), limit/8); pacesCollector && max(left-goLimit, goLimit-left) > limit/64 {
			goLimit = left
			debug.SetMemoryLimit(left)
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

// gauge reads the memory of the process. It allocates nothing, since past the limit a
// goroutine that allocates must wait for the collector.
type gauge struct {
	statm   *os.File // nil unless the system has it
	text    [128]byte
	samples [2]metrics.Sample
}

func newGauge() *gauge {
	g := &gauge{samples: [2]metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}}
	g.statm, _ = os.Open("/proc/self/statm")
	return g
}

// read returns the resident memory of the process, and what Go holds. Only Linux tells the
// former; elsewhere it is what Go and the native libraries say that they hold.
func (g *gauge) read() (all, ofGo int64) {
	metrics.Read(g.samples[:])
	ofGo = int64(g.samples[0].Value.Uint64() - g.samples[1].Value.Uint64())
	n, _ := g.statm.ReadAt(g.text[:], 0)
	_, rest, _ := bytes.Cut(g.text[:n], []byte(" ")) // the second field counts resident pages
	digits, _, _ := bytes.Cut(rest, []byte(" "))
	if pages, err := strconv.ParseInt(string(digits), 10, 64); err == nil {
		return pages * int64(os.Getpagesize()), ofGo
	}
	return ofGo + nativeBytes(), ofGo
}
