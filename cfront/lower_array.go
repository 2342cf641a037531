package cfront

import (
	"slices"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// Subscripts and the decay of arrays, with the marks of icfg.InnerArray.

// nesting says where a place lies within its object.
type nesting uint8

const (
	whole       nesting = iota // a variable, or what a pointer leads to
	lastMember                 // nothing follows it in the struct, nor in any around that
	otherMember                // of a struct or union
	row                        // an array that a pointer leads to
)

// hasTextAt reports whether a member of a struct is an array of characters with
// a pointer beside it.
func (t *ctype) hasTextAt(i int) bool {
	member := t.fields[i].t
	return t.kind == structType && member.kind == arrayType && member.size > 1 && member.elem.size == 1 &&
		slices.ContainsFunc(t.fields, func(other field) bool { return other.t.kind == pointerType })
}

// isMarked reports whether the uses of an array get marks. One at a constant
// address, as in offsetof, lies in no object.
func (f *builder) isMarked(array value) bool {
	return array.t.kind == arrayType && array.nesting != whole && array.op.Kind != icfg.Constant && f.describes()
}

func innerArray(array value, use icfg.ArrayUse) *icfg.InnerArray {
	mark := &icfg.InnerArray{Use: use, Length: array.t.length, ElemSize: array.t.elem.size, Last: array.nesting == lastMember}
	if array.t.incomplete || array.t.lengthVar != nil {
		mark.Length = icfg.UnknownLength
	}
	return mark
}

// arrayStart returns the address of an array, for a use that is Decay or SubscriptBase.
func (f *builder) arrayStart(array value, use icfg.ArrayUse) icfg.Operand {
	isText := array.isText && array.op.Kind == icfg.InRegister
	if !isText && (use != icfg.Decay || !f.isMarked(array)) {
		return f.address(array)
	}
	start := f.assign(term.OpAdd, array.op.Width, array.op, f.word(array.offset))
	n := f.open
	n.Array, n.Expr = innerArray(array, use), f.describe(array.source)
	if isText {
		n.Pointers, n.Offset = icfg.Text, array.t.size
	}
	return start
}

// subscripted is an operand of a subscript.
type subscripted struct {
	value       // loaded
	array value // what it has decayed from, if that is an array
}

func (f *builder) subscripted(e syntax.Expr, use icfg.ArrayUse) subscripted {
	v := f.eval(e)
	if v.t.kind == foreignType && v.t.elem != nil { // a vector
		v.t = arrayOf(v.t.elem, v.t.size/v.t.elem.size)
	}
	if v.t.kind != arrayType {
		return subscripted{value: f.load(v)}
	}
	startUse := icfg.SubscriptBase
	if use == icfg.ElementAddress {
		startUse = icfg.Decay
	}
	return subscripted{value{t: f.qualifiedPointer(v.t.elem, v.qualifiers), op: f.arrayStart(v, startUse), source: v.base}, v}
}

// index lowers "x[y]" to a place. use is ElementAddress if only its address is wanted.
func (f *builder) index(e *syntax.Index, use icfg.ArrayUse) value {
	x := f.subscripted(e.X, use)
	y := f.subscripted(e.Y, use)
	f.at(e.Open)
	f.performing = e.Span
	if y.t.kind == pointerType {
		x, y = y, x
	}
	if x.t.kind == foreignType {
		return objectAt(f.int, f.unsupported(x.t.name, f.voidPointer, f.address(x.value)).op)
	}
	var element value
	if x.array.t != nil && f.isMarked(x.array) && y.t.isInteger() {
		element = f.markedElement(x, f.convert(y.value, f.ptrdiff), innerArray(x.array, use))
	} else {
		element = f.binary(add, x.value, y.value)
	}
	element.source = x.source
	place := f.dereference(element)
	place.inUnion, place.selection = x.array.inUnion, x.array.selection
	if x.array.t != nil {
		place.promised = min(place.promised, alignedAt(x.array.promised, place.t.size))
	}
	return place
}

// markedElement returns the address of an element of an inner array.
func (f *builder) markedElement(x subscripted, index value, mark *icfg.InnerArray) value {
	if n := term.Signed(index.op.Width, index.op.Value); index.isConstant() && n >= 0 && (n < mark.Length || mark.Length == icfg.UnknownLength && mark.Last) {
		return f.advance(add, x.value, index)
	}
	var address icfg.Operand
	var n *icfg.Node
	if stride := f.stride(x.t); stride == f.word(1) {
		address = f.assign(term.OpAdd, x.op.Width, x.op, index.op)
		n, mark.Index = f.open, 1
		if !index.isConstant() {
			n.Pointers = icfg.Advance
		}
	} else {
		bytes := f.assign(term.OpMul, x.op.Width, index.op, stride)
		n = f.open
		address = f.pointerOp(icfg.Advance, term.OpAdd, x.op, bytes)
	}
	n.Array, n.Expr = mark, f.describe(f.performing)
	f.setSource(n, mark.Index, index.source)
	return value{t: x.t, op: address}
}
