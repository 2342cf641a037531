package strategy

import "github.com/lutra/lutra/symbolic"

// Batch stays with each state that s picks, through its forks, until it has had
// that much [symbolic.Search.Work]. A random order then gets deeper, and asks the
// solver about one path for longer.
func Batch(s symbolic.Strategy, work int64) symbolic.Strategy { return batch{s, work} }

type batch struct {
	inner symbolic.Strategy
	work  int64
}

func (b batch) NewSearcher(x *symbolic.Search) symbolic.Searcher {
	return &batches{parts: parts{b.inner.NewSearcher(x)}, search: x, work: b.work}
}

type batches struct {
	parts
	search *symbolic.Search
	work   int64
	picked *symbolic.State
	since  int64
	// held says that picked has come back from its turn. An auxiliary state of the
	// inner searcher never does, and may have gone without a word.
	held bool
}

func (b *batches) Update(s *symbolic.State) {
	b.held = b.held || s == b.picked
	b.parts.Update(s)
}

func (b *batches) Remove(s *symbolic.State) {
	b.held = b.held && s != b.picked
	b.parts.Remove(s)
}

func (b *batches) Next() *symbolic.State {
	if now := b.search.Work(); !b.held || now-b.since >= b.work {
		b.picked, b.since = b.parts[0].Next(), now
	}
	b.held = false
	return b.picked
}
