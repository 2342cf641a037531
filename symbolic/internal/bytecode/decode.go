package bytecode

import (
	"math"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// decoder decodes one function.
type decoder struct {
	program *Program
	layout  *Layout
	checks  Checks
}

func (d decoder) decodeFunction(f *icfg.Function) Code {
	code := make(Code, len(f.Nodes))
	for i, n := range f.Nodes {
		in := &code[i]
		in.Node, in.Dst = n, d.slot(n.Dst)
		for i, slot := range [...]*Slot{&in.A, &in.B, &in.C} {
			*slot = None
			if i < len(n.Args) && n.Args[i].Kind == icfg.InRegister {
				*slot = d.slot(n.Args[i].Reg)
			}
		}
		if i := slices.IndexFunc(n.Args, isConstant); i >= 0 {
			in.X = d.program.space.Constant(n.Args[i])
		}
		switch {
		case n.Kind == icfg.Switch:
			in.Switch = newSwitch(n, code)
		case len(n.Succs) > 1:
			in.Next, in.Other = code.wayTo(n.Succs[0]), code.wayTo(n.Succs[1])
		case len(n.Succs) > 0:
			in.Next = code.wayTo(n.Succs[0])
		}
		in.Fast = d.decode(in)
		in.separateStatic()
		in.Op = in.Fast
	}
	return code
}

func (c Code) wayTo(n *icfg.Node) Way { return Way{To: &c[n.Index], Nodes: 1, Edge: None} }

func isConstant(o icfg.Operand) bool { return o.Kind != icfg.InRegister }

func (d decoder) slot(r icfg.Reg) Slot {
	if r == icfg.NoReg {
		return None
	}
	return slotAt(d.layout.Slots[r])
}

// decode returns OpSlow for any node that has no fast case.
func (d decoder) decode(in *Instruction) Opcode {
	n, l := in.Node, d.layout
	if n.Kind == icfg.Call { // its callee's return needs this, however the call is made
		in.Call, in.Other = &Call{Counter: slotAt(l.Counters[n.Index])}, in.Next
		if site := n.Succs[0]; site.Dst != icfg.NoReg {
			in.Dst, in.Size = d.slot(site.Dst), n.Func.Regs[site.Dst].Width
		}
	}
	// These pass a value on unseen, and so would hide an uninitialised one.
	passes := n.Kind == icfg.Move || n.Kind == icfg.Store || n.Kind == icfg.Call || n.Kind == icfg.Return || n.Op == term.OpIte
	if passes && d.checks.Uninitialised && !n.Func.Model {
		return OpSlow
	}
	switch n.Kind {
	case icfg.Nop, icfg.ReturnSite:
		return OpNop
	case icfg.Undefine:
		if l.IsDead(n) && !d.checks.Leak {
			return OpNop
		}
	case icfg.Move:
		if in.A == None {
			return OpConstant
		}
		return OpMove
	case icfg.Assign:
		if !d.checks.Overflow || !semantics.MayFault(n, semantics.SignedOverflow) {
			return decodeAssign(in)
		}
		return OpChecked
	case icfg.Intrinsic: // the models of strings and streams ask these for each character
		switch {
		case n.Primitive == icfg.Premise:
			in.K = uint64(semantics.PremiseAt(n))
			return OpPremise
		case n.Primitive == icfg.Check && in.A != None:
			return OpCheck
		case in.Dst == None:
		case n.Primitive == icfg.Offset:
			return OpOffset
		case n.Primitive == icfg.SameObject:
			return OpSameObject
		case n.Primitive == icfg.AllocFails:
			in.K = uint64(semantics.OnAllocations)
			return OpFails
		case n.Primitive == icfg.CallFails:
			in.K = uint64(semantics.OnCalls)
			return OpFails
		case n.Primitive == icfg.Printing:
			return OpPrinting
		case n.Primitive == icfg.Observed:
			return OpObserved
		case in.A == None:
		case n.Primitive == icfg.May:
			in.K, in.Mask = 1, term.Mask(n.Args[0].Width)
			in.Imm = in.Mask - 1
			return OpInRange
		case n.Primitive == icfg.IsConcrete:
			return OpIsConcrete
		case n.Primitive == icfg.IsNumber:
			return OpIsNumber
		case (n.Primitive == icfg.Split || n.Primitive == icfg.Pin) && n.Args[0].Width == n.Func.Regs[n.Dst].Width:
			in.K = term.Mask(n.Args[0].Width)
			return OpAndK
		}
	case icfg.Load:
		op := decodeAccess(in, n.Func.Regs[n.Dst].Width, OpLoad, OpLoadWord)
		if d.program.IsUnstable(n) {
			return OpLoadUnstable
		}
		return op
	case icfg.Store:
		in.B, in.C, in.Imm = None, in.B, n.Args[1].Value
		op := decodeAccess(in, n.Args[1].Width, OpStore, OpStoreWord)
		if in.C == None && n.Args[1].Kind != icfg.Constant {
			return OpStoreAddress
		}
		return op
	case icfg.Copy:
		switch size := n.Args[2]; {
		case d.program.IsUnstable(n):
		case size.Kind == icfg.Constant && size.Value == WordSize && (in.A != None || in.B != None):
			return OpCopyWord
		default:
			return OpCopy
		}
	case icfg.Fill:
		return OpFill
	case icfg.Alloc:
		if n.Site.Storage == icfg.Stack && n.Site.Sizing == icfg.PlainSize && n.Args[0].Kind == icfg.Constant {
			return OpAlloc
		}
	case icfg.Free:
		if n.Site != nil && !d.checks.Uninitialised {
			return OpRelease
		}
	case icfg.Branch:
		return decodeBranch(in)
	case icfg.Switch:
		if in.A != None {
			return OpSwitch
		}
	case icfg.Call:
		return d.decodeCall(in)
	case icfg.Return:
		if len(n.Args) > 0 {
			in.Size = n.Args[0].Width
		}
		in.K = uint64(n.Func.Index)
		return OpReturn
	}
	return OpSlow
}

// WordSize is the number of bytes in a word.
const WordSize = 8

func decodeAccess(in *Instruction, width uint8, narrow, word Opcode) Opcode {
	in.K, in.Size, in.Mask = uint64(in.Node.Offset), width/8, term.Mask(width)
	if in.Size == WordSize {
		return word
	}
	return narrow
}

// separateStatic gives a load at a constant its own opcode, so that the others need not ask.
func (in *Instruction) separateStatic() {
	switch {
	case in.A != None:
	case in.Fast == OpLoad || in.Fast == OpLoadIndexed:
		in.Fast = OpLoadStatic
	case in.Fast == OpLoadWord || in.Fast == OpLoadWordIndexed:
		in.Fast = OpLoadWordStatic
	}
}

// The opcodes of the operations that commute: on two registers, and on a register and a number.
var commuting = map[term.Op][2]Opcode{
	term.OpAdd: {OpAdd, OpAddK}, term.OpMul: {OpMul, OpMulK}, term.OpAnd: {OpAnd, OpAndK}, term.OpOr: {OpOr, OpOrK}, term.OpXor: {OpXor, OpXorK},
}

// The opcodes that take a constant as either operand.
var ordered = map[term.Op]Opcode{
	term.OpSub: OpSub, term.OpShl: OpShl, term.OpLShr: OpLShr, term.OpAShr: OpAShr,
	term.OpUDiv: OpUDiv, term.OpURem: OpURem, term.OpSDiv: OpSDiv, term.OpSRem: OpSRem,
}

func decodeAssign(in *Instruction) Opcode {
	n := in.Node
	width := n.Args[0].Width
	in.Mask, in.Size, in.K = term.Mask(n.Func.Regs[n.Dst].Width), width, in.X.Bits()
	switch {
	case n.Op == term.OpIte:
		return decodeSelection(in)
	case in.A == None && in.B == None:
		return OpApply
	case semantics.IsIntegerComparison(n.Op):
		return decodeComparison(in)
	}
	if ops, ok := commuting[n.Op]; ok {
		slot := max(in.A, in.B)
		switch {
		case in.A != None && in.B != None:
			return ops[0]
		case in.X.IsPlain():
			in.A, in.B = slot, None
			return ops[1]
		case n.Op == term.OpAdd:
			in.A, in.B, in.K, in.Index = None, slot, 0, &identity
			return OpAddIndexed
		}
		return OpSlow
	}
	byNumber := in.B == None && in.X.IsPlain() && semantics.IsSafe(n.Op, width, in.K)
	switch {
	case n.Op == term.OpSub && byNumber:
		in.K = -in.K
		return OpAddK
	case n.Op == term.OpShl && byNumber:
		in.K = 1 << in.K
		return OpMulK
	case n.Op == term.OpLShr && byNumber:
		return OpLShrK
	case n.Op == term.OpZExt || n.Op == term.OpTrunc:
		in.K = in.Mask
		return OpAndK
	case n.Op == term.OpSExt:
		in.K = 1 << (width - 1)
		return OpSExt
	case n.Op == term.OpNot:
		in.K = in.Mask
		return OpXorK
	case n.Op == term.OpNeg:
		in.K = in.Mask
		return OpMulK
	}
	if op, ok := ordered[n.Op]; ok {
		return op
	}
	return OpApply
}

func decodeSelection(in *Instruction) Opcode {
	yes, no := in.Node.Args[1], in.Node.Args[2]
	switch {
	case in.A == None:
	case in.B != None || in.C != None:
		return OpSelect
	case yes.Kind == icfg.Constant && no.Kind == icfg.Constant:
		in.K, in.Imm = yes.Value, no.Value
		return OpSelectK
	}
	return OpChoose
}

func decodeComparison(in *Instruction) Opcode {
	if isNullTest(in) {
		in.A, in.B = max(in.A, in.B), None
	} else if r, ok := decodeRange(in); ok {
		in.K, in.Mask, in.Imm = r.Low, r.Mask, r.Limit
		return OpInRange
	}
	isOrder, isNegated := decodeRelation(in)
	if isNegated {
		in.Imm = 1
	}
	if isOrder {
		return OpLess
	}
	return OpEqual
}

// isNullTest reports whether a comparison asks if a register, which may hold a pointer, is zero.
func isNullTest(in *Instruction) bool {
	return (in.Node.Op == term.OpEq || in.Node.Op == term.OpNe) && (in.A == None) != (in.B == None) && in.X == memory.Number(0)
}

// decodeRelation turns an integer comparison into A == B, or A^K < B^K if it is an order.
func decodeRelation(in *Instruction) (isOrder, isNegated bool) {
	op := in.Node.Op
	in.K = 0
	if op == term.OpSlt || op == term.OpSle {
		in.K = 1 << (in.Node.Args[0].Width - 1)
	}
	if op == term.OpUle || op == term.OpSle {
		in.A, in.B = in.B, in.A
		return true, true
	}
	return op != term.OpEq && op != term.OpNe, op == term.OpNe
}

// decodeRange turns an integer comparison of a register with a number into a test
// for a wrapped interval.
func decodeRange(in *Instruction) (r Range, ok bool) {
	n := in.Node
	if (in.A == None) == (in.B == None) || !in.X.IsPlain() {
		return r, false
	}
	mask := term.Mask(n.Args[0].Width)
	var lowest uint64
	if n.Op == term.OpSlt || n.Op == term.OpSle {
		lowest = mask/2 + 1
	}
	c, strict := in.X.Bits(), n.Op == term.OpUlt || n.Op == term.OpSlt
	low, high := lowest, (lowest-1)&mask
	switch {
	case n.Op == term.OpEq:
		low, high = c, c
	case n.Op == term.OpNe:
		low, high = c+1, c-1
	case strict && (in.B == None && c == low || in.A == None && c == high):
		return r, false // never holds, and no interval is empty
	case in.B == None && strict:
		high = c - 1
	case in.B == None:
		high = c
	case strict:
		low = c + 1
	default:
		low = c
	}
	in.A, in.B = max(in.A, in.B), None
	return Range{Low: low, Mask: mask, Limit: (high - low) & mask}, true
}

func decodeBranch(in *Instruction) Opcode {
	n := in.Node
	if !semantics.IsIntegerComparison(n.Op) || in.A == None && in.B == None {
		return OpApply
	}
	op, isNegated := OpIfEqual, n.Op == term.OpNe
	if isNullTest(in) {
		op, in.A, in.B, in.Test = OpIfNull, max(in.A, in.B), None, Range{Mask: math.MaxUint64}
	} else if r, ok := decodeRange(in); ok {
		in.Test = r
		return OpIfInRange
	} else if isOrder, negated := decodeRelation(in); isOrder {
		op, isNegated = OpIfLess, negated
	}
	if isNegated {
		in.Next, in.Other = in.Other, in.Next
	}
	return op
}

func (d decoder) decodeCall(in *Instruction) Opcode {
	n, callee := in.Node, in.Node.Callee()
	if in.A != None {
		return OpCallIndirect
	}
	if callee == nil || !Fits(n, callee) {
		return OpSlow
	}
	call, l := in.Call, d.program.Layout(callee)
	call.Function, call.Entry, call.ID = int32(callee.Index), callee.Entry().ID, n.ID
	call.ClearTo = slotAt(l.Zeroed)
	if !l.readsUnwritten {
		call.ClearFrom = slotAt(l.firstCounter)
	}
	call.Moves = make([]Move, len(callee.Params))
	for i, param := range callee.Params {
		move := Move{From: None, To: slotAt(l.Slots[param])}
		if o := n.Args[i+1]; isConstant(o) {
			move.Constant = d.program.space.Constant(o)
		} else {
			move.From = d.slot(o.Reg)
		}
		call.Moves[i] = move
	}
	if call.Native = natives[callee.Name]; callee.Model && call.Native != NotNative && n.Func.Model {
		return OpCallNative
	}
	return OpCall
}

// Fits reports whether the arguments of a call are just what the parameters of f ask for.
func Fits(call *icfg.Node, f *icfg.Function) bool {
	return f.Varargs == icfg.NoReg && slices.EqualFunc(f.Params, call.Args[1:], func(param icfg.Reg, o icfg.Operand) bool {
		return f.Regs[param].Width == o.Width
	})
}
