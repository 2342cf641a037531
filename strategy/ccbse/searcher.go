package ccbse

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic"
)

// searcher holds the states from the entry, and owns those that serve it.
type searcher struct {
	search  *symbolic.Search
	options Options
	cursors *symbolic.Slot[*cursor] // nil for a state that is not one of its own

	// entry is the origin of the states from the entry. forward, which is nil unless
	// the search is mixed, holds them too.
	entry   *origin
	forward symbolic.Searcher

	functions map[*icfg.Function]*function // that lead to a target; nil before the first pick
	levels    []level                      // the origins, by length of call chain from the entry
	followers followers
	decisions int // in all partial paths

	targets *icfg.Distances // when the paths were last sorted out
	goals   goals

	spent   [directions]expense
	running direction
	since   expense
	paths   *int64 // counts partial paths, for the report
}

// direction is one of those that the time is divided among.
type direction int

const (
	forwardSearch direction = iota
	backwardSearch
	following
	directions
)

// expense is what a direction has had, by Options.Clock and by Search.Work.
type expense struct{ time, work int64 }

func (e expense) plus(more expense) expense { return expense{e.time + more.time, e.work + more.work} }

// isWithin reports whether e is at most ratio times another. The clock decides, unless
// it is far out: to SystemTime, a query that takes a second costs as little as any.
func (e expense) isWithin(ratio float64, of expense) bool {
	const tolerance, allowance = 3, 1_000_000
	return float64(e.time) <= ratio*float64(of.time) && float64(e.work) <= tolerance*ratio*float64(of.work)+allowance
}

func (b backward) NewSearcher(x *symbolic.Search) symbolic.Searcher {
	c := &searcher{search: x, options: Options(b), cursors: symbolic.NewSlot[*cursor](x), paths: x.Counter("partial_paths")}
	c.entry = &origin{states: b.Backward.NewSearcher(x)}
	if b.Forward != nil {
		c.forward = b.Forward.NewSearcher(x)
	}
	x.Hook(symbolic.Hooks{Forked: c.forked, Stepped: c.stepped, Steer: c.steer, Arrived: c.arrived, Shed: c.shed})
	return c
}

func (c *searcher) Add(s, parent *symbolic.State) {
	c.entry.Add(s, parent)
	if c.forward != nil {
		c.forward.Add(s, parent)
	}
}

func (c *searcher) Remove(s *symbolic.State) {
	c.entry.Remove(s)
	if c.forward != nil {
		c.forward.Remove(s)
	}
}

func (c *searcher) Update(s *symbolic.State) {
	c.entry.Update(s)
	if c.forward != nil {
		c.forward.Update(s)
	}
}

// headStart lets the first attempts to follow a path run at once.
const headStart = 50_000

func (c *searcher) Next() *symbolic.State {
	if c.entry.held == 0 {
		return nil
	}
	now := expense{c.options.Clock(c.search), c.search.Work()}
	c.spent[c.running] = c.spent[c.running].plus(expense{now.time - c.since.time, now.work - c.since.work})
	c.since = now
	c.keepUp()

	// Following is short and is what finds witnesses, so it goes first, for up to a
	// third of the time.
	if c.spent[following].isWithin(0.5, c.spent[forwardSearch].plus(c.spent[backwardSearch]).plus(expense{time: headStart})) {
		if s := c.nextFollower(); s != nil {
			c.running = following
			return s
		}
	}
	if c.spent[backwardSearch].isWithin(c.options.Ratio, c.spent[forwardSearch]) {
		if s := c.nextBackward(); s != nil {
			c.running = backwardSearch
			return s
		}
	}
	c.running = forwardSearch
	if c.forward != nil {
		return c.forward.Next()
	}
	return c.pickFrom(c.entry)
}

// keepUp follows the targets as they are decided.
func (c *searcher) keepUp() {
	targets := c.search.Distances()
	if targets == c.targets {
		return
	}
	c.targets, c.goals.stale = targets, true
	if c.functions == nil {
		c.begin()
		return
	}
	for _, f := range c.goals.reached {
		c.dropDecidedPaths(f)
	}
}

// shed gives up what only speeds the search.
func (c *searcher) shed() {
	for _, f := range c.functions {
		f.savedCalls = [2]savedCalls{}
	}
	c.followers.waiting = [2][]*savedCall{}
}
