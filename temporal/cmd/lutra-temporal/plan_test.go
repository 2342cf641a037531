package main

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// simulation runs a job's plan on workers that take no time but for their tasks.
type simulation struct {
	job
	// need is the share with which each warning is decided, and given sums what it has had.
	need, given []time.Duration
	now, worked time.Duration
}

func simulate(j job, need []time.Duration) *simulation {
	j.Rounds = make([]byte, len(need))
	s := &simulation{job: j, need: need, given: make([]time.Duration, len(need))}
	type running struct {
		group
		took, end time.Duration
		open      []int
	}
	var tasks []running
	for busy := make([]bool, len(need)); ; tasks = tasks[1:] {
		for len(tasks) < s.Workers {
			g, found := s.nextGroup(busy, s.now)
			if !found {
				break
			}
			r := running{group: g}
			for _, i := range g.warnings {
				busy[i], s.given[i], r.took = true, s.given[i]+g.share, r.took+min(g.share, need[i])
				if need[i] > g.share {
					r.open = append(r.open, i)
				}
			}
			if s.Timeout > 0 {
				r.took = min(r.took, s.Timeout-s.now)
			}
			r.end, s.worked, s.Tasks = s.now+r.took, s.worked+r.took, s.Tasks+1
			tasks = append(tasks, r)
		}
		if len(tasks) == 0 {
			return s
		}
		slices.SortStableFunc(tasks, func(a, b running) int { return int(a.end - b.end) })
		s.now = tasks[0].end
		s.endRound(tasks[0].group, tasks[0].open, tasks[0].took)
		for _, i := range tasks[0].warnings {
			busy[i] = false
		}
	}
}

// needs are those of warnings of which two in three are quick, and the rest are never decided.
func needs(count int) []time.Duration {
	random, all := rand.New(rand.NewPCG(1, 1)), make([]time.Duration, count)
	for i := range all {
		all[i] = []time.Duration{time.Millisecond, 200 * time.Millisecond, 1000 * time.Hour}[random.IntN(3)]
	}
	return all
}

func TestWorkersAreKeptBusy(t *testing.T) {
	for _, c := range []struct{ warnings, workers int }{{30, 2}, {216, 2}, {1000, 10}, {10_000, 100}} {
		for _, j := range []job{{Each: 10 * time.Second}, {Timeout: 5 * time.Minute}} {
			j.Workers = c.workers
			s := simulate(j, needs(c.warnings))
			busy := s.worked.Seconds() / s.now.Seconds() / float64(c.workers)
			t.Logf("%+v, each %s, timeout %s: %d tasks in %s, busy for %.2f of it", c, j.Each, j.Timeout, s.Tasks, s.now, busy)
			if busy < 0.9 {
				t.Error("that is too little")
			}
			var open []time.Duration
			for i, need := range s.need {
				if s.given[i] == 0 {
					t.Fatalf("warning %d has had no time", i)
				} else if need > time.Hour {
					open = append(open, s.given[i])
				}
			}
			if least, most := slices.Min(open), slices.Max(open); j.Each > 0 && (least != j.Each || most != j.Each) || most > 4*least {
				t.Errorf("the open warnings have had from %s to %s", least, most)
			}
		}
	}
}

func TestLargestJobFitsInAPayload(t *testing.T) {
	d := dispatcher{job: job{Rounds: make([]byte, mostWarnings), Workers: 1000}}
	for d.hasRoom() {
		d.pending++
	}
	warnings := slices.Repeat([]int{mostWarnings}, mostInGroup)
	state, _ := json.Marshal(d.job)
	one, _ := json.Marshal(task{Warnings: warnings, Decided: d.decided()})
	if len(state) > 2e6 || d.pending*len(one) > 4e6 {
		t.Errorf("the state has %d bytes, and each of %d tasks %d", len(state), d.pending, len(one))
	}
}
