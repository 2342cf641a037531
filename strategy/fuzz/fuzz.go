// Package fuzz searches by coverage-guided mutation, as AFL and libFuzzer do. It changes the
// inputs of a corpus at random, runs each result concretely, and keeps those that do something
// new. It finds witnesses behind hashes, long inputs and long set-ups, and proves nothing.
//
// It mutates every declared input, and the unknowns beside them, such as which call fails.
// It shares its corpus with package concolic and with the symbolic plans of the run.
package fuzz

import (
	"github.com/lutra/lutra/internal/friend"
	"github.com/lutra/lutra/internal/samples"
	"github.com/lutra/lutra/symbolic"
)

// New returns the strategy. With targets, it favours the inputs that come nearest to them.
func New() symbolic.Strategy { return strategy{} }

type strategy struct{}

func (strategy) NewSearcher(x *symbolic.Search) symbolic.Searcher {
	f := &fuzzer{search: x, replaced: map[attempt]int{}, schedule: schedule{known: map[*samples.Execution]*entry{}}}
	return friend.Of(x).Sampling(f.turn)
}

const (
	// batchWork is what an entry gets each time that it is picked, so that slow ones get fewer runs.
	batchWork = 40_000
	// stageWork bounds what one systematic stage spends on an entry.
	stageWork = 8 * batchWork
	// mutationCost is the work of making a sample.
	mutationCost = 60
	// Each stage takes at most one part in so many of the work. Input-to-state replacement takes
	// more for the entries that take a new edge, or are picked for a branch.
	trimmingPart, extendingPart, precedingPart = 6, 12, 6
	comparingPart, urgentComparingPart         = 6, 2
	// longestChain is how many runs in a row may each change the sample of the one before.
	longestChain = 2
)

type fuzzer struct {
	search   *symbolic.Search
	sampler  samples.Sampler
	schedule schedule
	mutator  *mutator
	sample   samples.Sample // the one that is being changed

	batchEnd int64 // in Search.Work
	// The work of each stage.
	trimming, comparing, extending, preceding int64
	// replaced counts the entries that have had each comparison.
	replaced map[attempt]int
}

func (f *fuzzer) turn(sampler samples.Sampler) (more bool) {
	x := f.search
	if f.mutator == nil {
		f.sampler, f.mutator = sampler, newMutator(x)
	}
	e := f.schedule.pick(x, sampler)
	if e == nil {
		return false
	}
	e = f.study(e)
	try := f.methodFor(e)
	for f.batchEnd = x.Work() + batchWork; x.Work() < f.batchEnd && x.Context().Err() == nil; {
		try(e)
	}
	return true
}

// methodFor draws the way in which a batch makes mutants of e.
func (f *fuzzer) methodFor(e *entry) func(*entry) {
	const youth = 150 // in runs, while a novel entry is often grafted
	switch m := f.mutator; {
	case e.ReadsStdin && (e.isNovel && e.runs < youth && m.oneIn(2) || m.oneIn(4)):
		return f.graft
	case e.walk.hasEdge && m.oneIn(2):
		return f.step
	}
	return f.chain
}

// study takes e through the systematic stages that it has not had, as far as there is work to spare for
// each. It returns the entry to go on with.
func (f *fuzzer) study(e *entry) *entry {
	hasText := e.isNovel && e.ReadsStdin
	// The parts shrink for an entry that leads away from the targets.
	remoteness := int64(1)
	if !e.isNearest {
		remoteness += int64(mostDirected * f.schedule.direction)
	}
	if hasText && !e.trimmed {
		f.within(&f.trimming, remoteness*trimmingPart, func() {
			e.trimmed = true
			e = f.trim(e)
			f.pump(e)
		})
	}
	part := int64(comparingPart)
	if e.isNovel || e.walk.hasEdge {
		part = urgentComparingPart
	}
	if !e.compared {
		f.within(&f.comparing, remoteness*part, func() { f.compare(e) })
	}
	if hasText && e.compared && !e.extended {
		f.within(&f.extending, remoteness*extendingPart, func() {
			e.extended = true
			f.extend(e)
		})
	}
	if e.isNearest && e.ReadsStdin && f.schedule.direction > 0.5 {
		f.within(&f.preceding, precedingPart, func() { f.precede(e) })
	}
	return e
}

// within runs a stage and adds its work to spent, unless that is over one part in so many of all work.
func (f *fuzzer) within(spent *int64, part int64, stage func()) {
	if start := f.search.Work(); *spent <= start/part {
		stage()
		*spent += f.search.Work() - start
	}
}

// compare learns what an entry compares, and tries the replacements.
func (f *fuzzer) compare(e *entry) {
	f.sample.Set(e.Sample)
	parts := f.mutator.parts(&f.sample, e)
	e.compared, e.comparisons = true, usable(f.sampler.Comparisons(e.Execution), parts, f.search.Rand())
	f.mutator.words.learn(e.comparisons, parts)
	f.replaceCompared(e)
}

// chain runs a few mutants of e, each of which changes the one before.
func (f *fuzzer) chain(e *entry) {
	x := f.search
	f.sample.Set(e.Sample)
	for left := 1 + x.Rand().IntN(longestChain); left > 0 && x.Work() < f.batchEnd; left-- {
		f.mutator.mutate(&f.sample, e, f.schedule.donor(x.Rand()))
		if f.run(e) != nil {
			f.mutator.reward()
			return
		}
	}
}

// run runs the sample that was made from e, and returns the run if the corpus has taken it.
func (f *fuzzer) run(e *entry) *samples.Execution {
	const leastWork, growth, part = 30_000, 4, 1024
	// The limit grows with the search, so that no long run is out of reach, and no hang takes much.
	limit := leastWork + f.search.Work()/part
	if !e.CutOff {
		limit += growth * e.Work
	}
	e.runs++
	f.search.Charge(mutationCost + int64(len(f.sample.Stdin)+len(f.sample.Values))/64)
	return f.sampler.Run(&f.sample, limit)
}
