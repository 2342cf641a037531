package icfg

// This file computes the summary edges of the graph: the shortest matched paths of Ma et al.,
// "Directed Symbolic Execution" (2011), by Knuth, "A Generalization of Dijkstra's Algorithm" (1977).

// opaqueLength is the length of an edge that only opaque code takes. The engine
// cannot follow such an edge, so a search should prefer almost any other way.
const opaqueLength = 1 << 16

// jumpLength returns the length of the long jump that n itself may make.
func (g *Graph) jumpLength(n *Node) int32 {
	switch {
	case n.Is(LongJump):
		return 1
	case g.jumps && (n.IsOpaque() || !n.Func.Model && g.mayLeave(n)):
		return opaqueLength
	}
	return Infinite
}

// localEdges returns the edges whose lengths do not depend on any callee, and
// those from each callee set to its entries.
func (g *Graph) localEdges() []edge {
	edges := make([]edge, 0, len(g.program.Nodes)*3/2)
	for _, n := range g.program.Nodes {
		if n.Kind == Call {
			continue
		}
		for _, s := range n.Succs {
			edges = append(edges, edge{n.ID, s.ID, 1})
		}
		if n.Is(SetJump) {
			edges = append(edges, edge{g.landing(n.Func), n.Succs[0].ID, 0})
		}
		if length := g.jumpLength(n); length != Infinite {
			edges = append(edges, edge{n.ID, g.landing(n.Func), length})
		}
	}
	for i, set := range g.sets {
		for _, f := range set.functions {
			edges = append(edges, edge{g.setVertex(int32(i)), f.Entry().ID, 0})
		}
	}
	return edges
}

// summarise computes toReturn and toJump: the S-paths of the PN grammar. The
// way over a call is the sum of two unknowns, so this is Knuth's generalisation
// of Dijkstra's algorithm, which tries a sum whenever either term is settled.
func (g *Graph) summarise() {
	nodes, size := g.program.Nodes, int32(g.vertices())
	q := newFrontier(2 * int(size))
	g.toReturn, g.toJump = q.distance[:size], q.distance[size:]

	// waiting leads from a vertex to the calls whose sums mention it.
	var uses []edge
	for _, n := range nodes {
		switch {
		case n.Kind == Return:
			q.offer(n.ID, 1)
		case n.Is(Refuse):
			q.offer(n.ID, opaqueLength)
		case n.Kind == Call:
			for _, v := range [...]int32{n.Succs[0].ID, g.landing(n.Func), g.setVertex(g.setOf[n.ID])} {
				uses = append(uses, edge{from: v, to: n.ID})
			}
		}
		q.offer(size+n.ID, g.jumpLength(n))
	}
	waiting, backward := newAdjacency(int(size), uses), newAdjacency(int(size), reverse(g.localEdges()))

	for settled, ok := q.settle(); ok; settled, ok = q.settle() {
		v := settled % size
		for _, pred := range backward.from(v) {
			q.offer(settled-v+pred.to, plus(q.distance[settled], pred.length))
		}
		for _, use := range waiting.from(v) {
			call := nodes[use.to]
			site := call.Succs[0].ID
			returns, jumps := g.callLengths(call)
			q.offer(call.ID, min(plus(returns, g.toReturn[site]), plus(jumps, g.toReturn[g.landing(call.Func)])))
			q.offer(size+call.ID, min(plus(returns, g.toJump[site]), jumps))
		}
	}
}

// callLengths returns the lengths of the shortest ways from a call to its
// return site, and to the end of a long jump out of the callee.
func (g *Graph) callLengths(call *Node) (returns, jumps int32) {
	set := g.setVertex(g.setOf[call.ID])
	returns = plus(1, g.toReturn[set])
	if g.opaque && call.Callee() == nil || g.mayLeave(call) {
		// Opaque code, or a caller, may have aimed the pointer at a function that nobody can see.
		returns = min(returns, opaqueLength)
	}
	return returns, min(plus(1, g.toJump[set]), g.jumpLength(call))
}

// connect builds the graph of the N-paths, in which a finished call is one edge.
func (g *Graph) connect() {
	edges := g.localEdges()
	for i, set := range g.sets {
		for _, n := range set.nodes {
			if n.Kind == External { // which is all that is left if a Flood knows it to be supplied
				edges = append(edges, edge{n.ID, g.setVertex(g.byLibrary), opaqueLength})
			}
			if n.Kind != Call {
				edges = append(edges, edge{n.ID, g.setVertex(int32(i)), opaqueLength})
				continue
			}
			edges = append(edges, edge{n.ID, g.setVertex(int32(i)), 1})
			if g.entersUnseenCode(n) {
				edges = append(edges, edge{n.ID, g.setVertex(g.byName), opaqueLength})
			}
			returns, jumps := g.callLengths(n)
			if returns != Infinite {
				edges = append(edges, edge{n.ID, n.Succs[0].ID, returns})
			}
			if jumps != Infinite {
				edges = append(edges, edge{n.ID, g.landing(n.Func), jumps})
			}
		}
	}
	g.forward = newAdjacency(g.vertices(), edges)
	g.backward = newAdjacency(g.vertices(), reverse(edges))
}

// unwinding follows the P-path of a stack, frame by frame.
type unwinding struct {
	started bool
	// The lengths of the shortest ways out of the frames seen so far.
	returns, jumps int32
}

// next takes the next node of a stack, and returns the two vertices at which
// control may resume in its frame, with how far off each is.
func (u *unwinding) next(g *Graph, n *Node) (resumed, landed arc) {
	resumed, landed = arc{n.ID, 0}, arc{g.landing(n.Func), Infinite}
	if u.started {
		resumed, landed.length = arc{n.Succs[0].ID, u.returns}, u.jumps
	}
	u.started = true
	u.returns = min(plus(resumed.length, g.toReturn[resumed.to]), plus(landed.length, g.toReturn[landed.to]))
	u.jumps = min(plus(resumed.length, g.toJump[resumed.to]), landed.length)
	return resumed, landed
}

// nearest returns a bound below the distance to anything in an outer frame.
func (u *unwinding) nearest() int32 { return min(u.returns, u.jumps) }
