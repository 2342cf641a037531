package chop

import (
	"github.com/lutra/lutra/icfg/pointsto"
	"github.com/lutra/lutra/icfg/slice"
	"github.com/lutra/lutra/memory"
)

// view says in what ways a state is out of date. States share it, so a change is
// made to a clone.
//
// Time is counted in skipped calls. Each byte has a stamp: the number of the last
// call that can no longer change it, because it was written after that call or by
// it. This is the paper's overwritten set, for any number of calls at once.
type view struct {
	count   int      // the present time
	pending *pending // newest first
	sites   []*site  // those of pending, and perhaps more
	results []result
	objects table[history]

	// outcomes is the recovery cache, by call number. It belongs to the path, and so
	// passes from a dependent state to its recovery and back.
	outcomes table[*outcome]

	recovery *recovery // nil for a normal state
	changes  table[change]
}

func (v *view) clone() *view {
	if v == nil {
		return &view{}
	}
	copied := *v
	return &copied
}

func (v *view) isRecovery() bool { return v != nil && v.recovery != nil }

// pending lists the calls of which some effects are missing from a state.
type pending struct {
	call    *call
	applied *outcome // the slices whose effects it does have
	older   *pending
	length  int
}

func (p *pending) len() int {
	if p == nil {
		return 0
	}
	return p.length
}

func (p *pending) push(c *call, applied *outcome) *pending {
	return &pending{c, applied, p, p.len() + 1}
}

// has reports whether the state already has what the call does to some bytes, and
// to the life of their object.
func (p *pending) has(o pointsto.Object, offset, size uint64) bool {
	for out := p.applied; out != nil; out = out.earlier {
		if out.slice.Gives(o, offset, size) {
			return true
		}
	}
	return false
}

// history is what a view knows of one object.
type history struct {
	born   int // no call up to this one knows the object
	stamps stamps
	// adopted says that a skipped call allocated the object, and would do so in
	// another recovery. freed keeps that from bringing it back to life.
	adopted, freed bool
}

// outcome is what a recovery found on one path.
type outcome struct {
	slice   *slice.Slice // nil if the whole call ran
	heap    *memory.Heap
	changes table[change]
	result  memory.Value
	earlier *outcome // of the same call
}

// change is what a recovery did to one object.
type change struct {
	object           *memory.Object
	written          stamps
	allocated, freed bool
}
