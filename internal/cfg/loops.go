package cfg

// Loops are found from the back edges of a depth-first search. A loop's body is as in
// Havlak, "Nesting of Reducible and Irreducible Loops" (1997), and the strongly
// connected components are those of Kosaraju and Sharir's two searches.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
)

// IsBackEdge reports whether an edge of g closes a loop. Every cycle has such an edge.
func (g *Graph) IsBackEdge(from, to *icfg.Node) bool {
	return g.forest.IsAncestor(to.Index, from.Index)
}

// IsHead reports whether a back edge leads to n.
func (g *Graph) IsHead(n *icfg.Node) bool { return g.forest.IsHead(n.Index) }

// Loop returns the body of the loop at head, inner loops included, by rank and so with
// head first. It returns nil for a node that is no head. Where a loop has several
// entries, an edge from outside may lead into the middle of its body.
func (g *Graph) Loop(head *icfg.Node) []*icfg.Node {
	if !g.IsHead(head) {
		return nil
	}
	body := g.markBackwards([]*icfg.Node{head}, make([]bool, len(g.rank)), func(n *icfg.Node) bool {
		return g.forest.IsAncestor(head.Index, n.Index)
	})
	slices.SortFunc(body, func(a, b *icfg.Node) int { return g.Rank(a) - g.Rank(b) })
	return body
}

// OnCycles marks, by Node.Index, the nodes that one invocation may run more than once:
// those on a cycle, and those that may follow a SetJump.
func (g *Graph) OnCycles() []bool {
	repeats := make([]bool, len(g.rank))
	if slices.ContainsFunc(g.Order, g.IsHead) {
		assigned := make([]bool, len(g.rank))
		for i, n := range g.Order {
			component := g.markBackwards(g.Order[i:i+1], assigned, g.Has)
			for _, member := range component {
				repeats[member.Index] = g.IsHead(n)
			}
		}
	}
	var landings []*icfg.Node
	for _, n := range g.Order {
		if n.Is(icfg.SetJump) {
			landings = append(landings, g.successors(n)...)
		}
	}
	if len(landings) > 0 {
		for _, n := range New(g.Function, landings, g.successors).Order {
			repeats[n.Index] = true
		}
	}
	return repeats
}
