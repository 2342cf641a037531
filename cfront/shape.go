package cfront

import (
	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

// shapeOf describes t for the IR. It does not recurse, since pointers can chain any
// number of structs.
func shapeOf(root *ctype) *icfg.Type {
	var work []*ctype
	shape := func(t *ctype) *icfg.Type {
		if t.shape == nil {
			t.shape, work = &icfg.Type{Size: t.size}, append(work, t)
		}
		return t.shape
	}
	for shape(root); len(work) > 0; {
		t := work[len(work)-1]
		work = work[:len(work)-1]
		if t.isRecord() && t.tag != nil {
			t.shape.Tag = t.tag.Name
		}
		switch s := t.shape; {
		case t.incomplete && t.kind != arrayType:
			s.Size = 0
		case t.isBool():
			s.Kind = icfg.Bool
		case t.isInteger() && t.signed:
			s.Kind = icfg.Signed
		case t.isInteger():
			s.Kind = icfg.Unsigned
		case t.kind == floatType:
			s.Kind = icfg.Float
		case t.kind == pointerType:
			s.Kind, s.Elem, s.Const = icfg.Pointer, shape(t.elem), t.qualifiers&syntax.Const != 0
		case t.kind == arrayType || t.kind == complexType:
			s.Kind, s.Elem = icfg.Array, shape(t.elem)
		case t.kind == functionType:
			s.Kind, s.Size, s.Result = icfg.Func, 0, shape(t.elem)
		case t.isRecord():
			s.Kind, s.Definition = icfg.Struct, t.definition
			if t.kind == unionType {
				s.Kind = icfg.Union
			}
			for _, f := range t.fields {
				if !f.isBitField {
					s.Fields = append(s.Fields, icfg.Field{Name: f.name, Offset: f.offset, Type: shape(f.t)})
				}
			}
		}
	}
	return root.shape
}

// shapeOf is nil in a query, which may come before a struct is complete.
func (f *builder) shapeOf(t *ctype) *icfg.Type {
	if f.isQuery() {
		return nil
	}
	return shapeOf(t)
}

// selection is a member of a struct or a union.
type selection struct {
	record *ctype
	field  *field
}

// memberOf describes a selection for the IR, if there is one.
func (f *builder) memberOf(s selection) *icfg.Member {
	if s.field == nil || !f.describes() || f.isQuery() {
		return nil
	}
	if s.field.member == nil {
		s.field.member = &icfg.Member{Record: shapeOf(s.record), Name: s.field.name, Offset: s.field.offset, BitField: s.field.isBitField}
	}
	return s.field.member
}

// noteCast lists the conversion of a pointer. If that is to void or to characters, it returns
// what the pointer led to before, for the next cast of a chain.
func (f *builder) noteCast(v value, to *ctype) (pointee *ctype) {
	if v.t.kind != pointerType || to.kind != pointerType || !f.describes() || f.isQuery() {
		return nil
	}
	isUntyped := func(t *ctype) bool {
		return t.kind == voidType || t.kind == functionType || t.isInteger() && t.size == 1
	}
	from := v.t.elem
	if isUntyped(from) {
		from = v.pointee
	}
	if from == nil || isUntyped(to.elem) {
		return from
	}
	if !compatible(from, to.elem) {
		if cast := (icfg.PointerCast{From: shapeOf(from), To: shapeOf(to.elem)}); !f.linker.casts[cast] {
			f.linker.casts[cast], f.linker.program.Casts = true, append(f.linker.program.Casts, cast)
		}
	}
	return nil
}
