package history

import (
	"math"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// Point is a place at which a step of a thread begins: a node, and the user's node that it runs under.
type Point struct{ User, At *icfg.Node }

// Access is a use of memory by a thread.
type Access struct {
	Thread  int
	Sharing semantics.Sharing
	// It touches no byte of Object before Low, or from High on.
	Object, Low, High uint64
	// Partial says that it may leave some of those alone. Extent, unless it is nil, then says which.
	Partial bool
	Extent  *Extent
	// Point is that of its step, and Node is the user's node that makes it.
	Point Point
	Node  *icfg.Node

	time uint32
}

// Extent is the bytes of an access that depends on the input: Size of them from Offset, if Guard holds.
type Extent struct{ Guard, Offset, Size *term.Term }

// bucket lists the accesses to one granule of an object. The list and its accesses are immutable.
type bucket struct {
	Location
	accesses []*Access
}

const (
	granule = 16
	// An access of more bytes than mostListed is listed once, at the offset wide.
	mostListed = 16 * granule
	wide       = math.MaxUint64
)

// Record adds an access, and calls unordered for each earlier one that conflicts with it and does
// not happen before it, maybe several times. It drops the earlier accesses that the new one stands for.
func (h *History) Record(access Access, unordered func(earlier *Access)) {
	a := &access
	a.time = h.threads[a.Thread].now
	check := func(b bucket) {
		for _, e := range b.accesses {
			if e.Low < a.High && a.Low < e.High && a.Sharing.ConflictsWith(e.Sharing) && !h.happensBefore(e.Thread, e.time, a.Thread) {
				unordered(e)
			}
		}
	}
	first, isNew := a.Low-a.Low%granule, false
	large := h.bucketAt(a.Object, wide)
	check(large)
	if a.High-a.Low > mostListed {
		h.accesses.Ascend(bucket{Location: Location{a.Object, first}}, func(b bucket) bool {
			within := b.Object == a.Object && b.Offset < a.High
			if within {
				check(b)
			}
			return within
		})
		isNew = h.add(large, a)
	} else {
		for offset := first; offset < a.High; offset += granule {
			b := h.bucketAt(a.Object, offset)
			check(b)
			isNew = h.add(b, a) || isNew
		}
	}
	if isNew && h.keepsRecent {
		h.noteAccess(a)
	}
}

func (h *History) bucketAt(object, offset uint64) bucket {
	b := bucket{Location: Location{object, offset}}
	if found, ok := h.accesses.Get(b); ok {
		return found
	}
	return b
}

// add reports whether a was not yet in the bucket.
func (h *History) add(b bucket, a *Access) bool {
	for _, e := range b.accesses {
		if *e == *a {
			return false
		}
	}
	kept := make([]*Access, 0, len(b.accesses)+1)
	for _, e := range b.accesses {
		if !a.standsFor(e) || !h.happensBefore(e.Thread, e.time, a.Thread) {
			kept = append(kept, e)
		} else if b.Offset == wide || b.Offset <= e.Low { // which is the first of its buckets
			h.noteDropped(e)
		}
	}
	h.accesses.Set(bucket{b.Location, append(kept, a)})
	return true
}

// standsFor reports whether all that may conflict or race with e is found to with a.
func (a *Access) standsFor(e *Access) bool {
	isAsSure := !a.Partial || a.Extent == nil && e.Partial && e.Extent == nil && a.Point == e.Point
	return isAsSure && a.Low <= e.Low && e.High <= a.High && a.Sharing.Covers(e.Sharing)
}
