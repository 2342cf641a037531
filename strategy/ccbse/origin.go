package ccbse

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/strategy"
	"github.com/lutra/lutra/symbolic"
)

// function is one from whose start a target can be reached.
type function struct {
	ir         *icfg.Function
	depth      int  // of the shortest call chain from the entry
	opened     bool // it, or else its callers, have been made origins
	paths      paths
	savedCalls [2]savedCalls // from the entry, and from the middle
}

// origin holds the states that began at one function.
type origin struct {
	function *function         // nil for the entry
	states   symbolic.Searcher // nil until its first turn
	held     int
	aimedBy  *icfg.Distances
}

func (o *origin) Add(s, parent *symbolic.State) {
	o.held++
	o.states.Add(s, parent)
}

func (o *origin) Remove(s *symbolic.State) {
	o.held--
	o.states.Remove(s)
}

func (o *origin) Update(s *symbolic.State) { o.states.Update(s) }

func (o *origin) Next() *symbolic.State { return o.states.Next() }

// level is the origins that are equally far from the entry. They take turns.
type level struct {
	depth   int
	origins []*origin
	next    int
}

// begin finds the functions that lead to a target, and starts at those that hold one.
func (c *searcher) begin() {
	x := c.search
	graph := x.Engine().Graph()
	c.functions = map[*icfg.Function]*function{}
	for work := []*function{{ir: x.Entry()}}; len(work) > 0; work = work[1:] {
		f := work[0]
		c.functions[f.ir] = f
		if c.isMiddle(f.ir) {
			x.Watch(f.ir.Entry(), func(s *symbolic.State) { c.visit(f, s) })
		}
		for _, n := range f.ir.Nodes {
			if n.Kind != icfg.Call {
				continue
			}
			for _, callee := range graph.Callees(n) {
				if c.functions[callee] == nil && c.targets.ReachesBeforeReturn(callee.Entry()) {
					c.functions[callee] = &function{ir: callee, depth: f.depth + 1}
					work = append(work, c.functions[callee])
				}
			}
		}
	}
	for i, target := range x.Options().Targets {
		for _, n := range target.Nodes {
			if x.IsOpen(i) {
				c.open(n.Func)
			}
		}
	}
}

func (c *searcher) isEntry(f *icfg.Function) bool {
	return f == c.search.Entry() || c.search.Options().Entry == nil && c.search.Engine().Program().IsMain(f)
}

// isMiddle reports whether states may start at f. A model takes for granted what
// the rest of the C library has set up, so none start there.
func (c *searcher) isMiddle(f *icfg.Function) bool {
	return !f.Model && !f.IsExternal() && !c.isEntry(f)
}

// open makes an origin of a function or, if states cannot start there, of its callers.
func (c *searcher) open(ir *icfg.Function) {
	f := c.functions[ir]
	if f == nil || f.opened {
		return
	}
	f.opened = true
	switch {
	case c.isMiddle(ir):
		c.enlist(&origin{function: f}, f.depth)
	case !c.isEntry(ir):
		c.openCallers(ir)
	case len(c.levels) == 0 || c.levels[0].depth > 0:
		c.enlist(c.entry, 0)
	}
}

func (c *searcher) openCallers(f *icfg.Function) {
	for _, call := range c.search.Engine().Graph().Callers(f) {
		if call.Kind == icfg.Call {
			c.open(call.Func)
		}
	}
}

func (c *searcher) enlist(o *origin, depth int) {
	i, found := slices.BinarySearchFunc(c.levels, depth, func(l level, depth int) int { return l.depth - depth })
	if !found {
		c.levels = slices.Insert(c.levels, i, level{depth: depth})
	}
	c.levels[i].origins = append(c.levels[i].origins, o)
}

// nextBackward picks a state of an origin, or returns nil if all are exhausted.
//
// The paper always takes the origin nearest to the entry. Here each level passes a
// quarter of its turns to the next, since the paths found so far may suit no caller.
func (c *searcher) nextBackward() *symbolic.State {
	for len(c.levels) > 0 {
		i := 0
		for i+1 < len(c.levels) && c.search.Rand().IntN(4) == 0 {
			i++
		}
		l := &c.levels[i]
		l.next = (l.next + 1) % len(l.origins)
		if s := c.nextOf(l.origins[l.next]); s != nil {
			return s
		}
		l.origins = slices.Delete(l.origins, l.next, l.next+1)
		if len(l.origins) == 0 {
			c.levels = slices.Delete(c.levels, i, i+1)
		}
	}
	return nil
}

// mostHeld keeps an origin from taking the memory that the states from the entry need.
const mostHeld = 1 << 16

// nextOf picks a state of o that may still gain it a path.
func (c *searcher) nextOf(o *origin) *symbolic.State {
	x := c.search
	if o == c.entry {
		return c.pickFrom(o)
	}
	if o.states == nil {
		o.states = c.options.Backward.NewSearcher(x)
		s := x.StartAt(o.function.ir, o)
		s.Trace(true)
		c.cursors.Set(s, &cursor{origin: o.function})
		x.Resume(s, nil)
	}
	for o.held > 0 {
		s := c.pickFrom(o)
		if s == nil || c.cursors.Get(s) == nil {
			return s // it serves a searcher within this one
		}
		full := o.held > mostHeld && x.Rand().IntN(4) > 0
		if !full && c.hasRoom(o.function) && (c.targets.ReachesBeforeReturn(s.Node()) || x.Distance(s) != icfg.Infinite) {
			return s
		}
		x.End(s, symbolic.Retired)
	}
	return nil
}

// goals are the targets, and the starts of the functions that have partial paths.
type goals struct {
	reached   []*function
	stale     bool
	nodes     []*icfg.Node
	distances *icfg.Distances
}

func (c *searcher) pickFrom(o *origin) *symbolic.State {
	aimer, ok := o.states.(strategy.Aimer)
	g := &c.goals
	if !ok || len(g.reached) == 0 {
		return o.Next()
	}
	if g.stale {
		g.nodes = slices.Clone(c.search.Goals())
		for _, f := range g.reached {
			if len(f.paths.all) > 0 {
				g.nodes = append(g.nodes, f.ir.Entry())
			}
		}
		engine := c.search.Engine()
		g.stale, g.distances = false, engine.Graph().Distances(g.nodes)
		c.search.Charge(int64(len(engine.Program().Nodes)))
	}
	if o.aimedBy != g.distances {
		o.aimedBy = g.distances
		aimer.Aim(g.nodes, g.distances)
	}
	return o.Next()
}
