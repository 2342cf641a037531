// Package fuzz searches by coverage-guided mutation, as AFL and libFuzzer do. It changes the
// inputs of a corpus at random, runs each result concretely, and keeps those that do something
// new. It finds witnesses behind hashes, long inputs and long set-ups, and proves nothing.
//
// It mutates every declared input, and the unknowns beside them, such as which call fails.
// It shares its corpus with package concolic and with the symbolic plans of the run; see
// [symbolic.Sampler].
package fuzz

import (
	"github.com/lutra/lutra/symbolic"
)

// New returns the strategy. With targets, it favours the inputs that come nearest to them.
func New() symbolic.Strategy { return strategy{} }

type strategy struct{}

func (strategy) NewSearcher(x *symbolic.Search) symbolic.Searcher {
	f := &fuzzer{search: x, replaced: map[[2]string]int{}}
	return x.Sampling(f.turn)
}

const (
	// batchWork is what an entry gets each time that it is picked, so that slow ones get fewer runs.
	batchWork = 40_000
	// mutationCost is the work of making a sample.
	mutationCost = 60
	// Input-to-state replacement takes at most one part in so many of the work.
	comparingPart = 6
	// longestChain is how many runs in a row may each change the sample of the one before.
	longestChain = 5
)

type fuzzer struct {
	search   *symbolic.Search
	sampler  *symbolic.Sampler
	schedule schedule
	mutator  *mutator
	sample   symbolic.Sample // the one that is being changed

	comparing int64 // the work of input-to-state replacement
	// replaced counts the entries that have had each comparison.
	replaced map[[2]string]int
}

func (f *fuzzer) turn(sampler *symbolic.Sampler) (more bool) {
	x := f.search
	if f.mutator == nil {
		f.sampler, f.mutator = sampler, newMutator(x)
	}
	e := f.schedule.pick(x, sampler)
	if e == nil {
		return false
	}
	if start := x.Work(); !e.compared && f.comparing <= start/comparingPart {
		e.compared, e.comparisons = true, usable(sampler.Comparisons(e.Execution), x.Rand())
		f.sample.Set(e.Sample)
		f.mutator.words.learn(e.comparisons, f.mutator.parts(&f.sample, e))
		f.replaceCompared(e)
		f.comparing += x.Work() - start
	}
	for start := x.Work(); x.Work()-start < batchWork && x.Context().Err() == nil; {
		f.sample.Set(e.Sample)
		for range 1 + x.Rand().IntN(longestChain) {
			f.mutator.mutate(&f.sample, e, f.schedule.donor(x.Rand()))
			if f.run(e) {
				f.mutator.reward()
				break
			}
			if x.Work()-start >= batchWork {
				break
			}
		}
	}
	return true
}

// run runs the sample that was made from e, and reports whether the corpus has taken it.
func (f *fuzzer) run(e *entry) bool {
	const leastWork, growth, part = 30_000, 4, 1024
	// The limit grows with the search, so that no long run is out of reach, and no hang takes much.
	limit := leastWork + f.search.Work()/part
	if !e.CutOff {
		limit += growth * e.Work
	}
	e.runs++
	f.search.Charge(mutationCost + int64(len(f.sample.Stdin)+len(f.sample.Values))/64)
	return f.sampler.Run(&f.sample, limit) != nil
}
