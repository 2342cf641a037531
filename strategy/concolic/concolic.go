// Package concolic searches by following concrete inputs, with symbolic values beside the concrete
// ones, and solving for the inputs that would take another way. It is the generational search of
// SAGE (Godefroid, Levin and Molnar, 2008) with, as in QSYM (Yun et al., 2018), few flips: first of
// the branches that lead to uncovered code or an open target, and of the conditions of faults.
// It finds witnesses, and proves nothing.
//
// It shares its corpus with package fuzz and with the symbolic plans of the run; see
// [symbolic.Sampler].
package concolic

import (
	"slices"

	"github.com/lutra/lutra/symbolic"
)

// New returns the strategy. With targets, it first follows the inputs that come nearest to them.
func New() symbolic.Strategy { return strategy{} }

type strategy struct{}

func (strategy) NewSearcher(x *symbolic.Search) symbolic.Searcher {
	e := &explorer{search: x, followed: map[*symbolic.Execution]bool{}, ledger: newLedger()}
	return x.Sampling(e.turn)
}

const (
	// followWork is the least that one run may take, and followFactor how much more for each
	// instruction of its concrete run.
	followWork, followFactor = 200_000, 40
	// mostSpares is how many samples wait that the corpus did not take.
	mostSpares = 1024
	// Of so many runs, one follows such a sample, even while the corpus has new ones.
	sparePeriod = 4
	// lastRound ends the search, if rounds have gone on running out of work until then.
	lastRound = 12
)

type explorer struct {
	search  *symbolic.Search
	sampler *symbolic.Sampler
	ledger  *ledger

	// Each round follows every entry of the corpus once, with twice the work of the round before.
	round    int
	followed map[*symbolic.Execution]bool
	// starved says that something was left out in this round which the next may try.
	starved bool
	// spares are the results of flips that did nothing new by the corpus's measure, newest last.
	// A loop that compares bytes needs many of those in a row.
	spares []lead
	runs   int
}

// lead is a sample to follow.
type lead struct {
	sample       *symbolic.Sample
	instructions int64 // of a run like its own
	// family is shared by the leads that do not repeat each other's flips. That is all of the first
	// round. Later it is an entry of the corpus with those that descend from it.
	family int
}

func (e *explorer) turn(sampler *symbolic.Sampler) (more bool) {
	e.sampler = sampler
	e.runs++
	next := e.pick()
	switch last := len(e.spares) - 1; {
	case last >= 0 && (next == nil || e.runs%sparePeriod == 0):
		spare := e.spares[last]
		e.spares = slices.Delete(e.spares, last, last+1)
		e.follow(spare)
	case next != nil:
		e.followed[next] = true
		l := lead{next.Sample, next.Instructions, 0}
		if e.round > 0 {
			l.family = e.runs
		}
		if e.follow(l); next.ReadsStdin {
			e.lengthen(l)
		}
	case e.starved && e.round < lastRound:
		e.round, e.starved = e.round+1, false
		clear(e.followed)
		clear(e.ledger.tried)
	default:
		return false
	}
	return true
}

// pick returns, of the newest entries that this round has not followed, the nearest to a target.
func (e *explorer) pick() (best *symbolic.Execution) {
	const candidates = 8
	seen, nearest := 0, 0
	for _, run := range slices.Backward(e.sampler.Corpus()) {
		e.search.Charge(4)
		if e.followed[run] {
			continue
		}
		if distance := e.sampler.Distance(run); best == nil || distance < nearest {
			best, nearest = run, distance
		}
		if seen++; seen == candidates {
			break
		}
	}
	return best
}

// lengthen follows a run that came to the end of the standard input again, with more. A length
// is concrete once the bytes have been counted, so no flip would get past a test of it.
func (e *explorer) lengthen(l lead) {
	const leastGrowth = 64
	length, bound := len(l.sample.Stdin), e.search.Options().Inputs.SymbolicStdin
	most := length + max(length, leastGrowth<<e.round)
	if bound != symbolic.Unbounded {
		most = min(most, bound)
	}
	if length >= most {
		return
	}
	longer := &symbolic.Sample{}
	longer.Set(l.sample)
	for len(longer.Stdin) < most {
		longer.Stdin = append(longer.Stdin, 'a')
	}
	e.try(lead{longer, l.instructions, l.family})
}

// try runs a new sample, and keeps it as a spare unless the corpus takes it.
func (e *explorer) try(l lead) {
	const leastInstructions, growth = 50_000, 4
	if e.sampler.Run(l.sample, leastInstructions<<e.round+growth*l.instructions) != nil {
		return
	}
	if len(e.spares) == mostSpares {
		e.spares = slices.Delete(e.spares, 0, mostSpares/2)
	}
	e.spares = append(e.spares, l)
}

func (e *explorer) follow(l lead) {
	x, work := e.search, (followWork+followFactor*l.instructions)<<e.round
	spare := work / 2 // for the flips whose other way some sample has taken
	e.ledger.beginRun(l.family)
	ended := e.sampler.Follow(l.sample, work, func(d symbolic.Decision) {
		way := e.ledger.note(d)
		switch {
		case !d.Untaken && e.ledger.isTried(way):
			e.starved = e.starved || e.round == 0
			return
		case d.Untaken && !e.ledger.affords(way, x.Work(), e.round), !d.Untaken && spare <= 0:
			e.starved = true
			return
		}
		start, budget := x.Work(), e.ledger.budget(d.Untaken, e.round)
		sample := d.Solve(budget)
		switch isNew := e.ledger.markTried(way); {
		case sample == nil:
			e.starved = e.starved || x.Work()-start >= budget
		case isNew:
			*x.Counter("flips")++
			e.try(lead{sample, l.instructions, l.family})
		default:
			*x.Counter("flips")++
			e.sampler.Run(sample, work)
		}
		if spent := x.Work() - start; d.Untaken {
			e.ledger.charge(way, spent)
		} else {
			spare -= spent
		}
	})
	e.starved = e.starved || !ended
}
