package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

func (x *Search) decode(l *layout, in *instr) opcode {
	n := in.node
	if n.Kind == icfg.Call { // its callee's return needs this, however the call is made
		in.call = &callPlan{callee: n.Callee(), counter: l.counters[n.Index]}
		if site := n.Succs[0]; site.Dst != icfg.NoReg {
			in.dst, in.call.resultWidth = l.slots[site.Dst], n.Func.Regs[site.Dst].Width
		}
	}
	// These pass a value on unseen, and so would hide an uninitialised one.
	passes := n.Kind == icfg.Move || n.Kind == icfg.Store || n.Kind == icfg.Call || n.Kind == icfg.Return || n.Op == term.OpIte
	if passes && x.detect.uninitialised && !n.Func.Model {
		return opSlow
	}
	switch n.Kind {
	case icfg.Nop, icfg.ReturnSite:
		return opNop
	case icfg.Undefine:
		if l.isDead(n) && !x.detect.leak {
			return opNop
		}
	case icfg.Move:
		if in.a == none {
			return opConstant
		}
		return opMove
	case icfg.Assign:
		if !n.Signed || !x.detect.overflow {
			return decodeAssign(in)
		}
	case icfg.Intrinsic: // the models of string functions ask these for each character
		switch {
		case in.dst == none || in.a == none:
		case n.Primitive == icfg.May:
			return opMay
		case n.Primitive == icfg.IsConcrete:
			return opIsConcrete
		}
	case icfg.Load:
		in.k, in.size = uint64(n.Offset), n.Func.Regs[n.Dst].Width/8
		return opLoad
	case icfg.Store:
		in.k, in.size = uint64(n.Offset), n.Args[1].Width/8
		return opStore
	case icfg.Branch:
		return decodeBranch(in)
	case icfg.Switch:
		if in.a != none {
			return opSwitch
		}
	case icfg.Call:
		return x.decodeCall(l, in)
	case icfg.Return:
		if len(n.Args) > 0 {
			in.size = n.Args[0].Width
		}
		return opReturn
	}
	return opSlow
}

func decodeAssign(in *instr) opcode {
	n := in.node
	width := n.Args[0].Width
	in.mask, in.size = term.Mask(n.Func.Regs[n.Dst].Width), 64-width
	commutes := n.Op == term.OpAdd || n.Op == term.OpMul || n.Op == term.OpAnd || n.Op == term.OpOr || n.Op == term.OpXor
	if commutes && in.a == none && in.x.IsPlain() {
		in.a, in.b, in.x, in.y = in.b, in.a, in.y, in.x
	}
	in.k = in.y.Bits()
	withConstant := in.a != none && in.b == none && in.y.IsPlain()
	pick := func(registers, constant opcode) opcode {
		switch {
		case withConstant:
			return constant
		case in.a != none && in.b != none:
			return registers
		}
		return opApply
	}
	switch n.Op {
	case term.OpIte:
		return opSelect
	case term.OpAdd:
		if in.a == none && in.b != none {
			return opIndex
		}
		return pick(opAdd, opAddK)
	case term.OpSub:
		in.k = -in.k
		return pick(opSub, opAddK)
	case term.OpMul:
		return pick(opMul, opMulK)
	case term.OpAnd:
		return pick(opAnd, opAndK)
	case term.OpOr:
		return pick(opOr, opOrK)
	case term.OpXor:
		return pick(opXor, opXorK)
	case term.OpZExt, term.OpTrunc:
		in.k = in.mask
		return pick(opApply, opAndK)
	case term.OpSExt:
		return pick(opApply, opSExt)
	case term.OpShl, term.OpLShr, term.OpAShr:
		if withConstant && in.k < uint64(width) {
			return opShlK + opcode(n.Op-term.OpShl)
		}
		return opGuarded
	case term.OpUDiv, term.OpSDiv, term.OpURem, term.OpSRem:
		return opGuarded
	}
	if n.Op.IsComparison() && decodeRange(in) {
		return opInRange
	}
	return opApply
}

// decodeRange turns an integer comparison of a register with a number into a test
// for a wrapped interval.
func decodeRange(in *instr) bool {
	n := in.node
	if n.Op >= term.OpFEq || (in.a == none) == (in.b == none) || !in.x.IsPlain() || !in.y.IsPlain() {
		return false
	}
	mask := term.Mask(n.Args[0].Width)
	var lowest uint64
	if n.Op == term.OpSlt || n.Op == term.OpSle {
		lowest = mask/2 + 1
	}
	c, strict := in.x.Bits()|in.y.Bits(), n.Op == term.OpUlt || n.Op == term.OpSlt
	low, high := lowest, (lowest-1)&mask
	switch {
	case n.Op == term.OpEq:
		low, high = c, c
	case n.Op == term.OpNe:
		low, high = c+1, c-1
	case strict && (in.b == none && c == low || in.a == none && c == high):
		return false // never holds, and no interval is empty
	case in.b == none && strict:
		high = c - 1
	case in.b == none:
		high = c
	case strict:
		low = c + 1
	default:
		low = c
	}
	in.a, in.k, in.limit, in.mask = max(in.a, in.b), low, (high-low)&mask, mask
	return true
}

func decodeBranch(in *instr) opcode {
	n := in.node
	equality := n.Op == term.OpEq || n.Op == term.OpNe
	switch {
	case equality && in.a != none && in.b == none && in.y == memory.Number(0):
		if n.Op == term.OpNe {
			in.next, in.other = in.other, in.next
		}
		return opIfNull
	case decodeRange(in):
		return opIfInRange
	case in.a == none || in.b == none || n.Op >= term.OpFEq:
		return opSlow
	case equality:
		if n.Op == term.OpNe {
			in.next, in.other = in.other, in.next
		}
		return opIfEqual
	}
	if n.Op == term.OpSlt || n.Op == term.OpSle {
		in.k = 1 << (n.Args[0].Width - 1)
	}
	if n.Op == term.OpUle || n.Op == term.OpSle {
		in.a, in.b, in.next, in.other = in.b, in.a, in.other, in.next
	}
	return opIfLess
}

func (x *Search) decodeCall(l *layout, in *instr) opcode {
	n, callee := in.node, in.call.callee
	if callee == nil || callee.Varargs != icfg.NoReg || len(callee.Params) != len(n.Args)-1 {
		return opSlow
	}
	in.call.moves = make([]move, len(callee.Params))
	for i, param := range callee.Params {
		if callee.Regs[param].Width != n.Args[i+1].Width {
			return opSlow
		}
		in.call.moves[i].from, in.call.moves[i].constant = x.place(l, n, i+1)
	}
	return opCall
}
