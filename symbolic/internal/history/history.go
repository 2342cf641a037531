// Package history keeps what one run's threads have done to memory, and finds the conflicting
// accesses that nothing orders. It uses vector clocks (Fidge, 1988; Mattern, 1989), and keeps for
// each access only its thread's time, as FastTrack does (Flanagan and Freund, PLDI 2009).
package history

import (
	"math"
	"slices"

	"github.com/tidwall/btree"
)

// History is the accesses of a run, and the order among them. Threads count from 0.
type History struct {
	threads  []threadClock
	accesses *btree.BTreeG[bucket]
	released *btree.BTreeG[releasedWord]
	// recent is kept only if keepsRecent is set; see recent.go.
	recent      []segment
	keepsRecent bool
}

// clock gives, by thread, the latest time that is known to have passed. It is immutable.
type clock []uint32

func (c clock) at(thread int) uint32 {
	if thread < len(c) {
		return c[thread]
	}
	return 0
}

func (c clock) joined(other clock) clock {
	all := append(make(clock, 0, max(len(c), len(other))), c...)[:max(len(c), len(other))]
	for thread, time := range other {
		all[thread] = max(all[thread], time)
	}
	return all
}

// threadClock has a thread's own time apart, since that changes most often. It starts at 1.
type threadClock struct {
	others clock
	now    uint32
}

// Location is a byte of an object.
type Location struct{ Object, Offset uint64 }

func (a Location) isBefore(b Location) bool {
	return a.Object < b.Object || a.Object == b.Object && a.Offset < b.Offset
}

type releasedWord struct {
	Location
	clock clock
}

// New returns the history of one thread. keepsRecent must be set for [History.Fingerprint].
func New(keepsRecent bool) *History {
	// A fork shares the trees, and each change then copies a path. So nodes are small.
	options := btree.Options{Degree: 4, NoLocks: true}
	return &History{
		threads:     []threadClock{{now: 1}},
		accesses:    btree.NewBTreeGOptions(func(a, b bucket) bool { return a.isBefore(b.Location) }, options),
		released:    btree.NewBTreeGOptions(func(a, b releasedWord) bool { return a.isBefore(b.Location) }, options),
		keepsRecent: keepsRecent,
	}
}

// Clone returns a copy, in time that does not depend on the number of accesses.
func (h *History) Clone() *History {
	return &History{slices.Clone(h.threads), h.accesses.Copy(), h.released.Copy(), slices.Clone(h.recent), h.keepsRecent}
}

// publish returns all that a thread knows, and moves its time on.
func (h *History) publish(thread int) clock {
	t := &h.threads[thread]
	known := make(clock, max(len(t.others), thread+1))
	copy(known, t.others)
	known[thread] = t.now
	t.now++
	return known
}

// Spawn adds a thread, which follows all that its parent has done.
func (h *History) Spawn(parent int) {
	h.threads = append(h.threads, threadClock{now: 1})
	h.learn(len(h.threads)-1, h.publish(parent))
}

func (h *History) learn(thread int, c clock) {
	t := &h.threads[thread]
	for other, time := range c {
		if other != thread && time > t.others.at(other) {
			joined := t.others.joined(c)
			h.noteKnowledge(Location{Offset: uint64(thread)}, thread, t.others, joined)
			t.others = joined
			return
		}
	}
}

// Acquire has a thread follow the releases of a word.
func (h *History) Acquire(thread int, word Location) {
	if r, ok := h.released.Get(releasedWord{Location: word}); ok {
		h.learn(thread, r.clock)
	}
}

// Release adds all that a thread knows to a word. With replaces, as for an atomic store, the
// word's earlier releases are forgotten.
func (h *History) Release(thread int, word Location, replaces bool) {
	old, _ := h.released.Get(releasedWord{Location: word})
	known := h.publish(thread)
	if !replaces && old.clock != nil {
		known = known.joined(old.clock)
	}
	h.noteKnowledge(word, math.MaxInt, old.clock, known)
	h.released.Set(releasedWord{word, known})
}

// happensBefore reports whether something that a thread did at a time precedes what another does now.
func (h *History) happensBefore(earlier int, time uint32, thread int) bool {
	return earlier == thread || time <= h.threads[thread].others.at(earlier)
}
