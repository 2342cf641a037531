package symbolic

import (
	"math"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/samples"
	"github.com/lutra/lutra/solve"
)

// The corpus of a coverage-guided search, after AFL. A feature is an edge together with
// how often a run takes it, in buckets that double. For each feature that any run has had,
// the corpus holds the run that had it most cheaply: the shortest input and the least
// work. A run that is no longer the cheapest for any feature leaves.

// buckets are for the counts 1, 2, 3, 4 to 7, 8 to 15, 16 to 31, 32 to 127, and more.
const buckets = 8

func featureOf(edge int32, count uint32) int32 {
	switch {
	case count < 4:
		return buckets*edge + int32(count) - 1
	case count < 64:
		return buckets*edge + int32(bits.Len32(count))
	case count < 128:
		return buckets*edge + 6
	}
	return buckets*edge + 7
}

// corpus is shared by all plans and workers of a run.
type corpus struct {
	// wanted says that some plan runs samples.
	wanted atomic.Bool
	// reached says, by Node.ID, that some plan has run the node.
	reached []atomic.Bool
	opened  sync.Once
	edges   *edgeTable
	costs   []atomic.Uint32 // by feature: that of its cheapest run, or zero
	taken   []atomic.Bool   // by edge: it or a copy of it

	mu       sync.Mutex // guards what follows
	owners   map[int32]*samples.Execution
	members  []*samples.Execution // oldest first; a change makes a new slice
	seeded   int                  // how many of Options.Seeds have been handed out
	arrivals []arrival
}

// arrival is a path of a symbolic plan that has come to a node first.
type arrival struct {
	path  *solve.Path
	node  *icfg.Node
	steps int64
}

func (c *corpus) open(e *Engine) *edgeTable {
	c.opened.Do(func() {
		c.edges, c.owners = e.edges(), map[int32]*samples.Execution{}
		c.costs, c.taken = make([]atomic.Uint32, buckets*len(c.edges.original)), make([]atomic.Bool, len(c.edges.original))
	})
	return c.edges
}

func (c *corpus) all() []*samples.Execution {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.members
}

// costOf returns that of the runner's last run. One that did not exit is a poor start for others.
func (r *sampleRunner) costOf(work int64) uint32 {
	const leastSize, leastWork, notExited = 4, 256, 4
	cost := float64(r.feed.size()+leastSize) * math.Sqrt(float64(work+leastWork))
	if r.ending != Exited {
		cost *= notExited
	}
	return uint32(min(cost, math.MaxUint32/2))
}

// improves reports whether a cost is enough below a feature's to be worth a change.
func improves(cost, known uint32) bool { return known == 0 || cost+cost/8 < known }

// consider counts the features of the runner's last run, and adds it if it is the cheapest for
// any, or by force.
func (c *corpus) consider(r *sampleRunner, work int64, force bool) *samples.Execution {
	cost := r.costOf(work)
	var won []int32
	for _, edge := range r.edges.touched {
		feature := featureOf(edge, r.edges.counts[edge])
		r.hits[feature]++
		r.edgeHits[edge]++
		if original := c.edges.original[edge]; original != edge {
			r.edgeHits[original]++
		}
		if improves(cost, c.costs[feature].Load()) {
			won = append(won, feature)
		}
	}
	if won == nil && !force {
		return nil
	}
	f := &r.feed
	e := &samples.Execution{
		ReadsStdin: f.askedStdin, ReadsArgs: f.askedArgs, ReadsFiles: f.askedFiles, Sizes: slices.Clone(f.sizes),
		Work: work, CutOff: r.ending == Retired, Cost: cost, Edges: slices.Clone(r.edges.touched),
	}
	e.Sample, e.Unknowns = f.read()
	e.NewEdges = c.markTaken(r.edges)
	c.add(e, won, force)
	return e
}

// markTaken returns the edges that had not been.
func (c *corpus) markTaken(counts *edgeCounts) (added []int32) {
	for _, edge := range counts.touched {
		if !c.taken[edge].Load() {
			c.taken[edge].Store(true)
			c.taken[c.edges.original[edge]].Store(true)
			added = append(added, edge)
		}
	}
	return added
}

// add makes e the owner of some features. One that is forced stays for good.
func (c *corpus) add(e *samples.Execution, features []int32, force bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, feature := range features {
		if !improves(e.Cost, c.costs[feature].Load()) {
			continue // another worker was quicker
		}
		if old := c.owners[feature]; old != nil {
			old.Holds--
		}
		c.owners[feature], e.Features = e, append(e.Features, feature)
		c.costs[feature].Store(e.Cost)
	}
	if e.Holds = len(e.Features); force {
		e.Holds++
	}
	c.members = slices.DeleteFunc(append(slices.Clip(c.members), e), func(e *samples.Execution) bool { return e.Holds == 0 })
}

// rarity sums, over the features that e still owns, how seldom r's runs have had each. The edge
// weighs more than its count: a new count of a common edge seldom leads anywhere.
func (c *corpus) rarity(r *sampleRunner, e *samples.Execution) (sum float64) {
	for _, feature := range e.Features {
		if c.costs[feature].Load() == e.Cost {
			ofFeature, ofEdge := float64(r.hits[feature]+1), float64(r.edgeHits[feature/buckets]+1)
			sum += 1 / math.Sqrt(ofEdge*math.Sqrt(ofEdge*ofFeature))
		}
	}
	return sum
}

// isFirstAt notes that a plan has come to n, and reports whether that is the user's and none had before.
func (c *corpus) isFirstAt(n *icfg.Node) bool { return !n.Func.Model && !c.reached[n.ID].Swap(true) }

// offer is told when a symbolic plan first comes to a node.
func (c *corpus) offer(s *State, n *icfg.Node) {
	if s.widened || !c.isFirstAt(n) || s.path.Len() == 0 {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if last := len(c.arrivals) - 1; last < 0 || c.arrivals[last].path != s.path {
		c.arrivals = append(c.arrivals, arrival{s.path, n, s.steps})
	}
}

// nextArrival returns the newest, whose run may pass the nodes of the others.
func (c *corpus) nextArrival() (a arrival, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	last := len(c.arrivals) - 1
	if last < 0 {
		return a, false
	}
	a = c.arrivals[last]
	c.arrivals = slices.Delete(c.arrivals, last, last+1)
	return a, true
}

// nextSeed returns one that no worker has had yet, or nil.
func (c *corpus) nextSeed(seeds []*Witness) *Witness {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.seeded < len(seeds) {
		c.seeded++
		if w := seeds[c.seeded-1]; w != nil {
			return w
		}
	}
	return nil
}
