package forward

import (
	"math/rand/v2"

	"github.com/lutra/lutra/strategy/internal/hold"
	"github.com/lutra/lutra/symbolic"
)

// RandomPath walks down the tree of forks and flips a coin at each that has states
// on both sides. No part of the program can starve another by forking more.
func RandomPath() symbolic.Strategy {
	return searchers(func(x *symbolic.Search) symbolic.Searcher {
		return &randomPath{random: x.Rand(), forks: make([]fork, 1)}
	})
}

// randomPath drops a fork once one side has ended. A walk then takes at most
// log2(states) steps on average, however deep the tree.
type randomPath struct {
	random *rand.Rand
	forks  []fork // the first is not a fork, but has the root as its first side
	spare  tree   // heads a list of unused forks, linked through above
	leaves hold.Table[leaf]
}

// tree is a place in forks, or the complement of a state's index. Zero is empty.
type tree int32

type fork struct {
	above tree
	sides [2]tree
}

type leaf struct {
	state *symbolic.State
	above tree
}

func leafOf(s *symbolic.State) tree { return ^tree(s.Index()) }

func (r *randomPath) Add(s, parent *symbolic.State) {
	if parent == nil || r.leaves.Of(parent).state != parent {
		// Beside the root, a stream of newcomers would starve the states already here.
		parent = r.Next()
	}
	r.leaves.Of(s).state = s
	if parent == nil {
		r.replace(0, 0, leafOf(s))
		return
	}
	joint := r.spare
	if joint == 0 {
		joint, r.forks = tree(len(r.forks)), append(r.forks, fork{})
	}
	r.spare = r.forks[joint].above
	r.forks[joint].sides = [2]tree{leafOf(parent), leafOf(s)}
	r.replace(r.leaves.Of(parent).above, leafOf(parent), joint)
	r.leaves.Of(parent).above, r.leaves.Of(s).above = joint, joint
}

func (r *randomPath) Remove(s *symbolic.State) {
	joint := r.leaves.Of(s).above
	*r.leaves.Of(s) = leaf{}
	if joint == 0 {
		r.forks[0].sides[0] = 0
		return
	}
	f := r.forks[joint]
	other := f.sides[0]
	if other == leafOf(s) {
		other = f.sides[1]
	}
	r.replace(f.above, joint, other)
	r.forks[joint].above, r.spare = r.spare, joint
}

// replace hangs a tree from a fork, in the place of another.
func (r *randomPath) replace(above, old, with tree) {
	if sides := &r.forks[above].sides; sides[0] == old {
		sides[0] = with
	} else {
		sides[1] = with
	}
	if with > 0 {
		r.forks[with].above = above
	} else {
		r.leaves.At(int32(^with)).above = above
	}
}

func (*randomPath) Update(*symbolic.State) {}

func (r *randomPath) Next() *symbolic.State {
	at := r.forks[0].sides[0]
	if at == 0 {
		return nil
	}
	for at > 0 {
		for coins, left := r.random.Uint64(), 64; left > 0 && at > 0; coins, left = coins>>1, left-1 {
			at = r.forks[at].sides[coins&1]
		}
	}
	return r.leaves.At(int32(^at)).state
}
