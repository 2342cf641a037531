package icfg

// Flood is a growing set of nodes: those that any of some stacks could still
// reach. It is not safe for concurrent use.
type Flood struct {
	graph *Graph
	seen  []bool
}

// NewFlood returns an empty flood.
func (g *Graph) NewFlood() *Flood { return &Flood{graph: g, seen: make([]bool, g.vertices())} }

// Add calls visit for each node that stack could still reach, its first node
// included, unless an earlier Add did. All calls together take time linear in
// the program and the stacks.
func (f *Flood) Add(stack CallStack, visit func(*Node)) {
	nodes := f.graph.program.Nodes
	visitVertex := func(v int32) {
		if int(v) < len(nodes) {
			visit(nodes[v])
		}
	}
	var walk unwinding
	for n := range stack {
		resumed, landed := walk.next(f.graph, n)
		for _, at := range [...]arc{resumed, landed} {
			if at.length != Infinite {
				f.graph.forward.spread(at.to, f.seen, visitVertex)
			}
		}
		if walk.nearest() == Infinite {
			break
		}
	}
}
