package symbolic

import (
	"iter"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

// Sampler runs the program on samples, for a strategy that explores by concrete inputs. All
// samplers of a run share one corpus, which also takes in Options.Seeds and the inputs with
// which symbolic plans come to new code. What a sample hits is confirmed by the usual
// concrete run. Samples never count towards a proof. All effort is charged to [Search.Work].
type Sampler struct {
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

// Corpus returns the runs that are worth changing, oldest first. There is at least one.
// The caller must not change the slice.
func (p *Sampler) Corpus() []*Execution { return p.corpus.all() }

// Run runs a sample, for about so much work after its first read of an input. It
// returns the run if the corpus has taken it, and otherwise nil. The caller may reuse s.
func (p *Sampler) Run(s *Sample, limit int64) *Execution { return p.run(s, limit, false) }

// Took reports whether the last Run took an edge, as [Execution.Edges] numbers them.
func (p *Sampler) Took(edge int32) bool { return p.runner.edges.counts[edge] > 0 }

func (p *Sampler) run(s *Sample, limit int64, force bool) *Execution {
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
func (p *Sampler) charged(f func()) int64 {
	r, m := p.runner, &p.x.machine
	instructions, effort := r.instructions, r.effort
	f()
	m.instructions, m.effort = m.instructions+r.instructions-instructions, m.effort+r.effort-effort
	return r.work() - instructions - effort
}

// Rarity is the larger, the fewer of this worker's runs have done what e is kept for.
func (p *Sampler) Rarity(e *Execution) float64 {
	p.x.Charge(int64(1 + len(e.features)))
	return p.corpus.rarity(p.runner, e)
}

// Distance returns how near e came to an open target in the graph, or [icfg.Infinite].
func (p *Sampler) Distance(e *Execution) int {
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
func (p *Sampler) hasDistances() bool {
	d := p.x.Distances()
	if d != p.measured {
		p.measured, p.distances = d, make([]int32, len(p.corpus.edges.from))
	}
	return d != nil
}

func (p *Sampler) distanceAfter(edge int32) int {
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

// Branches yields the Edges of e, in order, each as a Branch or a
// Switch of the user's and the node that it went to.
func (p *Sampler) Branches(e *Execution) iter.Seq2[*icfg.Node, *icfg.Node] {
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

// Witness runs the sample of e again, and returns what [Engine.Run] needs to repeat it.
func (p *Sampler) Witness(e *Execution) *Witness {
	o := newReplayDriver(p.x.Options())
	o.feed = &feed{sample: e.Sample.clone(), inputs: p.runner.feed.inputs}
	p.x.Charge(p.x.verdicts.replayUntil(o, quantum+p.runner.spared+e.Work, func(*replayDriver) bool { return false }))
	return o.witness()
}

// isTaken reports whether a sample has gone from n to next, by the copy of the edge that an offset
// gives. It is true where that is no edge.
func (p *Sampler) isTaken(n, next *icfg.Node, toCopy int32) bool {
	edge := p.corpus.edges.between(n, next)
	return edge == bytecode.None || p.corpus.taken[edge+toCopy].Load()
}

// hasRun reports whether a sample of this worker's has come to n.
func (p *Sampler) hasRun(n *icfg.Node) bool {
	in := p.runner.code[n.ID]
	return in != nil && in.Traps&bytecode.TrapUncovered == 0
}
