// Package sdse is shortest-distance symbolic execution, from Ma et al., "Directed
// Symbolic Execution": it runs the state that is nearest to an open target in the
// control-flow graph.
//
// That is the quickest way to a target whose short paths are feasible. Where they
// are not, it may never leave a loop beside the target; [strategy.RoundRobin] with
// a random order cures that.
package sdse

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/strategy"
	"github.com/lutra/lutra/strategy/internal/hold"
	"github.com/lutra/lutra/symbolic"
)

// New measures along paths on which calls and returns match, starting from the
// state's own call stack. Of states that are equally near it runs the one that has
// forked most, and of those any. With no target, all are equally near.
func New() symbolic.Strategy { return shortest{} }

// Intra is like [New], but measures within the state's current function and steps
// over calls. States in a function with no target come last, and take turns.
func Intra() symbolic.Strategy { return shortest{local: true} }

type shortest struct{ local bool }

func (s shortest) NewSearcher(x *symbolic.Search) symbolic.Searcher {
	return &searcher{search: x, isLocal: s.local}
}

// stateCost is the work of measuring from one state.
const stateCost = 15

type searcher struct {
	search   *symbolic.Search
	isLocal  bool
	states   hold.Heap
	arrivals uint32

	// What Aim gave, or nil.
	goals []*icfg.Node
	aimed *icfg.Distances

	// What the keys were measured with.
	distances *icfg.Distances
	local     *icfg.LocalDistances
}

var _ strategy.Aimer = (*searcher)(nil)

func (d *searcher) Aim(goals []*icfg.Node, distances *icfg.Distances) {
	d.goals, d.aimed = goals, distances
}

func (d *searcher) Add(s, _ *symbolic.State) { d.Update(s) }

func (d *searcher) Remove(s *symbolic.State) { d.states.Remove(s) }

func (d *searcher) Update(s *symbolic.State) { d.states.Set(s, d.key(s)) }

func (d *searcher) Next() *symbolic.State {
	goals, distances := d.goals, d.aimed
	if distances == nil {
		goals, distances = d.search.Goals(), d.search.Distances()
	}
	if distances != d.distances {
		d.distances = distances
		if d.isLocal {
			d.local = measureLocally(d.search.Engine().Graph(), goals)
		}
		d.states.Rekey(func(s *symbolic.State, _ int64) int64 { return d.key(s) })
		d.search.Charge(stateCost * int64(d.states.Len()))
	}
	return d.states.Min()
}

// measureLocally lets the calls of a function stand for a goal at its start.
func measureLocally(g *icfg.Graph, goals []*icfg.Node) *icfg.LocalDistances {
	all := slices.Clip(goals)
	for _, n := range goals {
		if n == n.Func.Entry() {
			all = append(all, g.Callers(n.Func)...)
		}
	}
	return g.LocalDistances(all)
}

// key orders by distance, then by falling depth, then by lot. Depth matters where
// the sides of a branch are equally long: lots alone would try every combination
// of the early branches before the late ones.
func (d *searcher) key(s *symbolic.State) int64 {
	const depthBits, lotBits = 20, 12
	distance := int64(d.distance(s))
	if distance == icfg.Infinite && d.isLocal {
		d.arrivals++
		return distance<<(depthBits+lotBits) | int64(d.arrivals)
	}
	shallowness := int64(max(1<<depthBits-1-s.Forks(), 0))
	return distance<<(depthBits+lotBits) | shallowness<<lotBits | d.search.Rand().Int64N(1<<lotBits)
}

func (d *searcher) distance(s *symbolic.State) int {
	switch {
	case d.distances == nil:
		return icfg.Infinite
	case d.isLocal:
		return d.local.From(s.UserNode())
	case d.aimed == nil:
		return d.search.Distance(s)
	case s.Node().Func.Model:
		// Only the search knows whether this model may fault at a target.
		return min(d.search.Distance(s), d.distances.From(s.Stack))
	}
	return d.distances.From(s.Stack)
}
