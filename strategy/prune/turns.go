package prune

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic"
)

// turns says how much of the loop bound a state has used. It is nil if there is
// no bound.
type turns []loopTurns

type loopTurns struct {
	depth int
	head  *icfg.Node
	count int
}

func turnsOf(x *symbolic.Search, s *symbolic.State) turns {
	if x.Options().LoopBound == 0 {
		return nil
	}
	all := turns{}
	for f := s.Frame(); f != nil; f = f.Caller() {
		for head, count := range f.Turns {
			all = append(all, loopTurns{f.Depth(), head, count})
		}
	}
	return all
}

// atLeast reports whether a state with t has no more turns left, in any loop, than
// one with other.
func (t turns) atLeast(other turns) bool {
	return other == nil || slices.EqualFunc(t, other, func(a, b loopTurns) bool {
		return a.depth == b.depth && a.head == b.head && a.count >= b.count
	})
}
