package chop

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/icfg/slice"
	"github.com/lutra/lutra/symbolic"
)

// recovery is the task of a recovery state, and of those that it forks.
type recovery struct {
	call       *call
	slice      *slice.Slice
	dependent  dependent
	completion *completion // nil if a dependent load asked for it
}

// dependent is a state that waits. It is kept as a snapshot, so that it forks with
// its recovery at no cost: each path that returns restores its own copy.
type dependent struct {
	snapshot *symbolic.Snapshot
	view     *view
}

// completion is the running of all the calls that a state has pending.
type completion struct {
	origin dependent
	// settled, unless it is nil, reports that the witness which the completion was
	// to give is known. origin then takes the place of the paths that are left.
	settled  func() bool
	replaced bool
}

// recover ends s, and starts the recovery that will carry it on.
func (c *chopper) recover(s *symbolic.State, from *call, want need, part *completion) {
	waiting := c.views.Get(s)
	task := &recovery{call: from, dependent: dependent{c.x.Snapshot(s), waiting}, completion: part}
	if want != (need{}) {
		task.slice = c.sliceFor(from.site, want, waiting.outcomes.get(uint64(from.number)))
	}
	v := from.view.clone()
	v.results, v.outcomes, v.recovery = nil, waiting.outcomes, task

	r := c.x.Restore(from.snapshot)
	r.SetPath(s.Path())
	r.Trace(task.slice != nil)
	if task.slice != nil {
		for p := range from.site.premises.All {
			c.x.Rely(r, symbolic.Premise(p.String()))
		}
	}
	c.show(r, v)
	c.x.End(s, symbolic.Retired)
	c.x.Resume(r, nil)

	*c.recoveries++
	*from.site.recovered++
	c.x.Charge(2 * copyCost)
	if c.auto != nil && part == nil {
		c.auto.recovered(from.site, task.slice)
	}
}

// recoverWhole ends a sliced recovery, and runs all of its call for the same inputs.
func (c *chopper) recoverWhole(r *symbolic.State, found *view) {
	task := found.recovery
	c.recover(c.handBack(r, task, found.outcomes), task.call, need{}, task.completion)
}

// handBack ends a recovery state, and returns its dependent state, suspended, with
// its path and a recovery cache.
func (c *chopper) handBack(r *symbolic.State, task *recovery, outcomes table[*outcome]) *symbolic.State {
	s := c.x.Restore(task.dependent.snapshot)
	s.SetPath(r.Path())
	v := task.dependent.view.clone()
	v.outcomes = outcomes
	c.views.Set(s, v)
	c.x.End(r, symbolic.Retired)
	c.x.Charge(2 * copyCost)
	return s
}

// finish ends a recovery whose call has returned, and resumes its dependent state.
func (c *chopper) finish(r *symbolic.State, found *view) {
	task, key := found.recovery, uint64(found.recovery.call.number)
	out := &outcome{slice: task.slice, heap: c.x.Snapshot(r).State().Heap(), changes: found.changes, earlier: found.outcomes.get(key)}
	if register := task.call.site.result; register != icfg.NoReg {
		out.result = r.Frame().Register(register)
	}
	s := c.handBack(r, task, found.outcomes.with(key, out))

	switch v := c.catchUp(s, c.views.Get(s)); {
	case !s.IsLive():
	case task.completion != nil && v != nil && v.pending != nil:
		c.recover(s, v.oldest(), need{}, task.completion)
	default:
		c.x.Resume(s, nil)
	}
}

// complete runs, in order and unsliced, every call that s has pending. Until then
// the path may be one that no run takes, for a skipped call may exit or fault.
func (c *chopper) complete(s *symbolic.State, settled func() bool) {
	v := c.views.Get(s)
	if v == nil || v.recovery != nil && v.recovery.slice != nil {
		return
	}
	v = c.catchUp(s, v)
	if v != nil && v.pending != nil {
		c.recover(s, v.oldest(), need{}, &completion{origin: dependent{c.x.Snapshot(s), v}, settled: settled})
	}
}

func (v *view) oldest() *call {
	p := v.pending
	for p.older != nil {
		p = p.older
	}
	return p.call
}

// dropIfSettled ends a recovery state that was completing a witness which is now
// known, and reports whether it did.
func (c *chopper) dropIfSettled(r *symbolic.State) bool {
	v := c.views.Get(r)
	if !v.isRecovery() {
		return false
	}
	part := v.recovery.completion
	if part == nil || part.settled == nil || !part.settled() {
		return false
	}
	if !part.replaced {
		part.replaced = true
		s := c.x.Restore(part.origin.snapshot)
		c.show(s, part.origin.view)
		c.x.Resume(s, nil)
	}
	c.x.End(r, symbolic.Retired)
	return true
}
