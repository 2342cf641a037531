package semantics

import (
	"math"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// IsFloatCast reports whether n is the user's conversion of a float to the integer type n.Type.
func IsFloatCast(n *icfg.Node) bool {
	return n.Kind == icfg.Assign && (n.Op == term.OpFToSI || n.Op == term.OpFToUI) && n.Type != nil
}

// IntegerRange says which floats an integer type can hold once they are truncated: those x for
// which "Least - 1 Above x" and "x < Limit" hold, in the arithmetic of x.
type IntegerRange struct {
	Least, Limit float64
	// Above is "less", or "less or equal" if Least - 1 rounds to Least.
	Above term.Op
}

// RangeOf returns the range of an integer type of some width, for floats of another.
func RangeOf(width uint8, signed bool, floatWidth uint8) IntegerRange {
	r := IntegerRange{Limit: math.Ldexp(1, int(width)), Above: term.OpFLt}
	if signed {
		r.Least, r.Limit = -r.Limit/2, r.Limit/2
	}
	if FloatConstant(floatWidth, r.Least-1) == FloatConstant(floatWidth, r.Least) {
		r.Above = term.OpFLe
	}
	return r
}

// Holds reports whether a constant lies in r.
func (r IntegerRange) Holds(x icfg.Operand) bool {
	return term.Apply(r.Above, x.Width, 1, FloatConstant(x.Width, r.Least-1).Value, x.Value) != 0 &&
		term.Apply(term.OpFLt, x.Width, 1, x.Value, FloatConstant(x.Width, r.Limit).Value) != 0
}

// FloatConstant rounds v to a float of 32 or 64 bits.
func FloatConstant(width uint8, v float64) icfg.Operand {
	if width == 32 {
		return icfg.Operand{Width: width, Value: uint64(math.Float32bits(float32(v)))}
	}
	return icfg.Operand{Width: width, Value: math.Float64bits(v)}
}
