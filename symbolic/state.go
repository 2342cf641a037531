package symbolic

import (
	"strings"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
)

// State is one path through the program. It belongs to one [Search]. Once it has
// ended, only IsLive may be called.
type State struct {
	top    *Frame
	path   *solve.Path
	heap   memory.Heap
	aux    *auxiliary
	wishes *wish
	// threads is nil until a second thread starts.
	threads *threads
	steps   int64
	index   int32
	forks   int32
	// stackBytes is the sum of stackShare over the live stack objects.
	stackBytes uint32

	// premises are those that the path has noted.
	premises semantics.Premises
	status   status
	// atomicDepth counts the atomic sections that the running thread is in.
	atomicDepth uint16
	// entered says that the traps of the current node have run.
	entered bool
	// inPrologue says that the outermost function is one of those that run before an entry.
	inPrologue bool
	// exposed says that an address has been used as a number.
	exposed             bool
	widened             bool
	traced, intercepted bool
	// traced is whether Trace asked for it, or traces is above zero.
	askedTrace bool
	traces     uint8
	// layoutBits counts what the path has chosen of where objects lie.
	layoutBits uint8
}

type status uint8

const (
	suspended status = iota // live, but not the searcher's to pick
	queued
	ended
)

// auxiliary describes states that serve a searcher, and neither prove nor prevent a proof.
type auxiliary struct {
	owner     Searcher
	fromEntry bool
}

// Node returns the node that s is about to execute.
func (s *State) Node() *icfg.Node { return s.top.at }

// Frame returns the innermost frame.
func (s *State) Frame() *Frame { return s.top }

// Stack yields Node, and then the Call of each enclosing frame. As a method
// value it is an [icfg.CallStack].
func (s *State) Stack(yield func(*icfg.Node) bool) {
	for f := s.top; f != nil && yield(f.at); f = f.caller {
	}
}

// Frames yields each frame of the running thread, innermost first, and then those of the other
// threads that have not finished.
func (s *State) Frames(yield func(*Frame) bool) {
	yieldsStack := func(top *Frame) bool {
		for f := top; f != nil; f = f.caller {
			if !yield(f) {
				return false
			}
		}
		return true
	}
	if yieldsStack(s.top) {
		s.otherStacks(yieldsStack)
	}
}

// UserNode returns the innermost node of the stack that is in the user's code, and
// Node if none is.
func (s *State) UserNode() *icfg.Node {
	for f := s.top; f != nil; f = f.caller {
		if !isLibrary(f.at.Func) {
			return f.at
		}
	}
	return s.top.at
}

// isLibrary reports whether what happens in f is blamed on the user's call of it.
func isLibrary(f *icfg.Function) bool { return f.Model || f.IsExternal() }

// isRuntime reports whether f is a model that the source does not name, such as one for the
// arithmetic of long double. Messages do not name it either.
func isRuntime(f *icfg.Function) bool { return f.Model && strings.HasPrefix(f.Name, "__lutra_") }

// Path returns the path condition.
func (s *State) Path() *solve.Path { return s.path }

// Heap returns the memory of s, to read. [Search.Memory] changes it.
func (s *State) Heap() *memory.Heap { return &s.heap }

// Index returns a small number that no other live state of the search has.
func (s *State) Index() int { return int(s.index) }

// Forks returns the number of forks on the path.
func (s *State) Forks() int { return int(s.forks) }

// Steps returns the number of nodes that the path had executed by the end of its last quantum.
func (s *State) Steps() int64 { return s.steps }

// IsLive reports whether s has not ended.
func (s *State) IsLive() bool { return s.status != ended }

// IsAuxiliary reports whether s comes from [Search.StartAt] or [Search.Scout].
func (s *State) IsAuxiliary() bool { return s.aux != nil }

// SetPath replaces the path condition. The caller answers for the inputs that the
// new one leaves out.
func (s *State) SetPath(p *solve.Path) { s.path = p }

// Widen is SetPath for a state that now stands for more runs than it did, some of
// which may not exist. Little is spent on the concrete run of its input.
func (s *State) Widen(p *solve.Path) { s.path, s.widened = p, true }

// IsWidened reports whether Widen was called for s, or for a state that it descends from.
func (s *State) IsWidened() bool { return s.widened }

// SetRegister changes a register of the innermost frame.
func (s *State) SetRegister(r icfg.Reg, v memory.Value) { s.top.set(r, v) }

// Trace says whether [Hooks.Stepped] and [Hooks.Steer] are called for s and the
// states that it forks. A traced state runs several times slower.
func (s *State) Trace(on bool) { s.askedTrace, s.traced = on, on || s.traces > 0 }

// BeginTrace traces s, and the states that it forks, until a matching EndTrace,
// whatever others ask for meanwhile. It does not carry over to a snapshot, and
// leaves out the labels that [Search.FallsTo] passes over.
func (s *State) BeginTrace() { s.traces, s.traced = s.traces+1, true }

// EndTrace undoes one BeginTrace.
func (s *State) EndTrace() {
	s.traces--
	s.Trace(s.askedTrace)
}

// Intercept says whether [Hooks.Accessing] and [Hooks.Accessed] are called for s
// and the states that it forks.
func (s *State) Intercept(on bool) { s.intercepted = on }

// IsIntercepted reports what Intercept last said. The memory and registers of such
// a state may be out of date, so other extensions should conclude nothing from them.
func (s *State) IsIntercepted() bool { return s.intercepted }

// Jump moves s to a node of its function, without executing the one that it is at.
// From a Call to its ReturnSite, that skips the call and leaves the result unset.
// Whatever the node would have made keeps its name.
func (s *State) Jump(to *icfg.Node) {
	s.top.takeName(s.top.at)
	s.moveTo(to)
}

func (s *State) moveTo(n *icfg.Node) { s.top.at, s.entered = n, false }

// Slot holds a value for each state of a search. A fork copies it, and any other
// new state starts with the zero value.
type Slot[T any] struct{ values []T }

// slot is what a search asks of a Slot.
type slot interface {
	inherit(child, parent *State)
	clear(s *State)
}

// NewSlot adds a slot to the states of x.
func NewSlot[T any](x *Search) *Slot[T] {
	x.extensions.inferNeedsEveryPath()
	k := &Slot[T]{}
	x.scheduler.slots = append(x.scheduler.slots, k)
	return k
}

// Get returns the value for s.
func (k *Slot[T]) Get(s *State) (value T) {
	if int(s.index) < len(k.values) {
		value = k.values[s.index]
	}
	return value
}

// Set changes the value for s.
func (k *Slot[T]) Set(s *State, value T) {
	if missing := int(s.index) + 1 - len(k.values); missing > 0 {
		k.values = append(k.values, make([]T, missing)...)
	}
	k.values[s.index] = value
}

func (k *Slot[T]) inherit(child, parent *State) { k.Set(child, k.Get(parent)) }

func (k *Slot[T]) clear(s *State) {
	if int(s.index) < len(k.values) {
		var zero T
		k.values[s.index] = zero
	}
}

// pendingCalls yields the user's calls of models that s has yet to return from.
// A fault in such a model is a fault of that call, which the graph has left behind.
func (s *State) pendingCalls(yield func(*icfg.Node) bool) {
	for f := s.top; f.caller != nil; f = f.caller {
		if isLibrary(f.at.Func) && !isLibrary(f.caller.at.Func) && !yield(f.caller.at) {
			return
		}
	}
}
