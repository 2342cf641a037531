package semantics

import "github.com/lutra/lutra/icfg"

// Effect is all that a node does besides passing control to a successor. That of a Call
// leaves out what the callee does.
type Effect struct {
	// Accesses are in the order in which they are checked.
	Accesses []Access
	// Result says where the value of Dst comes from.
	Result Source
	// Fault, if set, is one that the node always has.
	Fault Cause
	// Named says that the node makes an object, an invocation or an unknown value. Each is
	// named by the count of such nodes that its frame has run before.
	Named bool
	// World says that the node reads or changes what lies outside memory: the inputs, the
	// output, the premises of the path. It cannot be dropped because its result is unused.
	World bool
	// Constrains says that the node may end some runs, or give them up, without a fault.
	Constrains bool
	// Lifetimes says that the result depends on whether the object of the first operand is live,
	// though the node has no Access to it.
	Lifetimes bool
	// Opaque says that the node stands for code that Lutra cannot see.
	Opaque bool
}

// Source says where the result of a node comes from.
type Source uint8

// The sources. The zero value marks a missing entry in a table.
const (
	_             Source = iota
	NoResult             // the node writes no register
	Computed             // a function of the operands, which may be an address if one of them is
	Forwarded            // the first operand, at the width of Dst
	Loaded               // what the node's one access reads
	NewObject            // the start of the object that the node makes
	Indeterminate        // an uninitialised value
	Returned             // what the callee returned
	Thrown               // zero, or the value that a long jump passed
	AnyNumber            // a number that is no address, and that the operands do not determine
	SuppliedText         // null, or the start of a string that the engine provides
	Anything             // any value, an address too
)

// Mode says what an Access does to its object.
type Mode uint8

// The modes.
const (
	Reads Mode = iota
	Writes
	Frees    // the pointer may be null
	Measures // it reads the size of a heap object, and is checked as Frees is
	Calls    // the pointer must be the start of a function
)

// Extent says how many bytes an Access touches.
type Extent uint8

// The extents.
const (
	NoBytes      Extent = iota // it concerns the object as a whole
	ResultBytes                // as many as Dst holds
	ValueBytes                 // as many as the operand Length is wide
	OperandBytes               // the value of the operand Length
	FixedBytes                 // Length itself
	AnyBytes                   // only the run can tell: a string, or a file
)

// Access is a use of the memory at an operand, plus the node's [Displacement].
type Access struct {
	Mode    Mode
	Pointer int // an index into Node.Args
	Extent  Extent
	Length  int
	// ChecksEmpty says that the pointer is checked even if OperandBytes is zero.
	ChecksEmpty bool
}

// Bytes returns how many bytes a touches at n, if the node alone tells.
func (a Access) Bytes(n *icfg.Node) (bytes uint64, fixed bool) {
	switch a.Extent {
	case ResultBytes:
		return uint64(n.Func.Regs[n.Dst].Width / 8), true
	case ValueBytes:
		return uint64(n.Args[a.Length].Width / 8), true
	case OperandBytes:
		return n.Args[a.Length].Value, n.Args[a.Length].Kind == icfg.Constant
	case FixedBytes:
		return uint64(a.Length), true
	}
	return 0, false
}

// Displacement returns what n adds to the pointer of its access.
func Displacement(n *icfg.Node) int64 {
	if n.Kind == icfg.Load || n.Kind == icfg.Store {
		return n.Offset
	}
	return 0
}

// EffectOf returns the effect of n, which the caller must not change. A node that the
// tables lack may do anything.
func EffectOf(n *icfg.Node) *Effect {
	var effect *Effect
	switch {
	case n.Kind == icfg.Free && n.Site != nil:
		effect = &endOfScope
	case n.Kind == icfg.Intrinsic && int(n.Primitive) < len(primitiveEffects):
		effect = &primitiveEffects[n.Primitive]
	case n.Kind != icfg.Intrinsic && int(n.Kind) < len(kindEffects):
		effect = &kindEffects[n.Kind]
	}
	if effect == nil || effect.Result == 0 {
		return &unknownEffect
	}
	return effect
}
