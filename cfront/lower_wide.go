package cfront

import (
	"math"
	"math/big"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// Long double and __int128 are computed by the models runtime_x87.c and
// runtime_int128.c, whose functions take and give them through pointers.

// wideCall calls a function that writes a value of type t through its first argument.
func (f *builder) wideCall(t *ctype, name string, args ...icfg.Operand) value {
	result := f.temporary(t)
	f.callRuntime("__lutra_"+name, 0, append([]icfg.Operand{result.op}, args...)...)
	return result
}

func signedness(t *ctype) icfg.Operand { return constant(32, oneIf(t.signed)) }

func (f *builder) binaryWide(o operator, x, y value) value {
	t := x.t
	mayOverflow := t.kind != floatType && t.signed && o.mayOverflow()
	// As with losesBits, a quotient by zero keeps its node.
	dividesByZero := o == divide && t.kind == floatType && f.describes() && y.wide != nil && exactValue(y) != nil && exactValue(y).Sign() == 0
	if x.wide != nil && y.wide != nil && !dividesByZero && (f.isScratch || !mayOverflow || fitsWide(o, x.wide.integer(true), y.wide.integer(true))) {
		var folded *wideBits
		if t.kind == floatType {
			folded = foldWideFloat(o, x.wide, y.wide)
		} else {
			folded = foldWideInteger(o, x.wide.integer(t.signed), y.wide.integer(t.signed))
		}
		if folded == nil && t.kind == floatType && f.isStatic {
			folded = &wideBits{3 << 62, x87Infinite}
		}
		if folded != nil {
			return value{t: t, wide: folded}
		}
	}
	name := [...]string{"add", "subtract", "multiply", "divide", "remainder", "and", "or", "xor"}[o]
	if t.kind == floatType {
		return f.wideCall(t, "x87_"+name, f.address(x), f.address(y))
	}
	a, b := f.address(x), f.address(y)
	result := f.wideCall(t, "int128_"+name, a, b, signedness(t))
	if mayOverflow {
		// The check for overflow sees only narrow operations, so here is one that overflows alike.
		wrapped := f.callRuntime("__lutra_int128_"+name+"_wrapped", 32, result.op, a, b)
		f.signedOp(term.OpAdd, wrapped, constant(32, math.MaxInt32))
	}
	return result
}

// fitsWide reports whether a signed sum, difference or product fits in 128 bits.
func fitsWide(o operator, x, y *big.Int) bool {
	exact := [...]func(z, x, y *big.Int) *big.Int{(*big.Int).Add, (*big.Int).Sub, (*big.Int).Mul}[o](new(big.Int), x, y)
	return exact.Cmp(foldWideInteger(o, x, y).integer(true)) == 0
}

func (f *builder) shiftWide(o operator, x, count value) value {
	if x.wide != nil && count.isConstant() && count.op.Value < 128 {
		n := x.wide.integer(x.t.signed)
		if o == shiftLeft {
			return value{t: x.t, wide: wideInteger(n.Lsh(n, uint(count.op.Value)))}
		}
		return value{t: x.t, wide: wideInteger(n.Rsh(n, uint(count.op.Value)))}
	}
	if o == shiftLeft {
		return f.wideCall(x.t, "int128_shift_left", f.address(x), count.op)
	}
	return f.wideCall(x.t, "int128_shift_right", f.address(x), count.op, signedness(x.t))
}

// The results of a wide comparison.
const (
	orderLess = iota
	orderEqual
	orderGreater
	orderNone
)

// compareWide gives an int. o is not one of the two that are written with ">".
func (f *builder) compareWide(o operator, x, y value) icfg.Operand {
	var order icfg.Operand
	switch {
	case x.wide != nil && y.wide != nil:
		order = constant(32, orderNone)
		if a, b := exactValue(x), exactValue(y); a != nil && b != nil {
			order.Value = uint64(orderEqual + a.Cmp(b))
		}
	case x.t.kind == floatType:
		order = f.callRuntime("__lutra_x87_compare", 32, f.address(x), f.address(y))
	default:
		order = f.callRuntime("__lutra_int128_compare", 32, f.address(x), f.address(y), signedness(x.t))
	}
	return f.compareOp(o.opFor(f.uint), 32, order, constant(32, orderEqual))
}

// exactValue returns the value of an arithmetic constant, and nil for a NaN.
func exactValue(v value) *big.Float {
	switch {
	case v.wide != nil && v.t.kind == floatType:
		return v.wide.float()
	case v.wide != nil:
		return new(big.Float).SetInt(v.wide.integer(v.t.signed))
	case v.t.kind == floatType:
		x := math.Float64frombits(v.op.Value)
		if v.t.size == 4 {
			x = float64(math.Float32frombits(uint32(v.op.Value)))
		}
		if math.IsNaN(x) {
			return nil
		}
		return big.NewFloat(x)
	case v.t.signed:
		return new(big.Float).SetInt64(term.Signed(v.op.Width, v.op.Value))
	}
	return new(big.Float).SetUint64(v.op.Value)
}

// floatConstant is floatValue for a type that may be a long double of 128 bits.
func (f *builder) floatConstant(t *ctype, x *big.Float) value {
	if t.kind == foreignType {
		return f.unsupported(t.name, t)
	}
	return floatValue(t, x)
}

// floatValue rounds x to a floating type. A nil x is a NaN.
func floatValue(t *ctype, x *big.Float) value {
	switch {
	case x == nil && t.isWide():
		return value{t: t, wide: &wideBits{3 << 62, x87Infinite}}
	case t.isWide():
		return value{t: t, wide: wideFloat(x)}
	case x == nil && t.size == 4:
		return integerValue(t, 0x7fc00000)
	case x == nil:
		return integerValue(t, 0x7ff8<<48)
	case t.size == 4:
		rounded, _ := x.Float32()
		return integerValue(t, uint64(math.Float32bits(rounded)))
	}
	rounded, _ := x.Float64()
	return integerValue(t, math.Float64bits(rounded))
}

// convertWide converts between scalars of which at least one is wide.
func (f *builder) convertWide(v value, to *ctype) value {
	from := v.t
	if from.kind == to.kind && from.size == to.size {
		v.t = to
		return v
	}
	if v.isConstant() {
		if result, ok := f.foldWideConversion(v, to); ok {
			return result
		}
	}
	switch {
	case from.isWide() && from.isInteger():
		return f.fromInt128(v, to)
	case from.kind == floatType && !from.isWide():
		return f.convert(f.wideCall(f.x87, "x87_from_double", f.convert(v, f.double).op), to)
	case from.kind != floatType && to.isInteger():
		result := f.temporary(to)
		signed := from.signed || from.kind == pointerType
		low, high := f.resize(v.op, 64, signed), constant(64, 0)
		if signed {
			high = f.withConstant(term.OpAShr, low, 63)
		}
		f.storeBytes(result, 0, low)
		f.storeBytes(result, 8, high)
		return result
	case from.kind != floatType:
		return f.fromInt128(f.convert(v, f.integer(int128Rank, true)), to)
	case to.kind == floatType:
		return value{t: to, op: f.callRuntime("__lutra_x87_narrow", to.width(), f.address(v), constant(32, uint64(to.size)))}
	}
	wide := f.integer(int128Rank, to.signed)
	return f.convert(f.wideCall(wide, "x87_to_integer", f.address(v), constant(32, uint64(to.size)), signedness(to)), to)
}

func (f *builder) fromInt128(v value, to *ctype) value {
	switch {
	case to.kind != floatType:
		return f.convert(f.load(v.part(f.uint64, 0)), to)
	case to.isWide():
		return f.wideCall(to, "x87_from_integer", f.address(v), signedness(v.t), constant(32, 0))
	}
	// Rounding to odd first keeps the second rounding right.
	return f.convert(f.wideCall(f.x87, "x87_from_integer", f.address(v), signedness(v.t), constant(32, 1)), to)
}

func (f *builder) foldWideConversion(v value, to *ctype) (result value, ok bool) {
	if v.t.kind == pointerType {
		v.t = f.ptrdiff // gcc extends its sign
	}
	x := exactValue(v)
	if to.kind == floatType {
		return floatValue(to, x), x != nil || f.isStatic
	}
	if x == nil || x.IsInf() {
		return result, false
	}
	n, _ := x.Int(nil)
	if to.isWide() {
		return value{t: to, wide: wideInteger(n)}, true
	}
	return f.convert(integerValue(f.uint64, wideInteger(n).low), to), true
}
