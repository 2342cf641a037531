package cfront

import (
	"slices"

	"modernc.org/cc/v4"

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
	// foreignType is a vector, a complex number or an exotic float. Its values
	// can be copied, and nothing else.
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

// ctype is a C type as gcc sees it. Declared types come from cc, corrected;
// the types of expressions are worked out here, since cc's are decayed and
// promoted otherwise than gcc's.
type ctype struct {
	kind        typeKind
	size, align int64 // size is 0 for an incomplete or variable type
	incomplete  bool

	signed bool
	rank   rank
	enum   *cc.Enumerator // the identity of an enum
	bits   uint8          // for the value of a bit-field, its width; otherwise 0

	elem       *ctype  // of an array or a pointer, or a function's result; see target
	pending    cc.Type // a pointer's elem, until it is needed
	table      *typeTable
	qualifiers qualifiers // of what a pointer points to

	length    int64             // of an array
	lengthVar cc.ExpressionNode // of a variable-length array

	fields []field
	tag    *cc.Field // the identity of a struct or union

	params               []*ctype
	prototyped, variadic bool

	name string // of a foreignType, or why a struct's layout is not known

	pointer *ctype     // to this type
	shape   *icfg.Type // see shapeOf
}

type field struct {
	name       string
	t          *ctype
	offset     int64
	qualifiers qualifiers
	align      int64 // 0 if it is that of t
	// A bit-field starts shift bits into the byte at offset.
	isBitField   bool
	shift, width uint8
}

// target returns what a pointer points to. Converting that on demand keeps
// cyclic types simple, and leaves most of a header's types untouched.
func (t *ctype) target() *ctype {
	if t.elem == nil {
		t.elem = t.table.convert(t.pending)
	}
	return t.elem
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

// isVariable reports whether the size of t is known only at run time.
func (t *ctype) isVariable() bool {
	return t.kind == arrayType && (t.lengthVar != nil || t.elem.isVariable())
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
func compatible(a, b *ctype) bool {
	if a == b || a.kind != b.kind {
		return a == b
	}
	switch a.kind {
	case integerType:
		return a.rank == b.rank && a.signed == b.signed && (a.enum == nil || b.enum == nil || a.enum == b.enum)
	case pointerType:
		return compatible(a.target(), b.target())
	case arrayType:
		open := a.incomplete || b.incomplete || a.lengthVar != nil || b.lengthVar != nil
		return compatible(a.elem, b.elem) && (open || a.length == b.length)
	case structType, unionType:
		return a.tag == b.tag
	case functionType:
		return compatible(a.elem, b.elem) && (!a.prototyped || !b.prototyped ||
			a.variadic == b.variadic && slices.EqualFunc(a.params, b.params, compatible))
	}
	return a.size == b.size && a.name == b.name && a.rank == b.rank
}

// String describes t for an error message.
func (t *ctype) String() string {
	if t.kind == foreignType {
		return t.name
	}
	return [...]string{"void", "an integer", "a floating value", "a pointer", "an array", "a struct", "a union", "a function"}[t.kind]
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
		t.pointer = &ctype{kind: pointerType, size: b.pointerSize, align: b.pointerSize, elem: t}
	}
	return t.pointer
}

func arrayOf(elem *ctype, length int64) *ctype {
	return &ctype{kind: arrayType, elem: elem, length: length, size: elem.size * length, align: elem.align}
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
