package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

// Frame is one invocation of a function. It is valid until its state next runs.
//
// A state owns its innermost frame, and the callers below the first that is
// shared. A shared frame is copied when control returns to it.
type Frame struct {
	layout  *bytecode.Layout
	caller  *Frame
	at      *icfg.Node
	slots   []memory.Value
	id      uint64
	objects *objectList
	loops   *loopList
	depth   int32
	shared  bool
}

// objectList holds a frame's stack objects, newest first.
type objectList struct {
	object *memory.Object
	next   *objectList
}

// loopList holds the loops that a frame has entered, innermost first.
type loopList struct {
	head       *icfg.Node
	iterations int
	next       *loopList
}

// Node returns the node that is about to execute or, in a caller, the Call.
func (f *Frame) Node() *icfg.Node { return f.at }

// Caller returns the enclosing frame, or nil.
func (f *Frame) Caller() *Frame { return f.caller }

// Depth returns the number of enclosing frames.
func (f *Frame) Depth() int { return int(f.depth) }

// ID names the invocation, by the calls that led to it.
func (f *Frame) ID() uint64 { return f.id }

// Register returns the value of r, which means something only where r is live.
func (f *Frame) Register(r icfg.Reg) memory.Value { return f.slots[f.layout.Slots[r]] }

// Objects returns the live stack objects of the invocation, newest first.
func (f *Frame) Objects() []*memory.Object {
	var objects []*memory.Object
	for l := f.objects; l != nil; l = l.next {
		objects = append(objects, l.object)
	}
	return objects
}

// Turns yields the head of each loop that the invocation has entered, innermost
// first, and its number of iterations. It yields nothing unless there is a loop bound.
func (f *Frame) Turns(yield func(head *icfg.Node, iterations int) bool) {
	for l := f.loops; l != nil && yield(l.head, l.iterations); l = l.next {
	}
}

func (f *Frame) set(r icfg.Reg, v memory.Value) {
	if r != icfg.NoReg {
		f.slots[f.layout.Slots[r]] = v
	}
}

// takeName returns the name of what n is about to make, and counts the run of n.
func (f *Frame) takeName(n *icfg.Node) uint64 {
	var ordinal uint64
	if slot := f.layout.Counters[n.Index]; slot != bytecode.None {
		ordinal = f.slots[slot].Bits()
		f.slots[slot] = memory.Number(ordinal + 1)
	}
	return memory.Derive(f.id, uint64(n.ID), ordinal)
}

func (l *objectList) without(o *memory.Object) *objectList {
	var newer []*memory.Object
	for at := l; at != nil; at = at.next {
		if !at.object.Is(o) {
			newer = append(newer, at.object)
			continue
		}
		rest := at.next
		for i := len(newer) - 1; i >= 0; i-- {
			rest = &objectList{newer[i], rest}
		}
		return rest
	}
	return l
}

// framePool keeps spare frames by Function.Index, so that neither a call nor a
// depth-first fork allocates.
type framePool []*Frame

func (p framePool) get(l *bytecode.Layout) *Frame {
	spare := &p[l.Function.Index]
	f := *spare
	if f == nil {
		return &Frame{layout: l, slots: make([]memory.Value, l.Size)}
	}
	*spare = f.caller
	return f
}

func (p framePool) put(f *Frame) {
	spare := &p[f.layout.Function.Index]
	f.caller, *spare = *spare, f
}

// enter returns a frame at the start of a function, whose parameters are unset.
func (p framePool) enter(l *bytecode.Layout, caller *Frame, id uint64) *Frame {
	f := p.get(l)
	clear(f.slots[:l.Zeroed])
	f.caller, f.id, f.objects, f.loops, f.depth = caller, id, nil, nil, 0
	if caller != nil {
		f.depth = caller.depth + 1
	}
	return f
}

// copyOf returns a frame like f, with which it shares its callers.
func (p framePool) copyOf(f *Frame) *Frame {
	if f.caller != nil && !f.caller.shared {
		f.caller.shared = true
	}
	g := p.get(f.layout)
	copy(g.slots, f.slots)
	g.caller, g.at, g.id, g.objects, g.loops, g.depth = f.caller, f.at, f.id, f.objects, f.loops, f.depth
	return g
}

// leave gives up f, and returns its caller as a frame that may be changed.
func (p framePool) leave(f *Frame) *Frame {
	caller := f.caller
	p.put(f)
	if caller.shared {
		return p.copyOf(caller)
	}
	return caller
}
