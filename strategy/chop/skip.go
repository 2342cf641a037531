package chop

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic"
)

// mostPending is how many calls one path may have skipped and not recovered. Each
// keeps a snapshot alive, so later ones are run in the ordinary way.
const mostPending = 1024

// call is one invocation that a path has skipped. It is immutable.
type call struct {
	site     *site
	number   int // among the calls that the path has skipped, from 1
	snapshot *symbolic.Snapshot
	view     *view // of the snapshot
}

// visit is the watcher of every node that matters to chopping.
func (c *chopper) visit(s *symbolic.State) {
	n, v := s.Node(), c.views.Get(s)
	switch {
	case s.IsAuxiliary():
	case v.isRecovery():
		if from := v.recovery.call; n == from.site.call.Succs[0] && s.Frame().ID() == from.snapshot.State().Frame().ID() {
			c.finish(s, v)
		}
	case v != nil && v.results != nil && !c.useResults(s, v):
	case n.Kind == icfg.Call:
		if at := c.siteEntered(s); at != nil && at.active {
			c.skip(s, at)
		}
	}
}

// siteEntered returns the site for the function that s is about to call. A call
// whose pointer depends on the input has none.
func (c *chopper) siteEntered(s *symbolic.State) *site {
	n := s.Node()
	p := c.x.Operand(s.Frame(), n.Args[0])
	if !p.IsPlainPointer() || p.Bits() != 0 {
		return nil
	}
	for _, at := range c.sites[n] {
		if at.callee == p.Object().Function() {
			return at
		}
	}
	return nil
}

func (c *chopper) skip(s *symbolic.State, at *site) {
	before := c.views.Get(s)
	after := before.clone()
	if after.pending.len() >= mostPending {
		return
	}
	if c.leadsToTarget(at) {
		if !c.PastTargets || !at.named {
			return
		}
		c.x.CutShort(s, symbolic.Approximation, "a call of "+at.callee.Name+" that may reach a target was skipped; take it out of chop.Skip")
	}
	if !s.IsLive() {
		return
	}
	if at.source != c.analysis {
		if allowed := c.guess(s, at); !allowed {
			return
		}
	}
	if at.skipped == nil {
		c.announce(at)
	}
	*at.skipped++
	c.x.Charge(copyCost)

	after.count++
	skipped := &call{site: at, number: after.count, snapshot: c.x.Snapshot(s), view: before}
	after.pending = after.pending.push(skipped, nil)
	if !slices.Contains(after.sites, at) {
		after.sites = append(slices.Clip(after.sites), at)
	}
	back := at.call.Succs[0]
	if at.result != icfg.NoReg {
		after.results = append(slices.Clip(after.results), result{s.Frame().ID(), at.result, skipped})
	}
	c.show(s, after)
	s.SetRegister(back.Dst, memory.Value{})
	s.Jump(back)
}

// announce is called when a site is first skipped.
func (c *chopper) announce(at *site) {
	at.skipped, at.recovered = c.x.Counter(counterName(skippedCounter, at)), c.x.Counter(counterName(recoveredCounter, at))
	if c.x.Options().AllFaults {
		const caveat = "faults inside skipped calls were not looked for"
		c.x.Incomplete(symbolic.Approximation, caveat+"; run without chop.Skip")
		if !c.Optional {
			c.x.Warn(caveat)
		}
	}
}

// show gives s a view, or none if it no longer needs one.
func (c *chopper) show(s *symbolic.State, v *view) {
	if v.pending == nil && len(v.results) == 0 && v.recovery == nil {
		v = nil
	}
	c.views.Set(s, v)
	s.Intercept(v != nil)
}
