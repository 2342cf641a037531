// Package samples is what the engine shares with the strategies that explore by concrete inputs:
// fuzzing, concolic search and triage's own. Such a strategy makes its searcher by
//
//	friend.Of(x).Sampling(turn)
//
// where x is its *symbolic.Search, and turn is then called with a [Sampler].
package samples

import (
	"iter"

	"github.com/lutra/lutra/icfg"
)

// Sampler runs the program on samples, for a strategy that explores by concrete inputs. All
// samplers of a run share one corpus, which also takes in Options.Seeds and the inputs with
// which symbolic plans come to new code. What a sample hits is confirmed by the usual
// concrete run. Samples never count towards a proof. All effort is charged to the search.
type Sampler interface {
	// Corpus returns the runs that are worth changing, oldest first. There is at least one.
	// The caller must not change the slice.
	Corpus() []*Execution

	// Run runs a sample, for about so much work after its first read of an input. It
	// returns the run if the corpus has taken it, and otherwise nil. The caller may reuse s.
	Run(s *Sample, limit int64) *Execution

	// Took reports whether the last Run took an edge, as [Execution.Edges] numbers them.
	Took(edge int32) bool

	// Rarity is the larger, the fewer of this worker's runs have done what e is kept for.
	Rarity(e *Execution) float64

	// Distance returns how near e came to an open target in the graph, or [icfg.Infinite].
	Distance(e *Execution) int

	// Promise is the larger, the more new code a small change to e may come to. If it is not zero,
	// best is the one of e.Edges that adds most to it.
	Promise(e *Execution) (sum float64, best int32)

	// Branches yields the Edges of e, in order, each as a Branch or a
	// Switch of the user's and the node that it went to.
	Branches(e *Execution) iter.Seq2[*icfg.Node, *icfg.Node]

	// Comparisons runs the sample of e again, several times slower, and returns what its branches,
	// its switches and its calls such as strcmp compared.
	Comparisons(e *Execution) []Comparison

	// Follow runs a sample with symbolic values beside the concrete ones, and calls visit at each
	// decision that depends on them. Of sample.Stdin, only the offsets from start up to end are symbolic.
	// visit may call Run. Follow stops after about so much work, less that of the visits, and reports
	// whether the run had ended by then.
	Follow(sample *Sample, start, end int, work int64, visit func(Decision)) (ended bool)
}
