package libc_test

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// This file finds what each model does, by a flow-insensitive analysis with a summary for
// each function. It follows pointers through registers and direct calls, and not through memory.

// roots is a set of the places that a value may point to. A function's locals are none.
type roots uint32

const (
	errnoRoot  roots = 1 << iota
	stateRoot        // another variable of the library
	loadedRoot       // whatever a pointer from memory points to
	heapRoot         // an object that the call has made
	firstParameterRoot
)

func parameterRoot(i int) roots { return firstParameterRoot << i }

type summary struct {
	read, written, freed, called, returned, kept roots
	primitives                                   [1 << 8]bool
	returns                                      bool
}

func summarise(program *icfg.Program) map[*icfg.Function]*summary {
	graph, summaries := icfg.NewGraph(program, nil), map[*icfg.Function]*summary{}
	registers := map[*icfg.Function][]roots{}
	for _, f := range program.Functions {
		summaries[f], registers[f] = &summary{returns: graph.CanReturn(f)}, make([]roots, len(f.Regs))
		for i, r := range f.Params {
			if f.Regs[r].Type.Kind == icfg.Pointer {
				registers[f][r] = parameterRoot(i)
			}
		}
	}
	for changed := true; changed; {
		changed = false
		for _, n := range program.Nodes {
			s, held := summaries[n.Func], registers[n.Func]
			before, dst := *s, n.Dst
			if n.Kind == icfg.Call {
				dst = n.Succs[0].Dst
			}
			if result := s.include(n, held, summaries[n.Callee()]); dst != icfg.NoReg && result&^held[dst] != 0 {
				held[dst] |= result
				changed = true
			}
			changed = changed || *s != before
		}
	}
	return summaries
}

// include adds what n does to s, and returns where its result may point.
func (s *summary) include(n *icfg.Node, held []roots, callee *summary) roots {
	operand := func(i int) roots {
		switch o := n.Args[i]; {
		case o.Kind == icfg.InRegister:
			return held[o.Reg]
		case o.Kind != icfg.SiteAddress:
			return 0
		case o.Site.Name == "__lutra_errno":
			return errnoRoot
		}
		return stateRoot
	}
	for _, a := range semantics.EffectOf(n).Accesses {
		*map[semantics.Mode]*roots{
			semantics.Reads: &s.read, semantics.Measures: &s.read, semantics.Writes: &s.written, semantics.Frees: &s.freed, semantics.Calls: &s.called,
		}[a.Mode] |= operand(a.Pointer)
	}
	switch {
	case callee != nil:
		return s.includeCall(n, operand, callee)
	case n.Kind == icfg.Intrinsic:
		s.primitives[n.Primitive] = true
	case n.Kind == icfg.Return && len(n.Args) > 0:
		s.returned |= operand(0)
	case n.Kind == icfg.Store && operand(0)&stateRoot != 0:
		s.kept |= operand(1)
	case n.Kind == icfg.Load:
		return loadedRoot
	case n.Kind == icfg.Alloc && n.Site.Storage == icfg.Heap:
		return heapRoot
	case n.Kind == icfg.Move, n.Pointers == icfg.Advance, n.Pointers == icfg.Text:
		return operand(0)
	case n.Kind == icfg.Assign && n.Op == term.OpIte:
		return operand(1) | operand(2)
	case n.Kind == icfg.Assign && n.Op == term.OpAdd:
		return operand(0) | operand(1)
	}
	return 0
}

func (s *summary) includeCall(n *icfg.Node, operand func(int) roots, callee *summary) roots {
	translate := func(in roots) roots {
		out := in & (firstParameterRoot - 1)
		for i := range n.Args[1:] {
			if in&parameterRoot(i) != 0 {
				out |= operand(i + 1)
			}
		}
		return out
	}
	s.read |= translate(callee.read)
	s.written |= translate(callee.written)
	s.freed |= translate(callee.freed)
	s.called |= translate(callee.called)
	s.kept |= translate(callee.kept)
	for p, reached := range callee.primitives {
		s.primitives[p] = s.primitives[p] || reached
	}
	return translate(callee.returned)
}
