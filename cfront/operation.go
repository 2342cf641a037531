package cfront

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// assign emits an operation as it is.
func (f *builder) assign(op term.Op, width uint8, args ...icfg.Operand) icfg.Operand {
	n := f.emit(icfg.Assign, args...)
	n.Op = op
	return f.define(n, width)
}

func (f *builder) unaryOp(op term.Op, width uint8, x icfg.Operand) icfg.Operand {
	if x.Kind == icfg.Constant {
		return constant(width, term.Apply(op, x.Width, width, x.Value, 0))
	}
	return f.assign(op, width, x)
}

// resize extends or truncates an integer.
func (f *builder) resize(x icfg.Operand, width uint8, signed bool) icfg.Operand {
	switch {
	case x.Width == width:
		return x
	case x.Width > width:
		return f.unaryOp(term.OpTrunc, width, x)
	case signed:
		return f.unaryOp(term.OpSExt, width, x)
	}
	return f.unaryOp(term.OpZExt, width, x)
}

// withConstant computes x op n.
func (f *builder) withConstant(op term.Op, x icfg.Operand, n uint64) icfg.Operand {
	return f.binaryOp(op, x, constant(x.Width, n))
}

// binaryOp computes an operation that is not a comparison, now if it can.
func (f *builder) binaryOp(op term.Op, x, y icfg.Operand) icfg.Operand {
	commutes := op == term.OpAdd || op == term.OpMul || op == term.OpAnd || op == term.OpOr || op == term.OpXor
	if commutes && x.Kind == icfg.Constant {
		x, y = y, x
	}
	if folded, ok := fold(op, x, y); ok {
		return folded
	}
	return f.assign(op, x.Width, x, y)
}

func fold(op term.Op, x, y icfg.Operand) (result icfg.Operand, ok bool) {
	if op == term.OpSub && x.Kind == icfg.SiteAddress && y.Site == x.Site {
		return constant(x.Width, x.Value-y.Value), true
	}
	switch {
	case y.Kind != icfg.Constant || faults(op, x, y):
		return result, false
	case x.Kind == icfg.Constant:
		return constant(x.Width, term.Apply(op, x.Width, x.Width, x.Value, y.Value)), true
	case x.Kind == icfg.SiteAddress && (op == term.OpAdd || op == term.OpSub):
		x.Value = term.Apply(op, x.Width, x.Width, x.Value, y.Value)
		return x, true
	}
	switch op {
	case term.OpAdd, term.OpSub, term.OpOr, term.OpXor, term.OpShl, term.OpLShr, term.OpAShr:
		return x, y.Value == 0
	case term.OpMul, term.OpUDiv, term.OpSDiv:
		return x, y.Value == 1
	case term.OpAnd:
		return x, y.Value == term.Mask(x.Width)
	}
	return result, false
}

// faults reports whether x op y may be a fault, which has to happen at run time.
func faults(op term.Op, x, y icfg.Operand) bool {
	if semantics.IsSafe(op, x.Width, y.Value) {
		return false
	}
	return semantics.MayFault(&icfg.Node{Kind: icfg.Assign, Op: op, Args: []icfg.Operand{x, y}})
}

// signedOp is binaryOp for an addition, subtraction or multiplication whose
// overflow is undefined.
func (f *builder) signedOp(op term.Op, x, y icfg.Operand) icfg.Operand {
	if f.unit.options.Wraps {
		return f.binaryOp(op, x, y)
	}
	before := f.open
	var result icfg.Operand
	if x.Kind == icfg.Constant && y.Kind == icfg.Constant && !f.isScratch && overflows(op, x, y) {
		result = f.assign(op, x.Width, x, y)
	} else {
		result = f.binaryOp(op, x, y)
	}
	if f.open != before {
		f.open.Signed = true
	}
	return result
}

func overflows(op term.Op, x, y icfg.Operand) bool {
	return semantics.MayFault(&icfg.Node{Kind: icfg.Assign, Op: op, Signed: true, Args: []icfg.Operand{x, y}}, semantics.ResultOverflow.Kind())
}

// compareOp gives 1 or 0, of the given width.
func (f *builder) compareOp(op term.Op, width uint8, x, y icfg.Operand) icfg.Operand {
	if x.Kind == icfg.Constant && y.Kind == icfg.Constant {
		return constant(width, term.Apply(op, x.Width, 1, x.Value, y.Value))
	}
	if op == term.OpEq || op == term.OpNe {
		if x.Kind == icfg.Constant {
			x, y = y, x
		}
		if equal, known := f.sameAddress(x, y); known {
			return constant(width, oneIf(equal == (op == term.OpEq)))
		}
	}
	return f.assign(op, width, x, y)
}

// sameAddress compares a constant address with null or with another, where that
// does not depend on how objects are laid out.
func (f *builder) sameAddress(x, y icfg.Operand) (equal, known bool) {
	switch {
	case x.Kind != icfg.SiteAddress && x.Kind != icfg.FuncAddress:
		return false, false
	case y.Kind == icfg.Constant:
		return false, y.Value == 0 && x.Value < 1<<31
	case x.Kind != y.Kind:
		return false, false
	case x.Site == y.Site:
		return x == y, true
	}
	// Two variables may start at one address, if one is empty or a linker script places them.
	return false, x.Value == 0 && y.Value == 0 && (x.Kind == icfg.FuncAddress || f.isScratch)
}

func oneIf(holds bool) uint64 {
	if holds {
		return 1
	}
	return 0
}

// choose gives x if test is not zero, and else y, without a branch.
func (f *builder) choose(test, x, y icfg.Operand) icfg.Operand {
	switch {
	case test.Kind != icfg.Constant:
		return f.assign(term.OpIte, x.Width, test, x, y)
	case test.Value != 0:
		return x
	}
	return y
}
