package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
)

// These are the methods of Search by which an extension changes the search.

// Hook subscribes to the events of x. Extensions and searchers may both do so.
func (x *Search) Hook(h Hooks) { x.machine.hooks.add(x.extensions.attributed(h)) }

// Watch calls visit whenever a state is about to execute n, until cancel is
// called. visit may end, suspend or move the state; one that it suspends visits
// again when it is resumed. Other nodes run no slower.
func (x *Search) Watch(n *icfg.Node, visit func(*State)) (cancel func()) {
	x.extensions.inferNeedsEveryPath()
	return x.machine.watch(n, visit)
}

// Exempt says whether an intercepted state may execute n, a Load or a Store, without
// telling the hooks. It then runs at full speed. n must have run before.
func (x *Search) Exempt(n *icfg.Node, on bool) { x.machine.exempt(n, on) }

// PathBeforeFork returns, during [Hooks.Forked], the path that the two states had
// as one.
func (x *Search) PathBeforeFork() *solve.Path { return x.scheduler.unforked }

// Fault returns, during [Hooks.Ended] for a state that has [Faulted], its fault. It is
// nil if an extension ended the state so.
func (x *Search) Fault() *Fault { return x.machine.ending }

// Wrap replaces the searcher of x by one that is built around it. Only Attach
// may call it.
func (x *Search) Wrap(around func(Searcher) Searcher) {
	x.extensions.inferNeedsEveryPath()
	x.scheduler.searcher = around(x.scheduler.searcher)
}

// Suspend takes s from its searcher. If it is never resumed, it counts as cut
// short.
func (x *Search) Suspend(s *State) {
	x.extensions.inferPrunes()
	x.scheduler.suspend(s)
}

// Resume hands a suspended state to its searcher. parent, unless it is nil, is a
// state of that searcher of which s should count as a fork.
func (x *Search) Resume(s, parent *State) { x.scheduler.resume(s, parent) }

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
	x.scheduler.end(s, how)
}

// CutShort declares that some runs of s, from where it stands, will not be
// explored. No target that s could still reach is proved by this plan. s goes on.
func (x *Search) CutShort(s *State, why Reason, detail string) { x.verdicts.cutShort(s, why, detail) }

// GiveUp cuts s short, and ends it.
func (x *Search) GiveUp(s *State, why Reason, detail string) { x.scheduler.giveUp(s, why, detail) }

// Incomplete declares that this plan does not look for every fault, though its
// verdicts on targets stand.
func (x *Search) Incomplete(why Reason, detail string) { x.verdicts.incomplete(why, detail) }

// Memory returns an MMU that changes the heap of s. It is valid until Memory is
// next called, or the hook that called it returns.
func (x *Search) Memory(s *State) *memory.MMU {
	x.machine.bind(s)
	return x.machine.mmu
}

// SetRegister changes a register of the frame of s whose Depth is depth.
func (x *Search) SetRegister(s *State, depth int, r icfg.Reg, v memory.Value) {
	f := s.top
	for ; f.Depth() > depth; f = f.caller {
		if f.caller.shared {
			f.caller = x.machine.frames.copyOf(f.caller)
		}
	}
	f.set(r, v)
}
