package symbolic

import (
	"math"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/libc/libm"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

func (x *Search) intrinsic(s *State, n *icfg.Node, args []memory.Value) bool {
	var width uint8
	if len(args) > 0 {
		width = n.Args[0].Width
	}
	switch n.Primitive {
	case icfg.Input:
		return x.input(s, n, args[0].Bits(), icfg.TypeKind(args[1].Bits()))
	case icfg.Symbolic:
		return x.makeSymbolic(s, n, args[0], x.sizeOperand(n, args, 1), args[2])
	case icfg.Assume:
		return x.assume(s, x.isNonZero(args[0], width))
	case icfg.Exit:
		if x.replay != nil {
			x.replay.status = int(x.eval(s, x.mmu.Term(args[0], width)) & 0xff)
		}
		if x.findLeaks(s, true) {
			x.remove(s, Exited)
		}
		return false
	case icfg.Abort:
		if x.replay != nil {
			x.replay.status = abortStatus
		}
		if !x.detect.abort || x.notice(s, term.Bool(true), Abort, s.UserNode(), "abort is called") {
			x.remove(s, Exited)
		}
		return false
	case icfg.Fail:
		return x.fault(s, Assertion, "an assertion fails")
	case icfg.Refuse:
		what, ok := x.text(s, args[0])
		return ok && x.giveUp(s, Unsupported, what+" is not modelled")
	case icfg.May:
		return x.give(s, truth(x.mayHold(s, x.isNonZero(args[0], width))), 8)
	case icfg.IsConcrete:
		return x.give(s, truth(args[0].IsPlain()), 8)
	case icfg.Split:
		bits, ok := x.split(s, x.simplify(s, x.number(args[0], width), width), width)
		return ok && x.give(s, memory.Number(bits), width)
	case icfg.Pin:
		bits, ok := x.splitOrPin(s, args[0], width)
		return ok && x.give(s, memory.Number(bits), width)
	case icfg.AllocFails:
		if !x.options.MallocMayFail {
			return x.give(s, memory.Number(0), 8)
		}
		return x.give(s, x.unknown(memory.FromAllocator, s.top.takeName(n), 1, s.UserNode(), ""), 1)
	case icfg.Arbitrary:
		return x.give(s, x.unknown(memory.FromExternal, s.top.takeName(n), 32, s.UserNode(), ""), 32)
	case icfg.HeapSize:
		o, ok := x.heapObject(s, args[0])
		if o == nil {
			return ok && x.give(s, memory.Number(0), 8)
		}
		return ok && x.give(s, o.Size(), x.pointerWidth())
	case icfg.SetJump:
		return x.setJump(s, n, args[0])
	case icfg.LongJump:
		x.longJump(s, args[0], args[1], n.Args[1].Width)
		return false
	case icfg.Printing:
		return x.give(s, truth(x.printing()), 8)
	case icfg.Output:
		return !x.printing() || x.output(s, args[0], args[1], x.sizeOperand(n, args, 2))
	case icfg.Premise:
		x.rely(s, [...]Premise{OnArguments, OnStdin, OnFiles, OnEnvironment}[args[0].Bits()&3])
		return true
	case icfg.Math:
		return x.math(s, args)
	}
	return x.world(s, n, args)
}

// give writes the result of a primitive, at the width of its register.
func (x *Search) give(s *State, v memory.Value, width uint8) bool {
	if n := x.step.Node; n.Dst != icfg.NoReg {
		x.yield(s, x.mmu.Resize(v, width, n.Func.Regs[n.Dst].Width))
	}
	return true
}

func (x *Search) printing() bool {
	return x.replay != nil && (x.replay.stdout != nil || x.replay.stderr != nil)
}

func (x *Search) output(s *State, descriptor, p, size memory.Value) bool {
	length := x.simplify(s, size, x.pointerWidth()).Bits()
	if length == 0 {
		return true
	}
	p, ok := x.pinned(s, p)
	if !ok {
		return false
	}
	bytes, ok := x.pinnedBytes(s, p, length)
	to := x.replay.stdout
	if descriptor == memory.Number(2) {
		to = x.replay.stderr
	}
	if !ok || to == nil {
		return ok
	}
	if _, err := to.Write(bytes); err != nil {
		return x.giveUp(s, Interrupted, "cannot write the program's output: "+err.Error())
	}
	return true
}

func (x *Search) math(s *State, args []memory.Value) bool {
	name, ok := x.text(s, args[0])
	var operands [2]float64
	for i := 0; ok && i < len(operands); i++ {
		var bits uint64
		bits, ok = x.pin(s, args[1+i], 64, "an argument of "+name)
		operands[i] = math.Float64frombits(bits)
	}
	if !ok {
		return false
	}
	result, known := libm.Eval(name, operands[0], operands[1])
	if !known {
		return x.giveUp(s, Unsupported, name+" is not modelled")
	}
	return x.give(s, memory.Number(math.Float64bits(result)), 64)
}
