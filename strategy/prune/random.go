package prune

import (
	"github.com/lutra/lutra/strategy"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/internal/hold"
	"github.com/lutra/lutra/symbolic"
)

// Random is the paper's random mode, for programs too large to explore whole. It
// takes turns at the two steps of KLEE's search and at a third, which picks the
// state most likely to finish a subtree and so to yield an interpolant. It prunes
// only together with [New].
func Random() symbolic.Strategy {
	return strategy.RoundRobin(forward.RandomPath(), forward.CovNew(), finishing{})
}

type finishing struct{}

func (finishing) NewSearcher(*symbolic.Search) symbolic.Searcher { return &finisher{} }

// finisher picks the state with the most forks behind it, and the newest of those.
// Every other branch of its last fork has ended or is a single state.
type finisher struct {
	heap  hold.Heap
	clock int64
}

func (f *finisher) Add(s, _ *symbolic.State) { f.Update(s) }

func (f *finisher) Update(s *symbolic.State) {
	const clockBits = 31
	f.clock++
	f.heap.Set(s, -(int64(s.Forks())<<clockBits | f.clock&(1<<clockBits-1)))
}

func (f *finisher) Remove(s *symbolic.State) { f.heap.Remove(s) }

func (f *finisher) Next() *symbolic.State { return f.heap.Min() }
