package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve"
)

func (c *scheduler) searcherOf(s *State) Searcher {
	if s.aux != nil {
		return s.aux.owner
	}
	return c.searcher
}

// admit gives a suspended state its index.
func (c *scheduler) admit(s *State) {
	if last := len(c.free) - 1; last >= 0 {
		s.index, c.free = c.free[last], c.free[:last]
		c.states[s.index] = s
	} else {
		s.index = int32(len(c.states))
		c.states = append(c.states, s)
	}
	if s.aux == nil {
		c.primary++
	}
}

// adopt takes in a state that is new to c.
func (c *scheduler) adopt(s *State) {
	c.admit(s)
	c.hasForked = c.hasForked || s.forks > 0
	for _, h := range c.machine.hooks.all {
		if h.Started != nil && s.status != ended {
			h.Started(s)
		}
	}
	c.resume(s, nil)
}

// fork splits s in two, with the given paths. The caller hands the new state over.
func (c *scheduler) fork(s *State, kept, other *solve.Path) *State {
	if !c.hasForked && s.aux == nil {
		c.noteFirstFork(s)
	}
	s.forks++
	child := &State{}
	c.machine.copyState(child, s)
	c.unforked, s.path, child.path = s.path, kept, other
	c.admit(child)
	c.forks++
	c.chargeFork(s)
	for _, k := range c.slots {
		k.inherit(child, s)
	}
	for _, hook := range c.machine.hooks.forked {
		hook(s, child)
	}
	c.machine.bind(s)
	c.forked = append(c.forked, child)
	return child
}

func (c *scheduler) end(s *State, how Ending) {
	if s.status == ended {
		return
	}
	was := s.status
	s.status = ended
	for _, hook := range c.machine.hooks.ended {
		hook(s, how)
	}
	if was == queued {
		c.searcherOf(s).Remove(s)
	}
	for _, k := range c.slots {
		k.clear(s)
	}
	c.states[s.index], c.free = nil, append(c.free, s.index)
	if s.aux == nil {
		c.primary--
	}
	if how == Moved {
		return
	}
	if how == Pruned {
		c.pruned++
	} else if how != Retired {
		c.paths++
	}
	c.machine.recycle(s)
}

func (c *scheduler) suspend(s *State) {
	if s.status == queued {
		s.status = suspended
		c.searcherOf(s).Remove(s)
	}
}

func (c *scheduler) resume(s, parent *State) {
	if s.status != suspended {
		return
	}
	if parent != nil && parent.status != queued {
		parent = nil
	}
	s.status = queued
	c.searcherOf(s).Add(s, parent)
}

func (c *scheduler) giveUp(s *State, why Reason, detail string) {
	if s.status != ended {
		c.verdicts.cutShort(s, why, detail)
		c.end(s, GivenUp)
	}
}

func (c *scheduler) giveUpAll(why Reason, detail string) {
	c.planRun.lostStates.Store(true)
	for c.primary > 0 {
		for i := range c.states {
			if s := c.states[i]; s != nil {
				c.giveUp(s, why, detail)
			}
		}
	}
}

// abandon cuts short the states that are left when the run ends. It tells no one.
func (c *scheduler) abandon(why Reason, detail string) {
	c.machine.hooks = hookSet{}
	type place struct {
		at     *icfg.Node
		caller *Frame
	}
	var last place
	for _, s := range c.states {
		if s == nil || s.aux != nil || last == (place{s.top.at, s.top.caller}) {
			continue
		}
		last = place{s.top.at, s.top.caller}
		c.verdicts.cutShort(s, why, detail)
		if c.planRun.isAllUnfinished(c.run) {
			return
		}
	}
}
