package cfront

import (
	"math"
	"math/bits"
	"strings"

	"modernc.org/cc/v4"

	"github.com/lutra/lutra/cfront/internal/ccfix"
)

// enumeratorValue returns the bits of an enumeration constant, and its sign.
func enumeratorValue(e *cc.Enumerator) (n uint64, negative bool) {
	switch v := e.Value().(type) {
	case cc.Int64Value:
		return uint64(v), v < 0
	case cc.UInt64Value:
		return uint64(v), false
	}
	failAt(position(e), "the value of %s is not an integer constant", e.Token.SrcStr())
	return 0, false
}

// enumerator returns an enumeration constant, which is an int if it fits one.
func (u *unit) enumerator(e *cc.Enumerator) value {
	n, negative := enumeratorValue(e)
	if negative && int64(n) >= math.MinInt32 || n <= math.MaxInt32 {
		return integerValue(u.types.int, n)
	}
	t := u.types.convert(e.Type())
	return integerValue(u.types.integer(t.rank, t.signed && negative), n)
}

// enum gives gcc's type, which is unsigned unless a value is negative.
func (tt *typeTable) enum(source *cc.EnumType) *ctype {
	list := source.Enumerators()
	if len(list) == 0 {
		return tt.uint
	}
	signed, length := false, 0
	for _, e := range list {
		n, negative := enumeratorValue(e)
		if negative {
			signed, n = true, ^n
		}
		length = max(length, bits.Len64(n))
	}
	size := min(int64(length+int(oneIf(signed))+7)/8, 8)
	if !strings.HasPrefix(list[len(list)-1].Token.SrcStr(), ccfix.PackedMark) && !tt.unit.options.Machine.ShortEnums {
		size = max(size, 4)
	}
	t := *tt.sized(size, signed)
	if fixed := tt.convert(source.UnderlyingType()); fixed.size != tt.sized(max(size, 4), signed).size {
		t = *fixed // "enum e : T"
	}
	t.enum, t.pointer = list[0], nil
	return &t
}
