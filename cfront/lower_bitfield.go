package cfront

import (
	"iter"
	"math/bits"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// piece is a part of a bit-field that one load can reach.
type piece struct {
	offset       int64 // from the field's first byte
	unit         uint8 // the width of the load
	shift, width uint8 // the field's bits within it
	done         uint8 // how many bits of the field earlier pieces hold
}

// pieces covers exactly the bytes of a bit-field. A wider access could reach
// past a packed struct, or split a pointer that lies next to the field.
func (b *field) pieces() iter.Seq[piece] {
	return func(yield func(piece) bool) {
		for p := (piece{shift: b.shift}); p.done < b.width; {
			bytes := (uint(p.shift) + uint(b.width-p.done) + 7) / 8
			p.unit = 8 << min(bits.Len(bytes)-1, 3)
			p.width = min(b.width-p.done, p.unit-p.shift)
			if !yield(p) {
				return
			}
			p = piece{offset: p.offset + int64(p.unit/8), done: p.done + p.width}
		}
	}
}

// bitFieldType is the type of the value of a bit-field.
func bitFieldType(b *field) *ctype {
	if b.width == b.t.width() || b.t.isBool() {
		return b.t
	}
	if b.whole != nil {
		return b.whole
	}
	t := b.t.variant()
	t.bits = b.width
	return t
}

// extract gives width bits of x from bit low up, extended.
func (f *builder) extract(x icfg.Operand, low, width uint8, signed bool) icfg.Operand {
	if signed {
		x = f.withConstant(term.OpShl, x, uint64(x.Width-low-width))
		return f.withConstant(term.OpAShr, x, uint64(x.Width-width))
	}
	x = f.withConstant(term.OpLShr, x, uint64(low))
	if low+width == x.Width {
		return x
	}
	return f.withConstant(term.OpAnd, x, term.Mask(width))
}

func (f *builder) loadBitField(place value) value {
	b, t := place.bitField, place.t
	if t.isWide() {
		return f.unsupported("a bit-field of type __int128", b.t)
	}
	result := constant(t.width(), 0)
	for p := range b.pieces() {
		signed := t.signed && p.done+p.width == b.width
		x := f.extract(f.loadBytes(place, p.offset, p.unit), p.shift, p.width, signed)
		x = f.withConstant(term.OpShl, f.resize(x, t.width(), signed), uint64(p.done))
		result = f.binaryOp(term.OpOr, result, x)
	}
	return value{t: t, op: result}
}

func (f *builder) storeBitField(place, v value) value {
	if place.t.isWide() {
		return f.unsupported("a bit-field of type __int128", place.bitField.t, place.op)
	}
	for p := range place.bitField.pieces() {
		x := f.resize(f.withConstant(term.OpLShr, v.op, uint64(p.done)), p.unit, false)
		if p.width < p.unit {
			mask := term.Mask(p.width) << p.shift
			x = f.withConstant(term.OpAnd, f.withConstant(term.OpShl, x, uint64(p.shift)), mask)
			old := f.loadBytes(place, p.offset, p.unit)
			x = f.binaryOp(term.OpOr, f.withConstant(term.OpAnd, old, ^mask), x)
		}
		f.storeBytes(place, p.offset, x)
	}
	return v
}
