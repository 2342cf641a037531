package cfront

import (
	"cmp"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

// defineRecord completes the type of a struct or union.
func (tt *typeTable) defineRecord(tag *syntax.Tag) {
	const mostBytes = 1 << 59 // so that offsets in bits do not overflow
	t := tt.ofTag(tag)
	pos := tt.unit.position(tag.Pos)
	if len(tag.Members) > 0 {
		pos = tt.unit.position(tag.Members[0].Pos) // the tag may have been declared elsewhere
	}
	t.definition = &icfg.Definition{InLibrary: isEmbedded(pos.File), Private: pos.File == tt.unit.name}
	fields := make([]field, len(tag.Members))
	placements := make([]placement, len(tag.Members))
	total := int64(0)
	for i := range tag.Members {
		m := &tag.Members[i]
		q := tt.build(&m.Type)
		isFlexible := q.t.kind == arrayType && i == len(tag.Members)-1
		if q.t.incomplete && !isFlexible || q.t.kind == functionType {
			tt.unit.failAt(m.Pos, "the member %s has an incomplete type", m.Name)
		}
		total += min(q.t.size, mostBytes)
		if total >= mostBytes {
			tt.unit.failAt(m.Pos, "a struct or union is too large")
		}
		fields[i] = field{name: m.Name, t: q.t, qualifiers: q.qualifiers, typeAlign: q.typeAlign}
		if m.Width != nil {
			fields[i].isBitField, fields[i].width = true, tt.bitFieldWidth(m, q.t)
			if tt.unit.options.UnsignedBitFields && q.t.tag == nil && !saysSigned(&m.Type) {
				fields[i].t = tt.integer(q.t.rank, false)
			}
			if narrow := tt.sized(int64(fields[i].width/8), fields[i].t.signed); narrow.width() == fields[i].width {
				fields[i].whole = narrow
			}
		}
		placements[i] = placement{
			packed: m.Type.Attributes.Has("packed"), requested: tt.requestedAlignment(m.Type.Attributes), typeAlign: q.align,
		}
		t.inner |= (q.qualifiers | q.t.inner) &^ syntax.Const
		t.depth = max(t.depth, q.t.depth+1)
		if q.t.variable {
			t.name = "a struct with a member of variable length"
		} else if name := q.t.unknownLayout(); name != "" {
			t.name = name
		}
	}
	tt.limitDepth(t, tag.Pos)
	t.fields, t.incomplete = fields, false
	options := tt.unit.options
	pack := cmp.Or(tag.Pack, int64(options.Pack))
	if options.Packed { // gcc then ignores the pragma
		pack = int64(options.Pack)
	}
	layOut(t, placements, recordPlacement{
		packed: tag.Attributes.Has("packed") || options.Packed, requested: tt.requestedAlignment(tag.Attributes),
		pack: pack, initialPack: int64(options.Pack),
		unnamedAlign: options.Machine.FollowsAAPCS(),
	})
}

func (tt *typeTable) bitFieldWidth(m *syntax.Member, t *ctype) uint8 {
	width, ok := tt.unit.integerConstant(m.Width)
	if !ok || !t.isInteger() || width > uint64(t.width()) || width == 0 && m.Name != "" {
		tt.unit.failAt(m.Pos, "the bit-field %s has no valid type or width", m.Name)
	}
	return uint8(width)
}

// unknownLayout says why the layout of a struct, or of an array of them, is not
// known. It is empty if that is known.
func (t *ctype) unknownLayout() string {
	for t.kind == arrayType {
		t = t.elem
	}
	if t.isRecord() {
		return t.name
	}
	return ""
}

// saysSigned reports whether a type is written with "signed", perhaps in a typedef.
func saysSigned(t *syntax.Type) bool {
	for t.Base.Kind == syntax.Named {
		t = &t.Base.Typedef.Type
	}
	return t.Base.Signed
}
