package symbolic

import (
	"sync"
	"sync/atomic"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// planRun is one plan under way. Each worker has a search for it, and states move
// from those that have many to those that have none.
type planRun struct {
	incompleteness
	plan     Plan
	searches []*scheduler // by worker
	// lostStates says that some were dropped for no fault of the program's.
	lostStates atomic.Bool
	// withdrawn says that its extensions conflict, so that it concludes nothing.
	withdrawn atomic.Bool
	// hasSamplers says that a searcher of the plan runs samples, and ranState that one has run a state.
	hasSamplers, ranState atomic.Bool
	// hasDeciders says that a searcher of the plan reasons about the whole program.
	hasDeciders atomic.Bool
	// waiting says that it runs only samples, and has none to try for now.
	waiting atomic.Bool

	idle   atomic.Int32 // searches with no state, less the states on offer
	offers sync.Mutex   // guards what follows
	pool   []*State
	// busy counts the searches that have states, and the states in the pool.
	busy int
}

func newPlanRun(plan Plan, targets, workers int) *planRun {
	l := &planRun{plan: plan, searches: make([]*scheduler, workers)}
	l.obstacles, l.rests = make([]obstacle, targets), make([]semantics.Premises, targets)
	l.floods, l.premises = map[Reason]*icfg.Flood{}, map[semantics.Premise]*icfg.Flood{}
	l.unfinished = make([]bool, targets)
	l.idle.Store(int32(workers))
	return l
}

func (l *planRun) isExhausted() bool {
	l.offers.Lock()
	defer l.offers.Unlock()
	return l.busy == 0
}

// offer puts a state that belongs to no search in the pool.
func (l *planRun) offer(s *State) {
	l.offers.Lock()
	defer l.offers.Unlock()
	l.pool = append(l.pool, s)
	l.busy++
	l.idle.Add(-1)
}

// take returns a state for a search that has none, or nil.
func (l *planRun) take() *State {
	l.offers.Lock()
	defer l.offers.Unlock()
	if len(l.pool) == 0 {
		return nil
	}
	s := l.pool[0]
	l.pool = l.pool[1:]
	return s
}

// rest notes that a search has run out of states, and reports whether all have.
func (l *planRun) rest() bool {
	l.offers.Lock()
	defer l.offers.Unlock()
	l.busy--
	l.idle.Add(1)
	return l.busy == 0
}

// abandon cuts short every state that is left. The workers have stopped.
func (l *planRun) abandon(why obstacle) {
	for _, s := range l.pool {
		l.searches[0].admit(s)
	}
	l.pool = nil
	for _, c := range l.searches {
		c.abandon(why.reason, why.detail)
	}
}

// isAllUnfinished reports whether each open target is known to lie ahead of a state that was left.
func (l *planRun) isAllUnfinished(run *exploration) bool {
	for ; l.firstFinished < len(l.unfinished); l.firstFinished++ {
		if !l.unfinished[l.firstFinished] && run.isOpen(l.firstFinished) {
			return false
		}
	}
	return true
}

// donate offers the state with the fewest forks, which likely has the most ahead
// of it, among a sample. It reports whether there was one.
func (c *scheduler) donate() bool {
	// A search that runs only samples needs a state to hold, and a copy will do.
	copies := c.onlySamples() && !c.isWaiting()
	if c.primary < 2 && !copies {
		return false
	}
	const sample = 256
	var best *State
	start := c.random.IntN(len(c.states))
	for i := range min(len(c.states), sample) {
		s := c.states[(start+i)%len(c.states)]
		if s != nil && s.status == queued && s.aux == nil && (best == nil || s.forks < best.forks) && c.canMove(s) {
			best = s
		}
	}
	if best == nil {
		return false
	}
	moved := c.detached(best)
	if !copies {
		c.end(best, Moved)
	}
	c.planRun.offer(moved)
	return true
}

// detached returns a copy of s that belongs to no search, and that any worker may run.
func (c *scheduler) detached(s *State) *State {
	moved := &State{}
	c.machine.copyState(moved, s)
	moved.traces, moved.intercepted = 0, false
	moved.Trace(false)
	// From here on, no worker has a reason to write to a frame that both see.
	for f := moved.top.caller; f != nil; f = f.caller {
		if !f.shared {
			f.shared = true
		}
	}
	return moved
}

func (c *scheduler) canMove(s *State) bool {
	for _, h := range c.machine.hooks.all {
		if h.CanMove != nil && !h.CanMove(s) {
			return false
		}
	}
	return s.threads == nil && c.movable()
}
