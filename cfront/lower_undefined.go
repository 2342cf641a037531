package cfront

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/machine"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// Operations whose result is undefined for some operands, and which do not trap. The
// result is then any value, so that no proof rests on the choice of one. The models are exempt:
// they keep within each operation's domain, or drop its result.

// definedIf gives result where isDefined is not zero, and elsewhere any value, which in a
// concrete run is usual.
func (f *builder) definedIf(isDefined, result icfg.Operand, usual func() icfg.Operand) icfg.Operand {
	joined, undefined, end := f.newJoin(result.Width), f.newLabel(), f.newLabel()
	f.move(joined, result)
	test := f.emit(icfg.Branch, isDefined, constant(isDefined.Width, 0))
	test.Op, test.Succs, test.Implicit = term.OpNe, []*icfg.Node{end, undefined}, true
	f.place(undefined)
	f.move(joined, f.binaryOp(term.OpXor, usual(), f.arbitrary(result.Width)))
	f.place(end)
	return joined
}

// arbitrary gives any value, which in a concrete run is zero.
func (f *builder) arbitrary(width uint8) icfg.Operand {
	const each = 32
	low := f.resize(f.intrinsic(icfg.Arbitrary, each), width, false)
	if width <= each {
		return low
	}
	high := f.resize(f.intrinsic(icfg.Arbitrary, each), width, false)
	return f.binaryOp(term.OpOr, low, f.withConstant(term.OpShl, high, each))
}

// unlessZero is clz or ctz. gcc folds a constant zero to the width; for a variable, x86's
// instructions leave whatever was in the register.
func unlessZero(count func(*builder, icfg.Operand) icfg.Operand) func(*builder, icfg.Operand) icfg.Operand {
	return func(f *builder, x icfg.Operand) icfg.Operand {
		n := count(f, x)
		invalid := func() icfg.Operand {
			f.check(constant(8, 1), semantics.Cause(semantics.InvalidValue), "the leading or trailing zeros of zero are counted")
			return n
		}
		switch {
		case x == constant(x.Width, 0) && f.describes():
			return invalid()
		case x.Kind == icfg.Constant || f.fn.Model:
			return n
		}
		n = f.resize(n, f.int.width(), false)
		return f.definedIf(x, n, invalid)
	}
}

// truncate converts a floating variable to an integer type. One that does not fit converts
// as on x86 there. Other machines differ by their instructions and their libraries.
func (f *builder) truncate(x icfg.Operand, to *ctype) icfg.Operand {
	n := f.resize(f.toInteger(x, to), to.width(), true)
	if f.linker.machine.Family == machine.X86 || f.fn.Model {
		return n
	}
	number := func(v float64) icfg.Operand { return semantics.FloatConstant(x.Width, v) }
	r := semantics.RangeOf(to.width(), to.signed, x.Width)
	least, limit := r.Least, r.Limit
	fits := f.binaryOp(term.OpAnd, f.compareOp(r.Above, 32, number(least-1), x), f.compareOp(term.OpFLt, 32, x, number(limit)))
	return f.definedIf(fits, n, func() icfg.Operand {
		nearest := f.choose(f.compareOp(term.OpFLt, 32, x, number(0)), saturate(number(least), to), saturate(number(limit), to))
		return f.choose(f.compareOp(term.OpFNe, 32, x, x), constant(to.width(), 0), nearest)
	})
}

// toInteger emits the instruction by which a float converts to an integer type. Its result is at
// least an int.
func (f *builder) toInteger(x icfg.Operand, to *ctype) icfg.Operand {
	op := term.OpFToUI
	if to.signed || to.size < f.int.size {
		op = term.OpFToSI
	}
	result := f.assign(op, max(to.width(), f.int.width()), x)
	if f.describes() {
		f.open.Type, f.open.Expr = f.shapeOf(to), f.open.Source(0)
	}
	return result
}
