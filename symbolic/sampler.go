package symbolic

import (
	"iter"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/samples"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

// sampler implements [samples.Sampler], which describes its exported methods.
type sampler struct {
	x      *Search
	runner *sampleRunner
	corpus *corpus

	executions *int64
	follower   *follower
	// distances are by edge, one more than [icfg.Distances.From] under measured, or zero.
	distances []int32
	measured  *icfg.Distances
	frontier  frontier
}

// runCost is the work of starting and ending a run, and edgeCost that of each edge that it has taken.
const runCost, edgeCost = 200, 1

func (p *sampler) Corpus() []*samples.Execution { return p.corpus.all() }

func (p *sampler) Run(s *samples.Sample, limit int64) *samples.Execution {
	return p.run(s, limit, false)
}

func (p *sampler) Took(edge int32) bool { return p.runner.edges.counts[edge] > 0 }

func (p *sampler) run(s *samples.Sample, limit int64, force bool) *samples.Execution {
	r := p.runner
	work := p.charged(func() { r.run(s, limit, nil) })
	*p.executions++
	p.x.Charge(runCost + edgeCost*int64(len(r.edges.touched)))
	added := p.corpus.consider(r, work, force)
	if r.wasFirst {
		p.x.Advanced()
	}
	p.x.verdicts.confirmSightings(r, work)
	return added
}

// charged counts as the search's own what the runner does in f, and returns that work.
func (p *sampler) charged(f func()) int64 {
	r, m := p.runner, &p.x.machine
	instructions, effort := r.instructions, r.effort
	f()
	m.instructions, m.effort = m.instructions+r.instructions-instructions, m.effort+r.effort-effort
	return r.work() - instructions - effort
}

func (p *sampler) Rarity(e *samples.Execution) float64 {
	p.x.Charge(int64(1 + len(e.Features)))
	return p.corpus.rarity(p.runner, e)
}

func (p *sampler) Distance(e *samples.Execution) int {
	nearest := icfg.Infinite
	if !p.hasDistances() {
		return nearest
	}
	p.x.Charge(int64(len(e.Edges)/4 + 1))
	for _, edge := range e.Edges {
		nearest = min(nearest, p.distanceAfter(p.corpus.edges.original[edge]))
	}
	return nearest
}

// hasDistances reports whether the search has targets. It must come before distanceAfter.
func (p *sampler) hasDistances() bool {
	d := p.x.Distances()
	if d != p.measured {
		p.measured, p.distances = d, make([]int32, len(p.corpus.edges.from))
	}
	return d != nil
}

func (p *sampler) distanceAfter(edge int32) int {
	if p.distances[edge] == 0 {
		p.x.Charge(slowCost)
		to := p.corpus.edges.to(edge)
		p.distances[edge] = int32(min(p.measured.From(func(yield func(*icfg.Node) bool) { yield(to) }), icfg.Infinite-1) + 1)
	}
	if known := int(p.distances[edge]); known != icfg.Infinite {
		return known - 1
	}
	return icfg.Infinite
}

func (p *sampler) Branches(e *samples.Execution) iter.Seq2[*icfg.Node, *icfg.Node] {
	return func(yield func(from, to *icfg.Node) bool) {
		p.x.Charge(int64(len(e.Edges)))
		for _, edge := range e.Edges {
			edge = p.corpus.edges.original[edge]
			if !yield(p.corpus.edges.from[edge], p.corpus.edges.to(edge)) {
				return
			}
		}
	}
}

// isTaken reports whether a sample has gone from n to next, by the copy of the edge that an offset
// gives. It is true where that is no edge.
func (p *sampler) isTaken(n, next *icfg.Node, toCopy int32) bool {
	edge := p.corpus.edges.between(n, next)
	return edge == bytecode.None || p.corpus.taken[edge+toCopy].Load()
}

// hasRun reports whether a sample of this worker's has come to n.
func (p *sampler) hasRun(n *icfg.Node) bool {
	in := p.runner.code[n.ID]
	return in != nil && in.Traps&bytecode.TrapUncovered == 0
}
