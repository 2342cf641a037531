package symbolic

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

// A function that is called directly from several places has a copy of its edges for each, as
// if it were inlined, unless it has more edges than mostCopiedEdges, or all copies would have more than
// mostEdgesOfCopies. A helper that scans digits then shows progress for each number of a date.
// This is the context-sensitive coverage of Angora (Chen and Chen, 2018), for one call.
const mostCopiedEdges, mostEdgesOfCopies = 48, 512

// edgeTable numbers the ways out of the user's branches and switches, and then their copies.
// It is immutable.
type edgeTable struct {
	first []int32      // by Node.ID: the edge to its first successor, or bytecode.None
	from  []*icfg.Node // by edge, but for the copies
	// original gives, by edge, the one that it is a copy of, or itself.
	original []int32
	// toCopy gives, by the Node.ID of a call, what to add to the edges of its callee.
	toCopy []int32
}

func newEdgeTable(p *icfg.Program) *edgeTable {
	t := &edgeTable{first: make([]int32, len(p.Nodes)), toCopy: make([]int32, len(p.Nodes))}
	starts, calls := make([]int32, len(p.Functions)+1), make([][]*icfg.Node, len(p.Functions))
	for i, f := range p.Functions {
		for _, n := range f.Nodes {
			t.first[n.ID] = bytecode.None
			switch {
			case f.Model:
			case n.Kind == icfg.Branch || n.Kind == icfg.Switch:
				t.first[n.ID] = int32(len(t.from))
				for range n.Succs {
					t.original, t.from = append(t.original, int32(len(t.from))), append(t.from, n)
				}
			case n.Callee() != nil:
				calls[n.Callee().Index] = append(calls[n.Callee().Index], n)
			}
		}
		starts[i+1] = int32(len(t.from))
	}
	for i, sites := range calls {
		edges := t.original[starts[i]:starts[i+1]]
		if len(sites) < 2 || len(edges) > mostCopiedEdges || len(edges)*len(sites) > mostEdgesOfCopies {
			continue
		}
		for _, call := range sites {
			t.toCopy[call.ID] = int32(len(t.original)) - starts[i]
			t.original = append(t.original, edges...)
		}
	}
	return t
}

// to returns the node that an edge other than a copy leads to.
func (t *edgeTable) to(edge int32) *icfg.Node {
	n := t.from[edge]
	return n.Succs[edge-t.first[n.ID]]
}

// within returns the copy of an edge that an invocation takes.
func (t *edgeTable) within(f *Frame, edge int32) int32 {
	if f.caller != nil {
		edge += t.toCopy[f.caller.at.ID]
	}
	return edge
}

// between returns the edge from n to one of its successors, or bytecode.None.
func (t *edgeTable) between(n, next *icfg.Node) int32 {
	first := t.first[n.ID]
	if first == bytecode.None {
		return first
	}
	return first + int32(slices.Index(n.Succs, next))
}

// edgeCounts says how often one concrete run has taken each edge. A loop that is
// accelerated counts only the iterations that run.
type edgeCounts struct {
	*edgeTable
	counts  []uint32 // by edge
	touched []int32  // the edges whose count is not zero
}

func newEdgeCounts(t *edgeTable) *edgeCounts {
	return &edgeCounts{edgeTable: t, counts: make([]uint32, len(t.original)), touched: make([]int32, 0, len(t.original))}
}

// count calls nothing, so that the inner loop need not.
func (c *edgeCounts) count(edge int32) {
	count := c.counts[edge]
	if count == 0 {
		n := len(c.touched)
		c.touched = c.touched[:n+1]
		c.touched[n] = edge
	}
	c.counts[edge] = max(count, count+1)
}

// pass counts the step from n to next, if that is an edge.
func (c *edgeCounts) pass(f *Frame, n, next *icfg.Node) {
	if edge := c.between(n, next); edge != bytecode.None {
		c.count(c.within(f, edge))
	}
}

func (c *edgeCounts) reset() {
	for _, edge := range c.touched {
		c.counts[edge] = 0
	}
	c.touched = c.touched[:0]
}

// instrument numbers the ways out of the branches and switches of a [bytecode.Code.Clone].
func (t *edgeTable) instrument(code bytecode.Code) {
	for i := range code {
		for way := range code[i].Ways {
			way.Edge = t.between(code[i].Node, way.To.Node)
		}
	}
}
