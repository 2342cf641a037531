package memory

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lutra/lutra/solve/term"
)

// Value is a number or a pointer. It is immutable, and a plain one allocates
// nothing. It does not know its width, which operations are told. The zero Value
// is the number 0.
type Value struct {
	bits uint64 // a plain number, a plain offset, or the index of a fragment
	ref  *ref   // nil for a plain number
}

// ref is the rest of a value. An Object holds the ref of its plain pointers.
type ref struct {
	object *Object    // of a pointer
	term   *term.Term // a symbolic number or offset
	more   *compound
}

type compound struct {
	alternatives []Alternative // of a conditional pointer
	whole        Value         // of which a fragment is one byte
	wholeWidth   uint8
}

// Alternative is what a conditional pointer is when Guard holds: a number, or a
// pointer into one object.
type Alternative struct {
	Guard *term.Term
	Value Value
}

// Number returns a plain number, which has no bit set above its width.
func Number(bits uint64) Value { return Value{bits: bits} }

// FromTerm returns the number that t stands for.
func FromTerm(t *term.Term) Value {
	if t.IsConst() {
		return Value{bits: t.Value()}
	}
	return Value{ref: &ref{term: t}}
}

// Pointer returns the pointer to an offset, which is a number, in an object. With
// a nil object it returns the number.
func Pointer(object *Object, offset Value) Value {
	switch {
	case object == nil:
		return offset
	case offset.ref == nil:
		return Value{bits: offset.bits, ref: &object.self}
	}
	return Value{ref: &ref{object: object, term: offset.ref.term}}
}

// IsPlain reports whether v is a number that is known.
func (v Value) IsPlain() bool { return v.ref == nil }

// IsNumber reports whether v is a number, plain or symbolic.
func (v Value) IsNumber() bool { return v.ref == nil || v.ref.object == nil && v.ref.more == nil }

// IsPlainPointer reports whether v points to a known offset of one object.
func (v Value) IsPlainPointer() bool { return v.ref != nil && v.ref.object != nil && v.ref.term == nil }

// Bits returns a plain number, or the offset of a plain pointer.
func (v Value) Bits() uint64 { return v.bits }

// WithBits returns a plain number or pointer with other Bits.
func (v Value) WithBits(bits uint64) Value { return Value{bits, v.ref} }

// SameBase reports, at no cost and with false negatives, whether v and w are
// plain pointers into one object.
func (v Value) SameBase(w Value) bool { return v.ref == w.ref && v.IsPlainPointer() }

// Object returns the object of a pointer that has just one, and otherwise nil.
func (v Value) Object() *Object {
	if v.ref == nil {
		return nil
	}
	return v.ref.object
}

// Offset returns the offset of a pointer that has an Object. A number is its own.
func (v Value) Offset() Value {
	switch {
	case v.ref == nil || v.ref.object == nil:
		return v
	case v.ref.term == nil:
		return Value{bits: v.bits}
	}
	return FromTerm(v.ref.term)
}

// Term returns a number, or the offset of a pointer that has an Object, as a term.
func (v Value) Term(width uint8) *term.Term {
	if v.ref == nil || v.ref.term == nil {
		return term.Const(width, v.bits)
	}
	return v.ref.term
}

// Alternatives returns those of a conditional pointer, and nil for any other
// value. Exactly one guard holds, and no two share an object. The caller must
// not change the slice.
func (v Value) Alternatives() []Alternative {
	if v.ref == nil || v.ref.more == nil {
		return nil
	}
	return v.ref.more.alternatives
}

// Fragment reports whether v is one byte of a pointer, and which of which.
func (v Value) Fragment() (whole Value, index int, ok bool) {
	if !v.isFragment() {
		return Value{}, 0, false
	}
	return v.ref.more.whole, int(v.bits), true
}

func (v Value) isFragment() bool {
	return v.ref != nil && v.ref.more != nil && v.ref.more.alternatives == nil
}

// Equal reports whether v and w have the same structure.
func (v Value) Equal(w Value) bool {
	if v.bits != w.bits || v.ref == w.ref || v.ref == nil || w.ref == nil {
		return v == w
	}
	a, b := v.ref, w.ref
	if !a.object.Is(b.object) || (a.term == nil) != (b.term == nil) || (a.more == nil) != (b.more == nil) {
		return false
	}
	if a.more == nil {
		return a.term == nil || term.Equal(a.term, b.term)
	}
	return a.more.whole.Equal(b.more.whole) && slices.EqualFunc(a.more.alternatives, b.more.alternatives,
		func(x, y Alternative) bool { return term.Equal(x.Guard, y.Guard) && x.Value.Equal(y.Value) })
}

// Terms calls visit for each term that v is made of.
func (v Value) Terms(visit func(*term.Term)) {
	switch {
	case v.ref == nil:
	case v.ref.term != nil:
		visit(v.ref.term)
	case v.ref.more != nil:
		v.ref.more.whole.Terms(visit)
		for _, a := range v.ref.more.alternatives {
			visit(a.Guard)
			a.Value.Terms(visit)
		}
	}
}

func (v Value) String() string {
	switch {
	case v.IsPlain():
		return fmt.Sprint(v.bits)
	case v.IsNumber():
		return v.ref.term.String()
	case v.Object() != nil:
		return fmt.Sprintf("&%s+%s", v.Object(), v.Offset())
	case v.isFragment():
		return fmt.Sprintf("byte %d of %s", v.bits, v.ref.more.whole)
	}
	var parts []string
	for _, a := range v.Alternatives() {
		parts = append(parts, fmt.Sprintf("%s if %s", a.Value, a.Guard))
	}
	return "(" + strings.Join(parts, "; ") + ")"
}

// byteOf returns one of the size bytes of v.
func byteOf(v Value, size, index uint64) Value {
	switch {
	case size == 1:
		return v
	case v.IsPlain():
		return Number(v.bits >> (8 * index) & 0xff)
	case v.IsNumber():
		return FromTerm(term.Extract(v.ref.term, uint8(8*index), 8))
	}
	return Value{bits: index, ref: &ref{more: &compound{whole: v, wholeWidth: uint8(8 * size)}}}
}
