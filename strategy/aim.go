package strategy

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic"
)

// Aimer is a searcher that heads for goals, and can be given others than the
// search's targets. Backward search aims one at the calls from which it knows a
// way on. The searchers of this package pass Aim on to their parts.
type Aimer interface {
	symbolic.Searcher
	// Aim replaces the goals. distances measures to them.
	Aim(goals []*icfg.Node, distances *icfg.Distances)
}

// parts is some searchers that all hold the same states.
type parts []symbolic.Searcher

func (p parts) Add(s, parent *symbolic.State) {
	for _, part := range p {
		part.Add(s, parent)
	}
}

func (p parts) Remove(s *symbolic.State) {
	for _, part := range p {
		part.Remove(s)
	}
}

func (p parts) Update(s *symbolic.State) {
	for _, part := range p {
		part.Update(s)
	}
}

func (p parts) Aim(goals []*icfg.Node, distances *icfg.Distances) {
	for _, part := range p {
		if aimer, ok := part.(Aimer); ok {
			aimer.Aim(goals, distances)
		}
	}
}
