package cfront

import (
	"slices"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

type typeKind uint8

const (
	voidType typeKind = iota
	integerType
	floatType
	pointerType
	arrayType
	structType
	unionType
	functionType
	complexType
	// foreignType is a vector or an exotic float. Its values can be copied, and
	// nothing else.
	foreignType
)

// rank orders the integer types, and tells apart those of one size.
type rank uint8

const (
	boolRank rank = iota
	plainCharRank
	charRank
	shortRank
	intRank
	longRank
	longLongRank
	int128Rank
)

// ctype is a C type as gcc sees it, without qualifiers of its own.
type ctype struct {
	kind        typeKind
	size, align int64 // size is 0 for an incomplete or variable type
	incomplete  bool

	signed bool
	rank   rank
	bits   uint8 // for the value of a bit-field, its width; otherwise 0

	elem       *ctype            // of an array, a pointer, a vector or a complex number, or a function's result
	elemAlign  int64             // of what a pointer points to, if a typedef gives one
	depth      int32             // how many types it is made of, one within the other
	qualifiers syntax.Qualifiers // of what a pointer points to
	inner      syntax.Qualifiers // Volatile or Atomic, if some member is

	length    int64       // of an array
	lengthVar syntax.Expr // of a variable-length array
	variable  bool        // its size is known only at run time

	definition *icfg.Definition // of a struct or a union

	fields []field
	tag    *syntax.Tag // the identity of a struct, union or enum

	params               []*ctype
	prototyped, variadic bool

	name string // of a foreignType, or why a struct's layout is not known

	pointer, constPointer *ctype          // to this type
	shape                 *icfg.Type      // see shapeOf
	signature             *icfg.Signature // see signatureOf
}

type field struct {
	name       string
	t          *ctype
	offset     int64
	qualifiers syntax.Qualifiers
	align      int64 // 0 if it is that of t
	typeAlign  int64 // see qualified
	// A bit-field starts shift bits into the byte at offset.
	isBitField   bool
	shift, width uint8
	whole        *ctype // the integer type that has exactly the bit-field's width, or nil

	member *icfg.Member // see memberOf
}

// variant returns a copy of t to change.
func (t *ctype) variant() *ctype {
	copied := *t
	copied.pointer, copied.constPointer, copied.shape, copied.signature = nil, nil, nil, nil
	return &copied
}

func (t *ctype) isInteger() bool    { return t.kind == integerType }
func (t *ctype) isBool() bool       { return t.kind == integerType && t.rank == boolRank }
func (t *ctype) isArithmetic() bool { return t.kind == integerType || t.kind == floatType }
func (t *ctype) isScalar() bool     { return t.isArithmetic() || t.kind == pointerType }
func (t *ctype) isRecord() bool     { return t.kind == structType || t.kind == unionType }

// isWide reports whether t is long double or a 128-bit integer.
func (t *ctype) isWide() bool { return t.isArithmetic() && t.size > 8 }

// fitsRegister reports whether values of t are operands, not objects.
func (t *ctype) fitsRegister() bool { return t.isScalar() && t.size <= 8 }

func (t *ctype) width() uint8 { return uint8(8 * t.size) }

// precision is the number of bits that hold an integer's value.
func (t *ctype) precision() uint8 {
	if t.bits != 0 {
		return t.bits
	}
	return t.width()
}

// member returns the indices that lead to a named member, through any
// anonymous ones, or nil.
func (t *ctype) member(name string) []int {
	for i := range t.fields {
		f := &t.fields[i]
		if f.name == name {
			return []int{i}
		}
		if f.name == "" {
			if path := f.t.member(name); path != nil {
				return append([]int{i}, path...)
			}
		}
	}
	return nil
}

// compatible reports whether two types of one unit are compatible, qualifiers aside.
func compatible(a, b *ctype) bool { return alike(a, b, false) }

// sameType is compatible, with the qualifiers of what pointers point to.
func sameType(a, b *ctype) bool { return alike(a, b, true) }

func alike(a, b *ctype, withQualifiers bool) bool {
	if a == b || a.kind != b.kind {
		return a == b
	}
	within := func(a, b *ctype) bool { return alike(a, b, withQualifiers) }
	switch a.kind {
	case integerType:
		return a.rank == b.rank && a.signed == b.signed && (a.tag == nil || b.tag == nil || a.tag == b.tag)
	case pointerType:
		return (!withQualifiers || a.qualifiers == b.qualifiers) && within(a.elem, b.elem)
	case arrayType:
		open := a.incomplete || b.incomplete || a.lengthVar != nil || b.lengthVar != nil
		return (open || a.length == b.length) && within(a.elem, b.elem)
	case complexType:
		return within(a.elem, b.elem)
	case structType, unionType:
		return a.tag == b.tag
	case functionType:
		// A transparent union stands for any of its members.
		sameParameter := func(a, b *ctype) bool { return within(a, b) || (a.kind == unionType) != (b.kind == unionType) }
		if withQualifiers && a.prototyped != b.prototyped && (a.needsPrototype() || b.needsPrototype()) {
			return false
		}
		return within(a.elem, b.elem) && (!a.prototyped || !b.prototyped ||
			a.variadic == b.variadic && slices.EqualFunc(a.params, b.params, sameParameter))
	}
	return a.size == b.size && a.name == b.name && a.rank == b.rank && (a.elem == nil || b.elem == nil || within(a.elem, b.elem))
}

// needsPrototype reports whether a call with no prototype cannot pass what the function type t takes.
func (t *ctype) needsPrototype() bool {
	isPromoted := func(p *ctype) bool { return p.isInteger() && p.rank < intRank || p.kind == floatType && p.size == 4 }
	return t.prototyped && (t.variadic || slices.ContainsFunc(t.params, isPromoted))
}

// String describes t for an error message.
func (t *ctype) String() string {
	if t.kind == foreignType {
		return t.name
	}
	return [...]string{"void", "an integer", "a floating value", "a pointer", "an array", "a struct", "a union", "a function", "a complex number"}[t.kind]
}

func (b *basicTypes) integer(r rank, signed bool) *ctype {
	if signed {
		return b.integers[r][1]
	}
	return b.integers[r][0]
}

// sized returns the first integer type of at least size bytes.
func (b *basicTypes) sized(size int64, signed bool) *ctype {
	r := charRank
	for r < int128Rank && b.integer(r, signed).size < size {
		r++
	}
	return b.integer(r, signed)
}

func (b *basicTypes) pointerTo(t *ctype) *ctype {
	if t.pointer == nil {
		t.pointer = &ctype{kind: pointerType, size: b.pointerSize, align: b.pointerSize, elem: t, depth: t.depth + 1}
	}
	return t.pointer
}

func (b *basicTypes) qualifiedPointer(to *ctype, q syntax.Qualifiers) *ctype {
	switch {
	case q == 0:
		return b.pointerTo(to)
	case q == syntax.Const && to.constPointer != nil:
		return to.constPointer
	}
	t := b.pointerTo(to).variant()
	t.qualifiers = q
	if q == syntax.Const {
		to.constPointer = t
	}
	return t
}

func arrayOf(elem *ctype, length int64) *ctype {
	return &ctype{
		kind: arrayType, elem: elem, length: length, size: elem.size * length, align: elem.align,
		depth: elem.depth + 1, inner: elem.inner, variable: elem.variable,
	}
}

// promoted applies the integer promotions.
func (b *basicTypes) promoted(t *ctype) *ctype {
	switch {
	case !t.isInteger():
		return t
	case t.precision() < 32:
		return b.int
	case t.bits == 32:
		return b.integer(intRank, t.signed)
	}
	return t
}

// common applies the usual arithmetic conversions. As in gcc, a bit-field
// wider than int computes in its own width.
func (b *basicTypes) common(x, y *ctype) *ctype {
	if x.kind == floatType || y.kind == floatType {
		if y.kind != floatType || x.kind == floatType && x.size >= y.size && x.rank >= y.rank {
			return x
		}
		return y
	}
	x, y = b.promoted(x), b.promoted(y)
	switch {
	case x.precision() > y.precision():
		return x
	case x.precision() < y.precision():
		return y
	case x.bits != 0 && x.signed:
		return y
	case x.bits != 0:
		return x
	}
	return b.integer(max(x.rank, y.rank), x.signed && y.signed)
}
