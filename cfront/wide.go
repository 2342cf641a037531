package cfront

import (
	"encoding/binary"
	"math"
	"math/big"
)

// wideBits is the encoding of a constant __int128 or x87 long double.
type wideBits struct{ low, high uint64 }

const (
	x87Bias     = 16383
	x87Infinite = 0x7fff // the exponent of an infinity or a NaN
	x87Sign     = 0x8000
)

func (w *wideBits) bytes(size int64) []byte {
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, w.low), w.high)[:size]
}

func (w *wideBits) integer(signed bool) *big.Int {
	n := new(big.Int).SetUint64(w.high)
	if signed {
		n.SetInt64(int64(w.high))
	}
	return n.Lsh(n, 64).Add(n, new(big.Int).SetUint64(w.low))
}

// wideInteger encodes n modulo 2^128.
func wideInteger(n *big.Int) *wideBits {
	mask := new(big.Int).SetUint64(math.MaxUint64)
	high := new(big.Int).Rsh(n, 64)
	return &wideBits{new(big.Int).And(n, mask).Uint64(), high.And(high, mask).Uint64()}
}

// float returns the value of a long double, and nil for a NaN.
func (w *wideBits) float() *big.Float {
	x := new(big.Float).SetUint64(w.low)
	switch exponent := int(w.high & x87Infinite); {
	case exponent != x87Infinite:
		x.SetMantExp(x, max(exponent, 1)-x87Bias-63)
	case w.low<<1 != 0:
		return nil
	default:
		x.SetInf(false)
	}
	if w.high&x87Sign != 0 {
		x.Neg(x)
	}
	return x
}

// exactPrecision is so far above 64 bits that rounding a sum, product or
// quotient to it first does not change how it rounds to a long double.
const exactPrecision = 256

// wideFloat rounds x to a long double.
func wideFloat(x *big.Float) *wideBits {
	w := &wideBits{high: x87Sign * oneIf(x.Signbit())}
	if x.Sign() == 0 {
		return w
	}
	exponent := x87Infinite
	if !x.IsInf() {
		exponent = max(x.MantExp(nil)-1+x87Bias, 1)
	}
	if exponent < x87Infinite {
		// Adding 2^64 leaves no room for a fraction, which rounds it away.
		scaled := new(big.Float).SetMantExp(new(big.Float).Abs(x), x87Bias+63-exponent)
		sum := new(big.Float).SetPrec(65).Add(scaled, big.NewFloat(1<<64))
		n, _ := sum.Int(nil)
		w.low = wideInteger(n).low
		if n.BitLen() > 65 {
			w.low, exponent = 1<<63, exponent+1
		}
	}
	switch {
	case exponent >= x87Infinite:
		w.low, exponent = 1<<63, x87Infinite
	case w.low>>63 == 0:
		exponent = 0
	}
	w.high |= uint64(exponent)
	return w
}

// foldWideFloat computes x o y, or returns nil where the result is a NaN.
func foldWideFloat(o operator, a, b *wideBits) *wideBits {
	x, y := a.float(), b.float()
	if x == nil || y == nil {
		return nil
	}
	z := new(big.Float).SetPrec(exactPrecision)
	if o == subtract {
		o, y = add, y.Neg(y)
	}
	switch {
	case o == add && (!x.IsInf() || !y.IsInf() || x.Sign() == y.Sign()):
		return wideFloat(z.Add(x, y))
	case o == multiply && (x.Sign() != 0 || !y.IsInf()) && (y.Sign() != 0 || !x.IsInf()):
		return wideFloat(z.Mul(x, y))
	case o == divide && (x.Sign() != 0 || y.Sign() != 0) && (!x.IsInf() || !y.IsInf()):
		return wideFloat(z.Quo(x, y))
	}
	return nil
}

// foldWideInteger computes x o y, or returns nil where that is a fault.
func foldWideInteger(o operator, x, y *big.Int) *wideBits {
	if (o == divide || o == remainder) && (y.Sign() == 0 || x.Sign() < 0 && x.BitLen() == 128 && y.IsInt64() && y.Int64() == -1) {
		return nil
	}
	apply := [...]func(z, x, y *big.Int) *big.Int{
		(*big.Int).Add, (*big.Int).Sub, (*big.Int).Mul, (*big.Int).Quo, (*big.Int).Rem, (*big.Int).And, (*big.Int).Or, (*big.Int).Xor,
	}
	return wideInteger(apply[o](new(big.Int), x, y))
}
