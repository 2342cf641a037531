package symtest

import (
	"container/list"

	"github.com/lutra/lutra/symbolic"
)

// inTurn runs each state in turn, so that no endless path starves the others. With
// it, this package depends on no strategy, and the tests of any may use it.
type inTurn struct{}

func (inTurn) NewSearcher(*symbolic.Search) symbolic.Searcher {
	return &turns{places: map[*symbolic.State]*list.Element{}}
}

type turns struct {
	queue  list.List
	places map[*symbolic.State]*list.Element
}

func (t *turns) Add(s, _ *symbolic.State) { t.places[s] = t.queue.PushBack(s) }
func (t *turns) Update(s *symbolic.State) { t.queue.MoveToBack(t.places[s]) }

func (t *turns) Remove(s *symbolic.State) {
	t.queue.Remove(t.places[s])
	delete(t.places, s)
}

func (t *turns) Next() *symbolic.State {
	if first := t.queue.Front(); first != nil {
		return first.Value.(*symbolic.State)
	}
	return nil
}
