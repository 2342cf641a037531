package cfront

import "cmp"

// placement is what a member's declaration says of where it goes.
type placement struct {
	packed    bool
	requested int64 // by an attribute or _Alignas
	typeAlign int64 // by a typedef; unlike any other, it may be less than the natural one
}

// recordPlacement is what holds for all the members.
type recordPlacement struct {
	packed    bool
	requested int64
	pack      int64 // the limit of #pragma pack, or 0
	// initialPack is that of -fpack-struct=N, or 0. It alone limits a bit-field of no width.
	initialPack int64
	// unnamedAlign says that a bit-field with no name aligns its struct too.
	unnamedAlign bool
}

// layOut places the members of a struct or union by gcc's rules.
func layOut(t *ctype, placements []placement, record recordPlacement) {
	pack := record.pack
	capped := func(align int64) int64 {
		if pack > 0 {
			return min(align, pack)
		}
		return align
	}
	roundUp := func(n, unit int64) int64 { return (n + unit - 1) / unit * unit }
	var next, end int64 // in bits
	t.align = max(record.requested, 1)
	for i, p := range placements {
		f := &t.fields[i]
		natural, width, packed := f.t.align, 8*f.t.size, p.packed || record.packed
		if p.typeAlign > 0 {
			natural = p.typeAlign
		}
		align := capped(max(natural, p.requested))
		if packed && (pack == 0 || !f.isBitField) {
			align = capped(max(p.requested, 1))
		}
		if f.isBitField && f.width == 0 {
			natural = min(natural, cmp.Or(record.initialPack, natural))
			align = natural
		}
		if f.isBitField {
			width = int64(f.width)
			next = roundUp(next, max(8*capped(p.requested), 1))
			if straddles := roundUp(next%(8*natural)+width, 8*natural) > 8*f.t.size; width == 0 || straddles && !packed && pack == 0 {
				next = roundUp(next, 8*natural)
			}
		} else {
			next = roundUp(next, 8*align)
			f.align = align
		}
		if !f.isBitField || f.name != "" || record.unnamedAlign {
			t.align = max(t.align, align)
		}
		f.offset, f.shift, end = next/8, uint8(next%8), max(end, next+width)
		if t.kind == structType {
			next += width
		}
	}
	t.size = roundUp(end, 8*t.align) / 8
}
