package icfg

import "github.com/lutra/lutra/internal/cfg/dfs"

// BackEdges names edges of a function such that every cycle has one, whether or
// not it has a single entry. It is immutable, and safe for concurrent use.
//
// A long jump counts as a back edge, and the node after a SetJump as a head.
type BackEdges struct {
	forest   *dfs.Forest
	landings []bool // by node: it follows a SetJump
}

// Loops finds the back edges of f.
func Loops(f *Function) *BackEdges {
	b := &BackEdges{landings: make([]bool, len(f.Nodes))}
	b.forest = dfs.Search(len(f.Nodes), f.Nodes, func(n *Node) int32 { return n.Index }, func(n *Node) []*Node { return n.Succs })
	for _, n := range f.Nodes {
		if n.Is(SetJump) {
			b.landings[n.Succs[0].Index] = true
		}
	}
	return b
}

// IsHead reports whether a back edge leads to n.
func (b *BackEdges) IsHead(n *Node) bool { return b.landings[n.Index] || b.forest.IsHead(n.Index) }

// IsBackEdge reports whether the step from one node to the next, which is in the
// analysed function, closes a loop.
func (b *BackEdges) IsBackEdge(from, to *Node) bool {
	if from.Is(LongJump) {
		return true
	}
	return from.Func == to.Func && from.Kind != Return && (from.Kind != Call || to.Kind == ReturnSite) &&
		b.forest.IsAncestor(to.Index, from.Index)
}
