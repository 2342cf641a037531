package semantics

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// IsUse reports whether it is a fault for an operand of n to be uninitialised. Reading a
// variable is always a use. A value from memory is used when it is computed with, branched
// on, passed or returned, and not when it is copied or masked: that is how padding and the
// neighbours of a bit-field travel. Nothing inside a model is a use.
func IsUse(n *icfg.Node, operand int) bool {
	if n.Implicit || n.Func != nil && n.Func.Model {
		return false
	}
	o := n.Args[operand]
	if o.Kind != icfg.InRegister || n.Func == nil || n.Func.Regs[o.Reg].Name != "" {
		return true
	}
	switch n.Kind {
	case icfg.Move:
		return false
	case icfg.Store:
		return operand == 0
	case icfg.Assign:
		switch n.Op {
		case term.OpAnd, term.OpOr, term.OpZExt, term.OpSExt, term.OpTrunc:
			return false
		}
		return !IsShift(n.Op) || operand == 1
	}
	return true
}
