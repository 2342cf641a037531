package symbolic

import (
	"fmt"
	"math"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/libc/libm"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

func (m *machine) intrinsic(s *State, n *icfg.Node, args []memory.Value) bool {
	var width uint8
	if len(args) > 0 {
		width = n.Args[0].Width
	}
	switch n.Primitive {
	case icfg.Input:
		return m.input(s, n, args[0].Bits(), icfg.TypeKind(args[1].Bits()))
	case icfg.Symbolic:
		return m.makeSymbolic(s, n, args[0], m.sizeOperand(n, args, 1), args[2])
	case icfg.Assume:
		return m.assumeInThread(s, m.isNonZero(args[0], width))
	case icfg.Exit:
		if m.replay != nil {
			m.replay.status = int(m.eval(s, m.mmu.Term(args[0], width)) & 0xff)
		}
		if m.findLeaks(s) {
			m.supervisor.end(s, Exited)
		}
		return false
	case icfg.Abort:
		if m.replay != nil {
			m.replay.status = abortStatus
		}
		if !m.detect.Abort || m.notice(s, m.certain(semantics.EffectOf(n).Fault)) {
			m.supervisor.end(s, Exited)
		}
		return false
	case icfg.Fail:
		return m.forbid(s, semantics.Obligations{m.certain(semantics.EffectOf(n).Fault)}, nil)
	case icfg.Refuse:
		what, ok := m.text(s, m.useOf(semantics.Reads), args[0])
		return ok && m.giveUp(s, Unsupported, what+" is not modelled")
	case icfg.May:
		return m.give(s, truth(m.mayHold(s, m.isNonZero(args[0], width))), 8)
	case icfg.IsConcrete:
		return m.give(s, truth(args[0].IsPlain()), 8)
	case icfg.IsNumber:
		return m.isNumber(s, args[0])
	case icfg.Check:
		return m.checkCondition(s, n, args[0])
	case icfg.Offset:
		return m.give(s, m.offsetOf(args[0]), width)
	case icfg.SameObject:
		return m.give(s, m.sameObject(args[0], args[1]), 8)
	case icfg.IsReadable, icfg.Capacity, icfg.IsOnHeap:
		return m.inspect(s, n, args)
	case icfg.Split:
		bits, ok := m.split(s, m.simplify(s, m.number(args[0], width), width), width)
		return ok && m.give(s, memory.Number(bits), width)
	case icfg.Pin:
		bits, ok := m.splitOrPin(s, args[0], width)
		return ok && m.give(s, memory.Number(bits), width)
	case icfg.AllocFails:
		return m.decideFailure(s, n, semantics.OnAllocations, memory.FromAllocator)
	case icfg.CallFails:
		return m.decideFailure(s, n, semantics.OnCalls, memory.FromSystem)
	case icfg.Observed:
		return m.give(s, m.observed(s.top, n), 8)
	case icfg.IsSymbolic:
		return m.isSymbolic(s, n, args[0])
	case icfg.ObjectSize:
		u := m.useOf(semantics.Reads)
		p, ok := m.based(s, u, args[0])
		return ok && m.check(s, term.Bool(true), u, p, memory.Number(0)) && m.give(s, p.Object().Size(), m.pointerWidth())
	case icfg.Arbitrary:
		v := m.unknown(memory.FromExternal, s.top.takeName(n), 32, s.UserNode(), "")
		if m.replay != nil && !v.IsPlain() {
			m.replay.settled.admit(v.Term(32))
		}
		return m.give(s, v, 32)
	case icfg.HeapSize:
		o, ok := m.heapObject(s, m.useOf(semantics.Measures), args[0])
		if o == nil {
			return ok && m.give(s, memory.Number(0), 8)
		}
		return ok && m.give(s, o.Size(), m.pointerWidth())
	case icfg.SetJump:
		return m.setJump(s, n, args[0])
	case icfg.LongJump:
		m.longJump(s, args[0], args[1], n.Args[1].Width)
		return false
	case icfg.Printing:
		return m.give(s, truth(m.printing()), 8)
	case icfg.Output:
		return !m.printing() || m.output(s, args[0], args[1], m.sizeOperand(n, args, 2))
	case icfg.Premise:
		m.rely(s, semantics.PremiseAt(n))
		return true
	case icfg.Math:
		return m.math(s, args)
	case icfg.Argument, icfg.StdinByte, icfg.FileName, icfg.FileSize, icfg.FileRead:
		return m.world(s, n, args)
	case icfg.Spawn, icfg.EndThread, icfg.Await, icfg.Acquire, icfg.Release, icfg.SplitPointer, icfg.ThreadLocal,
		icfg.AtomicSection, icfg.Hang, icfg.Relock, icfg.StrayUnlock, icfg.Unwind:
		return m.threadPrimitive(s, n, args)
	}
	return m.giveUp(s, Unsupported, fmt.Sprintf("the engine does not know primitive %d", n.Primitive))
}

// give writes the result of a primitive, at the width of its register.
func (m *machine) give(s *State, v memory.Value, width uint8) bool {
	if n := m.step.Node; n.Dst != icfg.NoReg {
		m.yield(s, m.mmu.Resize(v, width, n.Func.Regs[n.Dst].Width))
	}
	return true
}

func (m *machine) printing() bool {
	return m.replay != nil && (m.replay.stdout != nil || m.replay.stderr != nil)
}

func (m *machine) output(s *State, descriptor, p, size memory.Value) bool {
	length := m.simplify(s, size, m.pointerWidth()).Bits()
	if length == 0 {
		return true
	}
	u := m.useOf(semantics.Reads)
	p, ok := m.pinned(s, u, p)
	if !ok {
		return false
	}
	bytes, ok := m.pinnedBytes(s, u, p, length)
	to := m.replay.stdout
	if descriptor == memory.Number(2) {
		to = m.replay.stderr
	}
	if !ok || to == nil {
		return ok
	}
	if _, err := to.Write(bytes); err != nil {
		return m.giveUp(s, Interrupted, "cannot write the program's output: "+err.Error())
	}
	return true
}

func (m *machine) math(s *State, args []memory.Value) bool {
	name, ok := m.text(s, m.useOf(semantics.Reads), args[0])
	var operands [2]float64
	for i := 0; ok && i < len(operands); i++ {
		var bits uint64
		bits, ok = m.pin(s, args[1+i], 64, "an argument of "+name)
		operands[i] = math.Float64frombits(bits)
	}
	if !ok {
		return false
	}
	result, known := libm.Eval(name, operands[0], operands[1])
	if !known {
		return m.giveUp(s, Unsupported, name+" is not modelled")
	}
	return m.give(s, memory.Number(math.Float64bits(result)), 64)
}
