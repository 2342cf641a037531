package bytecode

import (
	"math"

	"github.com/lutra/lutra/solve/term"
)

// Form is a run of operations with constants on one number, in a normal form that is computed
// without a branch: take a field of bits, extend its sign, and scale it. It covers most that
// C does to an index, such as "(long)(i >> 7 & 255) * 16" and "(long)(i - 1) * 4".
type Form struct {
	// isScaling says that keep and scale are all that it uses, which is commonest.
	isScaling                     bool
	shift                         uint8
	bias, keep, sign, scale, mask uint64
}

// identity is the form of no operation.
var identity = Form{isScaling: true, keep: math.MaxUint64, scale: 1, mask: math.MaxUint64}

// Of applies f to a number.
func (f *Form) Of(bits uint64) uint64 {
	if f.isScaling {
		return bits & f.keep * f.scale
	}
	return ((bits>>(f.shift%64)+f.bias)&f.keep ^ f.sign - f.sign) * f.scale & f.mask
}

// then returns the form of f followed by an operation, if there is one. k is the right operand
// of a binary one, and must not make it fault.
func (f Form) then(op term.Op, k uint64, width, resultWidth uint8) (Form, bool) {
	f, ok := f.compose(op, k, width, resultWidth)
	f.isScaling = f.shift == 0 && f.bias == 0 && f.sign == 0 && f.mask == math.MaxUint64
	return f, ok
}

func (f Form) compose(op term.Op, k uint64, width, resultWidth uint8) (Form, bool) {
	mask := term.Mask(resultWidth)
	// The last stage that f uses is the one whose mask bounds its result.
	isField, bound := f.sign == 0 && f.scale == 1 && f.mask == math.MaxUint64, &f.mask
	if isField {
		bound = &f.keep
	}
	switch op {
	case term.OpZExt:
		return f, true
	case term.OpTrunc:
		*bound &= mask
		return f, true
	case term.OpAnd:
		*bound &= k
		return f, true
	case term.OpLShr:
		f.shift, f.keep = f.shift+uint8(k), f.keep>>k
		return f, isField && f.bias == 0 && f.shift < 64
	case term.OpSub:
		return f.compose(term.OpAdd, -k, width, resultWidth)
	case term.OpAdd:
		ok := isField && f.keep&mask == mask
		f.bias, f.keep = f.bias+k, mask
		return f, ok
	case term.OpSExt:
		sign := uint64(1) << (width - 1)
		if *bound&sign == 0 {
			return f, true
		}
		f.sign, f.mask = sign, mask
		return f, isField
	case term.OpShl:
		return f.compose(term.OpMul, 1<<k, width, resultWidth)
	case term.OpMul:
		ok := f.mask&mask == mask
		f.scale, f.mask = f.scale*k, mask
		return f, ok
	}
	return f, false
}
