package cfront

import "github.com/lutra/lutra/icfg"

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
			s.Kind, s.Elem = icfg.Pointer, shape(t.elem)
		case t.kind == arrayType || t.kind == complexType:
			s.Kind, s.Elem = icfg.Array, shape(t.elem)
		case t.kind == functionType:
			s.Kind, s.Size = icfg.Func, 0
		case t.isRecord():
			s.Kind = icfg.Struct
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
