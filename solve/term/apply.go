package term

import "math"

// Apply computes an operation of one or two operands, each of width bits and
// with no bit set above those. An operation of one operand ignores b. Only
// conversions look at resultWidth.
//
// Floats behave as with SSE2: an operation on a NaN gives the first such
// operand, made quiet, and an invalid one gives the quiet NaN with its sign set
// and no payload.
func Apply(op Op, width, resultWidth uint8, a, b uint64) uint64 {
	mask := Mask(width)
	switch op {
	case OpAdd:
		return (a + b) & mask
	case OpSub:
		return (a - b) & mask
	case OpMul:
		return a * b & mask
	case OpUDiv:
		if b == 0 {
			return mask
		}
		return a / b
	case OpSDiv:
		if b != 0 {
			return uint64(Signed(width, a)/Signed(width, b)) & mask
		}
		if Signed(width, a) < 0 {
			return 1
		}
		return mask
	case OpURem:
		if b == 0 {
			return a
		}
		return a % b
	case OpSRem:
		if b == 0 {
			return a
		}
		return uint64(Signed(width, a)%Signed(width, b)) & mask
	case OpAnd:
		return a & b
	case OpOr:
		return a | b
	case OpXor:
		return a ^ b
	case OpShl:
		return a << b & mask
	case OpLShr:
		return a >> b
	case OpAShr:
		return uint64(Signed(width, a)>>b) & mask
	case OpEq:
		return bit(a == b)
	case OpNe:
		return bit(a != b)
	case OpUlt:
		return bit(a < b)
	case OpUle:
		return bit(a <= b)
	case OpSlt:
		return bit(Signed(width, a) < Signed(width, b))
	case OpSle:
		return bit(Signed(width, a) <= Signed(width, b))
	case OpNot:
		return ^a & mask
	case OpNeg:
		return -a & mask
	case OpZExt, OpTrunc:
		return a & Mask(resultWidth)
	case OpSExt:
		return uint64(Signed(width, a)) & Mask(resultWidth)
	}
	return applyFloat(op, width, resultWidth, a, b)
}

func applyFloat(op Op, width, resultWidth uint8, a, b uint64) uint64 {
	switch op {
	case OpSIToF:
		if resultWidth == 32 {
			return uint64(math.Float32bits(float32(Signed(width, a))))
		}
		return math.Float64bits(float64(Signed(width, a)))
	case OpUIToF:
		if resultWidth == 32 {
			return uint64(math.Float32bits(float32(a)))
		}
		return math.Float64bits(float64(a))
	}
	x, y := DecodeFloat(width, a), DecodeFloat(width, b)
	// A double holds more than twice a float's digits, so computing in doubles
	// and rounding again gives the correctly rounded float.
	var result float64
	switch op {
	case OpFEq:
		return bit(x == y)
	case OpFNe:
		return bit(x != y)
	case OpFLt:
		return bit(x < y)
	case OpFLe:
		return bit(x <= y)
	case OpFToSI, OpFToUI:
		return floatToInt(x, resultWidth, op == OpFToSI) & Mask(resultWidth)
	case OpFToF:
		return resizeFloat(width, resultWidth, a)
	case OpFAdd:
		result = x + y
	case OpFSub:
		result = x - y
	case OpFMul:
		result = x * y
	case OpFDiv:
		result = x / y
	case OpFMod:
		result = math.Mod(x, y)
	case OpFSqrt:
		result, y = math.Sqrt(x), 0
	default:
		panic("term: Apply of " + op.String())
	}
	switch {
	case !math.IsNaN(result):
		return EncodeFloat(width, result)
	case math.IsNaN(x):
		return a | quietBit(width)
	case math.IsNaN(y):
		return b | quietBit(width)
	}
	return Mask(width) &^ (quietBit(width) - 1)
}

// DecodeFloat returns the float of 32 or 64 bits that v encodes.
func DecodeFloat(width uint8, v uint64) float64 {
	if width == 32 {
		return float64(math.Float32frombits(uint32(v)))
	}
	return math.Float64frombits(v)
}

// EncodeFloat rounds x to a float of 32 or 64 bits, and returns its encoding.
func EncodeFloat(width uint8, x float64) uint64 {
	if width == 32 {
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

func quietBit(width uint8) uint64 {
	if width == 32 {
		return 1 << 22
	}
	return 1 << 51
}

func resizeFloat(from, to uint8, v uint64) uint64 {
	x := DecodeFloat(from, v)
	switch {
	case from == to:
		return v
	case !math.IsNaN(x):
		return EncodeFloat(to, x)
	case to == 64:
		return v>>31<<63 | 0x7ff8<<48 | v&(1<<22-1)<<29
	}
	return v>>63<<31 | 0x7fc<<20 | v>>29&(1<<22-1)
}

// floatToInt follows the instructions that gcc emits for x86-64.
func floatToInt(x float64, width uint8, signed bool) uint64 {
	switch {
	case width < 32 || width == 32 && signed:
		return truncateFloat(x, 32)
	case width == 64 && !signed && x >= 1<<63:
		return truncateFloat(x-1<<63, 64) ^ 1<<63
	}
	return truncateFloat(x, 64)
}

// truncateFloat is cvttsd2si: what does not fit becomes the least integer.
func truncateFloat(x float64, width uint8) uint64 {
	if limit := float64(signBit(width)); x > -limit && x < limit {
		return uint64(int64(x))
	}
	return signBit(width)
}
