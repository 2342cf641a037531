package forward

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/strategy/internal/hold"
	"github.com/lutra/lutra/symbolic"
)

// SAGE is generational search. It runs one state to its end, taking a random side
// at each fork; the other sides are that run's children. The children of the first
// run go next, and after them the children of whichever run covered the most new
// code. A run that covers nothing new for a thousand turns is taken to have no
// end, and waits behind its own children.
func SAGE() symbolic.Strategy {
	return searchers(func(x *symbolic.Search) symbolic.Searcher {
		g := &generational{search: x}
		x.Hook(symbolic.Hooks{Covered: func(s *symbolic.State, n *icfg.Node) {
			if s == g.running && isWorthCovering(n) {
				g.score, g.idle = g.score+1, 0
			}
		}})
		return g
	})
}

const (
	patience        = 1000
	arrivalBits     = 40
	firstGeneration = 1 << 22 // a score above any that a run can earn
)

type generational struct {
	search  *symbolic.Search
	waiting hold.Heap // by falling score, then by arrival
	arrived int64

	running  *symbolic.State
	children hold.Bag // of the current run, whose score is not yet known
	runs     int
	score    int64
	idle     int // turns since the run covered something
}

func (g *generational) Add(s, parent *symbolic.State) {
	switch {
	case parent == nil || parent != g.running:
		g.wait(s, 0)
	case g.search.Rand().IntN(2) == 0:
		g.children.Add(s)
	default:
		g.children.Add(parent)
		g.running = s
	}
}

func (g *generational) wait(s *symbolic.State, score int64) {
	g.arrived++
	g.waiting.Set(s, g.arrived-score<<arrivalBits)
}

func (g *generational) Remove(s *symbolic.State) {
	g.waiting.Remove(s)
	g.children.Remove(s)
	if s == g.running {
		g.endRun()
	}
}

func (*generational) Update(*symbolic.State) {}

func (g *generational) endRun() {
	score := min(g.score, firstGeneration-1)
	g.runs++
	if g.runs == 1 {
		score = firstGeneration
	}
	for _, child := range g.children.States {
		g.wait(child, score)
	}
	for len(g.children.States) > 0 {
		g.children.Remove(g.children.States[0])
	}
	g.running, g.score, g.idle = nil, 0, 0
}

func (g *generational) Next() *symbolic.State {
	if endless := g.running; endless != nil && g.idle >= patience {
		g.endRun()
		g.wait(endless, 0)
	}
	if g.running == nil {
		g.running = g.waiting.Min()
		if g.running == nil {
			return nil
		}
		g.waiting.Remove(g.running)
	}
	g.idle++
	return g.running
}
