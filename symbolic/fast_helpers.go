package symbolic

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

// The helpers of the fast loop: the concrete cases that take a call, which the inner loop cannot afford.

// help runs one node on plain operands, where that takes a call. It returns the next
// instruction, or nil if the node is left to the reference interpreter.
func (m *machine) help(s *State, in *bytecode.Instruction) *bytecode.Instruction {
	n, f := in.Node, s.top
	slots := bytecode.SlotsOf(f.slots)
	result, ok := memory.Value{}, true
	switch in.Fast {
	case bytecode.OpLoad, bytecode.OpLoadWord, bytecode.OpLoadStatic, bytecode.OpLoadWordStatic:
		if ok = m.isUnhooked(s, n); ok {
			result, ok = m.mmu.Load(in.Operand(slots, in.A), in.K, uint64(in.Size))
		}
		ok = ok && (!m.detect.Uninitialised || result.IsPlain() || !semantics.MayExamine(n))
	case bytecode.OpLoadUnstable:
		result, ok = m.loadUndisturbed(s, in)
	case bytecode.OpStore, bytecode.OpStoreWord:
		v := memory.Number(in.Imm)
		if in.C != bytecode.None {
			v = *slots.At(in.C)
		}
		ok = m.isUnhooked(s, n) && m.mmu.Store(in.Operand(slots, in.A), in.K, uint64(in.Size), v)
	case bytecode.OpStoreAddress:
		ok = m.isUnhooked(s, n) && m.mmu.Store(in.Operand(slots, in.A), in.K, uint64(in.Size), m.operand(f, n.Args[1]))
	case bytecode.OpCopyWord:
		if ok = !s.intercepted; ok {
			result, ok = m.mmu.Load(in.Operand(slots, in.B), 0, bytecode.WordSize)
		}
		ok = ok && m.mmu.Store(in.Operand(slots, in.A), 0, bytecode.WordSize, result) || m.helpTransfer(s, n)
	case bytecode.OpCopy, bytecode.OpFill:
		ok = m.helpTransfer(s, n)
	case bytecode.OpAlloc:
		f.at = n
		result = m.allocate(s, n.Site, f.takeName(n), in.X).Start()
	case bytecode.OpRelease:
		ok = m.release(s, n, in.Operand(slots, in.A))
	case bytecode.OpEqual:
		result, ok = memory.Number(in.Imm), m.surelyDiffer(s, in)
	case bytecode.OpIfEqual:
		if m.surelyDiffer(s, in) {
			return m.follow(f, &in.Other)
		}
		return nil
	case bytecode.OpApply:
		result, ok = m.apply(f, n)
		if ok && n.Kind == icfg.Branch && result.Bits() == 0 {
			return m.follow(f, &in.Other)
		}
	case bytecode.OpChecked:
		result, ok = m.apply(f, n)
		ok = ok && !mayOverflow(n, m.operand(f, n.Args[0]), m.operand(f, n.Args[len(n.Args)-1]))
	case bytecode.OpChoose:
		cond := m.operand(f, n.Args[0])
		result, ok = m.operand(f, n.Args[2-min(cond.Bits(), 1)]), cond.IsPlain()
	case bytecode.OpPrinting:
		result = truth(m.printing())
	case bytecode.OpObserved:
		result = m.observed(f, n)
	case bytecode.OpOffset:
		p := m.operand(f, n.Args[0])
		result, ok = p.Offset(), p.IsPlain() || p.IsPlainPointer()
	case bytecode.OpSameObject:
		p, q := m.operand(f, n.Args[0]), m.operand(f, n.Args[1])
		result, ok = truth(p.Object().Is(q.Object())), (p.IsPlain() || p.IsPlainPointer()) && (q.IsPlain() || q.IsPlainPointer())
	case bytecode.OpFails:
		p := semantics.Premise(in.K)
		ok = s.premises.Has(p) && !m.mayFail(p)
	case bytecode.OpCall:
		return m.helpCall(s, in)
	case bytecode.OpCallNative:
		if result, ok = m.callNatively(s, n, in.Call.Native); !ok {
			return m.helpCall(s, in)
		}
		f.takeName(n)
	case bytecode.OpCallIndirect:
		return m.helpIndirectCall(s, n)
	case bytecode.OpReturn:
		return m.helpReturn(s, in)
	default:
		return nil
	}
	if !ok {
		return nil
	}
	if in.Dst != bytecode.None {
		*slots.At(in.Dst) = result
	}
	return m.follow(f, &in.Next)
}

// isUnhooked reports whether s may make the access of n without telling the hooks.
func (m *machine) isUnhooked(s *State, n *icfg.Node) bool {
	return !s.intercepted || m.code[n.ID].Exempt
}

// surelyDiffer reports whether in compares pointers into two live objects. The heap of an
// intercepted state may be out of date about that.
func (m *machine) surelyDiffer(s *State, in *bytecode.Instruction) bool {
	slots := bytecode.SlotsOf(s.top.slots)
	return !s.intercepted && m.mmu.SurelyDiffer(in.Operand(slots, in.A), in.Operand(slots, in.B))
}

func (m *machine) follow(f *Frame, way *bytecode.Way) *bytecode.Instruction {
	if way.Edge != bytecode.None {
		m.edges.count(m.edges.within(f, way.Edge))
	}
	return way.To
}

// apply computes any operation or comparison on plain numbers that does not fault.
func (m *machine) apply(f *Frame, n *icfg.Node) (memory.Value, bool) {
	a, b := m.operand(f, n.Args[0]), m.operand(f, n.Args[len(n.Args)-1])
	width, resultWidth := n.Args[0].Width, uint8(1)
	if !a.IsPlain() || !b.IsPlain() || !semantics.IsSafe(n.Op, width, b.Bits()) {
		return a, false
	}
	if n.Dst != icfg.NoReg {
		resultWidth = n.Func.Regs[n.Dst].Width
	}
	return memory.Number(term.Apply(n.Op, width, resultWidth, a.Bits(), b.Bits())), true
}

// mayOverflow is false only if the signed operation n on plain numbers does not overflow.
func mayOverflow(n *icfg.Node, a, b memory.Value) bool {
	width := n.Args[0].Width
	x, y := term.Signed(width, a.Bits()), term.Signed(width, b.Bits())
	if n.Op == term.OpShl {
		return a.Bits() > term.Mask(width-1)>>b.Bits()
	}
	if n.Op != term.OpAdd && n.Op != term.OpSub && n.Op != term.OpMul || x != int64(int32(x)) || y != int64(int32(y)) {
		return true
	}
	exact := term.Apply(n.Op, 64, 64, uint64(x), uint64(y))
	return term.Signed(width, exact&term.Mask(width)) != int64(exact)
}

// loadUndisturbed reads a volatile object in a concrete run in which none changes.
func (m *machine) loadUndisturbed(s *State, in *bytecode.Instruction) (memory.Value, bool) {
	if m.replay == nil || m.replay.mayDisturb() || s.intercepted {
		return memory.Value{}, false
	}
	p := in.Operand(bytecode.SlotsOf(s.top.slots), in.A)
	v, ok := m.mmu.Load(p, in.K, uint64(in.Size))
	if ok && m.engine.code.MayChange(p.Object().Site()) {
		s.top.takeName(in.Node) // later nodes may share its counter
	}
	return v, ok
}

// helpTransfer performs a short Copy or Fill that cannot fault.
func (m *machine) helpTransfer(s *State, n *icfg.Node) bool {
	const longest = 1 << 10
	var buffer [3]memory.Value
	args := m.operands(buffer[:0], s.top, n)
	to, from, length := args[0], args[1], args[2]
	size := length.Bits()
	switch {
	case s.intercepted || !length.IsPlain() || size > longest || !m.mmu.CanWrite(to, size):
		return false
	case n.Kind == icfg.Fill && from.IsPlain():
		m.mmu.Fill(to.Object(), to.Bits(), size, memory.Number(from.Bits()&0xff))
	case n.Kind == icfg.Copy && m.mmu.CanRead(from, size) && !s.heap.IsUnknown(from.Object()):
		m.mmu.Copy(to.Object(), to.Bits(), &s.heap, from.Object(), from.Bits(), size)
	default:
		return false
	}
	m.effort += int64(size / 8)
	return true
}

// helpCall links the callee and makes a frame for it, after which the inner loop can call it.
func (m *machine) helpCall(s *State, in *bytecode.Instruction) *bytecode.Instruction {
	if s.top.depth >= maxCallDepth {
		return nil
	}
	if callee := m.engine.program.Functions[in.Call.Function]; m.frames[callee.Index] == nil || m.code[in.Call.Entry] == nil {
		m.instruction(callee.Entry())
		m.frames.put(m.frames.get(m.engine.code.Layout(callee)))
	}
	entry, _, _ := m.runInner(s, bytecode.OpCall, in, 1)
	return entry
}

// helpIndirectCall calls through a pointer to a function whose parameters fit.
func (m *machine) helpIndirectCall(s *State, n *icfg.Node) *bytecode.Instruction {
	caller := s.top
	p := m.operand(caller, n.Args[0])
	if !p.IsPlainPointer() || p.Bits() != 0 || caller.depth >= maxCallDepth {
		return nil
	}
	callee := p.Object().Function()
	if callee == nil || !bytecode.Fits(n, callee) {
		return nil
	}
	caller.at = n
	s.top = m.frames.enter(m.engine.code.Layout(callee), caller, caller.takeName(n))
	for i, param := range callee.Params {
		s.top.set(param, m.operand(caller, n.Args[i+1]))
	}
	return m.instruction(callee.Entry())
}

// helpReturn returns from a frame that has objects, or whose caller is shared.
func (m *machine) helpReturn(s *State, in *bytecode.Instruction) *bytecode.Instruction {
	call := m.callToReturnTo(s.top, in)
	if call == nil {
		return nil
	}
	result := in.Operand(bytecode.SlotsOf(s.top.slots), in.A)
	if f := m.popFrame(s); call.Dst != bytecode.None {
		*bytecode.SlotsOf(f.slots).At(call.Dst) = result
	}
	return call.Next.To
}

// callToReturnTo returns the call that made f, if it takes the result of ret as it is.
func (m *machine) callToReturnTo(f *Frame, ret *bytecode.Instruction) *bytecode.Instruction {
	if f.caller != nil {
		if call := m.code[f.caller.at.ID]; call != nil && (call.Dst == bytecode.None || call.Size == ret.Size) {
			return call
		}
	}
	return nil
}
