package chop

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/icfg/pointsto"
)

// site is a call in the program that is skipped, or might be.
type site struct {
	edge
	// effects come from source, which is the sound analysis or its estimate.
	effects *pointsto.Effects
	source  *pointsto.Result
	result  icfg.Reg // NoReg unless something reads it
	named   bool     // by the user
	active  bool

	// atTarget is what leadsToTarget found for the targets that aim measures to.
	aim      *icfg.Distances
	atTarget bool

	skipped, recovered *int64
	slicing
	record
}

func (c *chopper) siteOf(e edge) *site {
	for _, at := range c.sites[e.call] {
		if at.edge == e {
			return at
		}
	}
	at := &site{edge: e, result: icfg.NoReg}
	if back := e.call.Succs[0]; back.Dst != icfg.NoReg && c.x.Engine().Liveness(back.Func).IsLive(back, back.Dst) {
		at.result = back.Dst
	}
	c.sites[e.call] = append(c.sites[e.call], at)
	return at
}

// obstacle says why a call can never be skipped, and is empty if it can.
func (c *chopper) obstacle(at *site) string {
	g := c.x.Engine().Graph()
	switch {
	case !g.CanReturn(at.callee):
		return "it never returns"
	case g.MayLongJump(at.callee):
		return "it may longjmp"
	case at.result != icfg.NoReg && slices.ContainsFunc(at.call.Func.Nodes, func(n *icfg.Node) bool { return n.Is(icfg.SetJump) }):
		return "its result is used by a function that calls setjmp"
	}
	if analysed := c.analyse(); !analysed {
		return "the time or the memory ran out before it was analysed"
	}
	if at.effects == nil {
		c.findEffects(at)
	}
	switch i := slices.IndexFunc(at.effects.Functions, (*icfg.Function).IsExternal); {
	case !at.effects.Unknown:
		return ""
	case i >= 0:
		return "what it modifies is unknown, since " + at.effects.Functions[i].Name + " has no body"
	case len(at.effects.Functions) == 0:
		return "no run gets there"
	}
	return "what it modifies is unknown, since it runs code that is not supported"
}

// The costs of things, in the plain instructions of Search.Work.
const (
	analysisCost = 10   // for each node
	slicerCost   = 2000 // for each node
	stepCost     = 60   // of the points-to solver
	copyCost     = 150
	lookupCost   = 10
)

// size returns the number of nodes that the call may run.
func (at *site) size() int {
	size := 0
	for _, f := range at.effects.Functions {
		size += len(f.Nodes)
	}
	return size
}

// leadsToTarget reports whether an open target may be hit during the call.
func (c *chopper) leadsToTarget(at *site) bool {
	if d := c.x.Distances(); d != at.aim {
		at.aim = d
		// A fault in a model counts as one of the call.
		at.atTarget = d.ReachesBeforeReturn(at.callee.Entry()) || at.callee.Model && c.mayFaultAt(at.call)
	}
	return at.atTarget
}

func (c *chopper) mayFaultAt(call *icfg.Node) bool {
	for i, t := range c.x.Options().Targets {
		if t.Fault && c.x.IsOpen(i) && slices.Contains(t.Nodes, call) {
			return true
		}
	}
	return false
}

// activate starts to skip a call that has no obstacle.
func (c *chopper) activate(at *site) {
	if !at.active {
		c.reviewExemptions(at)
	}
	at.active = true
	c.watch(at.call)
	c.watch(at.call.Succs[0])
	if at.result != icfg.NoReg {
		c.watchResult(at.call.Func, at.result)
	}
}

func (c *chopper) watch(n *icfg.Node) {
	if !c.watched[n] {
		c.watched[n] = true
		c.x.Watch(n, c.visit)
	}
}
