// Package forward has the strategies that know of no target: the classic orders,
// and those of KLEE and SAGE as Ma et al. describe them in "Directed Symbolic
// Execution". They suit a search for all faults or for coverage, and serve as
// parts of the directed strategies.
package forward

import "github.com/lutra/lutra/symbolic"

// searchers is a Strategy that has no settings.
type searchers func(x *symbolic.Search) symbolic.Searcher

func (create searchers) NewSearcher(x *symbolic.Search) symbolic.Searcher { return create(x) }
