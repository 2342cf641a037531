package symbolic

import (
	"github.com/lutra/lutra/internal/friend"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

// runInner runs s from in, whose opcode is taken to be op, until left nodes have run or it
// comes to a trap, and returns where it has come to. The last instruction may take left below zero.
// If it is stuck, it returns the unfused instruction that it cannot finish.
//
// It is one function, and everything that its loop calls is inlined: Go keeps no value in a
// register across a call, so a single one would slow every case. A case that cannot finish
// falls out of the switch, having changed nothing.
func (m *machine) runInner(s *State, op bytecode.Opcode, in *bytecode.Instruction, left int64) (_ *bytecode.Instruction, _ int64, isStuck bool) {
	tlb := friend.Of(m.mmu).TLB()
	if s.intercepted {
		tlb = tlb.Bypassed()
	}
enterFrame:
	for slots := bytecode.SlotsOf(s.top.slots); left > 0; op = in.Op {
		var (
			v    memory.Value // a result, or an address
			bits uint64       // a result that is a plain number
		)
		switch op {
		case bytecode.OpSlow:
		case bytecode.OpTrap:
			return in, left, false
		case bytecode.OpNop:
			goto taken
		case bytecode.OpMove:
			v = *slots.At(in.A)
			if in.Tail != 0 {
				goto value
			}
			in, left = in.Yield(slots, v, left)
			continue
		case bytecode.OpConstant:
			v = in.X
			if in.Tail != 0 {
				goto value
			}
			in, left = in.Yield(slots, v, left)
			continue
		case bytecode.OpAdd:
			a, b := *slots.At(in.A), *slots.At(in.B)
			if !b.IsPlain() {
				a, b = b, a
			}
			if b.IsPlain() && (a.IsPlain() || a.IsPlainPointer()) {
				v = a.WithBits((a.Bits() + b.Bits()) & in.Mask)
				if in.Tail != 0 {
					goto value
				}
				in, left = in.Yield(slots, v, left)
				continue
			}
		case bytecode.OpAddK:
			if a := *slots.At(in.A); a.IsPlain() || a.IsPlainPointer() {
				v = a.WithBits((a.Bits() + in.K) & in.Mask)
				if in.Tail != 0 {
					goto value
				}
				in, left = in.Yield(slots, v, left)
				continue
			}
		case bytecode.OpAddIndexed:
			if a, b := in.Operand(slots, in.A), slots.At(in.B); b.IsPlain() && (a.IsPlain() || a.IsPlainPointer()) {
				v = a.WithBits((a.Bits() + in.Index.Of(b.Bits()) + in.K) & in.Mask)
				if in.Tail != 0 {
					goto value
				}
				in, left = in.Yield(slots, v, left)
				continue
			}
		case bytecode.OpSub:
			a, b := in.Operand(slots, in.A), in.Operand(slots, in.B)
			bits = (a.Bits() - b.Bits()) & in.Mask
			if a.IsPlain() && b.IsPlain() || a.SameBase(b) {
				if in.Tail != 0 {
					goto tail
				}
				in, left = in.Yield(slots, memory.Number(bits), left)
				continue
			}
			if b.IsPlain() && a.IsPlainPointer() {
				v = a.WithBits(bits)
				goto value
			}
		case bytecode.OpMul:
			if a, b := slots.At(in.A), slots.At(in.B); a.IsPlain() && b.IsPlain() {
				bits = a.Bits() * b.Bits() & in.Mask
				goto number
			}
		case bytecode.OpMulK:
			if a := slots.At(in.A); a.IsPlain() {
				bits = a.Bits() * in.K & in.Mask
				if in.Tail != 0 {
					goto tail
				}
				in, left = in.Yield(slots, memory.Number(bits), left)
				continue
			}
		case bytecode.OpAnd:
			if a, b := slots.At(in.A), slots.At(in.B); a.IsPlain() && b.IsPlain() {
				bits = a.Bits() & b.Bits()
				if in.Tail != 0 {
					goto tail
				}
				in, left = in.Yield(slots, memory.Number(bits), left)
				continue
			}
		case bytecode.OpAndK:
			if a := slots.At(in.A); a.IsPlain() {
				bits = a.Bits() & in.K
				if in.Tail != 0 {
					goto tail
				}
				in, left = in.Yield(slots, memory.Number(bits), left)
				continue
			}
		case bytecode.OpOr:
			if a, b := slots.At(in.A), slots.At(in.B); a.IsPlain() && b.IsPlain() {
				bits = a.Bits() | b.Bits()
				if in.Tail != 0 {
					goto tail
				}
				in, left = in.Yield(slots, memory.Number(bits), left)
				continue
			}
		case bytecode.OpOrK:
			if a := slots.At(in.A); a.IsPlain() {
				bits = a.Bits() | in.K
				goto number
			}
		case bytecode.OpXor:
			if a, b := slots.At(in.A), slots.At(in.B); a.IsPlain() && b.IsPlain() {
				bits = a.Bits() ^ b.Bits()
				if in.Tail != 0 {
					goto tail
				}
				in, left = in.Yield(slots, memory.Number(bits), left)
				continue
			}
		case bytecode.OpXorK:
			if a := slots.At(in.A); a.IsPlain() {
				bits = a.Bits() ^ in.K
				goto number
			}
		case bytecode.OpShl:
			if a, b := in.Operand(slots, in.A), in.Operand(slots, in.B); a.IsPlain() && b.IsPlain() && b.Bits() < uint64(in.Size) {
				bits = a.Bits() << (b.Bits() % 64) & in.Mask
				if in.Tail != 0 {
					goto tail
				}
				in, left = in.Yield(slots, memory.Number(bits), left)
				continue
			}
		case bytecode.OpLShr:
			if a, b := in.Operand(slots, in.A), in.Operand(slots, in.B); a.IsPlain() && b.IsPlain() && b.Bits() < uint64(in.Size) {
				bits = a.Bits() >> (b.Bits() % 64)
				if in.Tail != 0 {
					goto tail
				}
				in, left = in.Yield(slots, memory.Number(bits), left)
				continue
			}
		case bytecode.OpLShrK:
			if a := slots.At(in.A); a.IsPlain() {
				bits = a.Bits() >> (in.K % 64)
				if in.Tail != 0 {
					goto tail
				}
				in, left = in.Yield(slots, memory.Number(bits), left)
				continue
			}
		case bytecode.OpAShr:
			if a, b := in.Operand(slots, in.A), in.Operand(slots, in.B); a.IsPlain() && b.IsPlain() && b.Bits() < uint64(in.Size) {
				bits = uint64(signed(a, in.Mask)>>(b.Bits()%64)) & in.Mask
				goto number
			}
		case bytecode.OpSExt:
			if a := slots.At(in.A); a.IsPlain() {
				bits = (a.Bits() ^ in.K - in.K) & in.Mask
				if in.Tail != 0 {
					goto tail
				}
				in, left = in.Yield(slots, memory.Number(bits), left)
				continue
			}
		case bytecode.OpUDiv:
			if a, b := in.Operand(slots, in.A), in.Operand(slots, in.B); a.IsPlain() && b.IsPlain() && b.Bits() != 0 {
				bits = a.Bits() / b.Bits()
				goto number
			}
		case bytecode.OpURem:
			if a, b := in.Operand(slots, in.A), in.Operand(slots, in.B); a.IsPlain() && b.IsPlain() && b.Bits() != 0 {
				bits = a.Bits() % b.Bits()
				goto number
			}
		case bytecode.OpSDiv:
			if a, b := in.Operand(slots, in.A), in.Operand(slots, in.B); a.IsPlain() && b.IsPlain() && b.Bits() != 0 && b.Bits() != in.Mask {
				bits = uint64(signed(a, in.Mask)/signed(b, in.Mask)) & in.Mask
				goto number
			}
		case bytecode.OpSRem:
			if a, b := in.Operand(slots, in.A), in.Operand(slots, in.B); a.IsPlain() && b.IsPlain() && b.Bits() != 0 && b.Bits() != in.Mask {
				bits = uint64(signed(a, in.Mask)%signed(b, in.Mask)) & in.Mask
				goto number
			}
		case bytecode.OpInRange:
			if a := *slots.At(in.A); a.IsPlain() {
				bits = bit((a.Bits()-in.K)&in.Mask <= in.Imm)
				if in.Tail != 0 {
					goto tail
				}
				in, left = in.Yield(slots, memory.Number(bits), left)
				continue
			}
		case bytecode.OpEqual:
			a, b := in.Operand(slots, in.A), in.Operand(slots, in.B)
			if a.IsPlain() && b.IsPlain() || a.SameBase(b) {
				bits = bit(a.Bits() == b.Bits()) ^ in.Imm
				goto number
			}
			if bits = in.Imm; b == memory.Number(0) && a.IsPlainPointer() && m.engine.space.StaysNear(a) {
				goto number
			}
		case bytecode.OpLess:
			a, b := in.Operand(slots, in.A), in.Operand(slots, in.B)
			if a.IsPlain() && b.IsPlain() || a.SameBase(b) && in.K == 0 && m.engine.space.StaysNear(a.WithBits(max(a.Bits(), b.Bits()))) {
				bits = bit(a.Bits()^in.K < b.Bits()^in.K) ^ in.Imm
				goto number
			}
		case bytecode.OpSelect:
			if a := slots.At(in.A); a.IsPlain() {
				chosen := in.B
				if a.Bits() == 0 {
					chosen = in.C
				}
				v = in.Operand(slots, chosen)
				goto value
			}
		case bytecode.OpSelectK:
			if a := slots.At(in.A); a.IsPlain() {
				if bits = in.K; a.Bits() == 0 {
					bits = in.Imm
				}
				goto number
			}
		case bytecode.OpIsConcrete:
			bits = bit(slots.At(in.A).IsPlain())
			goto number
		case bytecode.OpIsNumber:
			if slots.At(in.A).IsPlainPointer() {
				goto number
			}
		case bytecode.OpCheck:
			if a := slots.At(in.A); a.IsPlain() && a.Bits() == 0 {
				goto taken
			}
		case bytecode.OpPremise:
			if s.premises.Has(semantics.Premise(in.K)) {
				goto taken
			}
		case bytecode.OpLoad:
			if v = *slots.At(in.A); in.Size == 4 && in.Tail == 0 {
				p := v.WithBits(v.Bits() + in.K)
				if e := tlb.Entry(p); e.Holds(p, 4) && e.IsPlain(p, 4) {
					in, left = in.Yield(slots, memory.Number(e.Bits(p, 4)), left)
					continue
				}
			}
			goto load
		case bytecode.OpLoadIndexed:
			if a, b := slots.At(in.A), slots.At(in.B); b.IsPlain() {
				v = a.WithBits(a.Bits() + in.Index.Of(b.Bits()))
				goto load
			}
		case bytecode.OpLoadMasked:
			if a, b, c := slots.At(in.A), slots.At(in.B), slots.At(in.C); b.IsPlain() && c.IsPlain() {
				v = a.WithBits(a.Bits() + in.Index.Of(b.Bits()&c.Bits()))
				goto load
			}
		case bytecode.OpLoadStatic:
			if v = in.X; in.B == bytecode.None {
				goto load
			}
			if b := slots.At(in.B); b.IsPlain() {
				v = v.WithBits(v.Bits() + in.Index.Of(b.Bits()))
				goto load
			}
		case bytecode.OpLoadWord:
			v = *slots.At(in.A)
			goto loadWord
		case bytecode.OpLoadWordIndexed:
			if a, b := slots.At(in.A), slots.At(in.B); b.IsPlain() {
				v = a.WithBits(a.Bits() + in.Index.Of(b.Bits()))
				goto loadWord
			}
		case bytecode.OpLoadWordMasked:
			if a, b, c := slots.At(in.A), slots.At(in.B), slots.At(in.C); b.IsPlain() && c.IsPlain() {
				v = a.WithBits(a.Bits() + in.Index.Of(b.Bits()&c.Bits()))
				goto loadWord
			}
		case bytecode.OpLoadWordStatic:
			if v = in.X; in.B == bytecode.None {
				goto loadWord
			}
			if b := slots.At(in.B); b.IsPlain() {
				v = v.WithBits(v.Bits() + in.Index.Of(b.Bits()))
				goto loadWord
			}
		case bytecode.OpStore:
			v = in.Operand(slots, in.A)
			goto store
		case bytecode.OpStoreIndexed:
			if a, b := in.Operand(slots, in.A), slots.At(in.B); b.IsPlain() {
				v = a.WithBits(a.Bits() + in.Index.Of(b.Bits()))
				goto store
			}
		case bytecode.OpStoreWord:
			v = in.Operand(slots, in.A)
			goto storeWord
		case bytecode.OpStoreWordIndexed:
			if a, b := in.Operand(slots, in.A), slots.At(in.B); b.IsPlain() {
				v = a.WithBits(a.Bits() + in.Index.Of(b.Bits()))
				goto storeWord
			}
		case bytecode.OpCopyWord:
			to, from := in.Operand(slots, in.A), in.Operand(slots, in.B)
			target, source := tlb.Entry(to), tlb.Entry(from)
			if target.Holds(to, bytecode.WordSize) && target.CanSetWord(to) && source.Holds(from, bytecode.WordSize) && source.CanReadWord(from) {
				if word := source.Word(from); !word.IsPlain() || source.IsPlain(from, bytecode.WordSize) {
					target.SetWord(to, word)
					goto taken
				}
			}
		case bytecode.OpIfInRange:
			if a := slots.At(in.A); a.IsPlain() {
				if in.Test.Has(a.Bits()) {
					goto taken
				}
				goto other
			}
		case bytecode.OpIfNull:
			if a := *slots.At(in.A); a.IsPlain() {
				if a.Bits() == 0 {
					goto taken
				}
				goto other
			} else if a.IsPlainPointer() && m.engine.space.StaysNear(a) {
				goto other
			}
		case bytecode.OpIfEqual:
			a, b := in.Operand(slots, in.A), in.Operand(slots, in.B)
			if a.IsPlain() && b.IsPlain() || a.SameBase(b) {
				if a.Bits() == b.Bits() {
					goto taken
				}
				goto other
			}
			if a.IsPlain() {
				a, b = b, a
			}
			if b == memory.Number(0) && a.IsPlainPointer() && m.engine.space.StaysNear(a) {
				goto other
			}
		case bytecode.OpIfLess:
			a, b := in.Operand(slots, in.A), in.Operand(slots, in.B)
			if a.IsPlain() && b.IsPlain() || a.SameBase(b) && in.K == 0 && m.engine.space.StaysNear(a.WithBits(max(a.Bits(), b.Bits()))) {
				if a.Bits()^in.K < b.Bits()^in.K {
					goto taken
				}
				goto other
			}
		case bytecode.OpSwitch:
			if a := slots.At(in.A); a.IsPlain() {
				successor, ok := in.Switch.Lookup(a.Bits())
				if !ok {
					successor = in.Switch.Search(a.Bits())
				}
				way := &in.Switch.Ways[successor]
				if way.Edge != bytecode.None {
					m.edges.count(m.edges.within(s.top, way.Edge))
				}
				in, left = way.Follow(left)
				continue
			}
		case bytecode.OpCall:
			call, caller := in.Call, s.top
			f, entry := m.frames[call.Function], m.code[call.Entry]
			if f == nil || entry == nil || caller.depth >= maxCallDepth {
				break
			}
			var ordinal uint64
			if call.Counter != bytecode.None {
				ordinal = slots.At(call.Counter).Bits()
				*slots.At(call.Counter) = memory.Number(ordinal + 1)
			}
			m.frames[call.Function], caller.at, s.top = f.caller, in.Node, f
			f.caller, f.id, f.depth = caller, memory.Derive(caller.id, uint64(call.ID), ordinal), caller.depth+1
			f.objects, f.loops = nil, nil
			callee := bytecode.SlotsOf(f.slots)
			var slot bytecode.Slot
			if m.dropsDead {
				slot = call.ClearFrom
			}
			for ; slot < call.ClearTo; slot += bytecode.SlotSize {
				*callee.At(slot) = memory.Value{}
			}
			for i := range call.Moves {
				if move := &call.Moves[i]; move.From == bytecode.None {
					*callee.At(move.To) = move.Constant
				} else {
					*callee.At(move.To) = *slots.At(move.From)
				}
			}
			in, op, left = entry, entry.Op, left-1
			goto enterFrame
		case bytecode.OpReturn:
			f := s.top
			call := m.callToReturnTo(f, in)
			if call == nil || f.objects != nil || f.caller.shared {
				break
			}
			v, s.top = in.Operand(slots, in.A), f.caller
			f.caller, m.frames[in.K] = m.frames[in.K], f
			if call.Dst != bytecode.None {
				*bytecode.SlotsOf(s.top.slots).At(call.Dst) = v
			}
			way := &call.Other
			if left < int64(way.Nodes) {
				way = &call.Next
			}
			in, left = way.Follow(left)
			op = in.Op
			goto enterFrame
		}
	stuck:
		if in.Single == nil {
			return in, left, true
		}
		in = in.Single
		continue

	load:
		v = v.WithBits(v.Bits() + in.K)
		if e := tlb.Entry(v); in.Size == 4 {
			if !e.Holds(v, 4) || !e.IsPlain(v, 4) {
				goto stuck
			}
			bits = e.Bits(v, 4)
		} else if in.Size == 1 {
			if !e.Holds(v, 1) || !e.IsPlain(v, 1) {
				goto stuck
			}
			bits = e.Bits(v, 1)
		} else {
			if in.Size != 2 || !e.Holds(v, 2) || !e.IsPlain(v, 2) {
				goto stuck
			}
			bits = e.Bits(v, 2)
		}
		if in.Tail == 0 {
			in, left = in.Yield(slots, memory.Number(bits), left)
			continue
		}
		if in.Tail&bytecode.Advances != 0 {
			if in.Tail&bytecode.Compares != 0 && !slots.At(in.Against).IsPlain() {
				goto stuck
			}
			*slots.At(in.A) = v.WithBits(v.Bits() + in.Imm)
		}
		goto tail
	loadWord:
		v = v.WithBits(v.Bits() + in.K)
		if e := tlb.Entry(v); e.Holds(v, bytecode.WordSize) && e.CanReadWord(v) {
			if word := e.Word(v); !word.IsPlain() || e.IsPlain(v, bytecode.WordSize) {
				if v = word; in.Tail != 0 {
					goto value
				}
				in, left = in.Yield(slots, v, left)
				continue
			}
		}
		goto stuck
	store:
		v, bits = v.WithBits(v.Bits()+in.K), in.Imm
		if in.C != bytecode.None {
			c := slots.At(in.C)
			if bits = c.Bits(); !c.IsPlain() {
				goto stuck
			}
			if in.Tail != 0 {
				bits = in.Value.Of(bits)
			}
		}
		if e := tlb.Entry(v); !e.IsWritable() {
			goto stuck
		} else if in.Size == 4 {
			if !e.Holds(v, 4) || !e.IsPlain(v, 4) && !e.MakePlain(v, 4) {
				goto stuck
			}
			e.SetBits(v, 4, bits)
		} else if in.Size == 1 {
			if !e.Holds(v, 1) || !e.IsPlain(v, 1) && !e.MakePlain(v, 1) {
				goto stuck
			}
			e.SetBits(v, 1, bits)
		} else {
			if in.Size != 2 || !e.Holds(v, 2) || !e.IsPlain(v, 2) && !e.MakePlain(v, 2) {
				goto stuck
			}
			e.SetBits(v, 2, bits)
		}
		in, left = in.Next.Follow(left)
		continue
	storeWord:
		v = v.WithBits(v.Bits() + in.K)
		if e := tlb.Entry(v); e.Holds(v, bytecode.WordSize) && e.CanSetWord(v) {
			word := memory.Number(in.Imm)
			if in.C != bytecode.None {
				word = *slots.At(in.C)
			}
			if in.Tail != 0 {
				if !word.IsPlain() {
					goto stuck
				}
				word = memory.Number(in.Value.Of(word.Bits()))
			}
			e.SetWord(v, word)
			in, left = in.Next.Follow(left)
			continue
		}
		goto stuck

	value:
		if in.Tail == 0 {
			in, left = in.Yield(slots, v, left)
			continue
		}
		if bits = v.Bits(); !v.IsPlain() {
			goto stuck
		}
		goto tail
	number:
		if in.Tail == 0 {
			in, left = in.Yield(slots, memory.Number(bits), left)
			continue
		}
	tail:
		if in.Tail&bytecode.Computes != 0 {
			bits = in.Value.Of(bits)
		}
		if in.Tail&bytecode.Compares != 0 {
			against := *slots.At(in.Against)
			if !against.IsPlain() {
				goto stuck
			}
			if in.Dst != bytecode.None {
				*slots.At(in.Dst) = memory.Number(bits)
			}
			if in.Tail&bytecode.IsEqual != 0 {
				if bits == against.Bits() {
					goto taken
				}
			} else if bits^in.Test.Low < against.Bits()^in.Test.Low {
				goto taken
			}
			goto other
		}
		if in.Dst != bytecode.None {
			*slots.At(in.Dst) = memory.Number(bits)
		}
		if in.Tail&bytecode.Tests == 0 || in.Test.Has(bits) {
			goto taken
		}
	other:
		if in.Other.Edge != bytecode.None {
			m.edges.count(m.edges.within(s.top, in.Other.Edge))
		}
		in, left = in.Other.Follow(left)
		continue
	taken:
		if in.Next.Edge != bytecode.None {
			m.edges.count(m.edges.within(s.top, in.Next.Edge))
		}
		in, left = in.Next.Follow(left)
	}
	return in, left, false
}

// signed reads as signed a plain number of the width of mask.
func signed(v memory.Value, mask uint64) int64 {
	sign := mask/2 + 1
	return int64(v.Bits() ^ sign - sign)
}
