package symbolic

import (
	"runtime"
	"time"

	"github.com/lutra/lutra/internal/memlimit"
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
	start := time.Now()
	for n := 1; ; n++ {
		select {
		case <-run.ctx.Done():
			return
		case <-ticker.C:
		}
		// Z3 grows in large steps, and does not wait for a collection.
		if o.MaxMemory > 0 && run.memory.Native() > o.MaxMemory/2 {
			run.memory.Squeeze()
		}
		// Collecting at the limit, and shedding well below it, leaves room to work in.
		if o.MaxMemory > 0 && run.memory.Used() > o.MaxMemory/10*9 {
			run.collect(o.MaxMemory / 10 * 7)
		}
		if o.OnProgress != nil && n%ticksPerReport == 0 {
			p := run.progress()
			p.Elapsed, p.Memory = time.Since(start), memlimit.InUse()
			run.tellProgress(p)
		}
	}
}

// collect declares a shortage if more than room bytes are live. The workers wait
// meanwhile, since they can allocate faster than the collector frees.
func (run *exploration) collect(room int64) {
	done := make(chan struct{})
	run.collecting.Store(&done)
	defer close(done)
	defer run.collecting.Store(nil)
	runtime.GC()
	if run.memory.Used() > room {
		run.memory.Squeeze()
		run.urgency.Add(1)
		run.shortages.Add(1)
	} else {
		run.urgency.Store(0)
	}
}

// ranShort waits for a collection that is under way, and reports whether it ended in
// a shortage. One that finds room leaves the order of the search as it was.
func (run *exploration) ranShort() bool {
	done := run.collecting.Load()
	if done == nil {
		return false
	}
	before := run.shortages.Load()
	select {
	case <-*done:
	case <-run.ctx.Done():
	}
	return run.shortages.Load() != before
}

func (run *exploration) tellProgress(p Progress) {
	run.mu.Lock()
	defer run.mu.Unlock()
	p.Decided = len(run.results) - p.Open + len(run.faults)
	run.options.OnProgress(p)
}

// footprint is a search's estimate of its own memory, by which searches that run at once
// share the growth of the process's.
type footprint struct {
	bytes int64
	due   time.Time
}

// estimateMemory renews the estimate from the state that is running, if it is due. The
// other states are taken to share most of that one's heap.
func (c *scheduler) estimateMemory(s *State) {
	if !c.run.memory.IsShared() {
		return
	}
	start := time.Now()
	if start.Before(c.footprint.due) {
		return
	}
	const perState = 2 << 10
	bytes := s.heap.Footprint() + perState*int64(c.liveStates())
	c.run.memory.Estimate(bytes - c.footprint.bytes)
	// Estimating may take a tenth of the time.
	c.footprint = footprint{bytes, start.Add(max(10*time.Since(start), time.Millisecond))}
}

// shed frees memory. The searches with the most states are the likeliest cause, so
// those alone lose half of theirs, unless that has been tried and did not help.
func (w *worker) shed(urgency int64) {
	most := 0
	for _, b := range w.accounts {
		most = max(most, b.search.liveStates())
	}
	const many = 1000
	for _, b := range w.accounts {
		c := b.search
		largest := 4*c.liveStates() >= most
		if largest || most < many || urgency > 1 {
			for _, h := range c.machine.hooks.all {
				if h.Shed != nil {
					h.Shed()
				}
			}
		}
		if largest && (most >= many || urgency > 1) || urgency > 3 {
			c.dropHalf()
		}
		clear(c.machine.frames)
	}
}

func (c *scheduler) liveStates() int { return len(c.states) - len(c.free) }

func (c *scheduler) dropHalf() {
	for i := range c.states {
		if s := c.states[i]; s != nil && s.status == queued && c.random.IntN(2) == 0 {
			c.drop(s)
		}
	}
}

func (c *scheduler) drop(s *State) {
	c.planRun.lostStates.Store(true)
	c.giveUp(s, OutOfMemory, "states were dropped to stay within the memory limit; raise Options.MaxMemory")
}

// isInterrupted reports whether a quantum should end for the sake of the whole run.
func (run *exploration) isInterrupted() bool { return run.stopped.Load() || run.ranShort() }
