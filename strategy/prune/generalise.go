package prune

import (
	"errors"

	"github.com/lutra/lutra/strategy/prune/internal/widen"
	"github.com/lutra/lutra/symbolic"
)

// Generalise returns an extension that proves loops whose states never repeat. At
// the head of a loop it replaces a state by a wider one, described by linear
// equalities, congruences, bounds and orderings, and widens that until a further
// turn adds nothing: it is then an inductive invariant.
//
// A wider state may hit a target that no run does. The search then starts again,
// with more precision, and after a few attempts gives up. So it seldom finds a
// witness, and belongs beside a plan that does. Its own may have no other pruning:
//
//	Plans: []symbolic.Plan{
//		{Strategy: forward.DFS(), Extensions: []symbolic.Extension{prune.New()}},
//		{Strategy: forward.BFS(), Extensions: []symbolic.Extension{prune.Generalise()}},
//	}
func Generalise() symbolic.Extension { return generalisation{} }

type generalisation struct{}

func (generalisation) Traits() symbolic.Traits { return symbolic.Traits{Prunes: true, Widens: true} }

func (generalisation) Attach(x *symbolic.Search) error {
	// Covering relies on states that a new attempt would drop.
	if x.Plan().Count(func(t symbolic.Traits) bool { return t.Prunes || t.Widens }) > 1 {
		return errors.New("prune.Generalise cannot share a plan with other pruning; give it one of its own")
	}
	widen.Attach(x)
	return nil
}
