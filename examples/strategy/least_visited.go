package main

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic"
)

// leastVisited draws a few states, and runs the one whose place has had fewest turns.
type leastVisited struct{}

func (leastVisited) NewSearcher(x *symbolic.Search) symbolic.Searcher {
	return &searcher{search: x, place: symbolic.NewSlot[int](x), turns: map[*icfg.Node]int{}}
}

type searcher struct {
	search *symbolic.Search
	states []*symbolic.State
	place  *symbolic.Slot[int] // in states
	turns  map[*icfg.Node]int
}

func (l *searcher) Add(s, _ *symbolic.State) {
	l.place.Set(s, len(l.states))
	l.states = append(l.states, s)
}

func (l *searcher) Remove(s *symbolic.State) {
	last := l.states[len(l.states)-1]
	l.states[l.place.Get(s)] = last
	l.place.Set(last, l.place.Get(s))
	l.states = l.states[:len(l.states)-1]
}

func (*searcher) Update(*symbolic.State) {}

func (l *searcher) Next() (best *symbolic.State) {
	for range min(len(l.states), 8) {
		s := l.states[l.search.Rand().IntN(len(l.states))]
		if best == nil || l.turns[s.Node()] < l.turns[best.Node()] {
			best = s
		}
	}
	if best != nil {
		l.turns[best.Node()]++
	}
	return best
}
