package symbolic

import "github.com/lutra/lutra/solve"

func (x *Search) searcherOf(s *State) Searcher {
	if s.aux != nil {
		return s.aux.owner
	}
	return x.searcher
}

func (x *Search) copyState(to, from *State) {
	*to = *from
	to.heap = x.mmu.Fork(&from.heap)
	to.top, to.status = x.frames.copyOf(from.top), suspended
}

// admit gives a suspended state its index.
func (x *Search) admit(s *State) {
	if last := len(x.free) - 1; last >= 0 {
		s.index, x.free = x.free[last], x.free[:last]
		x.states[s.index] = s
	} else {
		s.index = int32(len(x.states))
		x.states = append(x.states, s)
	}
	if s.aux == nil {
		x.primary++
	}
}

// adopt takes in a state that is new to x.
func (x *Search) adopt(s *State) {
	x.admit(s)
	for _, h := range x.hooks.all {
		if h.Started != nil && s.status != ended {
			h.Started(s)
		}
	}
	x.Resume(s, nil)
}

// fork splits s in two, with the given paths. The caller hands the new state over.
func (x *Search) fork(s *State, kept, other *solve.Path) *State {
	s.forks++
	child := &State{}
	x.copyState(child, s)
	x.unforked, s.path, child.path = s.path, kept, other
	x.admit(child)
	x.stats.Forks++
	for _, k := range x.slots {
		k.inherit(child, s)
	}
	for _, hook := range x.hooks.forked {
		hook(s, child)
	}
	x.bind(s)
	x.forked = append(x.forked, child)
	return child
}

// End ends s. To give a path up, use [Search.GiveUp].
func (x *Search) End(s *State, how Ending) {
	if s.status == ended {
		return
	}
	if how == GivenUp {
		x.GiveUp(s, Approximation, "an extension gave the path up")
		return
	}
	x.extensions.inferPrunes()
	x.remove(s, how)
}

func (x *Search) remove(s *State, how Ending) {
	if s.status == ended {
		return
	}
	was := s.status
	s.status = ended
	for _, hook := range x.hooks.ended {
		hook(s, how)
	}
	if was == queued && x.replay == nil {
		x.searcherOf(s).Remove(s)
	}
	for _, k := range x.slots {
		k.clear(s)
	}
	x.states[s.index], x.free = nil, append(x.free, s.index)
	if s.aux == nil {
		x.primary--
	}
	if how == Moved {
		return
	}
	if how == Pruned {
		x.stats.Pruned++
	} else if how != Retired {
		x.stats.Paths++
	}
	for f := s.top; f != nil && !f.shared; {
		caller := f.caller
		x.frames.put(f)
		f = caller
	}
	*s = State{status: ended}
}
