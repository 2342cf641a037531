// Package bytecode decodes functions into instructions for the engine's fast loop.
//
// An instruction is one node, specialised for operands that are plain, with its
// registers resolved to the slots of a frame and its successors to pointers: threaded
// code, dispatched by a switch. A function is decoded once, on first use, and all
// searches and runs share the result. One that needs traps patches a [Code.Clone].
package bytecode

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
)

// None stands where there is no slot.
const None = -1

// Instruction is a decoded node.
type Instruction struct {
	Op, Fast  Opcode // Op is Fast, or OpTrap
	Traps     Trap
	Size      uint8 // of an access, in bytes; or 64 less the width, for signed operations
	Dst, A, B int32 // slots; an operand that is a constant has None
	K, Mask   uint64
	Next      *Instruction
	Other     *Instruction // where a branch goes when it fails
	Limit     uint64
	Node      *icfg.Node
	X, Y      memory.Value // the operands that are constants
	Call      *Call
	// Exempt lets an intercepted state make this access without telling the hooks.
	Exempt bool
	// C and Z are the third operand, of OpSelect.
	C int32
	Z memory.Value
}

// Opcode says which case of the fast loop runs an instruction.
type Opcode uint8

// In these names K is a constant right operand, and a bare name has two registers.
const (
	OpSlow Opcode = iota // always interpret the node
	OpTrap
	OpNop
	OpMove
	OpConstant
	OpAdd
	OpAddK
	OpIndex // a constant address plus a register
	OpSub
	OpMul
	OpMulK
	OpAnd
	OpAndK
	OpOr
	OpOrK
	OpXor
	OpXorK
	OpShlK
	OpLShrK
	OpAShrK
	OpSExt
	OpInRange // a comparison with a constant, as a value
	OpApply   // any other operation that cannot fault
	OpGuarded // a division or a shift
	OpSelect
	OpMay
	OpIsConcrete
	OpIsNumber // of a pointer to one object
	OpSplit    // Split or Pin
	OpPrinting
	OpObserved
	OpPremise // K is the premise
	OpFails   // AllocFails or CallFails, whose premise is K
	OpLoad
	OpStore
	OpIfInRange // (A-K)&Mask <= Limit, which is any comparison with a constant
	OpIfNull
	OpIfEqual
	OpIfLess // unsigned, after xor with K
	OpSwitch
	OpCall
	OpReturn
	OpEdge // stands between a branch and its successor, is no node, and counts the edge A
)

// Trap is a set of reasons to leave the fast loop before an instruction runs.
type Trap uint8

// The reasons.
const (
	TrapUncovered Trap = 1 << iota
	TrapTarget
	TrapWatch
	TrapLoop
)

// SetTrap adds or removes a reason. The instruction must be of a [Code.Clone].
func (in *Instruction) SetTrap(t Trap, on bool) {
	in.Traps &^= t
	if on {
		in.Traps |= t
	}
	in.Op = in.Fast
	if in.Traps != 0 {
		in.Op = OpTrap
	}
}

// First returns the value of the first operand.
func (in *Instruction) First(slots []memory.Value) memory.Value {
	if in.A == None {
		return in.X
	}
	return slots[in.A]
}

// Second returns the value of the second operand.
func (in *Instruction) Second(slots []memory.Value) memory.Value {
	if in.B == None {
		return in.Y
	}
	return slots[in.B]
}

// Third returns the value of the third operand.
func (in *Instruction) Third(slots []memory.Value) memory.Value {
	if in.C == None {
		return in.Z
	}
	return slots[in.C]
}

// Call describes a Call node. All but Counter and ResultWidth are for OpCall alone,
// which is a direct call whose arguments fit the parameters.
type Call struct {
	Layout      *Layout // of the callee
	Entry       int32   // the ID of the callee's first node
	Moves       []Move
	Counter     int32 // the slot that counts the runs of the node, or None
	ResultWidth uint8
}

// Move passes one argument: the caller's slot From or, if that is None, Constant.
type Move struct {
	From, To int32
	Constant memory.Value
}

// Code is a function's instructions, by Node.Index.
type Code []Instruction

// Clone returns a copy that may be patched.
func (c Code) Clone() Code {
	clone := slices.Clone(c)
	for i := range clone {
		in := &clone[i]
		if in.Next != nil {
			in.Next = &clone[in.Next.Node.Index]
		}
		if in.Other != nil {
			in.Other = &clone[in.Other.Node.Index]
		}
	}
	return clone
}
