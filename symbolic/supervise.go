package symbolic

import (
	"runtime"
	"runtime/metrics"
	"time"
)

// supervise reports progress and holds the memory limit, until the run ends.
func (run *exploration) supervise() {
	o := &run.options
	if o.MaxMemory == 0 && o.OnProgress == nil {
		return
	}
	const tick, ticksPerReport = 10 * time.Millisecond, 10
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	start, before := time.Now(), heapBytes()
	for n := 1; ; n++ {
		select {
		case <-run.ctx.Done():
			return
		case <-ticker.C:
		}
		// Collecting at the limit, and shedding well below it, leaves room to work in.
		if o.MaxMemory > 0 && heapBytes()-before > o.MaxMemory/10*9 {
			runtime.GC()
			if heapBytes()-before > o.MaxMemory/10*7 {
				run.shortages.Add(1)
			}
		}
		if o.OnProgress != nil && n%ticksPerReport == 0 {
			p := run.progress()
			p.Elapsed, p.Memory = time.Since(start), heapBytes()
			run.tellProgress(p)
		}
	}
}

func (run *exploration) tellProgress(p Progress) {
	run.mu.Lock()
	defer run.mu.Unlock()
	p.Decided = len(run.results) - p.Open + len(run.faults)
	run.options.OnProgress(p)
}

func heapBytes() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// shed frees memory. A search with few states is likely not the cause, and
// drops one only when shortages keep coming.
func (x *Search) shed() {
	for _, h := range x.hooks.all {
		if h.Shed != nil {
			h.Shed()
		}
	}
	const few, patience = 256, 3
	x.shortages++
	if live := len(x.states) - len(x.free); live >= few || x.shortages > patience {
		x.lane.lostStates.Store(true)
		for i := range x.states {
			if s := x.states[i]; s != nil && s.status == queued && x.random.IntN(2) == 0 {
				x.GiveUp(s, OutOfMemory, "states were dropped to stay within the memory limit; raise --max-memory")
			}
		}
	}
	clear(x.frames)
}
