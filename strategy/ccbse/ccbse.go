// Package ccbse is call-chain-backward symbolic execution, and its mix with a
// forward search, from Ma et al., "Directed Symbolic Execution".
//
// The search starts in the middle: at each function that holds a target, with
// unknown arguments and variables. Such a function is an origin, and a way from its
// start to a target is a partial path. Once a function has one, its callers become
// origins too. A state that enters a function with partial paths tries to follow
// them, which takes no search; if it gets through, its own origin has gained a path.
// So the paths grow backward until one starts at the program's entry. Only that one
// is a witness.
//
// States that start in the middle prove nothing, and may miss ways that real callers
// have. The states from the entry therefore always get a share of the time, and
// every verdict of a forward search is still reached.
package ccbse

import (
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/symbolic"
)

// New returns CCBSE(s), in which s picks among the states of one origin.
func New(s symbolic.Strategy) symbolic.Strategy { return With(Options{Backward: s}) }

// Mix returns Mix-CCBSE(forward, backward), which divides the time evenly between
// a search from the entry and CCBSE(backward). The states of the first follow the
// partial paths of the second, whichever got to a function first.
func Mix(forward, backward symbolic.Strategy) symbolic.Strategy {
	return With(Options{Forward: forward, Backward: backward})
}

// Options are all the settings of a backward search.
type Options struct {
	// Forward, unless it is nil, is mixed with the backward search.
	Forward symbolic.Strategy
	// Backward picks among the states of one origin; by default, by random path. A
	// searcher that is a strategy.Aimer is aimed at the targets and at the
	// functions that have partial paths.
	Backward symbolic.Strategy
	// Ratio is the time of the backward search over that of the forward one. If it
	// is not positive, it is 1 with Forward and 15 without.
	Ratio float64
	// Clock measures that time. It must not depend on real time, or runs will not
	// repeat. The default is [SystemTime]; (*symbolic.Search).Work also counts how
	// hard the queries were. Whatever the clock, the backward search gets no more
	// than three times its share of that Work.
	Clock func(*symbolic.Search) int64
}

// With returns the backward search that o describes.
func With(o Options) symbolic.Strategy {
	if o.Backward == nil {
		o.Backward = forward.RandomPath()
	}
	if !(o.Ratio > 0) {
		o.Ratio = 1
		if o.Forward == nil {
			o.Ratio = 15
		}
	}
	if o.Clock == nil {
		o.Clock = SystemTime
	}
	return backward(o)
}

// SystemTime is the paper's measure of time: 50 for each call of the solver, and 1
// for each instruction. A call counts even if it needed no back end.
func SystemTime(x *symbolic.Search) int64 {
	stats := x.Stats()
	return 50*stats.Queries + stats.Instructions
}

type backward Options
