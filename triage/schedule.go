package triage

import (
	"context"
	"slices"
	"time"

	"github.com/lutra/lutra"
)

// Time is handed out in rounds. Each open warning has an equal share of a round, which it
// divides among its attempts in all programs and libraries, and each round is longer than the last by growth. Attempts
// with one setting pool their time in one search, which saves walking the same paths
// again. In every other round they search alone, along their traces, so that a near target
// cannot keep a directed search from a far one.
const (
	firstShare = 300 * time.Millisecond
	growth     = 4
	// leastAlone is the least share that is worth a search of its own.
	leastAlone = time.Second
	// leastTurn is the least time in which an attempt can be expected to get anywhere. Where
	// the shares are smaller, it is better to judge some warnings than to begin on all.
	leastTurn = 50 * time.Millisecond
)

// turn is one search, or one local proof, and its part of a round in shares.
type turn struct {
	run      *run
	place    int // see placeOf
	attempts []*attempt
	weight   float64
}

func schedule(ctx context.Context, r *record, runs []*run) error {
	for _, c := range runs {
		defer c.stopSampling()
	}
	share := firstShare
	for round := 0; ctx.Err() == nil; round++ {
		open := len(r.openCases())
		if open == 0 {
			break
		}
		if err := takeRound(ctx, runs, round, share, open); err != nil {
			return err
		}
		share = min(growth*share, 24*time.Hour)
	}
	return nil
}

// takeRound gives each of so many open cases its share.
func takeRound(ctx context.Context, runs []*run, round int, share time.Duration, open int) error {
	weights := float64(open)
	alone := round%2 == 1 && shareLeft(ctx, share, weights) >= leastAlone
	turns, search := turnsOf(runs, alone), earlySearch{after: firstShare}
	for _, t := range turns {
		allowed := max(leastTurn, time.Duration(t.weight*float64(shareLeft(ctx, share, weights))))
		weights -= t.weight
		began := time.Now()
		if err := t.run.take(ctx, t, allowed, alone); err != nil {
			return err
		}
		if len(t.run.tasks) > longReport && !alone && search.isDue(t, time.Since(began)) {
			if err := t.run.searchEarly(ctx, turns, search.wasted); err != nil {
				return err
			}
		}
	}
	return nil
}

// openCases returns those that have a part in the next round.
func (r *record) openCases() map[*warningCase]bool {
	open := map[*warningCase]bool{}
	for _, e := range r.entries {
		if !e.sitsOut && e.pending() > 0 {
			open[e.warningCase] = true
		}
	}
	return open
}

// earlySearch says when the local proofs of a long report are interrupted by a shared search.
// One search may confirm thousands of warnings, for each of which a proof is bound to fail.
// It gets as much time as failed proofs have taken, each time that that has doubled.
type earlySearch struct{ wasted, after time.Duration }

func (e *earlySearch) isDue(t *turn, took time.Duration) bool {
	if a := t.attempts[0]; !a.isLocal || a.task.outcome.isFinal() {
		return false
	}
	e.wasted += took
	if e.wasted < e.after {
		return false
	}
	e.after = 2 * e.wasted
	return true
}

// searchEarly takes the first of some turns that is a shared search.
func (c *run) searchEarly(ctx context.Context, turns []*turn, allowed time.Duration) error {
	i := slices.IndexFunc(turns, func(t *turn) bool { return t.run == c && !t.attempts[0].isLocal && len(t.attempts) > longReport })
	if i < 0 {
		return nil
	}
	return c.take(ctx, turns[i], allowed, false)
}

// shareLeft returns share, or what each can have before the deadline. Where another round
// could be no longer than this one, this one has all the time.
func shareLeft(ctx context.Context, share time.Duration, shares float64) time.Duration {
	deadline, limited := ctx.Deadline()
	if each := time.Duration(float64(time.Until(deadline)) / max(shares, 1e-3)); limited && each < 2*share {
		return each
	}
	return share
}

// turnsOf returns those of a round, in order.
func turnsOf(runs []*run, alone bool) (turns []*turn) {
	for _, c := range runs {
		shared := map[setting]*turn{}
		for _, q := range c.tasksInRound() {
			for _, a := range q.pending() {
				t := shared[a.setting]
				if t == nil || !a.sampled && (alone || !a.isShared()) {
					t = &turn{run: c, place: c.placeOf(a)}
					turns = append(turns, t)
					if a.sampled || a.isShared() {
						shared[a.setting] = t
					}
				}
				t.attempts, t.weight = append(t.attempts, a), t.weight+float64(a.weight())/float64(q.of.pending())
			}
		}
	}
	slices.SortStableFunc(turns, func(a, b *turn) int { return a.place - b.place })
	return turns
}

func (c *run) tasksInRound() []*task {
	return slices.DeleteFunc(slices.Clone(c.tasks), func(q *task) bool { return q.of.sitsOut })
}

// placeOf orders the turns of a round: the cheap proofs, the searches whose witnesses assume
// the least, and then the rest. A small program's symbolic witnesses are plainer than its samples.
func (c *run) placeOf(a *attempt) int {
	switch {
	case a.byZeroOnly && c.startsAtMain():
		return 6
	case a.isLocal:
		return 0
	case a.sampled && c.isLarge():
		return 1
	case a.sampled:
		return 5
	case !a.proves && !a.failing:
		return 2
	case !a.proves:
		return 3
	}
	return 4
}

func (c *run) take(whole context.Context, t *turn, allowed time.Duration, alone bool) error {
	attempts := slices.DeleteFunc(slices.Clone(t.attempts), func(a *attempt) bool { return !slices.Contains(a.task.pending(), a) })
	if len(attempts) == 0 || whole.Err() != nil {
		return nil
	}
	for _, a := range attempts {
		a.hadTurn = true
	}
	ctx, cancel := context.WithTimeout(whole, allowed)
	defer cancel()
	defer c.record.progress(lutra.Progress{})
	if attempts[0].task.kind == "" {
		c.proveNeverRuns(ctx, attempts[0])
		return nil
	}
	if attempts[0].isLocal {
		c.proveLocally(ctx, attempts[0])
		return nil
	}
	if attempts[0].sampled {
		c.sample(whole, ctx, attempts)
		return nil
	}
	return c.search(whole, ctx, attempts, alone)
}
