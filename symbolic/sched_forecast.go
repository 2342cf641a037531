package symbolic

import "math"

// forecast estimates the work that a depth-first search has left. It extrapolates from the part of
// the tree that the search has just explored, in the manner of Knuth, "Estimating the Efficiency of
// Backtrack Programs" (1975), but with the branching factor that this part has shown.
//
// The states that wait are the search's stack. If, over a window of work, it has moved between
// two heights and ended P paths, then each level between those has multiplied the paths by
// P^(1/levels). Each level below is taken to do the same.
type forecast struct {
	window
	// deepestBefore is the most forks on a path before this window.
	deepestBefore int32
	// total is the estimate of the search's work when it ends, and earlier the one before
	// that. Each is infinite if there is none.
	total, earlier float64
}

// window is what a search has done since it had done so much work, and ended so many paths.
type window struct {
	work, paths     int64
	lowest, highest int // of the stack
	deepest         int32
}

func newForecast() forecast {
	return forecast{window: window{lowest: math.MaxInt}, total: math.Inf(1), earlier: math.Inf(1)}
}

// observe is told of each state that is about to run, of the paths that have ended, and of the live states.
func (f *forecast) observe(s *State, paths int64, states int) {
	f.deepest, f.highest = max(f.deepest, s.forks), max(f.highest, states)
	if paths > 0 {
		f.lowest = min(f.lowest, states)
	}
}

// The factors by which the work grows within a window: at least, and at most while few paths end.
const leastGrowth, mostGrowth = 1.5, 4

// renew closes the window, if it is due.
func (f *forecast) renew(work, paths int64) {
	spent, ended := work-f.work, paths-f.paths
	// A search that is not depth-first holds many of its states, and ends few.
	isDepthFirst := ended > int64(f.highest) && f.lowest <= f.highest
	if float64(work) < leastGrowth*float64(f.work) || !isDepthFirst && work < mostGrowth*f.work {
		return
	}
	f.total, f.earlier = math.Inf(1), f.total
	// A tree that branches needs few more levels for more paths. One that takes many may have no end.
	const mostDeepening = 5
	deepens := f.deepestBefore > 0 && f.deepest > f.deepestBefore+mostDeepening
	if isDepthFirst && !deepens {
		growth := math.Pow(float64(ended), float64(f.lowest)/float64(f.highest-f.lowest+1))
		f.total = float64(work) + float64(spent)*growth
	}
	f.deepestBefore = max(f.deepestBefore, f.deepest)
	f.window = window{work: work, paths: paths, lowest: math.MaxInt}
}

// horizon is the work, of about a second, that a search may be given on the strength of an estimate.
// Estimates tend to be low, and to grow with the work.
const horizon = 200_000_000

// isOnCourse reports whether the search, which has done so much work, is likely to end soon. One
// estimate that is too high changes nothing.
func (f *forecast) isOnCourse(work int64) bool {
	const slack = 2
	return work < horizon && min(f.total, f.earlier) <= slack*horizon || f.hasSettled()
}

// hasSettled reports whether the search is well on its way, by an estimate that has stopped growing.
func (f *forecast) hasSettled() bool {
	const leastDone = 0.2
	return f.total <= f.earlier && leastDone*f.earlier <= float64(f.work)
}
