package fuzz

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lutra/lutra/internal/samples"
	"github.com/lutra/lutra/symbolic"
)

// The power schedule. As in AFLFast (Böhme, Pham and Roychoudhury, 2016), an entry is picked
// the more often, the rarer its behaviour is, and the more edges it takes for its work. As many picks
// go to the entries that come nearest to a target in the graph, in the manner of AFLGo (Böhme et al.,
// 2017), and twice as many by [samples.Sampler.Promise]. Before all that, an entry that has taken a
// new edge is fresh for its first few picks, and the newest or else the most promising of those gets every other one.

// Weighing takes at most one part in so many of the work.
const weighingPart = 32

// patience is how many runs of its mutants halve what an entry promises.
const patience = 2000

const freshPicks = 4

// mostDirected is the weight that the nearest entries gain when they are few, as with one deep target.
// The fresh entries then yield as much.
const mostDirected = 3

// entry is a run of the corpus, with what the fuzzer knows of it.
type entry struct {
	*samples.Execution
	runs  int // of its mutants
	picks int // while it was fresh
	// isNovel says that it was the first to take an edge, or is what trimming has left of such a run.
	isNovel   bool
	isNearest bool // to a target
	// promise is its weight by what it promises.
	promise float64
	// What has been done with it.
	admitted, trimmed, compared, extended bool
	preceded                              int // by so many words
	comparisons                           []samples.Comparison
	walk                                  walk
}

type schedule struct {
	entries []*entry
	known   map[*samples.Execution]*entry
	fresh   []*entry  // the next to pick is last
	sums    []float64 // of the weights, up to and including each entry's
	// direction is the part of the weight by rarity that lies outside the nearest entries.
	direction float64
	due       int64 // the Work at which to weigh again
}

// pick returns nil if no run of the corpus has read anything that can be changed.
func (s *schedule) pick(x *symbolic.Search, sampler samples.Sampler) *entry {
	s.admitNovel(sampler)
	if start := x.Work(); start >= s.due || len(s.entries) == 0 {
		s.weigh(sampler)
		x.Charge(int64(20 * len(s.entries)))
		s.due = x.Work() + weighingPart*(x.Work()-start)
	}
	if len(s.entries) == 0 {
		return nil
	}
	if last := len(s.fresh) - 1; last >= 0 && x.Rand().Float64()*(2+mostDirected*s.direction) < 1 {
		e := s.fresh[last]
		if e.picks++; e.picks >= freshPicks {
			s.fresh = s.fresh[:last]
		}
		return e
	}
	i, _ := slices.BinarySearch(s.sums, x.Rand().Float64()*s.sums[len(s.sums)-1])
	return s.entries[min(i, len(s.entries)-1)]
}

// shortDonor returns the entry with the shortest standard input of a few.
func (s *schedule) shortDonor(random *rand.Rand) (shortest *entry) {
	const candidates = 4
	for range 1 + random.IntN(candidates) {
		if e := s.entries[random.IntN(len(s.entries))]; shortest == nil || len(e.Sample.Stdin) < len(shortest.Sample.Stdin) {
			shortest = e
		}
	}
	return shortest
}

// replaceFresh gives the place of e among the fresh entries to a run that has its new edges.
func (s *schedule) replaceFresh(e *entry, run *samples.Execution) *entry {
	next := s.entryOf(run)
	next.trimmed, next.isNovel = true, true
	if i := slices.Index(s.fresh, e); i >= 0 {
		s.fresh[i] = next
	}
	return next
}

// admitNovel makes fresh the entries that have taken a new edge since it last looked.
func (s *schedule) admitNovel(sampler samples.Sampler) {
	all := sampler.Corpus()
	first := len(all)
	for first > 0 && !s.entryOf(all[first-1]).admitted {
		first--
	}
	for _, run := range all[first:] {
		e := s.entryOf(run)
		if e.admitted = true; len(run.NewEdges) > 0 && canChange(run) {
			s.fresh = append(s.fresh, e)
		}
	}
}

func (s *schedule) entryOf(run *samples.Execution) *entry {
	if s.known[run] == nil {
		s.known[run] = &entry{Execution: run, isNovel: len(run.NewEdges) > 0}
	}
	return s.known[run]
}

func canChange(run *samples.Execution) bool {
	return run.ReadsStdin || run.ReadsArgs || run.ReadsFiles || len(run.Sizes)+len(run.Unknowns) > 0
}

// donor returns an entry to take parts from: of two, the one that got further.
func (s *schedule) donor(random *rand.Rand) *entry {
	a, b := s.entries[random.IntN(len(s.entries))], s.entries[random.IntN(len(s.entries))]
	if len(b.Edges) > len(a.Edges) {
		return b
	}
	return a
}

func (s *schedule) weigh(sampler samples.Sampler) {
	known := make(map[*samples.Execution]*entry, len(s.known))
	s.entries, s.sums = s.entries[:0], s.sums[:0]
	var distances []int
	for _, run := range sampler.Corpus() {
		if known[run] = s.entryOf(run); canChange(run) {
			s.entries, distances = append(s.entries, known[run]), append(distances, sampler.Distance(run))
		}
	}
	if s.known = known; len(s.entries) == 0 {
		return
	}
	const leastWeight = 1e-9 // for an entry that owns no feature
	const overhead = 1000    // of a run
	count, nearest := len(s.entries), slices.Min(distances)
	rare, near, promising := make([]float64, count), make([]float64, count), make([]float64, count)
	focus := make([]int32, count)
	for i, e := range s.entries {
		// A slow entry's features stay rare for its few runs alone, and would draw most of the time.
		work := float64(e.Work + overhead)
		work *= max(work/batchWork, 1)
		// Its own mutants count too, or one whose features no mutant keeps would stay rare for ever.
		hits := 1/(sampler.Rarity(e.Execution)+leastWeight) + float64(e.runs)/2
		rare[i] = float64(len(e.Edges)+1) / hits / work
		if e.isNearest = distances[i] == nearest; e.isNearest {
			near[i] = rare[i]
		}
		var promise float64
		promise, focus[i] = sampler.Promise(e.Execution)
		promising[i] = promise / math.Sqrt(work) / (1 + float64(e.runs)/patience)
	}
	s.direction = 1 - total(near)/total(rare)
	normalise(rare, 1)
	normalise(near, 1+mostDirected*s.direction)
	normalise(promising, 2)
	sum := 0.0
	for i, e := range s.entries {
		e.promise = promising[i]
		e.walk.aim(focus[i], promising[i] > rare[i]+near[i])
		sum += rare[i] + near[i] + promising[i]
		s.sums = append(s.sums, sum)
	}
	s.fresh = slices.DeleteFunc(s.fresh, func(e *entry) bool { return known[e.Execution] == nil && e.compared })
	slices.SortStableFunc(s.fresh, func(a, b *entry) int { return cmp.Compare(a.promise, b.promise) })
}

func total(weights []float64) (sum float64) {
	for _, weight := range weights {
		sum += weight
	}
	return sum
}

// normalise scales weights to a total, unless all are zero.
func normalise(weights []float64, wanted float64) {
	sum := total(weights)
	for i := 0; i < len(weights) && sum > 0; i++ {
		weights[i] *= wanted / sum
	}
}
