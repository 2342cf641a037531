package slice

import (
	"slices"

	"github.com/lutra/lutra/icfg"
)

// shape is the control flow of a function, on the paths that return. A model's
// refusal counts as a return, since the real function would.
type shape struct {
	function *icfg.Function
	preds    [][]*icfg.Node
	// order holds the nodes that can return, each after its postdominators.
	order []*icfg.Node
	// after is the immediate postdominator of each node in order. Nil stands for
	// the exit, which follows every Return.
	after []*icfg.Node
	// deciders are the branches on which a node is control dependent.
	deciders [][]*icfg.Node
}

func shapeOf(g *icfg.Graph, f *icfg.Function) *shape {
	size := len(f.Nodes)
	s := &shape{function: f, preds: make([][]*icfg.Node, size), after: make([]*icfg.Node, size), deciders: make([][]*icfg.Node, size)}
	for _, n := range f.Nodes {
		if callee := n.Callee(); callee != nil && !g.CanReturn(callee) {
			continue
		}
		for _, next := range n.Succs {
			s.preds[next.Index] = append(s.preds[next.Index], n)
		}
	}
	rank := s.sort()
	s.postdominate(rank)
	for _, n := range s.order {
		for _, m := range n.Succs {
			for ; m != s.after[n.Index] && rank[m.Index] > 0; m = s.after[m.Index] {
				s.deciders[m.Index] = append(s.deciders[m.Index], n)
			}
		}
	}
	return s
}

// sort fills order by a depth-first search backwards from the returns. It gives
// each node's place there, counting from 1, and 0 for one that cannot return.
func (s *shape) sort() []int {
	rank := make([]int, len(s.function.Nodes))
	var visit func(n *icfg.Node)
	visit = func(n *icfg.Node) {
		if rank[n.Index] == 0 {
			rank[n.Index] = 1
			for _, pred := range s.preds[n.Index] {
				visit(pred)
			}
			s.order = append(s.order, n)
		}
	}
	for _, n := range s.function.Nodes {
		if n.Kind == icfg.Return || n.Is(icfg.Refuse) {
			visit(n)
		}
	}
	slices.Reverse(s.order)
	for i, n := range s.order {
		rank[n.Index] = i + 1
	}
	return rank
}

// postdominate fills after, by the iteration of Cooper, Harvey and Kennedy.
func (s *shape) postdominate(rank []int) {
	meet := func(a, b *icfg.Node) *icfg.Node {
		for a != b {
			if a == nil || b != nil && rank[b.Index] > rank[a.Index] {
				a, b = b, a
			}
			a = s.after[a.Index]
		}
		return a
	}
	known := make([]bool, len(rank))
	for changed := true; changed; {
		changed = false
		for _, n := range s.order {
			var after *icfg.Node
			first := true
			for _, next := range n.Succs {
				switch {
				case !known[next.Index]:
				case first:
					after, first = next, false
				default:
					after = meet(after, next)
				}
			}
			changed = changed || !known[n.Index] || s.after[n.Index] != after
			s.after[n.Index], known[n.Index] = after, true
		}
	}
}
