package icfg

// TypeKind classifies a Type.
type TypeKind uint8

// The kinds of type.
const (
	Opaque   TypeKind = iota // void, or an incomplete type
	Bool                     // _Bool
	Signed                   // a signed integer or enum
	Unsigned                 // an unsigned integer or enum
	Float                    // a real floating type
	Pointer
	Array
	Struct
	Union
	Func
)

// Type is the shape of a variable. Execution does not depend on it: it serves
// to make up values for a start in the middle, and to print them. Types may be
// cyclic through pointers.
type Type struct {
	Kind   TypeKind
	Size   int64   // in bytes; 0 if unknown
	Elem   *Type   // of a Pointer or an Array
	Fields []Field // of a Struct or a Union, by offset; bit-fields are left out
	// Definition is set for a Struct or a Union.
	Definition *Definition
	// Tag is the name of a struct or a union, complete or not, if it has one.
	Tag string
	// Const marks a Pointer through which nothing may be written.
	Const bool
	// Result is that of a Func.
	Result *Type
}

// Definition says where a struct or a union comes from. Each unit has its own Type for it.
type Definition struct {
	// InLibrary marks one of the C library's headers, and Private one that is in no header, so
	// that no other unit knows its members.
	InLibrary, Private bool
}

// Member is a member of a struct or a union that an lvalue names, or of which it is an element.
// In a.b.c[1] that is c.
type Member struct {
	Record   *Type
	Name     string
	Offset   int64
	BitField bool
}

// PointerCast says that the program converts a pointer to From into a pointer to To, at once or
// in a chain of casts. Neither is void, a character type or a function.
type PointerCast struct{ From, To *Type }

// Signature is the type of a function, or of a call. Execution does not depend on it.
type Signature struct {
	// Text is the same for compatible types, in any unit: "int (char *, ...)", say. It has no
	// qualifiers. It is empty if there is no prototype.
	Text     string
	Result   *Type
	Params   []*Type
	Variadic bool
}

// Field is a member of a struct or a union.
type Field struct {
	Name   string
	Offset int64
	Type   *Type
}

// ScalarAt returns the scalar that covers the byte at offset, and where it
// starts. It returns nil for padding and bit-fields. A union counts as its
// first member that covers the byte, but never as a Bool, since another member
// may put any value there.
func (t *Type) ScalarAt(offset int64) (scalar *Type, start int64) {
	if t == nil || offset < 0 {
		return nil, 0
	}
	switch t.Kind {
	case Bool, Signed, Unsigned, Float, Pointer:
		if offset < t.Size {
			return t, 0
		}
	case Array:
		if size := t.Elem.Size; size > 0 && (t.Size == 0 || offset < t.Size) {
			scalar, start = t.Elem.ScalarAt(offset % size)
			return scalar, start + offset - offset%size
		}
	case Struct, Union:
		for _, f := range t.Fields {
			if scalar, start = f.Type.ScalarAt(offset - f.Offset); scalar == nil {
				continue
			}
			if t.Kind == Union && scalar.Kind == Bool {
				scalar = &Type{Kind: Unsigned, Size: scalar.Size}
			}
			return scalar, start + f.Offset
		}
	}
	return nil, 0
}
