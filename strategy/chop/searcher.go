package chop

import (
	"github.com/lutra/lutra/strategy/internal/hold"
	"github.com/lutra/lutra/symbolic"
)

// searcher is the chopping-aware search: normal states and recovery states wait
// in two searchers, and a coin picks between them.
type searcher struct {
	*chopper
	normal, recovering symbolic.Searcher
	states, inRecovery hold.Bag
}

func (q *searcher) holder(s *symbolic.State) (symbolic.Searcher, *hold.Bag) {
	if q.views.Get(s).isRecovery() {
		return q.recovering, &q.inRecovery
	}
	return q.normal, &q.states
}

func (q *searcher) Add(s, parent *symbolic.State) {
	holder, bag := q.holder(s)
	bag.Add(s)
	holder.Add(s, parent)
}

func (q *searcher) Remove(s *symbolic.State) {
	holder, bag := q.holder(s)
	bag.Remove(s)
	holder.Remove(s)
}

func (q *searcher) Update(s *symbolic.State) {
	holder, _ := q.holder(s)
	holder.Update(s)
}

func (q *searcher) Next() *symbolic.State {
	if q.auto != nil {
		q.auto.betweenTurns()
	}
	for len(q.inRecovery.States) > 0 && (len(q.states.States) == 0 || q.x.Rand().Float64() < q.RecoveryChance) {
		if s := q.recovering.Next(); s == nil || !q.dropIfSettled(s) {
			return s
		}
	}
	if len(q.states.States) == 0 {
		q.stopGuessing()
	}
	return q.normal.Next()
}
