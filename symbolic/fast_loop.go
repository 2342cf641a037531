package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

// The fast loop is a threaded-code interpreter for plain values. It repeats the concrete
// cases of the reference interpreter, and a lock-step test holds it to that.

// runFast runs s for at most fuel instructions, and returns how many it ran. It
// is the engine's inner loop, and one function so that nothing is called for a
// plain operation. A case that cannot finish falls out of the switch, having
// changed nothing, and the node is interpreted instead.
func (m *machine) runFast(s *State, fuel int64) int64 {
	f, in := s.top, m.instruction(s.top.at)
	slots, op, left := f.slots, in.Op, fuel
	if s.entered {
		op, s.entered = in.Fast, false
	}
	for {
		switch op {
		case bytecode.OpTrap:
			f.at = in.Node
			if !m.enter(s, in) || s.traced {
				return fuel - left + 1
			}
			op, s.entered = in.Fast, false
			continue
		case bytecode.OpEdge:
			m.edges.count(in.A)
			in = in.Next
			op = in.Op
			continue
		case bytecode.OpNop:
			goto next
		case bytecode.OpMove:
			slots[in.Dst] = slots[in.A]
			goto next
		case bytecode.OpConstant:
			slots[in.Dst] = in.X
			goto next
		case bytecode.OpAdd:
			if a, b := slots[in.A], slots[in.B]; b.IsPlain() && (a.IsPlain() || a.IsPlainPointer()) {
				slots[in.Dst] = a.WithBits((a.Bits() + b.Bits()) & in.Mask)
				goto next
			}
		case bytecode.OpAddK:
			if a := slots[in.A]; a.IsPlain() || a.IsPlainPointer() {
				slots[in.Dst] = a.WithBits((a.Bits() + in.K) & in.Mask)
				goto next
			}
		case bytecode.OpIndex:
			if b := slots[in.B]; b.IsPlain() {
				slots[in.Dst] = in.X.WithBits((in.X.Bits() + b.Bits()) & in.Mask)
				goto next
			}
		case bytecode.OpSub:
			a, b := slots[in.A], slots[in.B]
			if b.IsPlain() && (a.IsPlain() || a.IsPlainPointer()) {
				slots[in.Dst] = a.WithBits((a.Bits() - b.Bits()) & in.Mask)
				goto next
			}
			if a.SameBase(b) {
				slots[in.Dst] = memory.Number((a.Bits() - b.Bits()) & in.Mask)
				goto next
			}
		case bytecode.OpMul:
			if a, b := slots[in.A], slots[in.B]; a.IsPlain() && b.IsPlain() {
				slots[in.Dst] = memory.Number(a.Bits() * b.Bits() & in.Mask)
				goto next
			}
		case bytecode.OpMulK:
			if a := slots[in.A]; a.IsPlain() {
				slots[in.Dst] = memory.Number(a.Bits() * in.K & in.Mask)
				goto next
			}
		case bytecode.OpAnd:
			if a, b := slots[in.A], slots[in.B]; a.IsPlain() && b.IsPlain() {
				slots[in.Dst] = memory.Number(a.Bits() & b.Bits())
				goto next
			}
		case bytecode.OpAndK:
			if a := slots[in.A]; a.IsPlain() {
				slots[in.Dst] = memory.Number(a.Bits() & in.K)
				goto next
			}
		case bytecode.OpOr:
			if a, b := slots[in.A], slots[in.B]; a.IsPlain() && b.IsPlain() {
				slots[in.Dst] = memory.Number(a.Bits() | b.Bits())
				goto next
			}
		case bytecode.OpOrK:
			if a := slots[in.A]; a.IsPlain() {
				slots[in.Dst] = memory.Number(a.Bits() | in.K)
				goto next
			}
		case bytecode.OpXor:
			if a, b := slots[in.A], slots[in.B]; a.IsPlain() && b.IsPlain() {
				slots[in.Dst] = memory.Number(a.Bits() ^ b.Bits())
				goto next
			}
		case bytecode.OpXorK:
			if a := slots[in.A]; a.IsPlain() {
				slots[in.Dst] = memory.Number(a.Bits() ^ in.K)
				goto next
			}
		case bytecode.OpShlK:
			if a := slots[in.A]; a.IsPlain() {
				slots[in.Dst] = memory.Number(a.Bits() << (in.K & 63) & in.Mask)
				goto next
			}
		case bytecode.OpLShrK:
			if a := slots[in.A]; a.IsPlain() {
				slots[in.Dst] = memory.Number(a.Bits() >> (in.K & 63))
				goto next
			}
		case bytecode.OpAShrK:
			if a := slots[in.A]; a.IsPlain() {
				slots[in.Dst] = memory.Number(uint64(int64(a.Bits()<<(in.Size&63))>>(in.Size&63)>>(in.K&63)) & in.Mask)
				goto next
			}
		case bytecode.OpSExt:
			if a := slots[in.A]; a.IsPlain() {
				slots[in.Dst] = memory.Number(uint64(int64(a.Bits()<<(in.Size&63))>>(in.Size&63)) & in.Mask)
				goto next
			}
		case bytecode.OpInRange:
			if a := slots[in.A]; a.IsPlain() {
				slots[in.Dst] = truth((a.Bits()-in.K)&in.Mask <= in.Limit)
				goto next
			}
		case bytecode.OpApply, bytecode.OpGuarded:
			if apply(in, slots) {
				goto next
			}
		case bytecode.OpSelect:
			if c := in.First(slots); c.IsPlain() {
				if c.Bits() != 0 {
					slots[in.Dst] = in.Second(slots)
				} else {
					slots[in.Dst] = in.Third(slots)
				}
				goto next
			}
		case bytecode.OpMay:
			if a := slots[in.A]; a.IsPlain() {
				slots[in.Dst] = truth(a.Bits() != 0)
				goto next
			}
		case bytecode.OpIsNumber:
			if slots[in.A].IsPlainPointer() {
				slots[in.Dst] = truth(false)
				goto next
			}
		case bytecode.OpIsConcrete:
			slots[in.Dst] = truth(slots[in.A].IsPlain())
			goto next
		case bytecode.OpSplit:
			if a := slots[in.A]; a.IsPlain() {
				slots[in.Dst] = a
				goto next
			}
		case bytecode.OpPrinting:
			slots[in.Dst] = truth(m.printing())
			goto next
		case bytecode.OpObserved:
			slots[in.Dst] = m.observed(f)
			goto next
		case bytecode.OpPremise:
			if s.premises.Has(semantics.Premise(in.K)) {
				goto next
			}
		case bytecode.OpFails:
			if p := semantics.Premise(in.K); s.premises.Has(p) && !m.mayFail(p) {
				slots[in.Dst] = memory.Number(0)
				goto next
			}
		case bytecode.OpLoad:
			if !s.intercepted || in.Exempt {
				if v, ok := m.mmu.Load(in.First(slots), in.K, uint64(in.Size)); ok {
					slots[in.Dst] = v
					goto next
				}
			}
		case bytecode.OpStore:
			if (!s.intercepted || in.Exempt) && m.mmu.Store(in.First(slots), in.K, uint64(in.Size), in.Second(slots)) {
				goto next
			}
		case bytecode.OpIfInRange:
			if a := slots[in.A]; a.IsPlain() {
				if (a.Bits()-in.K)&in.Mask <= in.Limit {
					goto next
				}
				goto other
			}
		case bytecode.OpIfNull:
			if a := slots[in.A]; a.IsPlain() {
				if a.Bits() == 0 {
					goto next
				}
				goto other
			} else if a.IsPlainPointer() && m.engine.space.StaysNear(a) {
				goto other
			}
		case bytecode.OpIfEqual:
			if a, b := slots[in.A], slots[in.B]; a.IsPlain() && b.IsPlain() || a.SameBase(b) {
				if a.Bits() == b.Bits() {
					goto next
				}
				goto other
			}
		case bytecode.OpIfLess:
			if a, b := slots[in.A], slots[in.B]; a.IsPlain() && b.IsPlain() || a.SameBase(b) && in.K == 0 && m.engine.space.StaysNear(a.WithBits(max(a.Bits(), b.Bits()))) {
				if a.Bits()^in.K < b.Bits()^in.K {
					goto next
				}
				goto other
			}
		case bytecode.OpSwitch:
			if a := slots[in.A]; a.IsPlain() {
				to := successorFor(in.Node, a.Bits())
				if m.edges != nil {
					m.edges.pass(in.Node, to)
				}
				in = m.code[to.ID]
				goto jump
			}
		case bytecode.OpCall:
			if f.depth < maxCallDepth {
				f = m.callPlainly(f, in)
				s.top, slots, in = f, f.slots, m.code[in.Call.Entry]
				if in == nil {
					in = m.instruction(f.layout.Function.Entry())
				}
				goto jump
			}
		case bytecode.OpReturn:
			if f.caller == nil {
				break
			}
			if call := m.code[f.caller.at.ID]; call != nil && (call.Dst == bytecode.None || call.Call.ResultWidth == in.Size) {
				result := in.First(slots)
				f = m.popFrame(s)
				slots, in = f.slots, call.Next
				if call.Dst != bytecode.None {
					slots[call.Dst] = result
				}
				goto jump
			}
		}

		f.at = in.Node
		m.execute(s, in.Node)
		if s.status != queued || s.traced || s.entered || m.supervisor.isQuantumOver() {
			return fuel - left + 1
		}
		f = s.top
		slots, in = f.slots, m.instruction(f.at)
		goto jump
	other:
		in = in.Other
		goto jump
	next:
		in = in.Next
	jump:
		op = in.Op
		left--
		if left == 0 {
			if op == bytecode.OpEdge {
				m.edges.count(in.A)
			}
			f.at = in.Node
			return fuel
		}
	}
}

func truth(holds bool) memory.Value {
	if holds {
		return memory.Number(1)
	}
	return memory.Number(0)
}

// apply computes any operation on plain numbers that does not fault.
func apply(in *bytecode.Instruction, slots []memory.Value) bool {
	a, b, n := in.First(slots), in.Second(slots), in.Node
	if !a.IsPlain() || !b.IsPlain() {
		return false
	}
	width := 64 - in.Size
	if in.Fast == bytecode.OpGuarded && !semantics.IsSafe(n.Op, width, b.Bits()) {
		return false
	}
	slots[in.Dst] = memory.Number(term.Apply(n.Op, width, n.Func.Regs[n.Dst].Width, a.Bits(), b.Bits()))
	return true
}

// successorFor returns where a Switch sends a value.
func successorFor(n *icfg.Node, v uint64) *icfg.Node {
	for low, high := 0, len(n.Cases); low < high; {
		switch middle := (low + high) / 2; {
		case v < n.Cases[middle].Low:
			high = middle
		case v > n.Cases[middle].High:
			low = middle + 1
		default:
			return n.Succs[n.Cases[middle].Succ]
		}
	}
	return n.Succs[0]
}

// callPlainly returns the frame for a direct call whose arguments fit.
func (m *machine) callPlainly(caller *Frame, in *bytecode.Instruction) *Frame {
	call := in.Call
	var ordinal uint64
	if call.Counter != bytecode.None {
		ordinal = caller.slots[call.Counter].Bits()
		caller.slots[call.Counter] = memory.Number(ordinal + 1)
	}
	caller.at = in.Node
	f := m.frames.enter(call.Layout, caller, memory.Derive(caller.id, uint64(in.Node.ID), ordinal))
	for i := range call.Moves {
		if move := &call.Moves[i]; move.From == bytecode.None {
			f.slots[move.To] = move.Constant
		} else {
			f.slots[move.To] = caller.slots[move.From]
		}
	}
	return f
}
