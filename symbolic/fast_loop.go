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
//
// A node is offered to the inner loop, then to a helper, and then to the reference
// interpreter. What cannot finish changes nothing. The helpers do whatever the inner loop
// leaves for want of a cached page or a spare frame, so that the work that is counted does
// not depend on any cache.

// runFast runs s for at most fuel nodes, and returns how many it ran.
func (m *machine) runFast(s *State, fuel int64) int64 {
	in, left := m.instruction(s.top.at), fuel
	op := in.Op
	if s.entered {
		op, s.entered = in.Fast, false
	}
	for {
		if op == bytecode.OpTrap {
			s.top.at = in.Node
			if !m.enter(s, in) || s.traced {
				return fuel - left + 1
			}
			op, s.entered = in.Fast, false
		}
		if op != bytecode.OpSlow {
			// Near the end, nodes run one by one, so as to stop at the very last.
			budget := min(left-bytecode.MostFused+1, m.tiers.untilSample)
			if budget <= 0 {
				in, budget = in.Unfused(), 1
				op = in.Fast
			}
			at, rest, isStuck := m.runInner(s, op, in, budget)
			in = at
			left, m.tiers.untilSample = left-(budget-rest), m.tiers.untilSample-(budget-rest)
			if !isStuck {
				if m.tiers.untilSample <= 0 {
					m.sample(in.Node.Func)
					in = m.code[in.Node.ID]
				}
				goto arrived
			}
			if next := m.help(s, in); next != nil {
				in, left = next, left-1
				goto arrived
			}
		}
		s.top.at = in.Node
		m.execute(s, in.Node)
		if left--; s.status != queued || s.traced || s.entered || m.supervisor.isQuantumOver() {
			return fuel - left
		}
		in = m.instruction(s.top.at)
	arrived:
		if left == 0 {
			s.top.at = in.Node
			return fuel
		}
		op = in.Op
	}
}

// help runs one node on plain operands, where that takes a call. It returns the next
// instruction, or nil if the node is left to the reference interpreter.
func (m *machine) help(s *State, in *bytecode.Instruction) *bytecode.Instruction {
	n, f := in.Node, s.top
	result, ok := memory.Value{}, true
	switch in.Fast {
	case bytecode.OpLoad, bytecode.OpLoadWord:
		if ok = m.isUnhooked(s, n); ok {
			result, ok = m.mmu.Load(m.operand(f, n.Args[0]), in.K, uint64(in.Size))
		}
	case bytecode.OpLoadUnstable:
		result, ok = m.loadUndisturbed(s, in)
	case bytecode.OpStore, bytecode.OpStoreWord, bytecode.OpStoreAddress:
		ok = m.isUnhooked(s, n) && m.mmu.Store(m.operand(f, n.Args[0]), in.K, uint64(in.Size), m.operand(f, n.Args[1]))
	case bytecode.OpCopyWord:
		if ok = !s.intercepted; ok {
			result, ok = m.mmu.Load(m.operand(f, n.Args[1]), 0, bytecode.WordSize)
		}
		ok = ok && m.mmu.Store(m.operand(f, n.Args[0]), 0, bytecode.WordSize, result) || m.helpTransfer(s, n)
	case bytecode.OpCopy, bytecode.OpFill:
		ok = m.helpTransfer(s, n)
	case bytecode.OpAlloc:
		f.at = n
		result = m.allocate(s, n.Site, f.takeName(n), in.X).Start()
	case bytecode.OpRelease:
		ok = m.release(s, n, m.operand(f, n.Args[0]))
	case bytecode.OpEqual:
		result, ok = memory.Number(in.Imm), m.surelyDiffer(s, n)
	case bytecode.OpIfEqual:
		if m.surelyDiffer(s, n) {
			return m.follow(&in.Other)
		}
		return nil
	case bytecode.OpApply:
		result, ok = m.apply(f, n)
		if ok && n.Kind == icfg.Branch && result.Bits() == 0 {
			return m.follow(&in.Other)
		}
	case bytecode.OpChoose:
		cond := m.operand(f, n.Args[0])
		result, ok = m.operand(f, n.Args[2-min(cond.Bits(), 1)]), cond.IsPlain()
	case bytecode.OpPrinting:
		result = truth(m.printing())
	case bytecode.OpObserved:
		result = m.observed(f)
	case bytecode.OpFails:
		p := semantics.Premise(in.K)
		ok = s.premises.Has(p) && !m.mayFail(p)
	case bytecode.OpCall:
		return m.helpCall(s, in)
	case bytecode.OpReturn:
		return m.helpReturn(s, in)
	default:
		ok = false
	}
	if !ok {
		return nil
	}
	f.set(n.Dst, result)
	return m.follow(&in.Next)
}

// isUnhooked reports whether s may make the access of n without telling the hooks.
func (m *machine) isUnhooked(s *State, n *icfg.Node) bool {
	return !s.intercepted || m.code[n.ID].Exempt
}

// surelyDiffer reports whether n compares pointers into two live objects. The heap of an
// intercepted state may be out of date about that.
func (m *machine) surelyDiffer(s *State, n *icfg.Node) bool {
	return !s.intercepted && m.mmu.SurelyDiffer(m.operand(s.top, n.Args[0]), m.operand(s.top, n.Args[1]))
}

func (m *machine) follow(way *bytecode.Way) *bytecode.Instruction {
	if way.Edge != bytecode.None {
		m.edges.count(way.Edge)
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

// loadUndisturbed reads a volatile object in a concrete run in which none changes.
func (m *machine) loadUndisturbed(s *State, in *bytecode.Instruction) (memory.Value, bool) {
	if m.replay == nil || m.replay.mayDisturb() || s.intercepted {
		return memory.Value{}, false
	}
	p := m.operand(s.top, in.Node.Args[0])
	v, ok := m.mmu.Load(p, in.K, uint64(in.Size))
	if ok && m.engine.code.MayChange(p.Object().Site()) {
		s.top.takeName(in.Node) // later nodes may share its counter
	}
	return v, ok
}

// helpTransfer performs a short Copy or Fill that cannot fault.
func (m *machine) helpTransfer(s *State, n *icfg.Node) bool {
	const longest = 1 << 10
	to, from, length := m.operand(s.top, n.Args[0]), m.operand(s.top, n.Args[1]), m.operand(s.top, n.Args[2])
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
	callee := in.Call.Layout
	m.instruction(callee.Function.Entry())
	m.frames.put(m.frames.get(callee))
	entry, _, _ := m.runInner(s, bytecode.OpCall, in, 1)
	return entry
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
		if call := m.code[f.caller.at.ID]; call != nil && (call.Dst == bytecode.None || call.Call.ResultWidth == ret.Size) {
			return call
		}
	}
	return nil
}

func truth(holds bool) memory.Value { return memory.Number(bit(holds)) }

func bit(holds bool) (b uint64) {
	if holds {
		b = 1
	}
	return b
}

// successorFor returns where a Switch sends a value.
func successorFor(n *icfg.Node, v uint64) *icfg.Node { return n.Succs[bytecode.Successor(n.Cases, v)] }
