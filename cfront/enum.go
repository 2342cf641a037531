package cfront

import (
	"math"

	"modernc.org/cc/v4"
)

// enumerator returns the value of an enumeration constant: an int if it fits.
func (u *unit) enumerator(e *cc.Enumerator) value {
	var n uint64
	negative := false
	switch v := e.Value().(type) {
	case cc.Int64Value:
		n, negative = uint64(v), v < 0
	case cc.UInt64Value:
		n = uint64(v)
	default:
		failAt(position(e), "the value of %s is not an integer constant", e.Token.SrcStr())
	}
	if negative && int64(n) >= math.MinInt32 || n <= math.MaxInt32 {
		return integerValue(u.types.int, n)
	}
	return integerValue(u.types.convert(e.Type()), n)
}
