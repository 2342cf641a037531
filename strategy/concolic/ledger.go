package concolic

import (
	"math/bits"

	"github.com/lutra/lutra/symbolic"
)

const (
	// The solver's budget for one flip, in the first round.
	untakenBudget, otherBudget = 500_000, 20_000
	// The flips towards one untaken way may take wayWork in the first round, and one part in
	// wayPart of all work besides. Most such ways are impossible, and some are costly to refute.
	wayWork, wayPart = 100_000, 256
	// Past so many turns of a loop, a way is tried only once in each doubling.
	exactTurns = 128
	mostTried  = 1 << 19
)

// exit is one way out of a place.
type exit struct {
	place uint64
	way   int
}

// way is an exit at the nth time that a run of a family comes to its place.
type way struct {
	exit
	turn, family int
}

// ledger says which flips have been tried, and what they have cost.
type ledger struct {
	tried map[way]bool
	spent map[exit]int64
	turns map[uint64]int // of the current run, by place
	last  way            // that the run took at its last decision
	asked int            // the other way of that decision
}

func newLedger() *ledger {
	return &ledger{tried: map[way]bool{}, spent: map[exit]int64{}, turns: map[uint64]int{}}
}

func (l *ledger) beginRun(family int) {
	clear(l.turns)
	l.last = way{family: family}
	if len(l.tried) > mostTried {
		clear(l.tried)
	}
}

// note records the way that the run takes at d, and returns the other.
func (l *ledger) note(d symbolic.Decision) way {
	// A switch tells of its other ways one after another, in ascending order.
	if taken := (exit{d.Place, d.Taken}); taken != l.last.exit || d.Other <= l.asked {
		turn := l.turns[d.Place]
		if l.turns[d.Place]++; turn > exactTurns {
			turn = exactTurns + bits.Len(uint(turn))
		}
		l.last = way{taken, turn, l.last.family}
		l.tried[l.last] = true
	}
	l.asked = d.Other
	return way{exit{d.Place, d.Other}, l.last.turn, l.last.family}
}

func (l *ledger) isTried(w way) bool { return l.tried[w] }

// markTried reports whether w had not been.
func (l *ledger) markTried(w way) (isNew bool) {
	isNew, l.tried[w] = !l.tried[w], true
	return isNew
}

func (l *ledger) affords(w way, work int64, round int) bool {
	return l.spent[w.exit] < wayWork<<round+work/wayPart
}

func (l *ledger) charge(w way, work int64) { l.spent[w.exit] += work }

func (*ledger) budget(untaken bool, round int) int64 {
	if untaken {
		return untakenBudget << round
	}
	return otherBudget << round
}
