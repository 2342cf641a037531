package symbolic

import (
	"fmt"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
)

func (m *machine) call(s *State, n *icfg.Node, args []memory.Value) {
	callee, ok := m.callee(s, args[0])
	if !ok {
		return
	}
	caller := s.top
	if caller.depth >= maxCallDepth && !m.mayNestDeeper(caller) {
		m.giveUp(s, Bound, fmt.Sprintf("calls are nested more than %d deep", caller.depth))
		return
	}
	f := m.frames.enter(m.engine.code.Layout(callee), caller, caller.takeName(n))
	f.at = callee.Entry()
	for i, param := range callee.Params {
		reg := callee.Regs[param]
		if i+1 < len(args) {
			f.set(param, m.mmu.Resize(args[i+1], n.Args[i+1].Width, reg.Width))
		} else {
			f.set(param, m.unknown(memory.FromUndefined, memory.Derive(f.id, 0, uint64(i)), reg.Width, n, reg.Name))
		}
	}
	if !m.noteExposure(s) {
		return
	}
	s.top = f
	if callee.Varargs != icfg.NoReg {
		first := min(len(callee.Params)+1, len(args))
		o := m.allocate(s, callee.VarargsSite, memory.Derive(f.id, varargsName, 0), memory.Number(8*uint64(len(args)-first)))
		m.mmu.Zero(o)
		for i := first; i < len(args); i++ {
			m.mmu.Write(o, 8*uint64(i-first), uint64(n.Args[i].Width/8), args[i])
		}
		f.set(callee.Varargs, o.Start())
	}
	m.finish(s, callee.Entry())
}

// mayNestDeeper lifts the limit on calls as far as the smallest frames take to overflow the stack, if that is looked for.
func (m *machine) mayNestDeeper(f *Frame) bool {
	return slices.Contains(m.settings.Detect, StackOverflow) && f.depth < maxCallDepth+semantics.StackLimit/semantics.LeastFrame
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
	goName
)

func (m *machine) callee(s *State, p memory.Value) (*icfg.Function, bool) {
	u := m.useOf(semantics.Calls)
	p, ok := m.based(s, u, p)
	if !ok {
		return nil, false
	}
	o := p.Object()
	switch {
	case o.Function() != nil && p == o.Start():
		return o.Function(), true
	case o.IsMadeUp():
		return nil, m.giveUp(s, Approximation, "a function is called through an unknown pointer")
	}
	return o.Function(), m.forbid(s, semantics.Obligations{}.OfObject(u.Subject, u.mode, m.referent(s, nil, p), nil), o)
}

// popFrame ends the innermost invocation, and returns that of its caller.
func (m *machine) popFrame(s *State) *Frame {
	for l := s.top.objects; l != nil; l = l.next {
		m.mmu.Free(l.object)
		s.stackBytes -= stackShare(l.object)
	}
	s.top = m.frames.leave(s.top)
	return s.top
}

// leave returns from the innermost function. A width of zero means no result.
func (m *machine) leave(s *State, result memory.Value, width uint8) {
	if s.top.caller == nil && s.inPrologue {
		for l := s.top.objects; l != nil; l = l.next {
			m.mmu.Free(l.object)
		}
		s.status = suspended
		return
	}
	if s.top.caller == nil {
		if m.findLeaks(s) {
			m.supervisor.end(s, Exited)
		}
		return
	}
	name := memory.Derive(s.top.id, resultName, 0)
	site := m.popFrame(s).at.Succs[0]
	if site.Dst != icfg.NoReg {
		wanted := site.Func.Regs[site.Dst].Width
		if width == 0 {
			result = m.unknown(memory.FromUndefined, name, wanted, site, "result")
		} else {
			result = m.mmu.Resize(result, width, wanted)
		}
		m.step.Result = result
		s.top.set(site.Dst, result)
	}
	s.top.at = site
	m.finish(s, site)
}

// external executes the body of a function that has none, and returns from it.
func (m *machine) external(s *State, f *icfg.Function) {
	if registered := m.settings.Functions[f.Name]; registered != nil && s.top.caller != nil {
		m.callGo(s, f, registered)
		return
	}
	if !m.settings.HavocExternals || s.top.caller == nil {
		m.giveUp(s, External, f.Name+" has no body and no model; add its source, or pass Options.HavocExternals")
		return
	}
	if !m.cutShort(s, External, f.Name+" has no body, and was supposed to do nothing but return") {
		return
	}
	call, width := s.top.caller.at, uint8(8)
	if site := call.Succs[0]; site.Dst != icfg.NoReg {
		width = site.Func.Regs[site.Dst].Width
	}
	result := m.unknown(memory.FromExternal, memory.Derive(s.top.id, resultName, 0), width, call, f.Name)
	if m.replay != nil {
		m.replay.eval(result.Term(width)) // the run relies on the call, whatever it returns
	}
	m.leave(s, result, width)
}

// stateAt returns a state at the start of f, which belongs to no search.
func (m *machine) stateAt(f *icfg.Function, heap memory.Heap) *State {
	s := &State{heap: heap, top: m.frames.enter(m.engine.code.Layout(f), nil, memory.Derive(0, uint64(f.Entry().ID), 0))}
	s.top.at = f.Entry()
	m.bind(s)
	unknown := func(i int, label string, t *icfg.Type) *memory.Object {
		return m.mmu.Unknown(memory.FromEntry, memory.Derive(s.top.id, parameterName, uint64(i)), label, t)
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
			s.top.set(param, m.mmu.Read(&s.heap, unknown(i, label, reg.Type), 0, uint64(size)))
		default:
			s.top.set(param, m.mmu.Read(&s.heap, unknown(i, label, bytes(size)), 0, uint64(size)))
		}
	}
	s.top.set(f.Varargs, unknown(len(f.Params), "...", bytes(64)).Start())
	return s
}
