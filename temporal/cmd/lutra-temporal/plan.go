package main

// This file decides which warnings make the next task, and how long it may take. A warning goes
// on to its next round as soon as its own task ends, so that no worker waits for a round to end.
// Groups are as large as keeps every worker busy, since the warnings of one pool their time.

import "time"

const (
	// A warning's share grows from round to round as it does on one machine.
	firstShare = 300 * time.Millisecond
	growth     = 4
	mostShare  = 24 * time.Hour
	// leastShare is the least that is worth a task.
	leastShare = 100 * time.Millisecond
	// A task is expected to take half of the job's age at most, or firstLength. That bounds the
	// wait of a worker that has come late, or has run out of work.
	firstLength = 4 * time.Second
	mostInGroup = 2000
)

// group is the warnings of a task.
type group struct {
	warnings []int
	round    int
	share    time.Duration
	// isLast says that the share is all that is left of job.Each.
	isLast bool
}

// nextGroup chooses among the open warnings that are not busy, when the job is so old. Those
// that have had the fewest rounds come first.
func (j *job) nextGroup(busy []bool, age time.Duration) (g group, found bool) {
	left := j.Timeout - age
	if j.Timeout > 0 && left < leastShare {
		return g, false
	}
	var inRound [closed]int
	open := 0
	g.round = closed
	for i, round := range j.Rounds {
		if round < closed {
			open++
			inRound[round]++
		}
		if !busy[i] {
			g.round = min(g.round, int(round))
		}
	}
	if g.round == closed {
		return g, false
	}
	workers := max(j.Workers, 1)
	g.share, g.isLast = j.shareOf(g.round)
	// Where another round could be no longer than this one, this one has all the time.
	if fair := left / time.Duration(divideUp(inRound[g.round], workers)); j.Timeout > 0 && fair < 2*g.share && (!g.isLast || fair < g.share) {
		g.share, g.isLast = max(fair, leastShare), false
	}
	size := divideUp(open, workers)
	if g.isLast && workers > 1 {
		size = divideUp(size, 2) // so that the workers finish together
	}
	// Most warnings of a long report may need little of their shares.
	expected := g.share.Seconds() * min(1, (j.Used+firstLength).Seconds()/(j.Allotted+firstLength).Seconds())
	size = max(1, min(size, mostInGroup, int(max(firstLength, age/2).Seconds()/expected)))
	for i, round := range j.Rounds {
		if int(round) == g.round && !busy[i] && len(g.warnings) < size {
			g.warnings = append(g.warnings, i)
		}
	}
	return g, true
}

// shareOf returns a warning's share of a round, as far as Each allows.
func (j *job) shareOf(round int) (share time.Duration, isLast bool) {
	share, rest := firstShare, j.Each
	for range round {
		share, rest = min(growth*share, mostShare), rest-share
	}
	if j.Each > 0 && rest < 3*share {
		return rest, true
	}
	return share, false
}

func divideUp(n, by int) int { return (n + by - 1) / by }

// endRound moves the warnings of a group on, after a task that took some time. Only those in
// open get another round.
func (j *job) endRound(g group, open []int, took time.Duration) {
	j.Allotted, j.Used = j.Allotted+g.share*time.Duration(len(g.warnings)), j.Used+took
	goesOn := map[int]bool{}
	for _, i := range open {
		goesOn[i] = !g.isLast && g.round < lastRound
	}
	for _, i := range g.warnings {
		switch {
		case j.Rounds[i] == decided:
		case goesOn[i]:
			j.Rounds[i]++
		default:
			j.Rounds[i] = closed
		}
	}
}

func (j *job) decided() bitSet {
	set := newBitSet(len(j.Rounds))
	for i, round := range j.Rounds {
		if round == decided {
			set.add(i)
		}
	}
	return set
}
