package symbolic

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

// edgeTable numbers the ways out of the user's branches and switches. It is immutable.
type edgeTable struct {
	first []int32      // by Node.ID: the edge to its first successor, or bytecode.None
	from  []*icfg.Node // by edge
}

func newEdgeTable(p *icfg.Program) *edgeTable {
	t := &edgeTable{first: make([]int32, len(p.Nodes))}
	for _, n := range p.Nodes {
		t.first[n.ID] = bytecode.None
		if !n.Func.Model && (n.Kind == icfg.Branch || n.Kind == icfg.Switch) {
			t.first[n.ID] = int32(len(t.from))
			for range n.Succs {
				t.from = append(t.from, n)
			}
		}
	}
	return t
}

// to returns the node that an edge leads to.
func (t *edgeTable) to(edge int32) *icfg.Node {
	n := t.from[edge]
	return n.Succs[edge-t.first[n.ID]]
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
	return &edgeCounts{edgeTable: t, counts: make([]uint32, len(t.from)), touched: make([]int32, 0, len(t.from))}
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
func (c *edgeCounts) pass(n, next *icfg.Node) {
	if edge := c.between(n, next); edge != bytecode.None {
		c.count(edge)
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
