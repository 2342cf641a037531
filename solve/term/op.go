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
)

var opNames = [...]string{
	"const", "var", "add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "and", "or", "xor", "shl", "lshr", "ashr",
	"fadd", "fsub", "fmul", "fdiv", "eq", "ne", "ult", "ule", "slt", "sle", "feq", "fne", "flt", "fle",
	"not", "neg", "fsqrt", "zext", "sext", "trunc", "sitof", "uitof", "ftosi", "ftoui", "ftof",
	"ite", "extract", "concat", "select",
}

func (op Op) String() string { return opNames[op] }

// IsBinary reports whether op takes two operands of one width. Comparisons do.
func (op Op) IsBinary() bool { return op >= OpAdd && op <= OpFLe }

// IsComparison reports whether op compares two operands.
func (op Op) IsComparison() bool { return op >= OpEq && op <= OpFLe }

// IsUnary reports whether op takes one operand. Conversions do.
func (op Op) IsUnary() bool { return op >= OpNot && op <= OpFToF }

func (op Op) isFloat() bool {
	const floats = 1<<OpFAdd | 1<<OpFSub | 1<<OpFMul | 1<<OpFDiv | 1<<OpFEq | 1<<OpFNe | 1<<OpFLt | 1<<OpFLe |
		1<<OpFSqrt | 1<<OpSIToF | 1<<OpUIToF | 1<<OpFToSI | 1<<OpFToUI | 1<<OpFToF
	return uint64(floats)>>op&1 != 0
}
