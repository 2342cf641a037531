package difftest

import "github.com/lutra/lutra/symbolic"

// Limited returns a strategy that is s until the search has done so much work, and then gives up.
// Unlike a time limit, it ends a search at the same point in every run.
func Limited(s symbolic.Strategy, work int64) symbolic.Strategy { return limited{s, work} }

type limited struct {
	inner symbolic.Strategy
	work  int64
}

func (l limited) NewSearcher(x *symbolic.Search) symbolic.Searcher {
	return limitedSearcher{l.inner.NewSearcher(x), x, l.work}
}

type limitedSearcher struct {
	symbolic.Searcher
	search *symbolic.Search
	work   int64
}

func (s limitedSearcher) Next() *symbolic.State {
	if s.search.Work() > s.work {
		return nil
	}
	return s.Searcher.Next()
}
