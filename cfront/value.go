package cfront

import (
	"modernc.org/cc/v4"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// form says where a value is.
type form uint8

const (
	plain      form = iota // op is the value itself, or wide is
	inMemory               // at the address op plus offset
	inRegister             // in the variable whose register op is
)

// value is the result of an expression, or the place that it names. What does
// not fit a register is always inMemory, but for a wide constant.
type value struct {
	t      *ctype
	form   form
	op     icfg.Operand
	offset int64

	bitField   *field
	isText     bool       // see icfg.Text
	variable   int        // the nameKey of what is inRegister
	wide       *wideBits  // a constant long double or __int128
	qualifiers qualifiers // of a place
	align      int64      // of a variable or member that has its own
}

func constant(width uint8, n uint64) icfg.Operand {
	return icfg.Operand{Kind: icfg.Constant, Width: width, Value: n & term.Mask(width)}
}

func integerValue(t *ctype, n uint64) value { return value{t: t, op: constant(t.width(), n)} }

func objectAt(t *ctype, address icfg.Operand) value { return value{t: t, form: inMemory, op: address} }

func (v value) isConstant() bool {
	return v.form == plain && v.t.isScalar() && (v.wide != nil || v.op.Kind == icfg.Constant)
}

// part returns the place of type t that lies offset bytes into v.
func (v value) part(t *ctype, offset int64) value {
	return value{t: t, form: inMemory, op: v.op, offset: v.offset + offset, qualifiers: v.qualifiers}
}

func (f *builder) word(n int64) icfg.Operand { return constant(f.size.width(), uint64(n)) }

// address returns where v is.
func (f *builder) address(v value) icfg.Operand {
	switch {
	case v.wide != nil:
		return f.linker.literal(v.t, v.wide.bytes(v.t.size), f.here(), f.fn.Model)
	case v.form == inRegister:
		if f.facts.addressTaken == nil {
			f.facts.addressTaken = map[int]bool{}
		}
		f.facts.addressTaken[v.variable], f.facts.changed = true, true
		return f.unsupported("the address of a register", f.voidPointer).op
	case v.form == plain || v.bitField != nil:
		f.fail("this expression has no address")
	}
	return f.binaryOp(term.OpAdd, v.op, f.word(v.offset))
}

// load turns a place into the value that it holds. An array or a function
// gives its address.
func (f *builder) load(v value) value {
	switch {
	case v.form == plain:
		return v
	case v.form == inRegister:
		return value{t: v.t, op: v.op}
	case v.bitField != nil:
		return f.loadBitField(v)
	case v.isText && v.t.kind == arrayType && v.op.Kind == icfg.InRegister:
		start := f.assign(term.OpAdd, v.op.Width, v.op, f.word(v.offset))
		f.open.Pointers, f.open.Offset = icfg.Text, v.t.size
		return value{t: f.qualifiedPointer(v.t.elem, v.qualifiers), op: start}
	case v.t.kind == arrayType:
		return value{t: f.qualifiedPointer(v.t.elem, v.qualifiers), op: f.address(v)}
	case v.t.kind == functionType:
		return value{t: f.pointerTo(v.t), op: f.address(v)}
	case v.t.kind == voidType:
		return value{t: v.t}
	}
	if known, ok := f.readConstant(v); ok {
		return known
	}
	if !v.t.fitsRegister() {
		return v
	}
	return value{t: v.t, op: f.loadBytes(v.op, v.offset, v.t.width())}
}

func (f *builder) loadBytes(base icfg.Operand, offset int64, width uint8) icfg.Operand {
	n := f.emit(icfg.Load, base)
	n.Offset = offset
	return f.define(n, width)
}

func (f *builder) storeBytes(base icfg.Operand, offset int64, o icfg.Operand) {
	f.emit(icfg.Store, base, o).Offset = offset
}

// store writes v, which has the type of the place, and returns what the place
// then holds.
func (f *builder) store(place, v value) value {
	switch {
	case place.form == plain || place.t.kind == arrayType || place.t.kind == functionType || place.t.kind == voidType:
		f.fail("this expression cannot be assigned to")
	case place.form == inRegister:
		f.move(place.op, v.op)
		if v.op.Kind == icfg.InRegister {
			v.op = place.op // so that a temporary has one use
		}
	case place.bitField != nil:
		return f.storeBitField(place, v)
	case place.t.fitsRegister():
		f.storeBytes(place.op, place.offset, v.op)
	default:
		f.emit(icfg.Copy, f.address(place), f.address(v), f.sizeOf(place.t))
		return place
	}
	return v
}

// copyOf returns a value that later writes to the place of v leave alone.
func (f *builder) copyOf(v value) value {
	switch {
	case v.t.fitsRegister():
		v.op = f.snapshot(v.op)
	case v.form == inMemory:
		return f.store(f.temporary(v.t), v)
	}
	return v
}

// sizeOf returns the size of t, which may be known only at run time.
func (f *builder) sizeOf(t *ctype) icfg.Operand {
	switch {
	case t.isRecord() && t.name != "":
		return f.unsupported(t.name, f.size).op
	case t.kind != arrayType || !t.isVariable() && t.elem.name == "":
		return f.word(t.size)
	case t.lengthVar == nil:
		return f.binaryOp(term.OpMul, f.sizeOf(t.elem), f.word(t.length))
	}
	length, ok := f.lengths[t.lengthVar]
	if !ok {
		length = f.unsupported("an array whose length is not known here", f.size).op
	}
	return f.binaryOp(term.OpMul, length, f.sizeOf(t.elem))
}

// bindLengths evaluates the lengths of the variable-length arrays in t. Those
// of a typedef have been evaluated at the typedef.
func (f *builder) bindLengths(t *ctype) {
	for t.kind == arrayType || t.kind == pointerType {
		if e := t.lengthVar; e != nil {
			if _, ok := f.lengths[e]; !ok {
				if f.lengths == nil {
					f.lengths = map[cc.ExpressionNode]icfg.Operand{}
				}
				f.lengths[e] = f.snapshot(f.convert(f.expr(e), f.size).op)
			}
		}
		t = t.target()
	}
}
