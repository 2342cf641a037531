package translate

// This file computes a weak topological order (Bourdoncle, "Efficient chaotic iteration
// strategies with widenings", 1993), by splitting strongly connected components again and again.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/cfg"
)

// function is a function's nodes in an order in which each loop is contiguous, and every edge
// leads forwards or to the head of a loop around it.
type function struct {
	order []*icfg.Node
	// place is by Node.Index. end is by place: where the loop with that head ends, or else zero.
	place, end []int
	live       *icfg.Live
	// frames has the first slot of the registers, by depth of recursion.
	frames []int
}

func (t *translator) function(f *icfg.Function) *function {
	if t.functions[f] == nil {
		g := cfg.Of(f)
		ordered := &function{place: make([]int, len(f.Nodes)), end: make([]int, len(g.Order))}
		ordered.arrange(g, g.Order, make([]bool, len(f.Nodes)))
		t.functions[f] = ordered
		t.Spend(stepWork * int64(len(f.Nodes)))
	}
	return t.functions[f]
}

// arrange appends some nodes, given in reverse postorder. It finds their components as in
// Kosaraju's algorithm. pending is all false before and after.
func (f *function) arrange(g *cfg.Graph, nodes []*icfg.Node, pending []bool) {
	for _, n := range nodes {
		pending[n.Index] = true
	}
	var components [][]*icfg.Node
	for _, n := range nodes {
		if !pending[n.Index] {
			continue
		}
		pending[n.Index] = false
		component := []*icfg.Node{n}
		for i := 0; i < len(component); i++ {
			for _, p := range g.Preds(component[i]) {
				if pending[p.Index] && g.Rank(p) > g.Rank(n) {
					pending[p.Index], component = false, append(component, p)
				}
			}
		}
		components = append(components, component)
	}
	for _, component := range components {
		head, at := component[0], len(f.order)
		f.place[head.Index], f.order = at, append(f.order, head)
		if len(component) > 1 || slices.Contains(head.Succs, head) {
			slices.SortFunc(component, func(a, b *icfg.Node) int { return g.Rank(a) - g.Rank(b) })
			f.arrange(g, component[1:], pending)
			f.end[at] = len(f.order)
		}
	}
}

// isOrdered reports whether an edge keeps to the order. One in an irreducible loop may not.
func (f *function) isOrdered(from, to *icfg.Node) bool {
	a, b := f.place[from.Index], f.place[to.Index]
	return a < b || a < f.end[b]
}
