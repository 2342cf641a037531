package cfront

import (
	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// form says where a value is.
type form uint8

const (
	plain      form = iota // op is the value itself, or wide or parts is
	inMemory               // at the address op plus offset
	inRegister             // in the variable whose register op is
)

// value is the result of an expression, or the place that it names. What does
// not fit a register is always inMemory, but for a wide constant and a loaded
// complex number.
type value struct {
	t          *ctype
	form       form
	qualifiers syntax.Qualifiers // of a place
	nesting    nesting
	inUnion    bool
	isText     bool // see icfg.Text
	op         icfg.Operand
	offset     int64

	selection selection // the innermost member that a place is, or lies in
	pointee   *ctype    // see noteCast
	bitField  *field
	variable  *syntax.Decl // of what is inRegister
	parts     *[2]value    // of a complex number
	wide      *wideBits    // a constant long double or __int128
	align     int64        // of a variable or member that has its own
	typeAlign int64        // see qualified
	promised  int64        // see icfg.Node.Align

	source syntax.Span // the expression
	base   syntax.Span // the pointer or the variable that a place is reached from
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
	return value{
		t: t, form: inMemory, op: v.op, offset: v.offset + offset, qualifiers: v.qualifiers, inUnion: v.inUnion,
		selection: v.selection, promised: alignedAt(v.promised, offset), source: v.source, base: v.base,
	}
}

func (f *builder) word(n int64) icfg.Operand { return constant(f.size.width(), uint64(n)) }

// address returns where v is.
func (f *builder) address(v value) icfg.Operand {
	switch {
	case v.wide != nil:
		return f.linker.literal(v.t, v.wide.bytes(v.t.size), f.here(), f.fn.Model)
	case v.parts != nil:
		return f.store(f.temporary(v.t), v).op
	case v.form == inRegister:
		if f.facts.addressTaken == nil {
			f.facts.addressTaken = map[*syntax.Decl]bool{}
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
func (f *builder) load(place value) value {
	v := f.contents(place)
	v.source = place.source
	f.noteSource(v)
	return v
}

func (f *builder) contents(v value) value {
	switch {
	case v.form == plain:
		return v
	case v.form == inRegister:
		return value{t: v.t, op: v.op}
	case v.bitField != nil:
		return f.loadBitField(v)
	case v.t.kind == arrayType:
		return value{t: f.qualifiedPointer(v.t.elem, v.qualifiers), op: f.arrayStart(v, icfg.Decay)}
	case v.t.kind == functionType:
		return value{t: f.pointerTo(v.t), op: f.address(v)}
	case v.t.kind == voidType:
		return value{t: v.t}
	case v.t.kind == complexType:
		return f.loadComplex(v)
	}
	if known, ok := f.readConstant(v); ok && (f.isStatic || !needsLoad(v.op.Site, known.op)) {
		return known
	}
	switch {
	case v.t.fitsRegister():
		return value{t: v.t, op: f.loadBytes(v, 0, v.t.width())}
	case v.t.isWide() && v.qualifiers&^syntax.Const != 0:
		return f.copyOf(v) // or a model would read it, unmarked
	}
	return v
}

// needsLoad reports whether analyses must see the read of a constant from a site. Another unit
// may replace a weak one. An address within an aggregate may have decayed from an inner array,
// and as an operand it would pass for a pointer to the whole object.
func needsLoad(from *icfg.Site, known icfg.Operand) bool {
	if from.Weak || known.Kind != icfg.SiteAddress {
		return from.Weak
	}
	t := known.Site.Type
	if t != nil && t.Kind == icfg.Array {
		t = t.Elem
	}
	return t != nil && (t.Kind == icfg.Array || t.Kind == icfg.Struct || t.Kind == icfg.Union)
}

// loadBytes reads a part of a place.
func (f *builder) loadBytes(place value, offset int64, width uint8) icfg.Operand {
	place.promised = alignedAt(place.promised, offset)
	n := f.accesses(f.emit(icfg.Load, place.op), 0, place)
	n.Offset = place.offset + offset
	return f.define(n, width)
}

func (f *builder) storeBytes(place value, offset int64, o icfg.Operand) *icfg.Node {
	place.promised = alignedAt(place.promised, offset)
	n := f.accesses(f.emit(icfg.Store, place.op, o), 0, place)
	n.Offset = place.offset + offset
	return n
}

func (f *builder) fillZero(place value, size icfg.Operand) {
	f.accesses(f.emit(icfg.Fill, f.address(place), constant(8, 0), size), 0, place)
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
		f.setSource(f.storeBytes(place, 0, v.op), 1, v.source)
	case v.parts != nil:
		f.store(f.complexPart(place, false), v.parts[0])
		f.store(f.complexPart(place, true), v.parts[1])
		return place
	default:
		n := f.emit(icfg.Copy, f.address(place), f.address(v), f.sizeOf(place.t))
		f.accesses(f.accesses(n, 0, place), 1, v)
		return place
	}
	return v
}

// copyOf returns a value that later writes to the place of v leave alone.
func (f *builder) copyOf(v value) value {
	switch {
	case v.t.fitsRegister():
		v.op = f.snapshot(v.op)
		f.noteSource(v)
	case v.parts != nil:
		return f.complexValue(f.copyOf(v.parts[0]), f.copyOf(v.parts[1]))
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
	case t.kind != arrayType || !t.variable && t.unknownLayout() == "":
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
	if t.kind != arrayType && t.kind != pointerType && t.kind != functionType {
		return
	}
	f.bindLengths(t.elem) // gcc starts with the innermost
	if _, isBound := f.lengths[t.lengthVar]; t.lengthVar == nil || isBound {
		return
	}
	length := f.snapshot(f.convert(f.expr(t.lengthVar), f.size).op)
	if f.lengths == nil {
		f.lengths = map[syntax.Expr]icfg.Operand{}
	}
	f.lengths[t.lengthVar] = length
}
