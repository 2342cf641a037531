package ccbse

import (
	"slices"

	"github.com/lutra/lutra/symbolic"
)

// Limits on saved calls, each for those from the entry and for those from the middle.
const (
	mostKept             = 1 << 13 // at all functions, which share them equally within these bounds:
	fewestEach, mostEach = 16, 512
	mostWaiting          = 1 << 12
)

// savedCall is a state as it was when it entered a function that leads to a target.
type savedCall struct {
	function *function
	snapshot *symbolic.Snapshot
	cursor   cursor // its since is the number of the last path that it has tried
	waiting  bool
}

// The kinds of saved call.
const (
	fromEntry = iota
	fromMiddle
)

// savedCalls are kept so that they can try paths that are found later. Otherwise the
// two halves of a search would meet only if the backward one came first.
type savedCalls struct {
	kept []*savedCall
	seen int
}

// visit is told that s has entered f.
func (c *searcher) visit(f *function, s *symbolic.State) {
	kind, at := fromEntry, cursor{}
	if s.IsAuxiliary() {
		own := c.cursors.Get(s)
		if own == nil || own.guide != nil || !isOutermostCall(s.Frame()) {
			return
		}
		kind, at = fromMiddle, *own
	}
	if !c.targets.ReachesBeforeReturn(s.Node()) {
		return
	}
	// The first half keep their places, and the rest are a fair sample of those after.
	known := &f.savedCalls[kind]
	place, room := known.seen, min(max(mostKept/len(c.functions), fewestEach), mostEach)
	known.seen++
	if place >= room {
		place = room/2 + c.search.Rand().IntN(known.seen-room/2)
	}
	try := len(f.paths.all) > 0 && len(c.followers.waiting[kind]) < mostWaiting
	if !try && place >= room {
		return
	}
	v := &savedCall{function: f, snapshot: c.search.Snapshot(s), cursor: at}
	switch {
	case place == len(known.kept) && place < room:
		known.kept = append(known.kept, v)
	case place < room:
		known.kept[place] = v
	}
	if try {
		c.followers.enqueue(kind, v)
	}
}

// isOutermostCall reports whether a frame was called, and not from within another call
// of its function. The paths that the outer one follows cover the inner one.
func isOutermostCall(f *symbolic.Frame) bool {
	outer := f.Caller()
	if outer == nil {
		return false
	}
	for outer.Caller() != nil && outer.Node().Func != f.Node().Func {
		outer = outer.Caller()
	}
	return outer.Caller() == nil
}

// recall lets the saved calls of f try its new paths.
func (c *searcher) recall(f *function) {
	for kind, known := range f.savedCalls {
		for _, v := range known.kept {
			c.followers.enqueue(kind, v)
		}
	}
}

// followers holds the states of one attempt: one saved call's, to follow the paths of
// its function. It forks only where paths part, in models and at faults.
type followers struct {
	states  []*symbolic.State // newest last
	turns   int               // that the attempt has left
	waiting [2][]*savedCall
	kind    int // of the last saved call
}

func (f *followers) enqueue(kind int, v *savedCall) {
	if !v.waiting {
		v.waiting, f.waiting[kind] = true, append(f.waiting[kind], v)
	}
}

// dequeue takes the two kinds in turn.
func (f *followers) dequeue() *savedCall {
	for range f.waiting {
		f.kind = 1 - f.kind
		if queue := f.waiting[f.kind]; len(queue) > 0 {
			v := queue[0]
			queue[0], f.waiting[f.kind], v.waiting = nil, queue[1:], false
			return v
		}
	}
	return nil
}

func (f *followers) Add(s, _ *symbolic.State) { f.states = append(f.states, s) }

func (f *followers) Remove(s *symbolic.State) {
	for i, held := range slices.Backward(f.states) {
		if held == s {
			f.states = slices.Delete(f.states, i, i+1)
			return
		}
	}
}

func (*followers) Update(*symbolic.State) {}

func (f *followers) Next() *symbolic.State {
	if len(f.states) == 0 {
		return nil
	}
	return f.states[len(f.states)-1]
}

// nextFollower goes on with the current attempt, or begins the next.
func (c *searcher) nextFollower() *symbolic.State {
	f := &c.followers
	for f.turns <= 0 && len(f.states) > 0 {
		c.search.End(f.Next(), symbolic.Retired)
	}
	for len(f.states) == 0 {
		v := f.dequeue()
		if v == nil {
			return nil
		}
		c.attempt(v)
	}
	f.turns--
	return f.Next()
}

func (c *searcher) attempt(v *savedCall) {
	paths := &v.function.paths
	if len(paths.all) == 0 || v.cursor.origin != nil && !c.hasRoom(v.cursor.origin) {
		return
	}
	at := v.cursor
	at.guide, v.cursor.since = paths.root, paths.newest
	s := c.search.Scout(v.snapshot, &c.followers)
	s.Trace(true)
	s.Intercept(false)
	c.cursors.Set(s, &at)
	c.search.Resume(s, nil)
	// The paths do not say which way to go in a model, so some search is allowed.
	c.followers.turns = 256 + 8*paths.turns
}
