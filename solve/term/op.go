package term

// Op is an operation on bit-vectors of 1 to 64 bits. A truth value is one bit
// wide, and a float is its IEEE 754 encoding, 32 or 64 bits wide. Every
// operation is total.
type Op uint8

// The operations.
const (
	OpConst Op = iota // a constant
	OpVar             // a variable

	// Two operands and a result of one width. Division by zero and oversized
	// shifts have the results that SMT-LIB gives them.
	OpAdd
	OpSub
	OpMul
	OpUDiv
	OpSDiv
	OpURem
	OpSRem
	OpAnd
	OpOr
	OpXor
	OpShl
	OpLShr
	OpAShr
	OpFAdd
	OpFSub
	OpFMul
	OpFDiv

	// Comparisons: two operands of one width, and a truth value.
	OpEq
	OpNe
	OpUlt
	OpUle
	OpSlt
	OpSle
	OpFEq
	OpFNe // true when either operand is a NaN
	OpFLt
	OpFLe

	// One operand and a result of the same width.
	OpNot
	OpNeg
	OpFSqrt

	// Conversions: one operand, and a result of another width. A float that
	// does not fit its integer type converts as it does on x86-64.
	OpZExt
	OpSExt
	OpTrunc
	OpSIToF
	OpUIToF
	OpFToSI
	OpFToUI
	OpFToF

	OpIte     // if the first operand, then the second, else the third
	OpExtract // a range of bits
	OpConcat  // the first operand above the second
	OpSelect  // an element of a table

	OpFMod // two floats, and the remainder of their quotient truncated, as C's fmod gives it
)

var opNames = [...]string{
	"const", "var", "add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "and", "or", "xor", "shl", "lshr", "ashr",
	"fadd", "fsub", "fmul", "fdiv", "eq", "ne", "ult", "ule", "slt", "sle", "feq", "fne", "flt", "fle",
	"not", "neg", "fsqrt", "zext", "sext", "trunc", "sitof", "uitof", "ftosi", "ftoui", "ftof",
	"ite", "extract", "concat", "select", "fmod",
}

func (op Op) String() string { return opNames[op] }

// The classes of operations, as sets of bits.
const (
	leaves             = 1<<OpConst | 1<<OpVar
	shifts             = 1<<OpShl | 1<<OpLShr | 1<<OpAShr
	integerArithmetic  = 1<<OpAdd | 1<<OpSub | 1<<OpMul | 1<<OpUDiv | 1<<OpSDiv | 1<<OpURem | 1<<OpSRem | 1<<OpAnd | 1<<OpOr | 1<<OpXor | shifts
	floatArithmetic    = 1<<OpFAdd | 1<<OpFSub | 1<<OpFMul | 1<<OpFDiv | 1<<OpFMod
	integerComparisons = 1<<OpEq | 1<<OpNe | 1<<OpUlt | 1<<OpUle | 1<<OpSlt | 1<<OpSle
	floatComparisons   = 1<<OpFEq | 1<<OpFNe | 1<<OpFLt | 1<<OpFLe
	comparisons        = integerComparisons | floatComparisons
	floatConversions   = 1<<OpSIToF | 1<<OpUIToF | 1<<OpFToSI | 1<<OpFToUI | 1<<OpFToF
	conversions        = 1<<OpZExt | 1<<OpSExt | 1<<OpTrunc | floatConversions
)

func (op Op) in(class uint64) bool { return class>>op&1 != 0 }

// IsLeaf reports whether op is that of a constant or a variable.
func (op Op) IsLeaf() bool { return op.in(leaves) }

// IsBinary reports whether op takes two operands of one width. Comparisons do.
func (op Op) IsBinary() bool { return op.in(integerArithmetic | floatArithmetic | comparisons) }

// IsShift reports whether op is a shift.
func (op Op) IsShift() bool { return op.in(shifts) }

// IsComparison reports whether op compares two operands.
func (op Op) IsComparison() bool { return op.in(comparisons) }

// IsIntegerComparison reports whether op compares two integers.
func (op Op) IsIntegerComparison() bool { return op.in(integerComparisons) }

// IsUnary reports whether op takes one operand. Conversions do.
func (op Op) IsUnary() bool { return op.in(1<<OpNot | 1<<OpNeg | 1<<OpFSqrt | conversions) }

// IsFloat reports whether op takes or gives a float.
func (op Op) IsFloat() bool {
	return op.in(floatArithmetic | floatComparisons | 1<<OpFSqrt | floatConversions)
}

// Negation returns the comparison that holds exactly where op does not, and whether it
// takes the operands in the other order. It reports false if there is none, as for an order
// of floats, which a NaN fails both ways.
func (op Op) Negation() (negation Op, swapped, ok bool) {
	switch op {
	case OpEq:
		return OpNe, false, true
	case OpNe:
		return OpEq, false, true
	case OpFEq:
		return OpFNe, false, true
	case OpFNe:
		return OpFEq, false, true
	case OpUlt:
		return OpUle, true, true
	case OpUle:
		return OpUlt, true, true
	case OpSlt:
		return OpSle, true, true
	case OpSle:
		return OpSlt, true, true
	}
	return op, false, false
}

// unsigned returns the unsigned counterpart of a signed order or division, and else op.
func (op Op) unsigned() Op {
	switch op {
	case OpSlt:
		return OpUlt
	case OpSle:
		return OpUle
	case OpSDiv:
		return OpUDiv
	case OpSRem:
		return OpURem
	}
	return op
}
