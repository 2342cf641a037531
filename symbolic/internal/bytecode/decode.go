package bytecode

import (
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
		in.Node, in.Dst = n, None
		if n.Dst != icfg.NoReg {
			in.Dst = d.layout.Slots[n.Dst]
		}
		in.A, in.X = d.place(n, 0)
		in.B, in.Y = d.place(n, 1)
		in.C, in.Z = d.place(n, 2)
		if len(n.Succs) > 0 {
			in.Next = &code[n.Succs[0].Index]
		}
		if len(n.Succs) > 1 {
			in.Other = &code[n.Succs[1].Index]
		}
		in.Fast = d.decode(in)
		in.Op = in.Fast
	}
	return code
}

// place returns the slot of an operand, or None and its value.
func (d decoder) place(n *icfg.Node, i int) (int32, memory.Value) {
	switch {
	case i >= len(n.Args):
		return None, memory.Value{}
	case n.Args[i].Kind == icfg.InRegister:
		return d.layout.Slots[n.Args[i].Reg], memory.Value{}
	}
	return None, d.program.space.Constant(n.Args[i])
}

// decode returns OpSlow for any node that has no fast case.
func (d decoder) decode(in *Instruction) Opcode {
	n, l := in.Node, d.layout
	if n.Kind == icfg.Call { // its callee's return needs this, however the call is made
		in.Call = &Call{Counter: l.Counters[n.Index]}
		if site := n.Succs[0]; site.Dst != icfg.NoReg {
			in.Dst, in.Call.ResultWidth = l.Slots[site.Dst], n.Func.Regs[site.Dst].Width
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
	case icfg.Intrinsic: // the models of strings and streams ask these for each character
		switch {
		case n.Primitive == icfg.Premise:
			in.K = uint64(semantics.PremiseAt(n))
			return OpPremise
		case in.Dst == None:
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
			return OpMay
		case n.Primitive == icfg.IsConcrete:
			return OpIsConcrete
		case n.Primitive == icfg.IsNumber:
			return OpIsNumber
		case (n.Primitive == icfg.Split || n.Primitive == icfg.Pin) && n.Args[0].Width == n.Func.Regs[n.Dst].Width:
			return OpSplit
		}
	case icfg.Load:
		if d.program.IsUnstable(n) {
			return OpSlow
		}
		in.K, in.Size = uint64(n.Offset), n.Func.Regs[n.Dst].Width/8
		return OpLoad
	case icfg.Store:
		in.K, in.Size = uint64(n.Offset), n.Args[1].Width/8
		return OpStore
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
		return OpReturn
	}
	return OpSlow
}

func decodeAssign(in *Instruction) Opcode {
	n := in.Node
	width := n.Args[0].Width
	in.Mask, in.Size = term.Mask(n.Func.Regs[n.Dst].Width), 64-width
	commutes := n.Op == term.OpAdd || n.Op == term.OpMul || n.Op == term.OpAnd || n.Op == term.OpOr || n.Op == term.OpXor
	if commutes && in.A == None && in.X.IsPlain() {
		in.A, in.B, in.X, in.Y = in.B, in.A, in.Y, in.X
	}
	in.K = in.Y.Bits()
	withConstant := in.A != None && in.B == None && in.Y.IsPlain()
	pick := func(registers, constant Opcode) Opcode {
		switch {
		case withConstant:
			return constant
		case in.A != None && in.B != None:
			return registers
		}
		return OpApply
	}
	shift := func(byConstant Opcode) Opcode {
		if withConstant && semantics.IsSafe(n.Op, width, in.K) {
			return byConstant
		}
		return OpGuarded
	}
	switch n.Op {
	case term.OpIte:
		return OpSelect
	case term.OpAdd:
		if in.A == None && in.B != None {
			return OpIndex
		}
		return pick(OpAdd, OpAddK)
	case term.OpSub:
		in.K = -in.K
		return pick(OpSub, OpAddK)
	case term.OpMul:
		return pick(OpMul, OpMulK)
	case term.OpAnd:
		return pick(OpAnd, OpAndK)
	case term.OpOr:
		return pick(OpOr, OpOrK)
	case term.OpXor:
		return pick(OpXor, OpXorK)
	case term.OpZExt, term.OpTrunc:
		in.K = in.Mask
		return pick(OpApply, OpAndK)
	case term.OpSExt:
		return pick(OpApply, OpSExt)
	case term.OpShl:
		return shift(OpShlK)
	case term.OpLShr:
		return shift(OpLShrK)
	case term.OpAShr:
		return shift(OpAShrK)
	case term.OpUDiv, term.OpSDiv, term.OpURem, term.OpSRem:
		return OpGuarded
	}
	if n.Op.IsComparison() && decodeRange(in) {
		return OpInRange
	}
	return OpApply
}

// decodeRange turns an integer comparison of a register with a number into a test
// for a wrapped interval.
func decodeRange(in *Instruction) bool {
	n := in.Node
	if !semantics.IsIntegerComparison(n.Op) || (in.A == None) == (in.B == None) || !in.X.IsPlain() || !in.Y.IsPlain() {
		return false
	}
	mask := term.Mask(n.Args[0].Width)
	var lowest uint64
	if n.Op == term.OpSlt || n.Op == term.OpSle {
		lowest = mask/2 + 1
	}
	c, strict := in.X.Bits()|in.Y.Bits(), n.Op == term.OpUlt || n.Op == term.OpSlt
	low, high := lowest, (lowest-1)&mask
	switch {
	case n.Op == term.OpEq:
		low, high = c, c
	case n.Op == term.OpNe:
		low, high = c+1, c-1
	case strict && (in.B == None && c == low || in.A == None && c == high):
		return false // never holds, and no interval is empty
	case in.B == None && strict:
		high = c - 1
	case in.B == None:
		high = c
	case strict:
		low = c + 1
	default:
		low = c
	}
	in.A, in.K, in.Limit, in.Mask = max(in.A, in.B), low, (high-low)&mask, mask
	return true
}

func decodeBranch(in *Instruction) Opcode {
	n := in.Node
	equality := n.Op == term.OpEq || n.Op == term.OpNe
	switch {
	case equality && in.A != None && in.B == None && in.Y == memory.Number(0):
		if n.Op == term.OpNe {
			in.Next, in.Other = in.Other, in.Next
		}
		return OpIfNull
	case decodeRange(in):
		return OpIfInRange
	case in.A == None || in.B == None || !semantics.IsIntegerComparison(n.Op):
		return OpSlow
	case equality:
		if n.Op == term.OpNe {
			in.Next, in.Other = in.Other, in.Next
		}
		return OpIfEqual
	}
	if n.Op == term.OpSlt || n.Op == term.OpSle {
		in.K = 1 << (n.Args[0].Width - 1)
	}
	if n.Op == term.OpUle || n.Op == term.OpSle {
		in.A, in.B, in.Next, in.Other = in.B, in.A, in.Other, in.Next
	}
	return OpIfLess
}

func (d decoder) decodeCall(in *Instruction) Opcode {
	n, callee := in.Node, in.Node.Callee()
	if callee == nil || callee.Varargs != icfg.NoReg || len(callee.Params) != len(n.Args)-1 {
		return OpSlow
	}
	call := in.Call
	call.Layout, call.Entry, call.Moves = d.program.Layout(callee), callee.Entry().ID, make([]Move, len(callee.Params))
	for i, param := range callee.Params {
		if callee.Regs[param].Width != n.Args[i+1].Width {
			return OpSlow
		}
		move := &call.Moves[i]
		move.From, move.Constant = d.place(n, i+1)
		move.To = call.Layout.Slots[param]
	}
	return OpCall
}
