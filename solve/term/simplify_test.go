package term_test

import (
	"testing"

	"github.com/lutra/lutra/solve/internal/backendtest"
	. "github.com/lutra/lutra/solve/term"
)

func k32(v int64) *Term      { return Const(32, uint64(v)) }
func k8(v int64) *Term       { return Const(8, uint64(v)) }
func plus(a, b *Term) *Term  { return Binary(OpAdd, a, b) }
func minus(a, b *Term) *Term { return Binary(OpSub, a, b) }
func times(a, b *Term) *Term { return Binary(OpMul, a, b) }
func zext(a *Term) *Term     { return Unary(OpZExt, 32, a) }
func sext(a *Term) *Term     { return Unary(OpSExt, 32, a) }

func TestSimplifiedForms(t *testing.T) {
	x, y, c, d, b := Var(32, 1), Var(32, 2), Var(8, 3), Var(8, 4), Var(1, 5)
	less := Binary(OpSlt, x, y)
	table := NewConstTable(8, []uint64{7, 7, 7, 7, 1, 2})
	for name, test := range map[string]struct{ got, want *Term }{
		"constants gather":       {plus(minus(plus(x, k32(5)), k32(2)), plus(y, k32(-3))), plus(y, x)},
		"a difference cancels":   {minus(plus(x, y), plus(y, k32(1))), plus(x, k32(-1))},
		"like terms gather":      {plus(plus(plus(x, y), y), y), plus(x, times(y, k32(3)))},
		"a shift is a product":   {Binary(OpShl, plus(x, k32(1)), k32(2)), plus(times(k32(4), x), k32(4))},
		"an offset is an index":  {Binary(OpUDiv, times(plus(zext(c), k32(2)), k32(4)), k32(4)), plus(zext(c), k32(2))},
		"a remainder":            {minus(x, times(Binary(OpSDiv, x, k32(10)), k32(10))), Binary(OpSRem, x, k32(10))},
		"an offset leaves":       {Unary(OpSExt, 64, plus(zext(c), k32(-6))), plus(Unary(OpZExt, 64, c), Const(64, 1<<64-6))},
		"extensions collapse":    {Unary(OpSExt, 64, zext(c)), Unary(OpZExt, 64, c)},
		"promotion is undone":    {Extract(plus(sext(c), k32(1)), 0, 8), plus(c, k8(1))},
		"a shifted byte":         {Extract(And(Binary(OpLShr, x, k32(8)), k32(255)), 0, 8), Extract(x, 8, 8)},
		"truth survives int":     {Binary(OpNe, zext(less), k32(0)), less},
		"logical not":            {Eq(zext(less), k32(0)), Binary(OpSle, y, x)},
		"bitwise truth":          {Binary(OpNe, And(zext(less), zext(b)), k32(0)), And(b, less)},
		"unsigned char compares": {Binary(OpSlt, k32(100), zext(c)), Binary(OpUle, k8(101), c)},
		"signed char compares":   {Binary(OpSle, sext(c), k32(-3)), Binary(OpSlt, c, k8(-2))},
		"two chars compare":      {Eq(sext(c), sext(d)), Eq(d, c)},
		"an equation is solved":  {Eq(minus(sext(c), k32('0')), k32(7)), Eq(c, k8('7'))},
		"a range decides":        {Binary(OpSlt, minus(sext(c), sext(d)), k32(256)), Bool(true)},
		"alignment decides":      {Eq(times(x, k32(4)), k32(6)), Bool(false)},
		"a choice compares":      {Binary(OpSlt, Ite(less, k32(-1), k32(1)), k32(0)), less},
		"a known operand":        {And(less, Or(b, Not(less))), And(b, less)},
		"absorption":             {Or(less, And(b, less)), less},
		"a contradiction":        {And(less, Not(less)), Bool(false)},
		"a uniform stretch":      {Select(table, And(c, k8(3))), k8(7)},
		"a chosen index":         {Select(table, Ite(b, k8(4), k8(5))), Ite(b, k8(1), k8(2))},
	} {
		if !Equal(test.got, test.want) {
			t.Errorf("%s: got %v, want %v", name, test.got, test.want)
		}
	}
}

func TestBytesReassemble(t *testing.T) {
	x, c, h := Var(32, 1), Var(8, 2), Var(16, 3)
	for _, word := range []*Term{
		x, plus(x, k32(1)), times(x, k32(256)), zext(c), sext(c), sext(h), zext(h), plus(sext(c), k32(1)), plus(zext(c), k32(1)),
		Concat(h, Concat(c, c)), Binary(OpLShr, x, Var(32, 4)),
	} {
		joined := Extract(word, 0, 8)
		for low := uint8(8); low < 32; low += 8 {
			joined = Concat(Extract(word, low, 8), joined)
		}
		if !Equal(joined, word) {
			t.Errorf("the bytes of %v joined to %v", word, joined)
		}
	}
}

func TestDeepAndSharedTermsAreWalkedOnce(t *testing.T) {
	doubled := func() *Term {
		x := Var(32, 1)
		for range 200 {
			x = times(x, plus(x, Var(32, 2)))
		}
		return x
	}
	for _, build := range []func() *Term{doubled, func() *Term { return backendtest.Deep(100_000) }} {
		a, b := build(), build()
		if !Equal(a, b) {
			t.Error("terms that were built alike differ")
		}
		want := Eval(a, func(*Term) uint64 { return 3 })
		if got := Substitute(a, func(v *Term) *Term { return Const(v.Width(), 3) }); !got.IsConst() || got.Value() != want {
			t.Errorf("substitution gave %v, and evaluation %d", got, want)
		}
		if len(a.String()) > 10_000 {
			t.Errorf("printed %d bytes", len(a.String()))
		}
	}
}

func BenchmarkCompareChar(b *testing.B) {
	c := Var(8, 1)
	b.ReportAllocs()
	for b.Loop() {
		Binary(OpSlt, k32(100), zext(c))
	}
}

func BenchmarkAccumulate(b *testing.B) {
	x, c := Var(32, 1), Var(8, 2)
	b.ReportAllocs()
	for b.Loop() {
		plus(times(x, k32(10)), minus(zext(c), k32('0')))
	}
}
