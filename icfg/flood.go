package icfg

// Flood is a growing set of nodes: those that any of some stacks could still
// reach. It is not safe for concurrent use.
type Flood struct {
	graph *Graph
	seen  []bool

	// Entry, if set, is a function that unseen code is not taken to call by name. That is
	// sound for the entry of a search which covers every call of it.
	Entry *Function
	// IsSupplied, if set, names the functions with no body that are not unseen code,
	// since something else stands for them. They call nothing by name.
	IsSupplied func(*Function) bool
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
				f.graph.forward.spreadAlong(at.to, f.seen, f.follows, visitVertex)
			}
		}
		if walk.nearest() == Infinite {
			break
		}
	}
}

// follows reports whether an edge counts, given Entry and IsSupplied.
func (f *Flood) follows(from, to int32) bool {
	g := f.graph
	if set := from - g.setVertex(0); set >= 0 {
		return !g.sets[set].byName || f.Entry == nil || f.Entry.AddressTaken || to != f.Entry.Entry().ID
	}
	if set := to - g.setVertex(0); set >= 0 && g.sets[set].byName && f.IsSupplied != nil {
		n := g.program.Nodes[from]
		return n.Kind != External || !f.IsSupplied(n.Func)
	}
	return true
}
