// Package cfg gives the orders, dominators and loops of one function's control-flow
// graph. Graphs need not be reducible. The edges are those of Node.Succs, so a long
// jump is not one; only [Graph.OnCycles] counts it.
package cfg

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/cfg/dfs"
)

// Graph is the part of a function that some roots lead to. It is not safe for
// concurrent use.
type Graph struct {
	Function *icfg.Function
	// Order is the reverse postorder: every edge but a back edge leads forwards in it.
	Order []*icfg.Node

	roots      []*icfg.Node
	successors func(*icfg.Node) []*icfg.Node
	forest     *dfs.Forest
	rank       []int32        // by Node.Index
	preds      [][]*icfg.Node // by Node.Index; nil until it is needed
}

// Unreached is the rank of a node that is not in a graph.
const Unreached = -1

// Of returns the graph of f from its entry.
func Of(f *icfg.Function) *Graph {
	return New(f, f.Nodes[:1], func(n *icfg.Node) []*icfg.Node { return n.Succs })
}

// New returns a graph over the nodes of f with other roots and edges. With the
// edges turned round and the returns as roots, its dominators are postdominators.
func New(f *icfg.Function, roots []*icfg.Node, successors func(*icfg.Node) []*icfg.Node) *Graph {
	g := &Graph{Function: f, roots: roots, successors: successors, rank: slices.Repeat([]int32{Unreached}, len(f.Nodes))}
	g.forest = dfs.Search(len(f.Nodes), roots, func(n *icfg.Node) int32 { return n.Index }, successors)
	g.Order = make([]*icfg.Node, 0, len(g.forest.Postorder))
	for _, i := range slices.Backward(g.forest.Postorder) {
		g.rank[i] = int32(len(g.Order))
		g.Order = append(g.Order, f.Nodes[i])
	}
	return g
}

// Rank returns the place of n in Order, or Unreached.
func (g *Graph) Rank(n *icfg.Node) int { return int(g.rank[n.Index]) }

// Has reports whether a root leads to n.
func (g *Graph) Has(n *icfg.Node) bool { return g.rank[n.Index] != Unreached }

// Preds returns the nodes of g that have an edge to n, by rank. The caller must not
// modify the slice.
func (g *Graph) Preds(n *icfg.Node) []*icfg.Node {
	if g.preds == nil {
		g.preds = Predecessors(g.Function, g.Order, g.successors)
	}
	return g.preds[n.Index]
}

// Predecessors turns round the edges that leave some nodes of f. The result is by
// Node.Index.
func Predecessors(f *icfg.Function, nodes []*icfg.Node, successors func(*icfg.Node) []*icfg.Node) [][]*icfg.Node {
	preds := make([][]*icfg.Node, len(f.Nodes))
	for _, n := range nodes {
		for _, next := range successors(n) {
			preds[next.Index] = append(preds[next.Index], n)
		}
	}
	return preds
}

// LeadingTo marks, by Node.Index, goals and the nodes of g from which one of them may
// follow. Goals in other functions are ignored.
func (g *Graph) LeadingTo(goals []*icfg.Node) []bool {
	marked := make([]bool, len(g.rank))
	g.markBackwards(goals, marked, func(n *icfg.Node) bool { return n.Func == g.Function })
	return marked
}

// markBackwards marks, and returns, the admitted nodes that lead to one of from
// through admitted nodes that were not marked.
func (g *Graph) markBackwards(from []*icfg.Node, marked []bool, admits func(*icfg.Node) bool) []*icfg.Node {
	var found []*icfg.Node
	mark := func(nodes []*icfg.Node) {
		for _, n := range nodes {
			if admits(n) && !marked[n.Index] {
				marked[n.Index] = true
				found = append(found, n)
			}
		}
	}
	mark(from)
	for i := 0; i < len(found); i++ {
		mark(g.Preds(found[i]))
	}
	return found
}
