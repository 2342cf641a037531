package semantics

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// IsDivision reports whether op is an integer quotient or remainder.
func IsDivision(op term.Op) bool {
	return op == term.OpUDiv || op == term.OpURem || isSignedDivision(op)
}

func isSignedDivision(op term.Op) bool { return op == term.OpSDiv || op == term.OpSRem }

// IsShift reports whether op is a shift.
func IsShift(op term.Op) bool { return op == term.OpShl || op == term.OpLShr || op == term.OpAShr }

// IsIntegerComparison reports whether op compares integers or pointers, and not floats.
func IsIntegerComparison(op term.Op) bool {
	return op == term.OpEq || op == term.OpNe || op == term.OpUlt || op == term.OpUle || op == term.OpSlt || op == term.OpSle
}

// OfArithmetic appends the obligations of the Assign node n, whose first and last
// operands are x and y. The models may overflow, as the compiled library does.
func (all Obligations) OfArithmetic(n *icfg.Node, x, y *term.Term) Obligations {
	switch {
	case IsShift(n.Op):
		tooFar := shiftsTooFar(x.Width(), y)
		if MayOverflow(n) {
			all = all.add(ResultOverflow, Subject{n, WholeNode}, term.And(term.Not(tooFar), losesBits(x, y)))
		}
		return all.add(ShiftCount, Subject{n, 1}, tooFar)
	case IsDivision(n.Op):
		all = all.add(DivisionByZero, Subject{n, 1}, IsZero(y))
		if isSignedDivision(n.Op) {
			all = all.add(DivisionOverflow, Subject{n, WholeNode}, negatesLowest(x, y))
		}
	case MayOverflow(n):
		return all.add(ResultOverflow, Subject{n, WholeNode}, overflows(n.Op, x, y))
	}
	return all
}

// MayOverflow reports whether it is a fault for the result of the Assign node n not to fit.
func MayOverflow(n *icfg.Node) bool {
	return (n.Signed || n.SignedShift) && (n.Func == nil || !n.Func.Model)
}

// losesBits returns the condition that x is negative, or that a left shift moves a bit of it into the sign or beyond.
func losesBits(x, count *term.Term) *term.Term {
	largest := term.Const(x.Width(), term.Mask(x.Width()-1))
	return term.Binary(term.OpUlt, term.Binary(term.OpLShr, largest, AtWidth(count, x.Width())), x)
}

// UncheckedDefect returns the condition of what analysers report of the Assign node n, though it is no
// fault here: a floating-point division by zero. It also returns the kind that they call it.
func UncheckedDefect(n *icfg.Node, _, y *term.Term) (Kind, *term.Term) {
	if n.Op == term.OpFDiv {
		return Division, term.Binary(term.OpFEq, y, term.Const(y.Width(), 0))
	}
	return "", term.Bool(false)
}

// MayHaveUncheckedDefect reports whether some values of its registers give an Assign node an
// [UncheckedDefect].
func MayHaveUncheckedDefect(n *icfg.Node) bool {
	if n.Op != term.OpFDiv {
		return false
	}
	operand := func(i int) *term.Term {
		if o := n.Args[i]; o.Kind == icfg.Constant {
			return term.Const(o.Width, o.Value)
		}
		return term.Var(n.Args[i].Width, uint64(i))
	}
	_, defect := UncheckedDefect(n, operand(0), operand(1))
	return !defect.IsConst() || defect.Value() != 0
}

// IsSafe reports whether an operation on operands of a width, of which right is the
// second, ends no run whatever the first is. It is OfArithmetic on a plain number, for
// code that cannot afford terms.
func IsSafe(op term.Op, width uint8, right uint64) bool {
	switch {
	case IsShift(op):
		return right < uint64(width)
	case isSignedDivision(op):
		return right != 0 && right != term.Mask(width)
	case IsDivision(op):
		return right != 0
	}
	return true
}

// shiftsTooFar reads the count as unsigned, so a negative one is too large.
func shiftsTooFar(width uint8, count *term.Term) *term.Term {
	return term.Binary(term.OpUle, term.Const(count.Width(), uint64(width)), count)
}

// negatesLowest returns the condition that x is the lowest number and y is -1.
func negatesLowest(x, y *term.Term) *term.Term {
	width := x.Width()
	return term.And(term.Eq(x, term.Const(width, 1<<(width-1))), term.Eq(y, term.Const(width, term.Mask(width))))
}

// overflows returns the condition that a signed sum, difference, product or negation wraps.
func overflows(op term.Op, x, y *term.Term) *term.Term {
	const widest = 64
	width := x.Width()
	if op == term.OpNeg {
		return term.Eq(x, term.Const(width, 1<<(width-1)))
	}
	if 2*width <= widest {
		// The exact result is a term. A bound on it is also the form that interpolants keep.
		exact := term.Binary(op, term.Unary(term.OpSExt, widest, x), term.Unary(term.OpSExt, widest, y))
		aboveLowest := term.Binary(term.OpAdd, exact, term.Const(widest, 1<<(width-1)))
		return term.Not(term.Binary(term.OpUle, aboveLowest, term.Const(widest, term.Mask(width))))
	}
	result := term.Binary(op, x, y)
	signsDiffer := func(a, b *term.Term) *term.Term { return term.Binary(term.OpXor, a, b) }
	switch op {
	case term.OpAdd:
		return term.Binary(term.OpSlt, term.And(signsDiffer(x, result), signsDiffer(y, result)), term.Const(width, 0))
	case term.OpSub:
		return term.Binary(term.OpSlt, term.And(signsDiffer(x, y), signsDiffer(x, result)), term.Const(width, 0))
	}
	if y.IsConst() {
		x, y = y, x // a constant divisor is the cheaper circuit
	}
	lost := term.Not(term.Eq(term.Binary(term.OpSDiv, result, x), y))
	return term.And(term.Not(IsZero(x)), term.Or(lost, negatesLowest(y, x)))
}
