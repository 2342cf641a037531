package forward

import (
	"math/bits"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/strategy"
	"github.com/lutra/lutra/strategy/internal/hold"
	"github.com/lutra/lutra/symbolic"
)

// CovNew picks at random, and favours states that are close to code of the user's
// that has not yet run: a state's chance falls with the square of that distance.
func CovNew() symbolic.Strategy {
	return searchers(func(x *symbolic.Search) symbolic.Searcher {
		c := &covNew{search: x, stale: true}
		x.Hook(symbolic.Hooks{Covered: func(_ *symbolic.State, n *icfg.Node) { c.stale = c.stale || isWorthCovering(n) }})
		return c
	})
}

// KLEE is the default of the engine of that name: [RandomPath] and [CovNew] in turn.
func KLEE() symbolic.Strategy { return strategy.RoundRobin(RandomPath(), CovNew()) }

func isWorthCovering(n *icfg.Node) bool { return !n.Func.Model && !n.Implicit }

// Weights are rounded to powers of two, so that a pick chooses among classes: a
// state of class k weighs 2^(lightest-k).
const lightest = 24

// The work of measuring, for each node of the program and each state.
const nodeCost, stateCost = 20, 15

type covNew struct {
	search    *symbolic.Search
	uncovered *icfg.Distances // nil until there is a choice to make
	stale     bool
	due       int64 // the Work before which it does not measure again

	classes [lightest + 1][]*symbolic.State
	places  hold.Table[classPlace]
	count   int
	weight  uint64
}

type classPlace struct{ class, at int32 }

func (c *covNew) classOf(s *symbolic.State) int32 {
	if c.uncovered == nil {
		return lightest
	}
	d := uint64(c.uncovered.From(s.Stack)) + 1
	return int32(min(bits.Len64(d*d)-1, lightest))
}

func (c *covNew) Add(s, _ *symbolic.State) { c.insert(s, c.classOf(s)) }

func (c *covNew) insert(s *symbolic.State, class int32) {
	*c.places.Of(s) = classPlace{class, int32(len(c.classes[class]))}
	c.classes[class] = append(c.classes[class], s)
	c.weight += 1 << (lightest - class)
	c.count++
}

func (c *covNew) Remove(s *symbolic.State) {
	place := *c.places.Of(s)
	states := c.classes[place.class]
	end := len(states) - 1
	states[place.at], *c.places.Of(states[end]) = states[end], place
	states[end] = nil
	c.classes[place.class] = states[:end]
	c.weight -= 1 << (lightest - place.class)
	c.count--
}

func (c *covNew) Update(s *symbolic.State) {
	if class := c.classOf(s); class != c.places.Of(s).class {
		c.Remove(s)
		c.insert(s, class)
	}
}

func (c *covNew) Next() *symbolic.State {
	if c.count == 0 {
		return nil
	}
	if c.stale && c.count > 1 && c.search.Work() >= c.due {
		c.measure()
	}
	lot := c.search.Rand().Uint64N(c.weight)
	for class := 0; ; class++ {
		states, shift := c.classes[class], lightest-class
		if lot>>shift < uint64(len(states)) {
			return states[lot>>shift]
		}
		lot -= uint64(len(states)) << shift
	}
}

// measure weighs every state again, and waits long enough before the next time
// that measuring takes a small part of the work.
func (c *covNew) measure() {
	x := c.search
	nodes := x.Engine().Program().Nodes
	var uncovered []*icfg.Node
	for _, n := range nodes {
		if isWorthCovering(n) && !x.IsCovered(n) {
			uncovered = append(uncovered, n)
		}
	}
	c.uncovered = x.Engine().Graph().Distances(uncovered)
	for _, states := range c.classes {
		for i := len(states) - 1; i >= 0; i-- {
			c.Update(states[i])
		}
	}
	cost := int64(nodeCost*len(nodes) + stateCost*c.count)
	x.Charge(cost)
	c.stale, c.due = false, x.Work()+8*cost
}
