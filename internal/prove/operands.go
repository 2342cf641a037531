package prove

// This file says which operands of a node may be pointers. Temporaries have no types, so it errs
// towards too many.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// narrowestPointer is in bits.
const narrowestPointer = 32

// HandedOn returns the operands that may be pointers which n passes on without an access.
func HandedOn(n *icfg.Node) []int {
	var operands []int
	for i, o := range n.Args {
		hands := n.Kind == icfg.Return || n.Kind == icfg.Move || (n.Kind == icfg.Call || n.Kind == icfg.Store) && i > 0
		if hands && !n.Implicit && !n.Func.Model && o.Kind == icfg.InRegister && o.Width >= narrowestPointer && !isInteger(n, i) {
			operands = append(operands, i)
		}
	}
	return operands
}

// PointerArguments returns the operands of a call that may be pointers, given their width.
func PointerArguments(n *icfg.Node, width uint8) []int {
	var operands []int
	for i := 1; n.Kind == icfg.Call && i < len(n.Args); i++ {
		may := n.Args[i].Kind == icfg.Constant || !isInteger(n, i)
		if f := n.Callee(); f != nil && i <= len(f.Params) && f.Regs[f.Params[i-1]].Type != nil {
			may = f.Regs[f.Params[i-1]].Type.Kind == icfg.Pointer
		}
		if may && n.Args[i].Width == width {
			operands = append(operands, i)
		}
	}
	return operands
}

// UsedByLibrary is like PointerArguments for a call whose callee is not the user's, but leaves
// out those that its contract allows to be null whatever the others are.
func UsedByLibrary(n *icfg.Node, width uint8) []int {
	f := n.Callee()
	if f != nil && !f.Model && !f.IsExternal() {
		return nil
	}
	contract := semantics.ContractOf(f)
	return slices.DeleteFunc(PointerArguments(n, width), func(i int) bool {
		if contract == nil || i > len(f.Params) {
			return false
		}
		p := contract.Operand(f, i)
		isMeant := p.Use.Has(semantics.Free) || n.Args[i].Kind == icfg.Constant
		return p.Use.Has(semantics.Optional) && p.Size == 0 && isMeant
	})
}

// untypedOperands returns those that a node of the user's hands on as pointers to void.
func untypedOperands(n *icfg.Node) (operands []int) {
	for i := range n.Args {
		var as *icfg.Type
		switch {
		case n.Func.Model:
		case n.Kind == icfg.Store && i == 1:
			as = n.Type
		case n.Kind == icfg.Return:
			as = n.Func.Result
		case n.Kind == icfg.Call && i > 0 && n.Signature != nil && i <= len(n.Signature.Params):
			as = n.Signature.Params[i-1]
		case n.Kind == icfg.Move || n.Kind == icfg.Assign:
			as = n.Func.Regs[n.Dst].Type
		}
		if isVoidPointer(as) {
			operands = append(operands, i)
		}
	}
	return operands
}

// isPointerVariable reports whether an operand is declared as a pointer.
func isPointerVariable(n *icfg.Node, i int) bool {
	o := n.Args[i]
	return o.Kind == icfg.InRegister && n.Func.Regs[o.Reg].Type != nil && !isInteger(n, i)
}

// isInteger reports whether an operand is declared as something other than a pointer.
func isInteger(n *icfg.Node, i int) bool {
	if o := n.Args[i]; o.Kind == icfg.InRegister {
		t := n.Func.Regs[o.Reg].Type
		return t != nil && t.Kind != icfg.Pointer
	}
	return n.Args[i].Kind == icfg.Constant
}
