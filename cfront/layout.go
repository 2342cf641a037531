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
	for i := range source.NumFields() {
		from := source.FieldByIndex(i)
		f := field{name: from.Name(), t: tt.convert(from.Type()), offset: from.Offset(), qualifiers: qualifiersOf(from.Type())}
		if from.IsBitfield() {
			f.isBitField, f.width = true, uint8(from.ValueBits())
			f.offset += int64(from.OffsetBits() / 8)
			f.shift = uint8(from.OffsetBits() % 8)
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
		t.fields = append(t.fields, f)
	}
	t.size, t.align, t.incomplete = max(source.Size(), 0), int64(max(source.Align(), 1)), false
	if record := tt.unit.syntax.records[first]; record != nil && t.name == "" {
		tt.unit.layOut(t, record)
	}
	return t
}
