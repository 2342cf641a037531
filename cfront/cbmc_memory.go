package cfront

import (
	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// CBMC's memory primitives.

// onPointer makes the lowering of a function of one pointer.
func onPointer(lower func(*builder, value) value) builtinLowering {
	return func(f *builder, use builtinUse) value { return lower(f, f.operands(use, 1)[0]) }
}

// inspect applies a primitive that asks about the object of p.
func (f *builder) inspect(primitive icfg.Primitive, result *ctype, p value, more ...icfg.Operand) value {
	args := append([]icfg.Operand{f.convert(p, f.voidPointer).op}, more...)
	return value{t: result, op: f.intrinsic(primitive, result.width(), args...)}
}

// located returns p for a primitive that takes any number to point into no object. To CBMC an
// arbitrary number may point into one, and asking for its capacity has the engine note that doubt.
func (f *builder) located(p value) icfg.Operand {
	f.inspect(icfg.Capacity, f.size, p)
	return f.convert(p, f.voidPointer).op
}

// objectStart returns the start of the object of p, which serves as its identity, and zero for null.
func (f *builder) objectStart(p value) icfg.Operand {
	address := f.located(p)
	return f.binaryOp(term.OpSub, address, f.intrinsic(icfg.Offset, address.Width, address))
}

// isAccessible lowers r_ok and its kin, which CBMC does not tell apart. The size defaults to that of what is pointed to.
func (f *builder) isAccessible(use builtinUse) value {
	v := f.operands(use, 1)
	if len(v) > 1 {
		return f.inspect(icfg.IsReadable, f.boolean, v[0], f.convert(v[1], f.size).op)
	}
	if v[0].t.kind != pointerType || v[0].t.elem.incomplete {
		f.fail("%s needs a size, or a pointer to a complete type", use.name)
	}
	return f.inspect(icfg.IsReadable, f.boolean, v[0], f.sizeOf(v[0].t.elem))
}

// allocateSurely lowers __CPROVER_allocate(size, zeroed), which never fails.
func (f *builder) allocateSurely(use builtinUse) value {
	v := f.operands(use, 2)
	size := f.convert(v[0], f.size).op
	f.giveUpIf(f.compareOp(term.OpSlt, f.int.width(), size, f.word(0)), "an object of more than half the address space")
	p := f.allocateOnHeap(size)
	f.emit(icfg.Fill, p.op, constant(8, 0), f.choose(f.isNonZero(v[1], f.int.width()), size, f.word(0)))
	return p
}

func (f *builder) allocateOnHeap(size icfg.Operand) value {
	const alignment = 16 // as malloc's
	return f.allocate(&icfg.Site{Storage: icfg.Heap, Pos: f.here(), Align: alignment, Model: f.fn.Model}, size)
}

func (f *builder) havoc(address, size icfg.Operand) value {
	f.callRuntime("__lutra_havoc", 0, address, size)
	return value{t: f.void}
}

func (f *builder) offsetIn(p value) icfg.Operand {
	return f.intrinsic(icfg.Offset, f.size.width(), f.located(p))
}

func (f *builder) sameObject(p, q value) value {
	return value{t: f.boolean, op: f.intrinsic(icfg.SameObject, f.boolean.width(), f.located(p), f.located(q))}
}

// isInRange reports whether the three point into one object, and in that order.
func (f *builder) isInRange(low, p, high value) value {
	holds := f.binaryOp(term.OpAnd, f.sameObject(low, p).op, f.sameObject(p, high).op)
	offset := f.offsetIn(p)
	holds = f.binaryOp(term.OpAnd, holds, f.compareOp(term.OpSle, holds.Width, f.offsetIn(low), offset))
	return value{t: f.boolean, op: f.binaryOp(term.OpAnd, holds, f.compareOp(term.OpSle, holds.Width, offset, f.offsetIn(high)))}
}

// compareObjects lowers "__CPROVER_POINTER_OBJECT(p) == __CPROVER_POINTER_OBJECT(q)", and the same
// with "!=". To compare the objects' starts would depend on the layout where one is empty or dead.
func (f *builder) compareObjects(e *syntax.Binary) (result value, ok bool) {
	if e.Op != "==" && e.Op != "!=" {
		return result, false
	}
	p, q := cbmcArgument(e.X, "POINTER_OBJECT"), cbmcArgument(e.Y, "POINTER_OBJECT")
	if p == nil || q == nil {
		return result, false
	}
	same := f.sameObject(f.copyOf(f.expr(p)), f.expr(q))
	return f.compare(operatorOf(e.Op), f.convert(same, f.int), integerValue(f.int, 1)), true
}

// cbmcArgument returns the x of "__CPROVER_name(x)", and nil for any other expression.
func cbmcArgument(e syntax.Expr, name string) syntax.Expr {
	if call, callee := builtinCall(e); call != nil && len(call.Args) == 1 && callee == cbmcPrefix+name {
		return call.Args[0]
	}
	return nil
}
