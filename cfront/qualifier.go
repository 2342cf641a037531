package cfront

import "modernc.org/cc/v4"

// qualifiers are those of an object that is pointed to, or of a place. Only
// _Generic and __builtin_types_compatible_p depend on them.
type qualifiers uint8

const (
	isConst qualifiers = 1 << iota
	isVolatile
	// inDoubt stands for the qualifiers of a pointer, which cc misplaces.
	inDoubt
)

func qualifiersOf(t cc.Type) qualifiers {
	var q qualifiers
	if a := t.Attributes(); a != nil {
		q = isConst*qualifiers(oneIf(a.IsConst())) | isVolatile*qualifiers(oneIf(a.IsVolatile()))
	}
	switch t := t.(type) {
	case *cc.ArrayType:
		return qualifiersOf(t.Elem())
	case *cc.PointerType:
		return inDoubt * qualifiers(oneIf(q != 0))
	}
	return q
}

func qualifier(q *cc.TypeQualifier) qualifiers {
	switch {
	case q != nil && q.Case == cc.TypeQualifierConst:
		return isConst
	case q != nil && q.Case == cc.TypeQualifierVolatile:
		return isVolatile
	}
	return 0
}

// targetQualifiers returns those of what a pointer points to.
func targetQualifiers(t *cc.PointerType) qualifiers {
	if t.Elem().Kind() == cc.Ptr {
		return qualifiersOf(t) | qualifiersOf(t.Elem())
	}
	return qualifiersOf(t.Elem())
}

func (b *basicTypes) qualifiedPointer(to *ctype, q qualifiers) *ctype {
	t := b.pointerTo(to)
	if q == 0 {
		return t
	}
	return &ctype{kind: pointerType, size: t.size, align: t.align, elem: to, qualifiers: q}
}

// typeName converts the type of a cast or the like. cc drops its qualifiers, so
// they are read from the syntax; top are those of the type itself.
func (tt *typeTable) typeName(n *cc.TypeName) (t *ctype, top qualifiers) {
	add := func(q *cc.TypeQualifier) { top |= qualifier(q) }
	for l := n.SpecifierQualifierList; l != nil; l = l.SpecifierQualifierList {
		add(l.TypeQualifier)
	}
	t = tt.convert(n.Type())
	d := n.AbstractDeclarator
	switch {
	case d == nil || t.kind != pointerType:
		return t, top
	case d.DirectAbstractDeclarator != nil:
		if t.target().kind != functionType && top != 0 {
			t = tt.qualifiedPointer(t.target(), inDoubt)
		}
		return t, 0
	}
	for p := d.Pointer; p != nil; p = p.Pointer {
		t = t.target()
	}
	for p := d.Pointer; p != nil; p = p.Pointer {
		t, top = tt.qualifiedPointer(t, top), 0
		if p == d.Pointer && p.Pointer == nil {
			t = tt.qualifiedPointer(t.elem, t.qualifiers|targetQualifiers(n.Type().(*cc.PointerType))) // of a typedef
		}
		for l := p.TypeQualifiers; l != nil; l = l.TypeQualifiers {
			add(l.TypeQualifier)
		}
	}
	return t, top
}

// qualify adds the qualifiers among a member's specifiers, which cc drops.
func (f *field) qualify(q qualifiers, d *cc.Declarator) {
	if d == nil || q == 0 {
		return
	}
	switch {
	case d.Pointer == nil && d.DirectDeclarator.Declarator == nil:
		f.qualifiers |= q
	case f.t.kind == pointerType:
		qualified := *f.t
		if qualified.qualifiers = q; d.Pointer == nil || d.Pointer.Pointer != nil {
			qualified.qualifiers = inDoubt
		}
		f.t = &qualified
	default:
		f.qualifiers |= inDoubt
	}
}

// sameType is compatible, with the qualifiers of what pointers point to.
func sameType(a, b *ctype) truth {
	if !compatible(a, b) {
		return never
	}
	answer := always
	for ; a.kind == pointerType || a.kind == arrayType; a, b = a.target(), b.target() {
		if (a.qualifiers|b.qualifiers)&inDoubt != 0 {
			answer = sometimes
		} else if a.qualifiers != b.qualifiers {
			return never
		}
	}
	return answer
}
