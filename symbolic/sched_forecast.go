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

// renew closes the window, once it holds a third of the work.
func (f *forecast) renew(work, paths int64) {
	spent, ended := work-f.work, paths-f.paths
	if 2*spent < f.work {
		return
	}
	f.total, f.earlier = math.Inf(1), f.total
	// A search that is not depth-first holds many of its states, and paths may have no bound on their length.
	isDepthFirst := ended > int64(f.highest) && f.lowest <= f.highest
	deepens := f.deepestBefore > 0 && f.deepest > f.deepestBefore+f.deepestBefore/4+4
	if isDepthFirst && !deepens {
		growth := math.Pow(float64(ended), float64(f.lowest)/float64(f.highest-f.lowest+1))
		f.total = float64(work) + float64(spent)*growth
	}
	f.deepestBefore = max(f.deepestBefore, f.deepest)
	f.window = window{work: work, paths: paths, lowest: math.MaxInt}
}

// horizon is the work, of a second or so, that a search may be given on the strength of one estimate.
const horizon = 300_000_000

// isOnCourse reports whether the search is likely to end soon. Beyond the horizon, it must be
// well on its way, by an estimate that has stopped growing.
func (f *forecast) isOnCourse() bool {
	const mostLeft = 4
	return f.total <= horizon || f.total <= f.earlier && f.earlier <= (1+mostLeft)*float64(f.work)
}

// left returns the estimate of the work that remained when the last window closed.
func (f *forecast) left() float64 { return f.total - float64(f.work) }
