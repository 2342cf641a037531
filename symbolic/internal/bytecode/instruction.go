// Package bytecode decodes functions into instructions for the engine's fast loop.
//
// An instruction is one node, specialised for operands that are plain, with its
// registers resolved to the slots of a frame and its successors to pointers: threaded
// code, dispatched by a switch. A function is decoded once, on first use, and all
// searches and runs share the result. A machine that needs traps, or that runs a function
// often enough to [Code.Fuse] it, patches a [Code.Clone].
package bytecode

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
)

// None stands where there is no slot, or no edge.
const None = -1

// Instruction is a decoded node, or several that are fused. The fields that most
// instructions read come first.
type Instruction struct {
	Op, Fast Opcode // Op is Fast, or OpTrap
	Traps    Trap
	Tail     Tail
	Size     uint8 // of an access, in bytes; otherwise the width of the operands, or of a call's result
	// Exempt lets an intercepted state make this access without telling the hooks.
	Exempt       bool
	Dst, A, B, C Slot // an operand that is a constant has None
	Next         Way
	K            uint64       // a constant right operand, or the offset of an access
	Mask         uint64       // of the result, or of the value that is stored
	Index        *Form        // of B, in an indexed address
	Value        *Form        // of the result or of the value that is stored, if Tail has Computes
	Test         Range        // of a branch on a constant, or if Tail has Tests
	Against      Slot         // if Tail has Compares
	Other        Way          // where a branch goes when it fails
	Imm          uint64       // a further constant, as the opcode says
	X            memory.Value // the operand that is a constant
	Node         *icfg.Node
	// Single is the instruction of Node alone, if this one runs more nodes. It takes over when
	// this one cannot finish.
	Single *Instruction
	Call   *Call
	Switch *Switch
	_      [16]byte // makes three cache lines, so that most instructions read just one
}

// Way leads from an instruction to the next.
type Way struct {
	To    *Instruction
	Nodes int32 // how many have run on arrival
	Edge  int32 // what a machine that records coverage counts on the way, or None
}

// Follow returns the next instruction, and what is then left of some nodes.
func (w *Way) Follow(left int64) (*Instruction, int64) { return w.To, left - int64(w.Nodes) }

// Range is the numbers from Low to Low+Limit, which may wrap at Mask. Any comparison
// with a constant asks for one.
type Range struct{ Low, Mask, Limit uint64 }

// Has reports whether a number is in r.
func (r *Range) Has(bits uint64) bool { return (bits-r.Low)&r.Mask <= r.Limit }

// Tail is the set of things that a fused instruction does to its result, in this order. With
// any, the result must be a plain number.
type Tail uint8

// The parts of a tail.
const (
	Advances Tail = 1 << iota // of OpLoad alone: write the address + Imm back to A
	Computes                  // apply Value before the result is written
	// At most one of these follows, and goes to Other if it fails.
	Tests   // Test has the result
	IsEqual // the result equals Against
	IsLess  // the result is less than Against, unsigned, after both are xored with Test.Low

	Compares = IsEqual | IsLess
)

// Opcode says which case of the fast loop runs an instruction.
type Opcode uint8

// In these names K is a constant right operand. Where an operand may be a register or a
// constant, at most one is a constant, and X holds it.
const (
	OpSlow Opcode = iota // always interpret the node
	OpTrap
	OpNop
	OpMove
	OpConstant
	OpAdd
	OpAddK
	OpAddIndexed // the first operand + Index(B) + K
	OpSub
	OpMul
	OpMulK
	OpAnd
	OpAndK
	OpOr
	OpOrK
	OpXor
	OpXorK
	OpShl
	OpLShr
	OpLShrK
	OpAShr
	OpSExt // K is the sign bit
	OpUDiv
	OpURem
	OpSDiv
	OpSRem
	OpInRange // whether (A-K)&Mask <= Imm
	OpEqual   // the answer is xored with Imm
	OpLess    // unsigned, after xor with K; the answer is xored with Imm
	OpSelect
	OpSelectK // K or Imm
	OpIsConcrete
	OpIsNumber // of a pointer to one object
	OpCheck    // of a plain zero
	OpPremise  // K is the premise

	// An access is at the first operand + K, and an indexed one adds Index(B). A store writes C or,
	// if that is None, Imm. A word has eight bytes, and only a word may be other than plain.
	OpLoad
	OpLoadIndexed
	OpLoadMasked // the loads that add Index(B&C)
	OpLoadWordMasked
	OpLoadStatic // the loads whose first operand is a constant, indexed or not
	OpLoadWordStatic
	OpLoadWord
	OpLoadWordIndexed
	OpStore
	OpStoreIndexed
	OpStoreWord
	OpStoreWordIndexed
	OpCopyWord

	OpIfInRange
	OpIfNull
	OpIfEqual
	OpIfLess // unsigned, after xor with K
	OpSwitch
	OpCall
	OpReturn // K is the Index of the function

	// These always call a helper.
	OpApply      // any other operation on numbers
	OpChoose     // any other selection
	OpChecked    // a signed operation whose overflow is looked for
	OpCallNative // an OpCall that a concrete run may do without
	OpCallIndirect
	OpStoreAddress
	OpLoadUnstable
	OpCopy
	OpFill
	OpAlloc   // of a stack object whose size is X
	OpRelease // of a stack object
	OpPrinting
	OpObserved
	OpOffset
	OpSameObject
	OpFails // AllocFails or CallFails, whose premise is K
)

// Trap is a set of reasons to leave the fast loop before an instruction runs.
type Trap uint8

// The reasons.
const (
	TrapUncovered Trap = 1 << iota
	TrapTarget
	TrapWatch
	TrapLoop
	TrapThread
)

// SetTrap adds or removes a reason. The instruction must be of a [Code.Clone], which must
// not be fused if a reason is added.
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

// NeedsHelper reports whether the inner loop has no case for the opcode.
func (in *Instruction) NeedsHelper() bool {
	switch in.Fast {
	case OpSlow, OpApply, OpChoose, OpChecked, OpCallNative, OpCallIndirect, OpStoreAddress, OpLoadUnstable, OpCopy, OpFill, OpAlloc, OpRelease, OpPrinting, OpObserved, OpOffset, OpSameObject, OpFails:
		return true
	}
	return false
}

// Unfused returns the instruction that runs Node and no more.
func (in *Instruction) Unfused() *Instruction {
	if in.Single != nil {
		return in.Single
	}
	return in
}

// Operand returns the value of A, B or C.
func (in *Instruction) Operand(slots Slots, s Slot) memory.Value {
	v := &in.X
	if s != None {
		v = slots.At(s)
	}
	return *v
}

// Yield writes the result of an instruction that has no tail, and follows Next.
func (in *Instruction) Yield(slots Slots, v memory.Value, left int64) (*Instruction, int64) {
	*slots.At(in.Dst) = v
	return in.Next.To, left - int64(in.Next.Nodes)
}

// Call describes a Call node. All but Counter are for a direct call whose arguments fit the
// parameters.
//
// The callee returns by the instruction's Next, or by its Other, which may pass over more nodes.
type Call struct {
	Function, Entry int32 // the callee's Index, and the ID of its first node
	ID              int32 // of the node
	Counter         Slot  // counts the runs of the node; may be None
	// The callee's slots below ClearTo start at zero. Those below ClearFrom are dead at its entry.
	ClearFrom, ClearTo Slot
	Moves              []Move
	Native             Native
}

// Native names a model whose result a concrete run may compute directly.
type Native uint8

// The models that have a native version.
const (
	NotNative Native = iota
	Strlen
	Strnlen
	Strncmp
	Memcmp
	StdinBytes
)

var natives = map[string]Native{
	"__lutra_strlen": Strlen, "__lutra_strnlen": Strnlen, "__lutra_strncmp": Strncmp, "__lutra_memcmp": Memcmp,
	"__lutra_stdin_bytes": StdinBytes,
}

// Move passes one argument: the caller's slot From or, if that is None, Constant.
type Move struct {
	From, To Slot
	Constant memory.Value
}

// Code is a function's instructions, by Node.Index.
type Code []Instruction

// Clone returns a copy that may be patched. c must not be fused.
func (c Code) Clone() Code {
	clone := slices.Clone(c)
	for i := range clone {
		clone[i].ownSwitch()
		for way := range clone[i].Ways {
			way.To = &clone[way.To.Node.Index]
		}
	}
	return clone
}

// Ways yields the ways out of in.
func (in *Instruction) Ways(yield func(*Way) bool) {
	if in.Switch != nil {
		for i := range in.Switch.Ways {
			if !yield(&in.Switch.Ways[i]) {
				return
			}
		}
	} else if in.Next.To != nil && yield(&in.Next) && in.Other.To != nil {
		yield(&in.Other)
	}
}
