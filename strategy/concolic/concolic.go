// Package concolic searches by following concrete inputs, with symbolic values beside the concrete
// ones, and solving for the inputs that would take another way. It is the generational search of
// SAGE (Godefroid, Levin and Molnar, 2008) with, as in QSYM (Yun et al., 2018), few flips: first of
// the branches that lead to uncovered code or an open target, and of the conditions of faults.
// It finds witnesses, and proves nothing.
//
// It shares its corpus with package fuzz and with the symbolic plans of the run.
package concolic

import (
	"bytes"
	"slices"

	"github.com/lutra/lutra/internal/friend"
	"github.com/lutra/lutra/internal/samples"
	"github.com/lutra/lutra/symbolic"
)

// New returns the strategy. With targets, it first follows the inputs that come nearest to them.
func New() symbolic.Strategy { return strategy{} }

type strategy struct{}

func (strategy) NewSearcher(x *symbolic.Search) symbolic.Searcher {
	e := &explorer{search: x, ledger: newLedger(), agenda: newAgenda()}
	return friend.Of(x).Sampling(e.turn)
}

const (
	// followWork is the least that one run may take, and followFactor how much more for each
	// unit of its concrete run's.
	followWork, followFactor = 200_000, 30
	// An entry's standard input is made symbolic in windows of entryWindow bytes. A flip is followed with
	// only the bytes about its change, since the rest were its parent's.
	entryWindow, bytesBefore, bytesAfter = 256, 4, 12
	// lastRound ends the search, if rounds have gone on leaving something out until then.
	lastRound = 12
)

type explorer struct {
	search  *symbolic.Search
	sampler samples.Sampler
	ledger  *ledger
	agenda  *agenda

	// Each round follows every entry of the corpus once, with twice the work of the round before.
	round int
	// partial says that something was left out in this round which the next may try.
	partial  bool
	families int
}

// firstFamily is that of every lead in the first round.
const firstFamily = 0

// lead is a sample to follow.
type lead struct {
	sample *samples.Sample
	work   int64 // of a run like its own
	// family is shared by the leads that do not repeat each other's flips. After the first round,
	// that is an entry of the corpus with those that descend from it.
	family int
	// The bytes of the standard input from start up to end are symbolic.
	start, end int
	// next is the byte after the sample's news, or noByte. Each way is tried for it, as in pFuzzer
	// (Mathis et al., 2019), since a token that is accepted at last wants to be followed by another.
	next int
}

const noByte = -2

func (e *explorer) turn(sampler samples.Sampler) (more bool) {
	e.sampler = sampler
	switch run, spare, isNovel := e.agenda.next(e.search, sampler); {
	case spare != nil:
		e.follow(*spare)
	case run != nil:
		e.followEntry(run, isNovel)
	case e.partial && e.round < lastRound:
		e.round, e.partial, e.agenda = e.round+1, false, newAgenda()
		clear(e.ledger.tried)
	default:
		return false
	}
	return true
}

// followEntry follows the end of an entry's standard input, and mostly leaves the rest to a later round
// unless the entry takes a new edge.
func (e *explorer) followEntry(run *samples.Execution, isNovel bool) {
	const wholePeriod = 4
	l := lead{run.Sample, run.Work, firstFamily, 0, entryWindow, noByte}
	if run.CutOff {
		l.work = 0 // it may never end
	}
	if e.round > 0 {
		e.families++
		l.family = e.families
	}
	if lengthened := run.ReadsStdin && e.lengthen(l); lengthened && !isNovel && e.round == 0 && e.search.Rand().IntN(wholePeriod) != 0 {
		e.partial = true
		return
	}
	for e.follow(l); l.end <= len(run.Sample.Stdin); {
		l.start, l.end = l.end, l.end+entryWindow
		e.agenda.addSpare(l, entryWindow)
	}
}

// lengthen follows a sample again, with more of the standard input. The corpus keeps short inputs,
// and a length is concrete once the bytes have been counted, so no flip would make room. It reports
// whether there was any to make.
func (e *explorer) lengthen(l lead) bool {
	const growth, fromNothing = 12, 64
	length, bound := len(l.sample.Stdin), e.search.Options().Inputs.SymbolicStdin
	most := length + growth<<e.round
	if length == 0 {
		most = fromNothing << e.round
	}
	if bound != symbolic.Unbounded {
		most = min(most, bound)
	}
	if length >= most {
		return false
	}
	e.partial = e.partial || most != bound
	longer := &samples.Sample{}
	longer.Set(l.sample)
	at := len(bytes.TrimSuffix(longer.Stdin, []byte{0})) // a terminator stays last
	longer.Stdin = slices.Insert(longer.Stdin, at, bytes.Repeat([]byte{'a'}, most-length)...)
	l.sample, l.start, l.end, l.next = longer, at-bytesBefore<<e.round, most+1, at
	e.run(l)
	e.follow(l)
	return true
}

func (e *explorer) run(l lead) {
	const leastWork, growth = 50_000, 4
	e.sampler.Run(l.sample, leastWork<<e.round+growth*l.work)
}

func (e *explorer) follow(l lead) {
	const part = 4 // of the work so far, that one long run may take
	x := e.search
	work := (followWork + min(followFactor*l.work, followFactor*followWork+x.Work()/part)) << e.round
	spare := work / 2 // for the flips whose other way some sample has taken
	e.ledger.beginRun(l.family)
	ended := e.sampler.Follow(l.sample, l.start, l.end, work, func(d samples.Decision) {
		start, other := x.Work(), e.ledger.note(d)
		switch {
		case d.Untaken && e.ledger.affords(other.exit, start, e.round):
			e.flip(d, other, l)
			e.ledger.spent[other.exit] += x.Work() - start
		case !d.Untaken && e.ledger.tried[other] && d.Byte != l.next:
			e.partial = e.partial || l.family == firstFamily
		case !d.Untaken && spare > 0:
			e.flip(d, other, l)
			spare -= x.Work() - start
		default:
			e.partial = true
		}
	})
	e.partial = e.partial || !ended
}

// flip solves for the other step of a decision on the run of parent, and runs the answer.
func (e *explorer) flip(d samples.Decision, other step, parent lead) {
	x := e.search
	start, budget := x.Work(), e.ledger.solverBudget(other.exit, e.round)
	child := parent
	if child.sample = d.Solve(budget); child.sample == nil {
		// A step that this path forbids may suit another, but each refusal has its cost.
		if e.partial = e.partial || x.Work()-start >= budget; x.Rand().IntN(refusals) == 0 {
			e.ledger.markTried(other)
		}
		return
	}
	*x.Counter("flips")++
	isNew := e.ledger.markTried(other)
	if e.run(child); !isNew {
		return
	}
	if at, differs := lastDifference(parent.sample.Stdin, child.sample.Stdin); differs {
		child.start, child.end, child.next = at-bytesBefore<<e.round, at+bytesAfter<<e.round, at+1
	}
	e.agenda.addSpare(child, other.count)
}

func lastDifference(a, b []byte) (at int, differs bool) {
	at = min(len(a), len(b))
	if len(a) != len(b) {
		return at, true
	}
	for at--; at >= 0 && a[at] == b[at]; at-- {
	}
	return at, at >= 0
}

// refusals is how often, in the mean, a step is found impossible before it counts as tried.
const refusals = 8
