package symbolic

import (
	"fmt"
	"slices"
	"sync"

	"github.com/lutra/lutra/icfg"
)

// obstacle says why something is not proved.
type obstacle struct {
	reason Reason
	detail string
}

// note keeps the first cause. A bound gives way to any other, so that it is
// reported only when it is the sole one.
func (m *obstacle) note(other obstacle) {
	if m.reason == "" || m.reason == Bound && other.reason != Bound {
		*m = other
	}
}

// incompleteness records what one plan has left unexplored. Its workers share it.
type incompleteness struct {
	mu        sync.Mutex
	whole     obstacle
	obstacles []obstacle // by target
	floods    map[Reason]*icfg.Flood
	premises  map[Premise]*icfg.Flood
	rests     [][]Premise // by target
	// firstClean is a target before which mayProve need not look.
	firstClean int
}

// CutShort declares that some runs of s, from where it stands, will not be
// explored. No target that s could still reach is proved by this plan. s goes on.
func (x *Search) CutShort(s *State, why Reason, detail string) {
	if x.replay != nil {
		return
	}
	x.tellCut(s, why)
	if s.aux != nil || s.status == ended {
		return
	}
	l := &x.planRun.incompleteness
	l.mu.Lock()
	defer l.mu.Unlock()
	m := sync.OnceValue(func() obstacle {
		if why == Timeout || why == Interrupted || why == OutOfMemory {
			return obstacle{why, detail}
		}
		return obstacle{why, fmt.Sprintf("%s: %s", s.UserNode().Pos, detail)}
	})
	if l.whole.reason == "" || l.whole.reason == Bound {
		l.whole.note(m())
	}
	if len(l.obstacles) == 0 {
		return
	}
	if l.floods[why] == nil {
		l.floods[why] = x.newFlood()
	}
	x.run.ahead(s, l.floods[why], func(target int) { l.obstacles[target].note(m()) })
}

func (x *Search) tellCut(s *State, why Reason) {
	for _, h := range x.hooks.all {
		if h.CutShort != nil && s.status != ended {
			h.CutShort(s, why)
		}
	}
	if s.status != ended {
		x.bind(s)
	}
}

// GiveUp cuts s short, and ends it.
func (x *Search) GiveUp(s *State, why Reason, detail string) {
	if s.status == ended {
		return
	}
	if x.replay != nil {
		x.replay.stuck = fmt.Errorf("%s: %s", s.UserNode().Pos, detail)
	}
	x.CutShort(s, why, detail)
	x.remove(s, GivenUp)
}

// giveUp is GiveUp for a node's code, which then has nothing more to do.
func (x *Search) giveUp(s *State, why Reason, detail string) bool {
	x.GiveUp(s, why, detail)
	return false
}

func (x *Search) giveUpAll(why Reason, detail string) {
	x.planRun.lostStates.Store(true)
	for x.primary > 0 {
		for i := range x.states {
			if s := x.states[i]; s != nil {
				x.GiveUp(s, why, detail)
			}
		}
	}
}

// abandon cuts short the states that are left when the run ends. It tells no one.
func (x *Search) abandon(why Reason, detail string) {
	x.hooks = hookSet{}
	type place struct {
		at     *icfg.Node
		caller *Frame
	}
	var last place
	for _, s := range x.states {
		if s == nil || s.aux != nil || last == (place{s.top.at, s.top.caller}) {
			continue
		}
		last = place{s.top.at, s.top.caller}
		x.CutShort(s, why, detail)
		if !x.planRun.mayProve(x.run) {
			return
		}
	}
}

// Incomplete declares that this plan does not look for every fault, though its
// verdicts on targets stand.
func (x *Search) Incomplete(why Reason, detail string) {
	l := &x.planRun.incompleteness
	l.mu.Lock()
	defer l.mu.Unlock()
	l.whole.note(obstacle{why, detail})
}

// withholdProof keeps this plan from proving some targets that s has hit, or may have.
func (x *Search) withholdProof(s *State, targets []int, why Reason, detail string) {
	x.tellCut(s, why)
	if s.aux != nil || s.status == ended {
		return
	}
	m := obstacle{why, fmt.Sprintf("%s: %s", s.UserNode().Pos, detail)}
	l := &x.planRun.incompleteness
	l.mu.Lock()
	defer l.mu.Unlock()
	l.whole.note(m)
	for _, target := range targets {
		l.obstacles[target].note(m)
	}
}

// rely notes that what s does from here on rests on a premise.
func (x *Search) rely(s *State, p Premise) {
	if x.replay != nil || s.aux != nil {
		return
	}
	if len(x.options.Targets) == 0 {
		if part := x.options.Inputs.undeclaredPart(p); part != 0 {
			x.run.undeclared.Or(uint32(part))
		}
		return
	}
	l := &x.planRun.incompleteness
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.premises[p] == nil {
		l.premises[p] = x.newFlood()
	}
	x.run.ahead(s, l.premises[p], func(target int) {
		if !slices.Contains(l.rests[target], p) {
			l.rests[target] = append(l.rests[target], p)
		}
	})
}

// ahead visits the targets that s could still reach, but for some that an earlier
// call with the same flood did.
func (run *exploration) ahead(s *State, flood *icfg.Flood, visit func(target int)) {
	visitAll := func(targets []int) {
		for _, target := range targets {
			visit(target)
		}
	}
	flood.Add(s.Stack, func(n *icfg.Node) {
		visitAll(run.nodeTargets[n])
		visitAll(run.faultTargets[n])
		if len(run.exits) > 0 && run.isExit(n) {
			for target, leaks := range run.mayLeak {
				if leaks {
					visit(target)
				}
			}
		}
	})
	if len(run.faultTargets) > 0 {
		for call := range s.pendingCalls {
			visitAll(run.faultTargets[call])
		}
	}
}

// newFlood returns an empty flood. A search from an entry whose variables are unknown
// stands for every call of that entry, so also for those that unseen code makes.
func (x *Search) newFlood() *icfg.Flood {
	flood := x.engine.Graph().NewFlood()
	if !x.options.InitialGlobals {
		flood.Entry = x.options.Entry
	}
	if len(x.options.Functions) > 0 {
		flood.IsSupplied = func(f *icfg.Function) bool { return x.options.Functions[f.Name] != nil }
	}
	return flood
}
