package symbolic

import (
	"fmt"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
)

func (x *Search) call(s *State, n *icfg.Node, args []memory.Value) {
	callee, ok := x.callee(s, args[0])
	if !ok {
		return
	}
	caller := s.top
	if caller.depth >= maxCallDepth {
		x.GiveUp(s, Bound, fmt.Sprintf("calls are nested more than %d deep", maxCallDepth))
		return
	}
	f := x.frames.enter(x.engine.layout(callee), caller, caller.takeName(n))
	f.at = callee.Entry()
	for i, param := range callee.Params {
		reg := callee.Regs[param]
		if i+1 < len(args) {
			f.set(param, x.mmu.Resize(args[i+1], n.Args[i+1].Width, reg.Width))
		} else {
			f.set(param, x.unknown(memory.FromUndefined, memory.Derive(f.id, 0, uint64(i)), reg.Width, n, reg.Name))
		}
	}
	if x.noteExposure(s); s.status == ended {
		return
	}
	s.top = f
	if callee.Varargs != icfg.NoReg {
		first := min(len(callee.Params)+1, len(args))
		o := x.allocate(s, callee.VarargsSite, memory.Derive(f.id, varargsName, 0), memory.Number(8*uint64(len(args)-first)))
		x.mmu.Zero(o)
		for i := first; i < len(args); i++ {
			x.mmu.Write(o, 8*uint64(i-first), uint64(n.Args[i].Width/8), args[i])
		}
		f.set(callee.Varargs, o.Start())
	}
	x.finish(s, callee.Entry())
}

// What a frame makes other than by a node, as the second argument of Derive. No
// Node.ID is so large.
const (
	varargsName = 1<<31 + iota
	resultName
	parameterName
	argumentName
	stdinName
	fileName
)

func (x *Search) callee(s *State, p memory.Value) (*icfg.Function, bool) {
	p, ok := x.based(s, p)
	switch {
	case !ok:
		return nil, false
	case p.Object().IsMadeUp():
		return nil, x.giveUp(s, Approximation, "a function is called through an unknown pointer")
	case p.Object().Function() == nil:
		return nil, x.fault(s, InvalidPointer, "call of "+describe(p.Object())+", which is not a function")
	}
	return p.Object().Function(), x.forbid(s, x.isNonZero(p.Offset(), x.pointerWidth()), InvalidPointer, "call of the middle of a function")
}

// popFrame ends the innermost invocation, and returns that of its caller.
func (x *Search) popFrame(s *State) *Frame {
	for l := s.top.objects; l != nil; l = l.next {
		x.kill(l.object)
	}
	s.top = x.frames.leave(s.top)
	return s.top
}

// leave returns from the innermost function. A width of zero means no result.
func (x *Search) leave(s *State, result memory.Value, width uint8) {
	if s.top.caller == nil {
		if x.findLeaks(s, false, result) {
			x.remove(s, Exited)
		}
		return
	}
	name := memory.Derive(s.top.id, resultName, 0)
	site := x.popFrame(s).at.Succs[0]
	if site.Dst != icfg.NoReg {
		wanted := site.Func.Regs[site.Dst].Width
		if width == 0 {
			result = x.unknown(memory.FromUndefined, name, wanted, site, "result")
		} else {
			result = x.mmu.Resize(result, width, wanted)
		}
		x.step.Result = result
		s.top.set(site.Dst, result)
	}
	s.top.at = site
	x.finish(s, site)
}

// external executes the body of a function that has none, and returns from it.
func (x *Search) external(s *State, f *icfg.Function) {
	if registered := x.options.Functions[f.Name]; registered != nil && s.top.caller != nil {
		x.callGo(s, f, registered)
		return
	}
	if !x.options.HavocExternals || s.top.caller == nil {
		x.GiveUp(s, External, f.Name+" has no body and no model; add its source, or pass --havoc-externals")
		return
	}
	if x.CutShort(s, External, f.Name+" has no body, and was supposed to do nothing but return"); s.status == ended {
		return
	}
	call, width := s.top.caller.at, uint8(8)
	if site := call.Succs[0]; site.Dst != icfg.NoReg {
		width = site.Func.Regs[site.Dst].Width
	}
	result := x.unknown(memory.FromExternal, memory.Derive(s.top.id, resultName, 0), width, call, f.Name)
	if x.replay != nil {
		x.replay.eval(result.Term(width)) // the run relies on the call, whatever it returns
	}
	x.leave(s, result, width)
}

// stateAt returns a state at the start of f, which belongs to no search.
func (x *Search) stateAt(f *icfg.Function, unknownGlobals bool) *State {
	s := &State{top: x.frames.enter(x.engine.layout(f), nil, memory.Derive(0, uint64(f.Entry().ID), 0))}
	s.top.at = f.Entry()
	if unknownGlobals {
		s.heap = memory.UnknownHeap()
	}
	x.bind(s)
	unknown := func(i int, label string, t *icfg.Type) *memory.Object {
		return x.mmu.Unknown(memory.FromEntry, memory.Derive(s.top.id, parameterName, uint64(i)), label, t)
	}
	bytes := func(size int64) *icfg.Type {
		return &icfg.Type{Kind: icfg.Array, Size: size, Elem: &icfg.Type{Kind: icfg.Unsigned, Size: 1}}
	}
	for i, param := range f.Params {
		reg, label := f.Regs[param], f.Regs[param].Name
		if label == "" {
			label = fmt.Sprintf("parameter %d", i+1)
		}
		switch size := int64(reg.Width / 8); {
		case i == 0 && f.ReturnsObject:
			s.top.set(param, unknown(i, "the result", bytes(maxInput)).Start())
		case reg.ByValue:
			s.top.set(param, unknown(i, label, reg.Type.Elem).Start())
		case reg.Type != nil && reg.Type.Size == size:
			s.top.set(param, x.mmu.Read(&s.heap, unknown(i, label, reg.Type), 0, uint64(size)))
		default:
			s.top.set(param, x.mmu.Read(&s.heap, unknown(i, label, bytes(size)), 0, uint64(size)))
		}
	}
	s.top.set(f.Varargs, unknown(len(f.Params), "...", bytes(64)).Start())
	return s
}
