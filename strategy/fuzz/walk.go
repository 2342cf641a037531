package fuzz

import "github.com/lutra/lutra/internal/samples"

// A random walk among the inputs that come to one branch. The corpus keeps only the cheapest of
// them, which may be many changes away from any that leaves the branch by its other way, with nothing
// new on the road. So a mutant that still takes the edge is the parent of the next.

// walk is where that of an entry has come to.
type walk struct {
	edge    int32
	hasEdge bool
	at      *samples.Sample // nil before the first step
}

// aim starts the walk anew, unless it already keeps to that edge.
func (w *walk) aim(edge int32, hasEdge bool) {
	if w.edge != edge || w.hasEdge != hasEdge {
		*w = walk{edge: edge, hasEdge: hasEdge}
	}
}

// step tries one step of the walk of e.
func (f *fuzzer) step(e *entry) {
	const mostGrowth, spareWork = 2, 2000
	x, w := f.search, &e.walk
	if w.at == nil {
		w.at = &samples.Sample{}
		w.at.Set(e.Sample)
	}
	f.sample.Set(w.at)
	f.mutator.mutate(&f.sample, e, f.schedule.donor(x.Rand()))
	start := x.Work()
	if f.run(e) != nil {
		f.mutator.reward()
	}
	if f.sampler.Took(w.edge) && x.Work()-start < mostGrowth*e.Work+spareWork {
		w.at.Set(&f.sample)
	}
}
