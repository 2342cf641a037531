package symbolic

import (
	"context"
	"fmt"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/leaks"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve/term"
)

// prepareForLeaks runs the analysis that findLeaks needs under some settings, while ctx can still end it.
func (e *Engine) prepareForLeaks(ctx context.Context, settings *Semantics) {
	if settings.Entry == nil && slices.Contains(settings.Detect, DescriptorLeak) {
		e.descriptors().Refine(ctx)
	}
}

// findLeaks reports the heap objects, streams and descriptors that nothing reaches as the program
// ends. At an exit, the variables of the running functions still count. At the return of the
// entry, only its result does.
func (m *machine) findLeaks(s *State) bool {
	if !m.detect.Leak || s.aux != nil && !s.aux.fromEntry {
		return true
	}
	if !m.intercept(s, Access{Kind: Surveys}) {
		return false
	}
	heap, roots := &s.heap, leakRoots(s)
	if s.top.at.Kind == icfg.Return {
		rest := m.mmu.Fork(heap)
		m.mmu.Bind(&rest)
		for l := s.top.objects; l != nil; l = l.next {
			m.mmu.Free(l.object)
		}
		m.mmu.Bind(heap)
		heap = &rest
	}
	ok := true
	holds := func(condition *term.Term) (holds bool) {
		if ok {
			holds, ok = m.decide(s, condition)
		}
		return holds
	}
	var neverFreed, neverClosed []*memory.Object
	if slices.Contains(m.settings.Detect, Leak) {
		values := make([]memory.Value, len(roots))
		for i, r := range roots {
			values[i] = r.Value
		}
		neverFreed = heap.Leaked(values, holds)
	}
	if slices.Contains(m.settings.Detect, DescriptorLeak) {
		neverClosed = leaks.Search{
			Descriptors: m.engine.descriptors(), FromStart: m.settings.Entry == nil, Space: m.engine.space, Heap: heap, Roots: roots, Holds: holds,
		}.Lost()
		neverFreed = slices.DeleteFunc(neverFreed, func(o *memory.Object) bool { return slices.ContainsFunc(neverClosed, o.Is) })
	}
	for _, o := range neverFreed {
		ok = ok && m.reportLeak(s, o, semantics.NeverFreed)
	}
	for _, o := range neverClosed {
		ok = ok && m.reportLeak(s, o, semantics.NeverClosed)
	}
	return ok
}

// leakRoots returns the registers that count as held when s ends the program.
func leakRoots(s *State) (roots []leaks.Root) {
	add := func(f *Frame, r icfg.Reg) {
		roots = append(roots, leaks.Root{Function: f.at.Func, Register: r, Value: f.Register(r)})
	}
	addStack := func(top *Frame) {
		for f := top; f != nil; f = f.caller {
			for r := range f.at.Func.Regs {
				if semantics.IsLeakRootRegister(f.at, icfg.Reg(r), f.layout.Live) {
					add(f, icfg.Reg(r))
				}
			}
		}
	}
	for top := range s.otherStacks {
		addStack(top)
	}
	if n := s.top.at; n.Kind != icfg.Return {
		addStack(s.top)
	} else if len(n.Args) > 0 && n.Args[0].Kind == icfg.InRegister {
		add(s.top, n.Args[0].Reg)
	}
	return roots
}

func (m *machine) reportLeak(s *State, o *memory.Object, cause semantics.Cause) bool {
	n := allocator(o)
	if n.Func.Model || !m.supervisor.wants(FaultKind(cause.Kind()), n) {
		return true
	}
	detail := "a descriptor is never closed"
	if cause == semantics.NeverFreed {
		detail = fmt.Sprintf("an object of size %d is never freed", m.eval(s, o.Size().Term(m.pointerWidth())))
	} else if m.engine.descriptors().IsStream(o.Site()) {
		detail = "a stream is never closed"
	}
	return m.supervisor.report(s, s.path, newFault(cause, n, newSubject(n, WholeNode), detail), slices.Values(o.Calls()))
}
