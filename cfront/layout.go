package cfront

import "modernc.org/cc/v4"

// recordSource is a struct or union of cc's.
type recordSource interface {
	cc.Type
	NumFields() int
	FieldByIndex(int) *cc.Field
}

func (tt *typeTable) record(kind typeKind, source recordSource) *ctype {
	first := source.FieldByIndex(0)
	if first == nil {
		return &ctype{kind: kind, align: max(requestedAlignment(source), 1), incomplete: source.IsIncomplete()}
	}
	if t := tt.records[first]; t != nil {
		if t.incomplete {
			failAt(tt.unit.linker.working, "a struct or union contains itself")
		}
		return t
	}
	t := &ctype{kind: kind, tag: first, incomplete: true}
	tt.records[first] = t
	trusted := true
	for i := range source.NumFields() {
		from := source.FieldByIndex(i)
		f := field{name: from.Name(), t: tt.convert(from.Type()), offset: from.Offset(), qualifiers: qualifiersOf(from.Type())}
		if from.IsBitfield() {
			f.isBitField, f.width = true, uint8(from.ValueBits())
			f.offset += int64(from.OffsetBits() / 8)
			f.shift = uint8(from.OffsetBits() % 8)
			trusted = trusted && requestedAlignment(from.Type()) == 0
		}
		elem := f.t
		for elem.kind == arrayType {
			elem = elem.elem
		}
		if f.t.isVariable() {
			t.name = "a struct with a member of variable length"
		} else if elem.isRecord() && elem.name != "" {
			t.name = elem.name
		}
		trusted = trusted && !elem.laidOutHere && (f.t.incomplete || f.t.size == from.Type().Size())
		t.fields = append(t.fields, f)
	}
	t.size, t.align, t.incomplete = max(source.Size(), 0), int64(max(source.Align(), 1)), false
	switch {
	case trusted || t.name != "":
	case tt.unit.packs:
		t.name = "a struct with members of unusual layout, in a unit with #pragma pack"
	default:
		layOut(t, source)
	}
	return t
}

func isPacked(t cc.Type) bool { return t.Attributes() != nil && t.Attributes().Packed() }

// layOut places the members of a struct or union by gcc's rules, where cc has
// the size or the alignment of one of them wrong.
func layOut(t *ctype, source recordSource) {
	roundUp := func(n, unit int64) int64 { return (n + unit - 1) / unit * unit }
	var next, end int64 // in bits
	t.align, t.laidOutHere = max(requestedAlignment(source), 1), true
	for i := range t.fields {
		f, from := &t.fields[i], source.FieldByIndex(i)
		requested := requestedAlignment(from.Type())
		if d := from.Declarator(); d != nil {
			requested = max(requested, int64(d.Alignas()))
		}
		// A packed enum or struct is packed within; that says nothing of where it goes.
		packed := isPacked(source) || isPacked(from.Type()) && f.t.enum == nil && !f.t.isRecord()
		align, width := f.t.align, 8*f.t.size
		if packed && (!f.isBitField || f.width > 0) {
			align = 1
		}
		if f.isBitField {
			width = int64(f.width)
		}
		if next = roundUp(next, max(8*requested, 1)); !f.isBitField || width == 0 || !packed && next%(8*align)+width > 8*f.t.size {
			next = roundUp(next, 8*align)
		}
		if !f.isBitField || f.name != "" {
			t.align = max(t.align, align, requested)
		}
		f.offset, f.shift, end = next/8, uint8(next%8), max(end, next+width)
		if t.kind == structType {
			next += width
		}
	}
	t.size = roundUp(end, 8*t.align) / 8
}

// recheckConstants evaluates anew the constants that cc's types depend on. It
// is for a unit with layouts that cc gets wrong, and so sizeof too.
func (u *unit) recheckConstants() {
	same := func(e cc.ExpressionNode) {
		if e == nil {
			return
		}
		n, ok := u.integerConstant(e)
		if ok && e.Value() != cc.Int64Value(n) && e.Value() != cc.UInt64Value(n) {
			failAt(position(e), "a constant here that depends on a packed enum, a machine mode or an aligned bit-field is not supported")
		}
	}
	walk(u.ast.TranslationUnit, func(n cc.Node) {
		switch n := n.(type) {
		case *cc.Enumerator:
			same(n.ConstantExpression)
		case *cc.StructDeclarator:
			same(n.ConstantExpression)
		case *cc.StaticAssertDeclaration:
			if holds, ok := u.integerConstant(n.ConstantExpression); ok && holds == 0 {
				failAt(position(n), "assertion failed: %s", n.Token4.SrcStr())
			}
		}
	})
}
