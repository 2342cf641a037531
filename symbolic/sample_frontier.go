package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/samples"
)

// The frontier of a corpus is the branches that samples have left by some ways and not by others.
// As in K-Scheduler (She, Shah and Jana, 2022), a run is the more promising, the more code that no
// sample has run lies behind those that it passes, and the fewer runs have passed them in vain.

// mostBehind is how many nodes are counted behind one edge.
const mostBehind = 200

type frontier struct {
	behind []nodesBehind // by edge
	// visited has, by Node.ID, the number of the last count that came to the node.
	visited []int32
	counts  int32
	queue   []*icfg.Node
}

// nodesBehind is a count that holds well enough until the runner has covered so many nodes.
type nodesBehind struct{ count, until int32 }

func (p *sampler) Promise(e *samples.Execution) (sum float64, best int32) {
	const leastHits = 32
	edges, most := p.corpus.edges, 0.0
	p.x.Charge(int64(1 + len(e.Edges)))
	for _, taken := range e.Edges {
		n, behind, hits := edges.from[edges.original[taken]], int32(0), float64(leastHits)
		for way := edges.first[n.ID]; int(way) < len(edges.from) && edges.from[way] == n; way++ {
			if hits += float64(p.runner.edgeHits[way]); !p.corpus.taken[way].Load() {
				behind += p.behind(way)
			}
		}
		// The square, since a branch that many runs have passed also adds to the promise of many.
		promise := float64(behind) / (hits * hits)
		if sum += promise; promise > most {
			most, best = promise, taken
		}
	}
	return sum, best
}

// behind counts the nodes that no sample has run and that an edge leads to through such nodes.
func (p *sampler) behind(edge int32) int32 {
	const staleAfter = 8 // a count, when the covered nodes have grown by one part in so many
	f, covered := &p.frontier, int32(p.runner.covered)
	if f.behind == nil {
		f.behind, f.visited = make([]nodesBehind, len(p.corpus.edges.from)), make([]int32, len(p.corpus.edges.first))
	}
	if known := f.behind[edge]; covered < known.until {
		return known.count
	}
	f.counts, f.queue = f.counts+1, f.queue[:0]
	visit := func(n *icfg.Node) {
		if len(f.queue) < mostBehind && f.visited[n.ID] != f.counts && !p.hasRun(n) {
			f.visited[n.ID], f.queue = f.counts, append(f.queue, n)
		}
	}
	visit(p.corpus.edges.to(edge))
	for i := 0; i < len(f.queue); i++ {
		for _, next := range f.queue[i].Succs {
			visit(next)
		}
		if callee := f.queue[i].Callee(); callee != nil && !isLibrary(callee) {
			visit(callee.Entry())
		}
	}
	p.x.Charge(slowCost + 4*int64(len(f.queue)))
	f.behind[edge] = nodesBehind{int32(len(f.queue)), covered + covered/staleAfter + 1}
	return f.behind[edge].count
}
