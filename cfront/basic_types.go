package cfront

import "github.com/lutra/lutra/internal/machine"

// basicTypes are the types that a machine fixes.
type basicTypes struct {
	void, boolean, char, int, uint, int64, uint64 *ctype
	size, ptrdiff, wchar                          *ctype
	float, double, longDouble                     *ctype
	// x87 is the only wide floating type that can be computed with. It is long double on x86,
	// and elsewhere serves to convert __int128.
	x87         *ctype
	voidPointer *ctype
	integers    [int128Rank + 1][2]*ctype // unsigned, then signed
	pointerSize int64
}

func newBasicTypes(m *machine.Machine) *basicTypes {
	word := m.PointerSize
	b := &basicTypes{pointerSize: word, void: &ctype{kind: voidType, size: 1, align: 1, incomplete: true}}
	for r, size := range [...]int64{1, 1, 1, 2, 4, word, 8, 16} {
		for sign := range 2 {
			b.integers[r][sign] = &ctype{kind: integerType, size: size, align: size, rank: rank(r), signed: sign == 1}
		}
	}
	b.boolean = b.integer(boolRank, false)
	b.int, b.uint = b.integer(intRank, true), b.integer(intRank, false)
	b.int64, b.uint64 = b.sized(8, true), b.sized(8, false)
	b.int64.align, b.uint64.align = m.Align64, m.Align64
	b.size, b.ptrdiff = b.sized(word, false), b.sized(word, true)
	b.float = &ctype{kind: floatType, size: 4, align: 4}
	b.double = &ctype{kind: floatType, size: 8, align: m.Align64}
	b.longDouble = &ctype{kind: floatType, size: m.LongDoubleSize, align: m.LongDoubleAlign, rank: longRank}
	b.x87 = &ctype{kind: floatType, size: 16, align: 16}
	switch m.LongDouble {
	case machine.X87:
		b.x87 = b.longDouble
	case machine.Binary128:
		b.longDouble.kind, b.longDouble.name = foreignType, "a long double of 128 bits"
	case machine.Binary64:
	}
	b.voidPointer = b.pointerTo(b.void)
	return b.forUnit(m)
}

// forUnit returns b with the char and wchar_t that a unit's flags choose.
func (b *basicTypes) forUnit(m *machine.Machine) *basicTypes {
	own, wchar := *b, m.Wchar()
	own.char, own.wchar = b.integer(plainCharRank, !m.UnsignedChar), b.sized(wchar.Size, wchar.Signed)
	if wchar.IsLong() {
		own.wchar = b.integer(longRank, wchar.Signed)
	}
	return &own
}
