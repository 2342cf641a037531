package concolic

import (
	"math/bits"

	"github.com/lutra/lutra/internal/samples"
)

const (
	// The solver's budget for one flip, in the first round.
	leastBudget = 30_000
	// The flips towards one untaken exit may take exitWork in the first round, and one part in
	// exitPart of all work besides. Most such exits are impossible, and some are costly to refute.
	exitWork, exitPart = 200_000, 256
	// Past so many times, an exit is tried only once in each doubling.
	exactCounts = 128
	mostTried   = 1 << 19
)

// exit is one way out of a place.
type exit struct {
	place uint64
	way   int
}

// step is what makes one flip differ from another. In the first round that is the exit, and how
// many times in a row the run would then have taken it: a number needs its four digits, wherever it
// stands. In later rounds it is the exit, how often the run has come to its place, and the family.
type step struct {
	exit
	count, family int
}

// visits is what the current run has done at one place.
type visits struct{ count, lastWay, inARow int }

// ledger says which flips have been tried, and what they have cost.
type ledger struct {
	tried map[step]bool
	spent map[exit]int64

	family int
	visits map[uint64]visits // by place
	// The last decision, and the visits of its place before it.
	last   samples.Decision
	before visits
}

func newLedger() *ledger {
	return &ledger{tried: map[step]bool{}, spent: map[exit]int64{}, visits: map[uint64]visits{}}
}

func (l *ledger) beginRun(family int) {
	clear(l.visits)
	l.family, l.last = family, samples.Decision{}
	if len(l.tried) > mostTried {
		clear(l.tried)
	}
}

// note records the step that the run takes at d, and returns the other.
func (l *ledger) note(d samples.Decision) step {
	// A switch tells of its other ways one after another, in ascending order.
	if d.Place != l.last.Place || d.Taken != l.last.Taken || d.Other <= l.last.Other {
		l.before = l.visits[d.Place]
		l.visits[d.Place] = l.before.after(d.Taken)
		l.tried[l.stepTo(exit{d.Place, d.Taken})] = true
	}
	l.last = d
	return l.stepTo(exit{d.Place, d.Other})
}

func (v visits) after(way int) visits {
	if v.lastWay != way {
		v.inARow = 0
	}
	return visits{v.count + 1, way, v.inARow + 1}
}

func (l *ledger) stepTo(e exit) step {
	v := l.before.after(e.way)
	count := v.count
	if l.family == firstFamily {
		count = v.inARow
	}
	if count > exactCounts {
		count = exactCounts + bits.Len(uint(count))
	}
	return step{e, count, l.family}
}

// markTried reports whether s had not been.
func (l *ledger) markTried(s step) (isNew bool) {
	isNew, l.tried[s] = !l.tried[s], true
	return isNew
}

func (l *ledger) affords(e exit, work int64, round int) bool {
	return l.spent[e] < exitWork<<round+work/exitPart
}

// solverBudget grows with what an untaken exit has cost, so that a hard one is at first put off.
func (l *ledger) solverBudget(e exit, round int) int64 { return leastBudget<<round + l.spent[e]/2 }
