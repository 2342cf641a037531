package semantics

import (
	"path"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// IsUse reports whether it is a fault for an operand of n to be uninitialised. Reading a
// variable is always a use. A value from memory is used when it is computed with, branched
// on, passed or returned, and not when it is copied or masked: that is how padding and the
// neighbours of a bit-field travel. For what a model uses, see [ExaminesLoad] and [SentBytes].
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

// MayExamine reports whether n is a model's read of a character. It is by those that the library
// scans, compares and prints what it is given, and it reads no more of them than it needs.
func MayExamine(n *icfg.Node) bool {
	if n.Kind != icfg.Load || !n.Func.Model || n.Volatile {
		return false
	}
	return n.Func.Regs[n.Dst].Width == byteWidth || path.Base(n.Pos.File) == "wide_string.c"
}

// ExaminesLoad reports whether it is a fault for what n reads to be uninitialised, where the user has
// called f. A function that copies does not care what its bytes hold.
func ExaminesLoad(f *icfg.Function, n *icfg.Node) bool {
	contract := ContractOf(f)
	return MayExamine(n) && contract != nil && contract.Does(Read) && !contract.Does(Copy)
}

// SentBytes says which bytes a call of f sends out of the program, as write does. All of them must be
// initialised. pointer is an index into the call's Args, and the product of those at factors is their number.
func SentBytes(f *icfg.Function) (pointer int, factors []int, sends bool) {
	contract := ContractOf(f)
	if contract == nil || !contract.Has(UsesState) {
		return 0, nil, false
	}
	for i := 1; i <= len(f.Params); i++ {
		if p := contract.Operand(f, i); p.Use&^Optional == Read|Copy && p.Size != 0 {
			return i, slices.DeleteFunc([]int{p.Size, p.Times}, func(at int) bool { return at == 0 }), true
		}
	}
	return 0, nil, false
}
