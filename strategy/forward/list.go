package forward

import (
	"github.com/lutra/lutra/strategy/internal/hold"
	"github.com/lutra/lutra/symbolic"
)

// DFS runs the newest state. It holds the fewest states, and so is the quickest
// way through a finite program, but it never leaves a path that has no end.
func DFS() symbolic.Strategy {
	return searchers(func(*symbolic.Search) symbolic.Searcher { return &depthFirst{} })
}

// BFS runs the state that has waited longest.
func BFS() symbolic.Strategy {
	return searchers(func(*symbolic.Search) symbolic.Searcher { return &breadthFirst{} })
}

type depthFirst struct{ list }

func (d *depthFirst) Next() *symbolic.State { return d.link(d.link(ends).older).state }

func (*depthFirst) Update(*symbolic.State) {}

type breadthFirst struct{ list }

func (b *breadthFirst) Next() *symbolic.State { return b.link(b.link(ends).newer).state }

func (b *breadthFirst) Update(s *symbolic.State) {
	b.Remove(s)
	b.Add(s, nil)
}

// list is a ring of states in order of arrival. The link of a state is numbered
// one more than its index.
type list struct{ links hold.Table[link] }

// ends numbers the link, with no state, that joins the newest to the oldest.
const ends = 0

type link struct {
	state        *symbolic.State
	older, newer int32
}

func (l *list) link(number int32) *link { return l.links.At(number) }

func (l *list) Add(s, _ *symbolic.State) {
	number, newest := int32(s.Index()+1), l.link(ends).older
	*l.link(number) = link{s, newest, ends}
	l.link(newest).newer, l.link(ends).older = number, number
}

func (l *list) Remove(s *symbolic.State) {
	gone := l.link(int32(s.Index() + 1))
	l.link(gone.older).newer, l.link(gone.newer).older = gone.newer, gone.older
	*gone = link{}
}
