package history

import (
	"slices"

	"github.com/lutra/lutra/memory"
)

// A search that ends each state which it has met before must not lose a conflict by that, and whether
// two accesses are ordered depends on the history. But little of the history matters.
//
// Take two conflicting accesses a and b that some run leaves unordered. Keep of that run only the
// scheduled steps, those that the search chose, which happen before a or b. What is left is a run too,
// and in it no scheduled step happens after a until b has been made. So an access may be forgotten once a
// scheduled step follows it. The others are recent, and two states find the same conflicts if they agree on
// their recent accesses and on which threads and words know of them.

// segment stands for the recent accesses of a thread, from one of its times to another.
type segment struct {
	thread   int
	from, to uint32
	accesses int
	// print sums the accesses, and how much of the segment each thread and word knows of.
	print memory.Fingerprint
}

// mostSegments is how many a thread may have before two are joined. Joining loses no
// distinction, but may tell apart states that are alike.
const mostSegments = 16

func (a *Access) fingerprint() memory.Fingerprint {
	f := memory.Fingerprint{}.With(a.Object, a.Low, a.High, uint64(a.Sharing)<<32|uint64(a.Node.ID), uint64(a.Point.User.ID)<<32|uint64(a.Point.At.ID))
	if e := a.Extent; e != nil {
		f = f.With(e.Guard.Hash(), e.Offset.Hash(), e.Size.Hash())
	}
	return f
}

func (h *History) noteAccess(a *Access) {
	f := a.fingerprint()
	var buffer [mostSegments]int
	own := buffer[:0]
	for i := range h.recent {
		if g := &h.recent[i]; g.thread == a.Thread && g.to == a.time {
			g.print, g.accesses = g.print.Plus(f), g.accesses+1
			return
		} else if g.thread == a.Thread {
			own = append(own, i)
		}
	}
	if len(own) == mostSegments {
		older, newer := &h.recent[own[0]], h.recent[own[1]]
		older.print, older.to = older.print.With(newer.print[0], newer.print[1], uint64(newer.from-older.from)), newer.to
		older.accesses += newer.accesses
		h.recent = slices.Delete(h.recent, own[1], own[1]+1)
	}
	h.recent = append(h.recent, segment{a.Thread, a.time, a.time, 1, f})
}

// noteDropped is told that a later access stands for a. So a loop that spins leaves the history as it was.
func (h *History) noteDropped(a *Access) {
	i := slices.IndexFunc(h.recent, func(g segment) bool { return g.thread == a.Thread && g.from <= a.time && a.time <= g.to })
	if i < 0 {
		return
	}
	g := &h.recent[i]
	if g.print, g.accesses = g.print.Minus(a.fingerprint()), g.accesses-1; g.accesses == 0 {
		h.recent = slices.Delete(h.recent, i, i+1)
	}
}

// noteKnowledge is told that the clock of a word, or of a thread, has changed.
func (h *History) noteKnowledge(who Location, thread int, before, after clock) {
	for i := range h.recent {
		g := &h.recent[i]
		if was, is := g.known(before), g.known(after); was != is && g.thread != thread {
			g.print = g.print.Plus(knowledge(who, is)).Minus(knowledge(who, was))
		}
	}
}

// known returns how many of the segment's times a clock covers.
func (g *segment) known(c clock) uint32 { return max(min(c.at(g.thread), g.to)+1, g.from) - g.from }

func knowledge(who Location, times uint32) memory.Fingerprint {
	if times == 0 {
		return memory.Fingerprint{}
	}
	return memory.Fingerprint{1}.With(who.Object, who.Offset, uint64(times))
}

// BeginScheduledStep forgets the recent accesses that happen before what a thread does next.
func (h *History) BeginScheduledStep(thread int) {
	h.recent = slices.DeleteFunc(h.recent, func(g segment) bool { return h.happensBefore(g.thread, g.to, thread) })
	h.threads[thread].now++
}

// ContinueScheduledStep forgets those of other threads that such a step has since come to follow.
func (h *History) ContinueScheduledStep(thread int) {
	h.recent = slices.DeleteFunc(h.recent, func(g segment) bool { return g.thread != thread && h.happensBefore(g.thread, g.to, thread) })
}

// Fingerprint returns that of the recent accesses.
func (h *History) Fingerprint() (sum memory.Fingerprint) {
	for _, g := range h.recent {
		sum = sum.Plus(g.print.With(uint64(g.thread)))
	}
	return sum
}
