package prove

import (
	"slices"

	"github.com/lutra/lutra/icfg"
)

// functionInfo is what the analysis needs of a function's graph.
type functionInfo struct {
	function *icfg.Function
	order    []*icfg.Node // reverse postorder
	rank     []int        // in order, by Node.Index
	isHead   []bool
	live     *icfg.Live

	setsJump, hasOpaque bool
	mayReturnNothing    bool
}

func (p *Prover) infoOf(f *icfg.Function) *functionInfo {
	if s := p.infos[f]; s != nil {
		return s
	}
	s := &functionInfo{function: f, order: postorder(f), rank: make([]int, len(f.Nodes)), isHead: make([]bool, len(f.Nodes)), live: icfg.Liveness(f)}
	slices.Reverse(s.order)
	for i, n := range s.order {
		s.rank[n.Index] = i
	}
	for _, n := range s.order {
		for _, next := range n.Succs {
			s.isHead[next.Index] = s.isHead[next.Index] || s.isBackEdge(n, next)
		}
		s.setsJump = s.setsJump || n.Is(icfg.SetJump)
		s.hasOpaque = s.hasOpaque || n.IsOpaque()
		s.mayReturnNothing = s.mayReturnNothing || n.Kind == icfg.Return && len(n.Args) == 0 && !f.IsExternal()
	}
	p.infos[f] = s
	return s
}

func (s *functionInfo) isBackEdge(from, to *icfg.Node) bool {
	return s.rank[to.Index] <= s.rank[from.Index]
}

func postorder(f *icfg.Function) []*icfg.Node {
	var order []*icfg.Node
	taken := make([]int, len(f.Nodes)) // successors, plus one once the node is entered
	taken[0] = 1
	for path := []*icfg.Node{f.Entry()}; len(path) > 0; {
		n := path[len(path)-1]
		if taken[n.Index] > len(n.Succs) {
			order, path = append(order, n), path[:len(path)-1]
			continue
		}
		next := n.Succs[taken[n.Index]-1]
		if taken[n.Index]++; taken[next.Index] == 0 {
			taken[next.Index], path = 1, append(path, next)
		}
	}
	return order
}

// leadingTo marks, by Node.Index, the nodes from which one of goals may follow.
func (s *functionInfo) leadingTo(goals []*icfg.Node) []bool {
	leads := make([]bool, len(s.rank))
	for _, n := range goals {
		if n.Func == s.function {
			leads[n.Index] = true
		}
	}
	for changed := true; changed; {
		changed = false
		for _, n := range slices.Backward(s.order) {
			if !leads[n.Index] && slices.ContainsFunc(n.Succs, func(next *icfg.Node) bool { return leads[next.Index] }) {
				leads[n.Index], changed = true, true
			}
		}
	}
	return leads
}

// usage says what a program may do to a static object.
type usage struct {
	addressed bool // other than by naming it in a load or a store
	written   bool
}

func surveyStatics(program *icfg.Program, closed bool) map[*icfg.Site]usage {
	statics := map[*icfg.Site]usage{}
	anything := usage{addressed: true, written: true}
	for _, site := range program.Sites {
		if site.Storage == icfg.Static && (site.Model || site.Undefined || !site.Internal && !closed) {
			statics[site] = anything
		}
		for _, r := range site.Relocs {
			statics[r.Value.Site] = anything
		}
	}
	for _, n := range program.Nodes {
		for i, o := range n.Args {
			switch {
			case o.Kind != icfg.SiteAddress || i == 0 && n.Kind == icfg.Load:
			case i == 0 && n.Kind == icfg.Store:
				statics[o.Site] = usage{statics[o.Site].addressed, true}
			default:
				statics[o.Site] = anything
			}
		}
	}
	return statics
}

func (p *Prover) isConstant(site *icfg.Site) bool {
	return site.Storage == icfg.Static && !site.Undefined && (site.ReadOnly || !p.statics[site].written)
}

// effects are what a call may do beyond writing to what is escaped.
type effects struct {
	frees  bool
	stores map[*icfg.Site]bool // the static objects that it may store to by name
}

// mayRunUnseen counts a call through a pointer, which a library's user may have aimed.
func (p *Prover) mayRunUnseen(n *icfg.Node) bool {
	if n.Is(icfg.Refuse) {
		// The C library calls only functions whose addresses are taken, which the graph has.
		return !p.closed || p.hooksLibrary
	}
	return n.IsOpaque() || !p.closed && !n.Func.Model && n.Kind == icfg.Call && (n.Callee() == nil || takesCallback(n.Callee()))
}

// effectsOf returns those of a call of f, or of any function if f is nil.
func (p *Prover) effectsOf(f *icfg.Function) *effects {
	if e := p.effects[f]; e != nil {
		return e
	}
	e := &effects{frees: f == nil, stores: map[*icfg.Site]bool{}}
	if p.isSelfContained(f) {
		p.effects[f] = e
		return e
	}
	functions := p.graph.Program().Functions
	if f != nil {
		functions = p.graph.Reachable(f)
	}
	// Code that cannot be seen may call, by name, any function that is not static.
	isOpen := f != nil && slices.ContainsFunc(functions, func(g *icfg.Function) bool { return slices.ContainsFunc(g.Nodes, p.mayRunUnseen) })
	if isOpen || !p.closed && takesCallback(f) {
		p.effects[f] = p.effectsOf(nil)
		return p.effects[f]
	}
	for _, g := range functions {
		for _, n := range g.Nodes {
			e.frees = e.frees || n.Kind == icfg.Free && n.Site == nil || n.Is(icfg.Refuse)
			if n.Kind == icfg.Store && n.Args[0].Kind == icfg.SiteAddress {
				e.stores[n.Args[0].Site] = true
			}
		}
	}
	p.effects[f] = e
	return e
}
