package cfront

import (
	"math"
	"math/bits"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/solve/term"
)

// extended returns the value of an integer constant in 64 bits, and its sign.
func extended(v value) (n uint64, negative bool) {
	if !v.t.signed {
		return v.op.Value, false
	}
	signed := term.Signed(v.op.Width, v.op.Value)
	return uint64(signed), signed < 0
}

// defineEnumerator gives an enumeration constant its value, which is an int if it
// fits one.
func (tt *typeTable) defineEnumerator(d *syntax.Decl) {
	f := tt.unit.scratch(nil)
	f.at(d.Pos)
	v := integerValue(tt.int, 0)
	if d.Init != nil {
		v = f.expr(d.Init.X)
	} else if d.Prev != nil {
		last := tt.enumerators[d.Prev]
		v = f.binary(add, f.convert(last, tt.sized(8, last.t.signed || last.t.size < 8)), integerValue(tt.int, 1))
	}
	if !v.t.isInteger() || !v.isConstant() || !f.isPure() {
		tt.unit.failAt(d.Pos, "the value of %s is not an integer constant", d.Name)
	}
	if v.t.isWide() {
		v = f.convert(v, tt.sized(8, v.t.signed))
	}
	t := v.t
	n, negative := extended(v)
	if tag := d.Type.Base.Tag; tag.Underlying != nil {
		t = tt.ofTag(tag)
	} else if negative && int64(n) >= math.MinInt32 || n <= math.MaxInt32 {
		t = tt.int
	}
	tt.enumerators[d] = integerValue(t, n)
}

// defineEnum gives an enum gcc's type, which is unsigned unless a value is negative.
func (tt *typeTable) defineEnum(tag *syntax.Tag) {
	if tag.Underlying != nil {
		return
	}
	signed, length := false, 0
	for _, d := range tag.Enumerators {
		n, negative := extended(tt.enumerators[d])
		if negative {
			signed, n = true, ^n
		}
		length = max(length, bits.Len64(n))
	}
	size := min(int64(length+int(oneIf(signed))+7)/8, 8)
	if !tag.Attributes.Has("packed") && !tt.unit.options.Machine.ShortEnums {
		size = max(size, 4)
	}
	underlying := tt.sized(size, signed)
	if mode := tag.Attributes.Text("mode"); mode != "" {
		underlying = tt.withMode(underlying, mode)
	}
	t := tt.ofTag(tag)
	*t = *underlying.variant()
	t.tag = tag
	for _, d := range tag.Enumerators {
		if v := tt.enumerators[d]; v.t != tt.int && t.fitsRegister() {
			n, _ := extended(v)
			tt.enumerators[d] = integerValue(t, n)
		}
	}
}
