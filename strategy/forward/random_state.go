package forward

import (
	"math/rand/v2"

	"github.com/lutra/lutra/strategy/internal/hold"
	"github.com/lutra/lutra/symbolic"
)

// RandomState gives every state the same chance, which favours the parts of a
// program that fork most.
func RandomState() symbolic.Strategy {
	return searchers(func(x *symbolic.Search) symbolic.Searcher { return &randomState{random: x.Rand()} })
}

type randomState struct {
	random *rand.Rand
	bag    hold.Bag
}

func (r *randomState) Add(s, _ *symbolic.State) { r.bag.Add(s) }

func (r *randomState) Remove(s *symbolic.State) { r.bag.Remove(s) }

func (*randomState) Update(*symbolic.State) {}

func (r *randomState) Next() *symbolic.State {
	if len(r.bag.States) == 0 {
		return nil
	}
	return r.bag.States[r.random.IntN(len(r.bag.States))]
}
