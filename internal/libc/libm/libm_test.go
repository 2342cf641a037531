package libm

import (
	"math"
	"testing"
)

// The comparison with glibc over many operands is testdata/native/math.c, one
// directory up. These are identities that need no C compiler.
func TestExactCases(t *testing.T) {
	for _, c := range []struct {
		name       string
		x, y, want float64
	}{
		{"exp", 1, 0, math.E},
		{"exp", 710, 0, math.Inf(1)},
		{"exp", -1e9, 0, 0},
		{"exp2", -1074, 0, math.SmallestNonzeroFloat64},
		{"exp10", -5, 0, 1e-5},
		{"log", 10, 0, math.Ln10},
		{"log", 0, 0, math.Inf(-1)},
		{"log2", 0x1p-1074, 0, -1074},
		{"log10", 1e15, 0, 15},
		{"pow", 10, -300, 1e-300},
		{"pow", -3, 5, -243},
		{"pow", 2, 0.5, math.Sqrt2},
		{"sin", math.Pi, 0, math.Pi - 0x1.921fb54442d18p1},
		{"acos", -1, 0, math.Pi},
		{"asin", 1, 0, math.Pi / 2},
		{"atan2", -1, -1, -3 * math.Pi / 4},
		{"hypot", 3e300, 0, 3e300},
		{"tanh", 800, 0, 1},
		{"lgamma", math.Inf(-1), 0, math.Inf(1)},
	} {
		if got, ok := Eval(c.name, c.x, c.y); !ok || got != c.want {
			t.Errorf("%s(%v, %v) = %v, %v; want %v", c.name, c.x, c.y, got, ok, c.want)
		}
	}
	if _, ok := Eval("j0", 1, 0); ok {
		t.Error("j0 is known")
	}
}
