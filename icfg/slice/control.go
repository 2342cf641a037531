package slice

// Control dependence is the dominance frontier of the reversed graph, as in Cytron et
// al., "Efficiently Computing Static Single Assignment Form and the Control Dependence
// Graph" (1991).

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/cfg"
)

// controlFlow is that of a function, on the paths that return. A model's refusal
// counts as a return, since the real function would.
type controlFlow struct {
	function *icfg.Function
	preds    [][]*icfg.Node
	// order holds the nodes that can return, each after its postdominators.
	order          []*icfg.Node
	postdominators *cfg.Dominators
	// deciders are the branches on which a node is control dependent.
	deciders [][]*icfg.Node
}

func controlFlowOf(g *icfg.Graph, f *icfg.Function) *controlFlow {
	preds := cfg.Predecessors(f, f.Nodes, func(n *icfg.Node) []*icfg.Node {
		if callee := n.Callee(); callee != nil && !g.CanReturn(callee) {
			return nil
		}
		return n.Succs
	})
	var exits []*icfg.Node
	for _, n := range f.Nodes {
		if n.Kind == icfg.Return || n.Is(icfg.Refuse) {
			exits = append(exits, n)
		}
	}
	reversed := cfg.New(f, exits, func(n *icfg.Node) []*icfg.Node { return preds[n.Index] })
	postdominators := reversed.Dominators()
	return &controlFlow{f, preds, reversed.Order, postdominators, postdominators.Frontiers()}
}
