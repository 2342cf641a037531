package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// nearby bounds the offsets that compare as the addresses in one object do.
const nearby = 1 << 30

// runFast runs s for at most fuel instructions, and returns how many it ran. It
// is the engine's inner loop, and one function so that nothing is called for a
// plain operation. A case that cannot finish falls out of the switch, having
// changed nothing, and the node is interpreted instead.
func (x *Search) runFast(s *State, fuel int64) int64 {
	f, in := s.top, x.instr(s.top.at)
	slots, op, left := f.slots, in.op, fuel
	if s.entered {
		op, s.entered = in.fast, false
	}
	for {
		switch op {
		case opTrap:
			f.at = in.node
			if !x.enter(s, in) || s.traced {
				return fuel - left + 1
			}
			op, s.entered = in.fast, false
			continue
		case opNop:
			goto next
		case opMove:
			slots[in.dst] = slots[in.a]
			goto next
		case opConstant:
			slots[in.dst] = in.x
			goto next
		case opAdd:
			if a, b := slots[in.a], slots[in.b]; b.IsPlain() && (a.IsPlain() || a.IsPlainPointer()) {
				slots[in.dst] = a.WithBits((a.Bits() + b.Bits()) & in.mask)
				goto next
			}
		case opAddK:
			if a := slots[in.a]; a.IsPlain() || a.IsPlainPointer() {
				slots[in.dst] = a.WithBits((a.Bits() + in.k) & in.mask)
				goto next
			}
		case opIndex:
			if b := slots[in.b]; b.IsPlain() {
				slots[in.dst] = in.x.WithBits((in.x.Bits() + b.Bits()) & in.mask)
				goto next
			}
		case opSub:
			a, b := slots[in.a], slots[in.b]
			if b.IsPlain() && (a.IsPlain() || a.IsPlainPointer()) {
				slots[in.dst] = a.WithBits((a.Bits() - b.Bits()) & in.mask)
				goto next
			}
			if a.SameBase(b) {
				slots[in.dst] = memory.Number((a.Bits() - b.Bits()) & in.mask)
				goto next
			}
		case opMul:
			if a, b := slots[in.a], slots[in.b]; a.IsPlain() && b.IsPlain() {
				slots[in.dst] = memory.Number(a.Bits() * b.Bits() & in.mask)
				goto next
			}
		case opMulK:
			if a := slots[in.a]; a.IsPlain() {
				slots[in.dst] = memory.Number(a.Bits() * in.k & in.mask)
				goto next
			}
		case opAnd:
			if a, b := slots[in.a], slots[in.b]; a.IsPlain() && b.IsPlain() {
				slots[in.dst] = memory.Number(a.Bits() & b.Bits())
				goto next
			}
		case opAndK:
			if a := slots[in.a]; a.IsPlain() {
				slots[in.dst] = memory.Number(a.Bits() & in.k)
				goto next
			}
		case opOr:
			if a, b := slots[in.a], slots[in.b]; a.IsPlain() && b.IsPlain() {
				slots[in.dst] = memory.Number(a.Bits() | b.Bits())
				goto next
			}
		case opOrK:
			if a := slots[in.a]; a.IsPlain() {
				slots[in.dst] = memory.Number(a.Bits() | in.k)
				goto next
			}
		case opXor:
			if a, b := slots[in.a], slots[in.b]; a.IsPlain() && b.IsPlain() {
				slots[in.dst] = memory.Number(a.Bits() ^ b.Bits())
				goto next
			}
		case opXorK:
			if a := slots[in.a]; a.IsPlain() {
				slots[in.dst] = memory.Number(a.Bits() ^ in.k)
				goto next
			}
		case opShlK:
			if a := slots[in.a]; a.IsPlain() {
				slots[in.dst] = memory.Number(a.Bits() << (in.k & 63) & in.mask)
				goto next
			}
		case opLShrK:
			if a := slots[in.a]; a.IsPlain() {
				slots[in.dst] = memory.Number(a.Bits() >> (in.k & 63))
				goto next
			}
		case opAShrK:
			if a := slots[in.a]; a.IsPlain() {
				slots[in.dst] = memory.Number(uint64(int64(a.Bits()<<(in.size&63))>>(in.size&63)>>(in.k&63)) & in.mask)
				goto next
			}
		case opSExt:
			if a := slots[in.a]; a.IsPlain() {
				slots[in.dst] = memory.Number(uint64(int64(a.Bits()<<(in.size&63))>>(in.size&63)) & in.mask)
				goto next
			}
		case opInRange:
			if a := slots[in.a]; a.IsPlain() {
				slots[in.dst] = truth((a.Bits()-in.k)&in.mask <= in.limit)
				goto next
			}
		case opApply, opGuarded:
			if in.apply(slots) {
				goto next
			}
		case opSelect:
			if c := in.first(slots); c.IsPlain() {
				if c.Bits() != 0 {
					slots[in.dst] = in.second(slots)
				} else {
					slots[in.dst] = x.Operand(f, in.node.Args[2])
				}
				goto next
			}
		case opMay:
			if a := slots[in.a]; a.IsPlain() {
				slots[in.dst] = truth(a.Bits() != 0)
				goto next
			}
		case opIsConcrete:
			slots[in.dst] = truth(slots[in.a].IsPlain())
			goto next
		case opLoad:
			if !s.intercepted || in.exempt {
				if v, ok := x.mmu.Load(in.first(slots), in.k, uint64(in.size)); ok {
					slots[in.dst] = v
					goto next
				}
			}
		case opStore:
			if (!s.intercepted || in.exempt) && x.mmu.Store(in.first(slots), in.k, uint64(in.size), in.second(slots)) {
				goto next
			}
		case opIfInRange:
			if a := slots[in.a]; a.IsPlain() {
				if (a.Bits()-in.k)&in.mask <= in.limit {
					goto next
				}
				goto other
			}
		case opIfNull:
			if a := slots[in.a]; a.IsPlain() {
				if a.Bits() == 0 {
					goto next
				}
				goto other
			} else if a.IsPlainPointer() {
				goto other
			}
		case opIfEqual:
			if a, b := slots[in.a], slots[in.b]; a.IsPlain() && b.IsPlain() || a.SameBase(b) {
				if a.Bits() == b.Bits() {
					goto next
				}
				goto other
			}
		case opIfLess:
			if a, b := slots[in.a], slots[in.b]; a.IsPlain() && b.IsPlain() || a.SameBase(b) && a.Bits()|b.Bits() < nearby {
				if a.Bits()^in.k < b.Bits()^in.k {
					goto next
				}
				goto other
			}
		case opSwitch:
			if a := slots[in.a]; a.IsPlain() {
				in = x.code[successorFor(in.node, a.Bits()).ID]
				goto jump
			}
		case opCall:
			if f.depth < maxCallDepth {
				f = x.callPlainly(f, in)
				s.top, slots, in = f, f.slots, in.call.entry
				goto jump
			}
		case opReturn:
			if f.caller == nil {
				break
			}
			if call := x.code[f.caller.at.ID]; call != nil && (call.dst == none || call.call.resultWidth == in.size) {
				result := in.first(slots)
				f = x.popFrame(s)
				if slots, in = f.slots, call.next; call.dst != none {
					slots[call.dst] = result
				}
				goto jump
			}
		}

		f.at = in.node
		x.execute(s, in.node)
		if s.status != queued || s.traced || s.entered || x.isQuantumOver() {
			return fuel - left + 1
		}
		f = s.top
		slots, in = f.slots, x.instr(f.at)
		goto jump
	other:
		in = in.other
		goto jump
	next:
		in = in.next
	jump:
		op = in.op
		if left--; left == 0 {
			f.at = in.node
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

func (in *instr) first(slots []memory.Value) memory.Value {
	if in.a == none {
		return in.x
	}
	return slots[in.a]
}

func (in *instr) second(slots []memory.Value) memory.Value {
	if in.b == none {
		return in.y
	}
	return slots[in.b]
}

// apply computes any operation on plain numbers that does not fault.
func (in *instr) apply(slots []memory.Value) bool {
	a, b, n := in.first(slots), in.second(slots), in.node
	if !a.IsPlain() || !b.IsPlain() {
		return false
	}
	width := 64 - in.size
	if in.fast == opGuarded && !isSafe(n.Op, width, b.Bits()) {
		return false
	}
	slots[in.dst] = memory.Number(term.Apply(n.Op, width, n.Func.Regs[n.Dst].Width, a.Bits(), b.Bits()))
	return true
}

func isShift(op term.Op) bool { return op == term.OpShl || op == term.OpLShr || op == term.OpAShr }

// isSafe reports whether a shift or a division by b cannot fault.
func isSafe(op term.Op, width uint8, b uint64) bool {
	if isShift(op) {
		return b < uint64(width)
	}
	return b != 0 && b != term.Mask(width)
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

// callPlainly returns the frame for an opCall.
func (x *Search) callPlainly(caller *Frame, in *instr) *Frame {
	call := in.call
	if call.layout == nil {
		x.link(call)
	}
	var ordinal uint64
	if call.counter != none {
		ordinal = caller.slots[call.counter].Bits()
		caller.slots[call.counter] = memory.Number(ordinal + 1)
	}
	caller.at = in.node
	f := x.frames.enter(call.layout, caller, memory.Derive(caller.id, uint64(in.node.ID), ordinal))
	for i := range call.moves {
		if m := &call.moves[i]; m.from == none {
			f.slots[m.to] = m.constant
		} else {
			f.slots[m.to] = caller.slots[m.from]
		}
	}
	return f
}
