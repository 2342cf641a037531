package triage

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// innerArrays says which accesses may leave a member array or a row and stay in their object.
// The engine checks only the bounds of whole objects, so a search proves nothing of those.
//
// A subscript of such an array is marked in the IR. A pointer into one is marked only where
// it is made. Once the program makes any, every pointer is suspect but those that are
// computed, within one function, from a variable or an allocation.
type innerArrays struct {
	decays bool
	// whole has, by function, the registers that surely do not come from an inner array.
	whole map[*icfg.Function][]bool
}

func findInnerArrays(program *icfg.Program) *innerArrays {
	decays := slices.ContainsFunc(program.Nodes, func(n *icfg.Node) bool {
		return n.Array != nil && !n.Func.Model && (n.Array.Use == icfg.Decay || n.Array.Use == icfg.ElementAddress)
	})
	// An initialiser's addresses have no marks.
	initialises := slices.ContainsFunc(program.Sites, func(s *icfg.Site) bool {
		return !s.Model && slices.ContainsFunc(s.Relocs, func(r icfg.Reloc) bool { return r.Value.Site != nil && hasInnerArray(r.Value.Site.Type) })
	})
	return &innerArrays{decays: decays || initialises, whole: map[*icfg.Function][]bool{}}
}

func hasInnerArray(t *icfg.Type) bool {
	isOrHas := func(part *icfg.Type) bool { return part != nil && part.Kind == icfg.Array || hasInnerArray(part) }
	if t == nil {
		return false
	}
	return t.Kind == icfg.Array && isOrHas(t.Elem) || slices.ContainsFunc(t.Fields, func(f icfg.Field) bool { return isOrHas(f.Type) })
}

func (a *innerArrays) mayBeLeftBy(n *icfg.Node) bool {
	if n.Array != nil {
		return true
	}
	if !a.decays {
		return false
	}
	isSuspect := func(o icfg.Operand) bool { return o.Kind == icfg.InRegister && !a.wholeIn(n.Func)[o.Reg] }
	if f := n.Callee(); isCall(n) && (f == nil || f.Model) {
		contract := semantics.ContractOf(f)
		for i, o := range n.Args {
			if isSuspect(o) && (contract == nil || contract.Operand(f, i).Use.Has(semantics.Read|semantics.Write)) {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc(semantics.EffectOf(n).Accesses, func(access semantics.Access) bool { return isSuspect(n.Args[access.Pointer]) })
}

// wholeIn computes a greatest fixed point: a register is whole unless it is a parameter, or
// some node gives it a value that is not.
func (a *innerArrays) wholeIn(f *icfg.Function) []bool {
	if whole := a.whole[f]; whole != nil {
		return whole
	}
	whole := slices.Repeat([]bool{true}, len(f.Regs))
	for _, r := range f.Params {
		whole[r] = false
	}
	if f.Varargs != icfg.NoReg {
		whole[f.Varargs] = false
	}
	allocated := map[*icfg.Node]bool{}
	for _, n := range f.Nodes {
		if contract := semantics.ContractOf(n.Callee()); contract != nil && contract.Acquires == semantics.Memory && len(contract.Result.Into) == 0 {
			allocated[n.Succs[0]] = true
		}
	}
	isWhole := func(o icfg.Operand) bool { return o.Kind != icfg.InRegister || whole[o.Reg] }
	for changed := true; changed; {
		changed = false
		for _, n := range f.Nodes {
			copies := n.Kind == icfg.Move || n.Kind == icfg.Assign && n.Pointers == icfg.Advance && n.Array == nil
			stays := n.Kind == icfg.Alloc || n.Kind == icfg.Undefine || allocated[n] || copies && isWhole(n.Args[0])
			if n.Dst != icfg.NoReg && whole[n.Dst] && !stays {
				whole[n.Dst], changed = false, true
			}
		}
	}
	a.whole[f] = whole
	return whole
}
