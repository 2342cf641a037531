package coverage

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/rewrite"
)

// isDecision reports whether n is a branch of the user's.
func isDecision(n *icfg.Node) bool {
	return !n.Func.Model && !n.Implicit && (n.Kind == icfg.Switch && len(n.Succs) > 1 || n.Kind == icfg.Branch && n.Succs[0] != n.Succs[1])
}

// splitEdges returns a copy of p in which no successor of a decision has another
// predecessor.
func splitEdges(p *icfg.Program) *icfg.Program {
	p = rewrite.Clone(p)
	predecessors := make([]int, len(p.Nodes))
	for _, n := range p.Nodes {
		for _, next := range n.Succs {
			predecessors[next.ID]++
		}
	}
	for _, f := range p.UserFunctions() {
		var nodes []*icfg.Node
		for _, n := range f.Nodes {
			if nodes = append(nodes, n); !isDecision(n) {
				continue
			}
			for i, next := range n.Succs {
				if predecessors[next.ID] > 1 {
					n.Succs[i] = &icfg.Node{
						Kind: icfg.Nop, Dst: icfg.NoReg, Implicit: true, Succs: []*icfg.Node{next},
						Pos: n.Pos, FirstLine: n.FirstLine, LastLine: n.LastLine,
					}
					nodes = append(nodes, n.Succs[i])
				}
			}
		}
		f.Nodes = nodes
	}
	p.Number()
	return p
}
