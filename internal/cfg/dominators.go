package cfg

// Dominators are computed by the iteration of Cooper, Harvey and Kennedy, "A Simple,
// Fast Dominance Algorithm" (2001).

import (
	"slices"

	"github.com/lutra/lutra/icfg"
)

// Dominators is the dominator tree of a graph. It is immutable.
type Dominators struct {
	graph  *Graph
	parent []int32 // a rank, by rank
}

// Values of Dominators.parent that are not ranks.
const (
	aboveRoots = -1 // the one vertex that is taken to lead to every root
	undecided  = -2
)

// Dominators computes the dominator tree of g.
func (g *Graph) Dominators() *Dominators {
	d := &Dominators{graph: g, parent: slices.Repeat([]int32{undecided}, len(g.Order))}
	for _, root := range g.roots {
		d.parent[g.Rank(root)] = aboveRoots
	}
	for changed := true; changed; {
		changed = false
		for i, n := range g.Order {
			if d.parent[i] == aboveRoots {
				continue
			}
			parent := int32(undecided)
			for _, pred := range g.Preds(n) {
				if rank := g.rank[pred.Index]; d.parent[rank] != undecided {
					parent = d.commonAncestor(parent, rank)
				}
			}
			changed = changed || d.parent[i] != parent
			d.parent[i] = parent
		}
	}
	return d
}

func (d *Dominators) commonAncestor(a, b int32) int32 {
	if a == undecided {
		return b
	}
	for a != b {
		a, b = min(a, b), d.parent[max(a, b)]
	}
	return a
}

// Immediate returns the last node before n on every path to it from a root. It returns
// nil if there is none, or n is not in the graph.
func (d *Dominators) Immediate(n *icfg.Node) *icfg.Node {
	if rank := d.graph.Rank(n); rank != Unreached && d.parent[rank] != aboveRoots {
		return d.graph.Order[d.parent[rank]]
	}
	return nil
}

// Dominates reports whether b is in the graph, and a is on every path to it.
func (d *Dominators) Dominates(a, b *icfg.Node) bool {
	x, y := d.graph.rank[a.Index], d.graph.rank[b.Index]
	return x != Unreached && y != Unreached && d.commonAncestor(x, y) == x
}

// Frontiers returns the dominance frontier of each node, by Node.Index. In a graph that
// is turned round, those are the branches on which the node is control dependent.
func (d *Dominators) Frontiers() [][]*icfg.Node {
	g := d.graph
	frontiers := make([][]*icfg.Node, len(g.rank))
	for i, n := range g.Order {
		for _, pred := range g.Preds(n) {
			for rank := g.rank[pred.Index]; rank != d.parent[i]; rank = d.parent[rank] {
				frontier := &frontiers[g.Order[rank].Index]
				if len(*frontier) > 0 && (*frontier)[len(*frontier)-1] == n {
					break
				}
				*frontier = append(*frontier, n)
			}
		}
	}
	return frontiers
}
