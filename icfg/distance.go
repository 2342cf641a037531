package icfg

import "sync"

// Distances tells how far a run is from the nearest of some targets, along
// paths on which calls and returns match: the PN-paths of Ma et al., "Directed
// Symbolic Execution". Each edge counts one, except that the edges which only
// opaque code takes count as very long. It is safe for concurrent use.
type Distances struct {
	graph *Graph
	// By vertex, for paths that do not leave its invocation but to enter callees.
	reaches []bool
	lengths func() []int32 // computed on first use, since Reaches needs none
}

// Distances prepares to measure distances to targets, in time linear in the
// part of the program that leads to them.
func (g *Graph) Distances(targets []*Node) *Distances {
	d := &Distances{graph: g, reaches: make([]bool, g.vertices())}
	roots := make([]int32, len(targets))
	for i, t := range targets {
		roots[i] = t.ID
		g.backward.spread(t.ID, d.reaches, nil)
	}
	d.lengths = sync.OnceValue(func() []int32 { return g.backward.shortest(roots) })
	return d
}

// From returns the length of the shortest path from stack to a target: 0 at a
// target, and Infinite if there is none.
func (d *Distances) From(stack CallStack) int {
	lengths := d.lengths()
	var walk struct { // one variable, so that one allocation serves the loop
		unwinding
		best int32
	}
	walk.best = Infinite
	for n := range stack {
		resumed, landed := walk.next(d.graph, n)
		walk.best = min(walk.best, plus(resumed.length, lengths[resumed.to]), plus(landed.length, lengths[landed.to]))
		if walk.nearest() >= walk.best {
			break
		}
	}
	return int(walk.best)
}

// Reaches reports whether From(stack) is finite. It looks at no more frames than
// it must.
func (d *Distances) Reaches(stack CallStack) bool {
	var walk struct {
		unwinding
		found bool
	}
	for n := range stack {
		resumed, landed := walk.next(d.graph, n)
		walk.found = resumed.length != Infinite && d.reaches[resumed.to] || landed.length != Infinite && d.reaches[landed.to]
		if walk.found || walk.nearest() == Infinite {
			break
		}
	}
	return walk.found
}

// ReachesBeforeReturn reports whether n leads to a target while its invocation
// lasts, callees included. It is one look-up, and implies Reaches for every
// stack that starts with n.
func (d *Distances) ReachesBeforeReturn(n *Node) bool { return d.reaches[n.ID] }

// LocalDistances tells how far a node is from the nearest target in its own
// function, stepping over calls. It guides a search and proves nothing.
type LocalDistances struct {
	lengths map[*Function][]int32
}

// LocalDistances prepares to measure intraprocedural distances to targets.
func (g *Graph) LocalDistances(targets []*Node) *LocalDistances {
	roots := map[*Function][]int32{}
	for _, t := range targets {
		roots[t.Func] = append(roots[t.Func], t.Index)
	}
	d := &LocalDistances{lengths: make(map[*Function][]int32, len(roots))}
	for f, indices := range roots {
		backward := predecessors(f)
		d.lengths[f] = backward.shortest(indices)
	}
	return d
}

// From returns the length of the shortest path from n to a target in n's
// function, and Infinite if there is none.
func (d *LocalDistances) From(n *Node) int {
	if lengths, ok := d.lengths[n.Func]; ok {
		return int(lengths[n.Index])
	}
	return Infinite
}
