package canon

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic"
)

// Iterations says how much of the loop bound a state has used. It is nil if there is
// no bound.
type Iterations []loopIterations

type loopIterations struct {
	depth int
	head  *icfg.Node
	count int
}

// IterationsOf returns those of s.
func IterationsOf(x *symbolic.Search, s *symbolic.State) Iterations {
	if x.Options().LoopBound == 0 {
		return nil
	}
	all := Iterations{}
	for f := s.Frame(); f != nil; f = f.Caller() {
		for head, count := range f.Turns {
			all = append(all, loopIterations{f.Depth(), head, count})
		}
	}
	return all
}

// AtLeast reports whether a state with t has no more iterations left, in any loop, than
// one with other.
func (t Iterations) AtLeast(other Iterations) bool {
	return other == nil || slices.EqualFunc(t, other, func(a, b loopIterations) bool {
		return a.depth == b.depth && a.head == b.head && a.count >= b.count
	})
}
