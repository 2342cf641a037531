package merge

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/cfg"
	"github.com/lutra/lutra/internal/friend"
)

// function is what is known of a function, whatever the state.
type function struct {
	graph   *cfg.Graph
	live    *icfg.Live
	repeats []bool    // by Node.Index
	regions []*region // by the Node.Index of their entries
	// hasObjects says that a return ends the life of some object.
	hasObjects bool
	// namesKnown says that makesNames is set.
	namesKnown, makesNames bool
}

func (g *merger) function(f *icfg.Function) *function {
	if g.functions[f.Index] == nil {
		graph := cfg.Of(f)
		g.functions[f.Index] = &function{
			graph: graph, live: icfg.Liveness(f), repeats: graph.OnCycles(), regions: make([]*region, len(f.Nodes)),
			hasObjects: f.Varargs != icfg.NoReg || slices.ContainsFunc(f.Nodes, func(n *icfg.Node) bool { return n.Kind == icfg.Alloc }),
		}
		g.x.Charge(analysisCost * int64(len(f.Nodes)))
	}
	return g.functions[f.Index]
}

// The cost of one node, in plain instructions.
const (
	analysisCost = 50
	encodingCost = 100
	checkingCost = 1
)

// region is the acyclic code that follows a node in its function.
type region struct {
	nodes []*icfg.Node // in reverse postorder, from the entry
	// mayJoin is false if no two of its paths can meet.
	mayJoin bool
	branch
}

func (g *merger) regionAt(entry *icfg.Node) *region {
	f := g.function(entry.Func)
	if f.regions[entry.Index] == nil {
		const nodesPerCase = 2
		f.regions[entry.Index] = newRegion(f.graph, entry, g.regionSize+nodesPerCase*len(entry.Succs))
	}
	return f.regions[entry.Index]
}

// newRegion takes the nodes that follow entry in reverse postorder, up to the heads of loops. Labels
// do not count towards its size.
func newRegion(graph *cfg.Graph, entry *icfg.Node, size int) *region {
	r := &region{}
	seen := map[*icfg.Node]bool{}
	for frontier := []*icfg.Node{entry}; len(frontier) > 0; {
		n := frontier[0]
		frontier = frontier[1:]
		if n.Kind != icfg.Nop {
			if size == 0 {
				continue
			}
			size--
		}
		r.nodes = append(r.nodes, n)
		r.mayJoin = r.mayJoin || n.Kind == icfg.Return || n.Kind == icfg.Call
		for _, next := range n.Succs {
			r.mayJoin = r.mayJoin || seen[next]
			if !seen[next] && graph.Has(next) && !graph.IsHead(next) && isEncodable(next) {
				i, _ := slices.BinarySearchFunc(frontier, next, func(a, b *icfg.Node) int { return graph.Rank(a) - graph.Rank(b) })
				frontier = slices.Insert(frontier, i, next)
			}
			seen[next] = true
		}
	}
	return r
}

// isEncodable reports whether a region may hold n.
func isEncodable(n *icfg.Node) bool {
	switch n.Kind {
	case icfg.Nop, icfg.Move, icfg.Assign, icfg.Undefine, icfg.Branch, icfg.Switch, icfg.ReturnSite, icfg.Return:
		return true
	case icfg.Load, icfg.Store:
		return !n.Atomic
	case icfg.Call:
		callee := n.Callee()
		return callee != nil && !callee.IsExternal() && callee.Varargs == icfg.NoReg &&
			slices.EqualFunc(callee.Params, n.Args[1:], func(param icfg.Reg, o icfg.Operand) bool { return callee.Regs[param].Width == o.Width })
	}
	return n.Is(icfg.Premise)
}

// matters reports whether the value that r has at n may make a difference.
func (g *merger) matters(n *icfg.Node, r icfg.Reg) bool {
	return g.function(n.Func).live.IsLive(n, r) || g.leaks && n.Func.Regs[r].Name != ""
}

// isCounted reports whether later names depend on how often a call has run. An invocation is named
// by that count, and its inputs and objects by the invocation.
func (g *merger) isCounted(call *icfg.Node) bool {
	return g.function(call.Func).repeats[call.Index] && (g.makesNames(call.Callee()) || friend.Of(g.x).SharesName(call))
}

// makesNames is false only if no invocation of f makes an input, an object or an unknown value.
func (g *merger) makesNames(f *icfg.Function) bool {
	info := g.function(f)
	if !info.namesKnown {
		info.namesKnown, info.makesNames = true, true // the answer for a function that is recursive
		info.makesNames = len(f.Nodes) > g.regionSize || slices.ContainsFunc(f.Nodes, g.makesName)
	}
	return info.makesNames
}

func (g *merger) makesName(n *icfg.Node) bool {
	switch n.Kind {
	case icfg.Call:
		return !isEncodable(n) || g.makesNames(n.Callee())
	case icfg.Return:
		// A function that falls off its end returns an unknown value.
		return len(n.Args) == 0 && slices.ContainsFunc(n.Func.Nodes, func(m *icfg.Node) bool { return m.Kind == icfg.Return && len(m.Args) > 0 })
	}
	return friend.Of(g.x).MakesName(n) || n.IsOpaque()
}
