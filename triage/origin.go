package triage

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/symbolic"
)

// This file says where an object or a pointer is made, or made bad, for the warnings that may
// stand there and not at the fault.

// originates reports whether n makes an object or a pointer that may have a kind of fault later.
func (p *facts) originates(kind symbolic.FaultKind, n *icfg.Node) bool {
	givesPointer := isCall(n) && n.Succs[0].Dst != icfg.NoReg && n.Func.Regs[n.Succs[0].Dst].Width == p.width
	switch {
	case kind == symbolic.NullDereference:
		return givesPointer || p.givesNull(n)
	case kind == symbolic.UseAfterFree && (p.mayFree(n) || p.storesPointer(n)), kind == symbolic.OutOfBounds && movesVariable(n):
		return true
	}
	if !slices.Contains([]symbolic.FaultKind{symbolic.Uninitialised, symbolic.OutOfBounds, symbolic.UseAfterFree, symbolic.InvalidFree}, kind) {
		return false
	}
	if contract := semantics.ContractOf(n.Callee()); contract != nil {
		return contract.At(n).Acquires != semantics.NoResource
	}
	// A variable's object is made at the start of its scope, which may be on another line.
	declares := slices.ContainsFunc(n.Func.Nodes, func(made *icfg.Node) bool {
		return made.Kind == icfg.Alloc && made.Site.Name != "" && source.Spans(n, int(made.Site.Pos.Line))
	})
	return declares || n.Kind == icfg.Undefine && kind == symbolic.Uninitialised || p.leadsToAllocation(n)
}

// givesNull reports whether n assigns or returns what may be the null pointer constant.
func (p *facts) givesNull(n *icfg.Node) bool {
	given, ok := p.pointerGiven(n)
	return ok && given.Kind == icfg.Constant && given.Value == 0
}

// storesPointer reports whether n assigns or returns a pointer, which may outlive its object.
func (p *facts) storesPointer(n *icfg.Node) bool {
	given, ok := p.pointerGiven(n)
	return ok && given.Kind == icfg.InRegister
}

// pointerGiven returns the value that n assigns or returns, if that may be a pointer.
func (p *facts) pointerGiven(n *icfg.Node) (given icfg.Operand, ok bool) {
	var t *icfg.Type
	switch {
	case n.Kind == icfg.Store:
		given, t = n.Args[1], n.Type
	case n.Kind == icfg.Move:
		given, t = n.Args[0], n.Func.Regs[n.Dst].Type
	case n.Kind == icfg.Return && len(n.Args) > 0:
		given = n.Args[0]
	}
	return given, given.Width == p.width && (t == nil || t.Kind == icfg.Pointer)
}

// mayFree reports whether n is a call that may leave a pointer dangling.
func (p *facts) mayFree(n *icfg.Node) bool {
	frees := func(n *icfg.Node) bool {
		contract := semantics.ContractOf(n.Callee())
		return contract != nil && contract.Does(semantics.Free) || isCall(n) && n.Callee() == nil
	}
	return frees(n) || slices.ContainsFunc(p.below([]*icfg.Node{n}), frees)
}

// movesVariable reports whether n leaves a pointer that it has computed in a variable.
func movesVariable(n *icfg.Node) bool {
	if n.Kind != icfg.Assign {
		return false
	}
	t := n.Func.Regs[n.Dst].Type
	return t != nil && t.Kind == icfg.Pointer
}
