package merge

// This file finds the hot values: those that later code may need concrete, so that merging them
// would cost more queries than it saves paths. The term is that of Kuznetsov et al., who estimate
// the queries. Here a value is hot if it may flow into an address, a size, a divisor, a switch or the
// condition that ends a loop. The analysis is a backward reachability over the program's data flow,
// insensitive to flow and context, with memory split by variable or else by width and offset.
// It is only a heuristic: no verdict depends on it.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/cfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// hotness is the graph of data flow, with the hot vertices marked.
type hotness struct {
	graph *icfg.Graph
	// first has, by Function.Index, the vertex of its result, which those of its registers follow.
	first   []vertex
	classes map[class]vertex
	stores  map[*icfg.Node]vertex
	sources [][]vertex // of each vertex
	isHot   []bool
	pending []vertex
}

type vertex int32

// class is the memory of one variable or, with no site, what any pointer gives at an offset.
type class struct {
	site   *icfg.Site
	offset int64
	width  uint8
}

func (g *merger) hotness() *hotness {
	if g.hot == nil {
		g.hot = newHotness(g.x.Engine().Graph())
		g.x.Charge(analysisCost * int64(len(g.x.Engine().Program().Nodes)))
	}
	return g.hot
}

func (g *merger) isHot(f *icfg.Function, r icfg.Reg) bool {
	return !g.mergesValues || g.hotness().isHot[g.hot.register(f, r)]
}

func (g *merger) isHotStore(n *icfg.Node) bool {
	return !g.mergesValues || g.hotness().isHot[g.hot.stores[n]]
}

func newHotness(graph *icfg.Graph) *hotness {
	functions := graph.Program().Functions
	h := &hotness{graph: graph, first: make([]vertex, len(functions)), classes: map[class]vertex{}, stores: map[*icfg.Node]vertex{}}
	var count vertex
	for _, f := range functions {
		h.first[f.Index] = count
		count += vertex(1 + len(f.Regs))
	}
	h.sources = make([][]vertex, count)
	escaped := map[*icfg.Site]bool{}
	for _, f := range functions {
		h.addFunction(f, escaped)
	}
	for c, v := range h.classes {
		if anywhere, ok := h.classes[class{nil, c.offset, c.width}]; ok && escaped[c.site] {
			h.flow(v, anywhere)
			h.flow(anywhere, v)
		}
	}
	h.isHot = make([]bool, len(h.sources))
	for len(h.pending) > 0 {
		v := h.pending[len(h.pending)-1]
		if h.pending = h.pending[:len(h.pending)-1]; !h.isHot[v] {
			h.isHot[v], h.pending = true, append(h.pending, h.sources[v]...)
		}
	}
	h.sources, h.classes = nil, nil
	return h
}

func (h *hotness) register(f *icfg.Function, r icfg.Reg) vertex {
	return h.first[f.Index] + 1 + vertex(r)
}

func (h *hotness) flow(from, to vertex) { h.sources[to] = append(h.sources[to], from) }

func (h *hotness) flowFrom(f *icfg.Function, to vertex, operands ...icfg.Operand) {
	for _, o := range operands {
		if o.Kind == icfg.InRegister {
			h.flow(h.register(f, o.Reg), to)
		}
	}
}

func (h *hotness) mark(f *icfg.Function, operands ...icfg.Operand) {
	for _, o := range operands {
		if o.Kind == icfg.InRegister {
			h.pending = append(h.pending, h.register(f, o.Reg))
		}
	}
}

// addFunction also notes the variables whose addresses f passes on.
func (h *hotness) addFunction(f *icfg.Function, escaped map[*icfg.Site]bool) {
	if f.AddressTaken {
		h.pending = append(h.pending, h.first[f.Index])
	}
	sites := make([]*icfg.Site, len(f.Regs)) // the variable that each register points into
	siteOf := func(o icfg.Operand) *icfg.Site {
		if o.Kind == icfg.InRegister {
			return sites[o.Reg]
		}
		return o.Site
	}
	for _, n := range f.Nodes {
		passed := n.Args
		switch {
		case n.Kind == icfg.Alloc:
			sites[n.Dst] = n.Site
		case n.Kind == icfg.Assign && n.Op == term.OpAdd && f.Regs[n.Dst].Name == "":
			sites[n.Dst], passed = siteOf(n.Args[0]), nil
		case n.Kind == icfg.Load || n.Kind == icfg.Store:
			h.addAccess(n, siteOf(n.Args[0]))
			passed = n.Args[1:]
		case n.Kind == icfg.Free || n.Kind == icfg.Fill:
			passed = nil
		}
		for _, o := range passed {
			if site := siteOf(o); site != nil {
				escaped[site] = true
			}
		}
		h.addNode(n)
	}
	h.markLoopExits(f)
}

func (h *hotness) addAccess(n *icfg.Node, site *icfg.Site) {
	c := class{site: site, offset: n.Offset + int64(n.Args[0].Value)}
	if n.Kind == icfg.Load {
		c.width = n.Func.Regs[n.Dst].Width
	} else {
		c.width = n.Args[1].Width
	}
	v, ok := h.classes[c]
	if !ok {
		v = vertex(len(h.sources))
		h.classes[c], h.sources = v, append(h.sources, nil)
	}
	if n.Kind == icfg.Load {
		h.flow(v, h.register(n.Func, n.Dst))
	} else {
		h.stores[n] = v
		h.flowFrom(n.Func, v, n.Args[1])
	}
}

func (h *hotness) addNode(n *icfg.Node) {
	f := n.Func
	switch n.Kind {
	case icfg.Move, icfg.Assign:
		h.flowFrom(f, h.register(f, n.Dst), n.Args...)
		h.mark(f, costlyOperands(n)...)
	case icfg.Branch:
		h.mark(f, costlyOperands(n)...)
	case icfg.Load, icfg.Store:
		h.mark(f, n.Args[0])
	case icfg.Return:
		h.flowFrom(f, h.first[f.Index], n.Args...)
	case icfg.Call:
		h.addCall(n)
	default:
		if !n.Is(icfg.Assume) && !n.Is(icfg.Exit) {
			h.mark(f, n.Args...)
		}
	}
}

// costlyOperands returns those that make an operation hard for a solver, if they are symbolic.
func costlyOperands(n *icfg.Node) []icfg.Operand {
	switch {
	case n.Kind == icfg.Move:
	case n.Op.IsFloat(), n.Op == term.OpMul && n.Args[0].Kind == icfg.InRegister && n.Args[1].Kind == icfg.InRegister:
		return n.Args
	case semantics.IsDivision(n.Op) || semantics.IsShift(n.Op):
		return n.Args[1:]
	}
	return nil
}

func (h *hotness) addCall(n *icfg.Node) {
	callee, arguments := n.Callee(), n.Args[1:]
	if callee == nil {
		h.mark(n.Func, n.Args...)
		return
	}
	named := min(len(arguments), len(callee.Params))
	for i, o := range arguments[:named] {
		h.flowFrom(n.Func, h.register(callee, callee.Params[i]), o)
	}
	h.mark(n.Func, arguments[named:]...)
	if site := n.Succs[0]; site.Dst != icfg.NoReg {
		h.flow(h.first[callee.Index], h.register(n.Func, site.Dst))
	}
}

// markLoopExits leaves out the exits by which the program fails, as at an assertion.
func (h *hotness) markLoopExits(f *icfg.Function) {
	graph := cfg.Of(f)
	var innermost []*icfg.Node // by Node.Index, the head of the last loop that was found to hold a node
	for _, head := range graph.Order {
		body := graph.Loop(head)
		if body != nil && innermost == nil {
			innermost = make([]*icfg.Node, len(f.Nodes))
		}
		for _, n := range body {
			innermost[n.Index] = head
		}
		for _, n := range body {
			if slices.ContainsFunc(n.Succs, func(next *icfg.Node) bool { return innermost[next.Index] != head && !h.endsRun(next) }) {
				h.mark(f, n.Args...)
			}
		}
	}
}

// endsRun reports whether a short straight run from n comes to a call that never returns.
func (h *hotness) endsRun(n *icfg.Node) bool {
	const longest = 8
	for range longest {
		if callee := n.Callee(); callee != nil && !h.graph.CanReturn(callee) || n.Kind == icfg.Intrinsic && len(n.Succs) == 0 {
			return true
		}
		if len(n.Succs) != 1 {
			break
		}
		n = n.Succs[0]
	}
	return false
}
