package triage

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/strategy"
	"github.com/lutra/lutra/strategy/sdse"
	"github.com/lutra/lutra/symbolic"
)

// mostWaypoints bounds the cost of a hint, which measures the program once for each.
const mostWaypoints = 8

// waypointsOf returns the statements of some steps of a trace, in order.
func (c *run) waypointsOf(w Warning) [][]*icfg.Node {
	var all, spaced [][]*icfg.Node
	for _, step := range w.Trace {
		nodes := c.sources.statementAt(step)
		isWarning := step.Line == w.Line && step.File == w.File
		if len(nodes) > 0 && !isWarning && (len(all) == 0 || all[len(all)-1][0] != nodes[0]) {
			all = append(all, nodes)
		}
	}
	if len(all) <= mostWaypoints {
		return all
	}
	for i := range mostWaypoints {
		spaced = append(spaced, all[(i+1)*len(all)/mostWaypoints-1])
	}
	return spaced
}

// alongTrace prefers the states that have got furthest along some waypoints, and heads for
// the next. It is only an order: a wrong trace costs time, and never a verdict.
type alongTrace [][]*icfg.Node

// traceSearcher has a directed searcher for each leg. The last heads for the targets.
type traceSearcher struct {
	legs   []symbolic.Searcher
	passed *symbolic.Slot[int]
	legOf  map[*symbolic.State]int
}

func (waypoints alongTrace) NewSearcher(x *symbolic.Search) symbolic.Searcher {
	t := &traceSearcher{passed: symbolic.NewSlot[int](x), legOf: map[*symbolic.State]int{}}
	for i, nodes := range waypoints {
		leg := sdse.New().NewSearcher(x)
		if aimer, ok := leg.(strategy.Aimer); ok {
			aimer.Aim(nodes, x.Engine().Graph().Distances(nodes))
		}
		t.legs = append(t.legs, leg)
		for _, n := range nodes {
			x.Watch(n, func(s *symbolic.State) {
				// One waypoint may be left out, in case the analyser was wrong about it.
				if passed := t.passed.Get(s); passed == i || passed == i-1 {
					t.passed.Set(s, i+1)
				}
			})
		}
	}
	t.legs = append(t.legs, sdse.New().NewSearcher(x))
	return t
}

func (t *traceSearcher) Add(s, _ *symbolic.State) {
	t.legOf[s] = t.passed.Get(s)
	t.legs[t.legOf[s]].Add(s, nil)
}

func (t *traceSearcher) Remove(s *symbolic.State) {
	t.legs[t.legOf[s]].Remove(s)
	delete(t.legOf, s)
}

func (t *traceSearcher) Update(s *symbolic.State) {
	if t.legOf[s] == t.passed.Get(s) {
		t.legs[t.legOf[s]].Update(s)
		return
	}
	t.Remove(s)
	t.Add(s, nil)
}

func (t *traceSearcher) Next() *symbolic.State {
	for _, leg := range slices.Backward(t.legs) {
		if s := leg.Next(); s != nil {
			return s
		}
	}
	return nil
}
