package triage

import (
	"context"
	"slices"
	"time"
)

// Time is handed out in rounds. Each open warning has an equal share of a round, which it
// divides among its attempts, and each round is longer than the last by growth. Attempts
// with one setting pool their time in one search, which saves walking the same paths
// again. In every other round they search alone, along their traces, so that a near target
// cannot keep a directed search from a far one.
const (
	firstShare = 300 * time.Millisecond
	growth     = 4
	// leastAlone is the least share that is worth a search of its own.
	leastAlone = time.Second
)

// turn is one search, or one local proof, and its part of a round in shares.
type turn struct {
	attempts []*attempt
	weight   float64
}

func (c *run) schedule(ctx context.Context) error {
	share := firstShare
	for round := 0; ctx.Err() == nil; round++ {
		open := 0
		for _, q := range c.tasks {
			open += min(1, len(q.pending()))
		}
		if open == 0 {
			break
		}
		alone := round%2 == 1 && shareLeft(ctx, share, float64(open)) >= leastAlone
		weights := float64(open)
		for _, t := range c.turns(alone) {
			allowed := time.Duration(t.weight * float64(shareLeft(ctx, share, weights)))
			weights -= t.weight
			if err := c.take(ctx, t, allowed, alone); err != nil {
				return err
			}
		}
		share = min(growth*share, 24*time.Hour)
	}
	return nil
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

func (c *run) turns(alone bool) []*turn {
	var byPlace [][]*turn
	shared := map[setting]*turn{}
	for _, q := range c.tasks {
		pending := q.pending()
		for _, a := range pending {
			t := shared[a.setting]
			if t == nil || a.isLocal || alone || q.leak != nil {
				t = &turn{}
				place := a.place()
				for len(byPlace) <= place {
					byPlace = append(byPlace, nil)
				}
				if byPlace[place] = append(byPlace[place], t); q.leak == nil {
					shared[a.setting] = t
				}
			}
			t.attempts, t.weight = append(t.attempts, a), t.weight+1/float64(len(pending))
		}
	}
	return slices.Concat(byPlace...)
}

// place orders the turns of a round: the cheap proofs, the searches whose witnesses assume
// the least, and then the rest.
func (a *attempt) place() int {
	switch {
	case a.byZeroOnly && a.task.fromMain:
		return 4
	case a.isLocal:
		return 0
	case !a.proves && !a.failing:
		return 1
	case !a.proves:
		return 2
	}
	return 3
}

func (c *run) take(ctx context.Context, t *turn, allowed time.Duration, alone bool) error {
	attempts := slices.DeleteFunc(t.attempts, func(a *attempt) bool { return !slices.Contains(a.task.pending(), a) })
	if len(attempts) == 0 || ctx.Err() != nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()
	defer c.progress(nil)
	if attempts[0].isLocal {
		c.proveLocally(ctx, attempts[0])
		return nil
	}
	return c.search(ctx, attempts, alone)
}
