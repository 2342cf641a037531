package fuzz

import (
	"math/rand/v2"
	"slices"

	"github.com/lutra/lutra/symbolic"
)

// The power schedule. As in AFLFast (Böhme, Pham and Roychoudhury, 2016), an entry is picked
// the more often, the rarer its behaviour is, and the more edges it takes for its work. With targets, half of the picks go to the entries
// that come nearest to one in the graph, in the manner of AFLGo (Böhme et al., 2017).

// Weighing takes at most one part in so many of the work.
const weighingPart = 32

// entry is a run of the corpus, with what the fuzzer knows of it.
type entry struct {
	*symbolic.Execution
	runs        int // of its mutants
	compared    bool
	comparisons []symbolic.Comparison
}

type schedule struct {
	entries []*entry
	known   map[*symbolic.Execution]*entry
	sums    []float64 // of the weights, up to and including each entry's
	due     int64     // the Work at which to weigh again
}

// pick returns nil if no run of the corpus has read anything that can be changed.
func (s *schedule) pick(x *symbolic.Search, sampler *symbolic.Sampler) *entry {
	if start := x.Work(); start >= s.due || len(s.entries) == 0 {
		s.weigh(sampler)
		x.Charge(int64(20 * len(s.entries)))
		s.due = x.Work() + weighingPart*(x.Work()-start)
	}
	if len(s.entries) == 0 {
		return nil
	}
	i, _ := slices.BinarySearch(s.sums, x.Rand().Float64()*s.sums[len(s.sums)-1])
	return s.entries[min(i, len(s.entries)-1)]
}

// donor returns an entry to take parts from: of two, the one that got further.
func (s *schedule) donor(random *rand.Rand) *entry {
	a, b := s.entries[random.IntN(len(s.entries))], s.entries[random.IntN(len(s.entries))]
	if len(b.Edges) > len(a.Edges) {
		return b
	}
	return a
}

func (s *schedule) weigh(sampler *symbolic.Sampler) {
	known := make(map[*symbolic.Execution]*entry, len(s.known))
	s.entries, s.sums = s.entries[:0], s.sums[:0]
	var distances []int
	for _, run := range sampler.Corpus() {
		if !run.ReadsStdin && !run.ReadsArgs && !run.ReadsFiles && len(run.Sizes)+len(run.Unknowns) == 0 {
			continue
		}
		e := s.known[run]
		if e == nil {
			e = &entry{Execution: run}
		}
		known[run], s.entries, distances = e, append(s.entries, e), append(distances, sampler.Distance(run))
	}
	if s.known = known; len(s.entries) == 0 {
		return
	}
	const leastWeight = 1e-9 // for an entry that owns no feature
	const overhead = 1000    // of a run
	weights, nearest := make([]float64, len(s.entries)), slices.Min(distances)
	var total, ofNearest float64
	for i, e := range s.entries {
		// A slow entry's features stay rare for its few runs alone, and would draw most of the time.
		work := float64(e.Work + overhead)
		// Its own mutants count too, or one whose features no mutant keeps would stay rare for ever.
		hits := 1/(sampler.Rarity(e.Execution)+leastWeight) + float64(e.runs)/2
		weights[i] = float64(len(e.Edges)+1) / hits / work / max(work/batchWork, 1)
		if total += weights[i]; distances[i] == nearest {
			ofNearest += weights[i]
		}
	}
	sum := 0.0
	for i, weight := range weights {
		if sum += weight / total; distances[i] == nearest {
			sum += weight / ofNearest
		}
		s.sums = append(s.sums, sum)
	}
}
