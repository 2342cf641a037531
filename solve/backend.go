package solve

import (
	"context"

	"github.com/lutra/lutra/solve/term"
)

// Status says whether constraints can hold together.
type Status uint8

// The answers to a query.
const (
	Unknown Status = iota // not decided: over budget, interrupted or unsupported
	Sat                   // some values of the variables satisfy the constraints
	Unsat                 // none do
)

func (s Status) String() string { return [...]string{"unknown", "sat", "unsat"}[s] }

// A Backend decides the queries that a Solver's own layers cannot. It is used
// by one goroutine, and may keep encodings from one query for the next.
type Backend interface {
	// Name names the back end in messages.
	Name() string
	// Check decides the conjunction of one-bit terms. It gives Unknown after
	// about budget units of work, and promptly when ctx ends. It must not keep
	// the slice.
	Check(ctx context.Context, constraints []*term.Term, budget int64) Answer
	// Close releases what the back end holds.
	Close()
}

// An Answer is a back end's reply to one query.
type Answer struct {
	Status Status
	// Model gives the variables of the constraints their values, by id, when
	// Status is Sat. A variable that is left out is 0.
	Model map[uint64]uint64
	// Core holds the indices of constraints that contradict each other, when
	// Status is Unsat. It need not be minimal.
	Core []int
	// Work is the effort spent. It is the same in every run; one unit takes
	// roughly 10 ns.
	Work int64
	// Why gives the cause when Status is Unknown.
	Why string
}
