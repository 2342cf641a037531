package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
)

// Extension is a technique that changes execution. Like a Strategy it is
// immutable, and keeps what it learns with each search that it is attached to. It
// should declare its [Traits].
type Extension interface {
	// Attach is called before x has a state. An error ends the run.
	Attach(x *Search) error
}

// Ending says how a state ended.
type Ending uint8

// The endings. Exited, Faulted, Infeasible, Hopeless and Pruned count as explored.
const (
	Exited     Ending = iota // by exit or abort, or by leaving the function where it began
	Faulted                  // at the node that it stands at
	Infeasible               // an assumption does not hold
	Hopeless                 // it can reach no open target in the graph
	Pruned                   // an extension showed that it can reach none
	Retired                  // an extension has carried it on in other states
	GivenUp                  // it was cut short
	Moved                    // another worker took it over
)

// Step is a node that a traced state has just executed.
type Step struct {
	Node *icfg.Node
	// Args are the values that its operands had. The slice is reused.
	Args []memory.Value
	// Result is what it wrote to Dst or, for a Return, to the caller's register.
	Result memory.Value
}

// AccessKind says what an Access does.
type AccessKind uint8

// The kinds of access. Each also depends on whether its object is live. A test of
// whether two objects have one address depends on that alone, and reads no bytes.
const (
	Reads   AccessKind = iota
	Writes             // every one of its bytes
	Updates            // some of its bytes, depending on the input; the others stay
	Frees
	// Surveys has no object. It depends on all of memory, as the search for leaks does.
	Surveys
	// Allocates is a change alone: a new object, other than on the stack.
	Allocates
)

// Access covers the bytes that a node may touch in one object.
type Access struct {
	Kind         AccessKind
	Object       *memory.Object
	Offset, Size uint64
}

// Hooks are the events of a search. Any may be nil, and then costs nothing.
type Hooks struct {
	// Started is told of a state that has come from the entry or another worker.
	Started func(s *State)
	// Forked is told of a new state before any searcher is, and before the node at
	// which it forked has any effect.
	Forked func(parent, child *State)
	// Ended is told of a state before its searcher is.
	Ended func(s *State, how Ending)
	// CutShort is told that some runs of s will not be explored, though s may go on.
	CutShort func(s *State, why Reason)
	// Covered is told when a node first runs in a state that is not auxiliary. It
	// must leave s as it is.
	Covered func(s *State, n *icfg.Node)

	// Stepped is told of each node that a traced state has completed.
	Stepped func(s *State, step *Step)
	// Steer may name the successor that a traced auxiliary state must take at a
	// Branch or a Switch. The state ends as Infeasible if it cannot.
	Steer func(s *State) *icfg.Node

	// Accessing is told, for an intercepted state, of each access that its node is
	// about to make. It may suspend s, which executes the node again when resumed.
	Accessing func(s *State, a Access)
	// Accessed is told of each change that the node has then made.
	Accessed func(s *State, a Access)

	// Arrived is told that a state which began in the middle has hit a target, given
	// by its index in Options.Targets.
	Arrived func(s *State, target int)
	// Missed is told that s is at a target or a fault, but a concrete run of its
	// input did not get there. Unless it suspends or ends s, the plan cannot prove the target.
	// settled reports, then or later, whether some other run has got there.
	Missed func(s *State, settled func() bool)

	// CanMove says whether another worker may take s over. States move only if each
	// extension of the plan is [Traits.Movable] or, declaring no traits, has this hook.
	CanMove func(s *State) bool
	// Shed is told that memory is short, and should drop what it can.
	Shed func()
	// Closed is told that the worker has run its last state, and should release what the
	// collector cannot.
	Closed func()
}

// hookSet lists the hooks of each frequent event, so that calling none is free.
type hookSet struct {
	all       []Hooks
	forked    []func(parent, child *State)
	ended     []func(*State, Ending)
	stepped   []func(*State, *Step)
	branching []func(*State) bool
}

func (set *hookSet) add(h Hooks) {
	set.all = append(set.all, h)
	if h.Forked != nil {
		set.forked = append(set.forked, h.Forked)
	}
	if h.Ended != nil {
		set.ended = append(set.ended, h.Ended)
	}
	if h.Stepped != nil {
		set.stepped = append(set.stepped, h.Stepped)
	}
}
