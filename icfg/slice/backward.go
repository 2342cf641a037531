package slice

// A backward slice is the closure of a criterion under data and control dependence:
// Weiser, "Program Slicing" (1984).

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/icfg/pointsto"
	"github.com/lutra/lutra/internal/semantics"
)

// use is a register just before a node.
type use struct {
	node int32
	reg  icfg.Reg
}

// anyName stands in a use for the count from which names derive.
const anyName = icfg.NoReg

// closure grows a slice until it has all that it depends on. Dependences through
// registers follow the control flow; those through memory do not.
type closure struct {
	*Slicer
	*Slice
	relevant pointsto.Set
	grew     bool // relevant has
	work     []func()
}

// Backward returns the slice for a criterion.
func (s *Slicer) Backward(criterion Criterion) *Slice {
	c := &closure{Slicer: s, Slice: &Slice{parts: map[*icfg.Function]*part{}}}
	for f, flow := range s.flows {
		size := len(f.Nodes)
		c.parts[f] = &part{
			controlFlow: flow, roles: make([]role, size), next: make([]*icfg.Node, size),
			params: map[icfg.Reg]bool{}, read: map[use]bool{},
		}
	}
	c.relevant.Add(criterion.Memory)
	if criterion.Result {
		c.needResult(c.parts[s.callee])
	}
	for _, n := range s.users {
		if s.effects[n].Refuses {
			c.keep(n)
		}
	}
	for c.grew = true; c.grew; {
		c.grew = false
		for _, n := range s.users {
			if e := s.effects[n]; !c.Keeps(n) && (e.Mod.Intersects(c.relevant) || e.Freed.Intersects(c.relevant)) {
				c.keep(n)
			}
		}
		for len(c.work) > 0 {
			job := c.work[len(c.work)-1]
			c.work = c.work[:len(c.work)-1]
			job()
		}
	}
	c.finish()
	return c.Slice
}

// pass makes a sliced run come to n as often as the whole call does.
func (c *closure) pass(n *icfg.Node) {
	p := c.parts[n.Func]
	if p.roles[n.Index] == dropped {
		p.roles[n.Index] = passed
		for _, decider := range p.deciders[n.Index] {
			c.keep(decider)
		}
	}
}

func (c *closure) keep(n *icfg.Node) {
	if !c.Keeps(n) {
		c.work = append(c.work, func() { c.follow(n) })
	}
}

// follow keeps n, and what it depends on.
func (c *closure) follow(n *icfg.Node) {
	p := c.parts[n.Func]
	if p.roles[n.Index] == kept {
		return
	}
	c.pass(n)
	p.roles[n.Index] = kept
	if n.Kind == icfg.Call {
		c.needOperand(n, 0)
		for _, callee := range c.callees(n) {
			callee.calls = append(callee.calls, n)
			c.enter(n, callee)
		}
		return
	}
	for i := range n.Args {
		c.needOperand(n, i)
	}
	if e := c.effects[n]; e != nil && c.relevant.Add(e.Ref) {
		c.grew = true
	}
	if isCounted(n) {
		c.needName(n)
	}
}

// isCounted reports whether n may take a name from its invocation.
func isCounted(n *icfg.Node) bool { return semantics.EffectOf(n).Named }

// callees returns the functions that n may enter during the sliced call.
func (c *closure) callees(n *icfg.Node) []*part {
	var parts []*part
	for _, f := range c.graph.Callees(n) {
		if p := c.parts[f]; p != nil {
			parts = append(parts, p)
		}
	}
	return parts
}

// enter gives a callee what it needs, so far, of a kept call.
func (c *closure) enter(call *icfg.Node, callee *part) {
	f := callee.function
	for i := range call.Args[1:] {
		if i >= len(f.Params) || callee.params[f.Params[i]] {
			c.needOperand(call, i+1)
		}
	}
	// A missing argument is an arbitrary value, which has a name.
	if callee.names || len(call.Args)-1 < len(f.Params) {
		c.needName(call)
	}
}

func (c *closure) reenter(callee *part) {
	c.work = append(c.work, func() {
		for _, call := range callee.calls {
			c.enter(call, callee)
		}
	})
}

func (c *closure) needOperand(n *icfg.Node, i int) {
	if n.Args[i].Kind != icfg.InRegister {
		return
	}
	p, r := c.parts[n.Func], n.Args[i].Reg
	p.walkBack(n, r, func(m *icfg.Node) bool {
		switch {
		case m == nil:
			p.params[r] = true
			c.reenter(p)
		case m.Dst != r:
			return true
		case m.Kind == icfg.ReturnSite:
			for _, call := range p.preds[m.Index] {
				c.keep(call)
				for _, callee := range c.callees(call) {
					c.needResult(callee)
				}
			}
		default:
			c.keep(m)
		}
		return false
	})
}

func (c *closure) needResult(p *part) {
	if p.result {
		return
	}
	p.result = true
	for _, n := range p.function.Nodes {
		if n.Kind == icfg.Return {
			c.keep(n)
			if len(n.Args) == 0 { // the result is an arbitrary value, which has a name
				c.needName(n)
			}
		}
	}
}

// needName keeps the count of n's invocation right up to n.
func (c *closure) needName(n *icfg.Node) {
	p := c.parts[n.Func]
	if !p.names {
		p.names = true
		c.reenter(p)
	}
	if c.countsByNode(n.Func) {
		return
	}
	p.walkBack(n, anyName, func(m *icfg.Node) bool {
		if m != nil && isCounted(m) {
			c.pass(m)
		}
		return true
	})
}

// walkBack visits the nodes before n, and nil for what comes before the entry, as
// far as visit allows. It does not repeat an earlier walk for the same register.
func (p *part) walkBack(n *icfg.Node, r icfg.Reg, visit func(*icfg.Node) bool) {
	for work := []*icfg.Node{n}; len(work) > 0; {
		n, work = work[len(work)-1], work[:len(work)-1]
		if p.read[use{n.Index, r}] {
			continue
		}
		p.read[use{n.Index, r}] = true
		if n.Index == 0 {
			visit(nil)
		}
		for _, pred := range p.preds[n.Index] {
			if visit(pred) {
				work = append(work, pred)
			}
		}
	}
}

// finish works out where each dropped node leads, and what the slice gets wrong.
func (c *closure) finish() {
	c.result = c.parts[c.callee].result
	for _, p := range c.parts {
		var exit *icfg.Node // any Return will do for a path whose result is not needed
		for _, n := range p.order {
			switch after := p.postdominators.Immediate(n); {
			case n.Kind == icfg.Return:
				exit, p.roles[n.Index], p.next[n.Index] = n, kept, n
			case p.roles[n.Index] != dropped:
				p.next[n.Index] = n
			case after == nil:
				p.next[n.Index] = exit
			default:
				p.next[n.Index] = p.next[after.Index]
			}
			if p.roles[n.Index] == kept {
				c.Slice.size++
			}
		}
	}
	for _, n := range c.users {
		if e := c.effects[n]; !c.Keeps(n) && c.Next(n) != nil {
			c.unwritten.Add(e.Mod)
			c.unfreed.Add(e.Freed)
		}
	}
}
