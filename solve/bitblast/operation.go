package bitblast

import (
	"slices"

	"github.com/lutra/lutra/solve/sat"
	"github.com/lutra/lutra/solve/term"
)

// operation encodes t, whose operands have been encoded.
func (e *encoder) operation(t *term.Term) word {
	op, width := t.Op(), int(t.Width())
	if op == term.OpVar {
		return e.newVariable(t)
	}
	a := e.bits(t.Arg(0))
	switch op {
	case term.OpNot:
		return e.invertIf(a, sat.True)
	case term.OpNeg:
		return e.negateIf(a, sat.True)
	case term.OpZExt:
		return e.extend(a, width, sat.False)
	case term.OpSExt:
		return e.extend(a, width, a.sign())
	case term.OpTrunc:
		return a[:width]
	case term.OpExtract:
		return a[t.Value():][:width]
	case term.OpSelect:
		return e.element(t.Table(), t.Arg(0))
	}
	b := e.bits(t.Arg(1))
	switch {
	case op == term.OpIte:
		return e.choose(a[0], b, e.bits(t.Arg(2)))
	case op == term.OpConcat:
		w := e.extend(b, width, sat.False)
		copy(w[len(b):], a)
		return w
	case op.IsComparison():
		w := e.newWord(1)
		w[0] = e.compare(op, a, b)
		return w
	}
	return e.binary(op, a, b)
}

func (e *encoder) binary(op term.Op, a, b word) word {
	switch op {
	case term.OpAdd:
		return e.add(a, b, sat.False)
	case term.OpSub:
		return e.add(a, e.invertIf(b, sat.True), sat.True)
	case term.OpMul:
		return e.multiply(a, b)
	case term.OpUDiv:
		quotient, _ := e.divide(a, b)
		return quotient
	case term.OpURem:
		_, remainder := e.divide(a, b)
		return remainder
	case term.OpSDiv:
		quotient, _ := e.divide(e.magnitude(a), e.magnitude(b))
		return e.negateIf(quotient, e.Xor(a.sign(), b.sign()))
	case term.OpSRem:
		_, remainder := e.divide(e.magnitude(a), e.magnitude(b))
		return e.negateIf(remainder, a.sign())
	case term.OpAnd:
		return e.bitwise(a, b, (*sat.Solver).And)
	case term.OpOr:
		return e.bitwise(a, b, (*sat.Solver).Or)
	case term.OpXor:
		return e.bitwise(a, b, (*sat.Solver).Xor)
	case term.OpShl:
		return e.shift(a, b, -1, sat.False)
	case term.OpLShr:
		return e.shift(a, b, 1, sat.False)
	case term.OpAShr:
		return e.shift(a, b, 1, a.sign())
	}
	panic("bitblast: no encoding of " + op.String())
}

func (e *encoder) compare(op term.Op, a, b word) sat.Lit {
	switch op {
	case term.OpEq:
		return e.equal(a, b)
	case term.OpNe:
		return e.equal(a, b).Not()
	case term.OpUlt:
		return e.less(a, b)
	case term.OpUle:
		return e.less(b, a).Not()
	case term.OpSlt:
		return e.signedLess(a, b)
	case term.OpSle:
		return e.signedLess(b, a).Not()
	}
	panic("bitblast: no encoding of " + op.String())
}

func (w word) sign() sat.Lit { return w[len(w)-1] }

// equal goes from the top down, so that comparisons of one word with nearby
// constants share most of their gates.
func (e *encoder) equal(a, b word) sat.Lit {
	a, b = withoutExtension(a, b)
	same := sat.True
	for i := range slices.Backward(a) {
		same = e.And(same, e.Xor(a[i], b[i]).Not())
	}
	return same
}

func (e *encoder) less(a, b word) sat.Lit {
	a, b = withoutExtension(a, b)
	less := sat.False
	for i := range a {
		less = e.Majority(a[i].Not(), b[i], less)
	}
	return less
}

func (e *encoder) signedLess(a, b word) sat.Lit {
	a, b = withoutExtension(a, b)
	top := len(a) - 1
	return e.Majority(a[top], b[top].Not(), e.less(a[:top], b[:top]))
}

// withoutExtension drops the top bits that only repeat the sign in both words,
// which changes no comparison of them.
func withoutExtension(a, b word) (word, word) {
	n := len(a)
	for n > 1 && a[n-1] == a[n-2] && b[n-1] == b[n-2] {
		n--
	}
	return a[:n], b[:n]
}

func (e *encoder) extend(a word, width int, fill sat.Lit) word {
	w := e.newWord(width)
	for i := copy(w, a); i < width; i++ {
		w[i] = fill
	}
	return w
}

func (e *encoder) bitwise(a, b word, gate func(s *sat.Solver, a, b sat.Lit) sat.Lit) word {
	w := e.newWord(len(a))
	for i := range w {
		w[i] = gate(e.Solver, a[i], b[i])
	}
	return w
}

func (e *encoder) invertIf(a word, cond sat.Lit) word {
	w := e.newWord(len(a))
	for i := range w {
		w[i] = e.Xor(a[i], cond)
	}
	return w
}

func (e *encoder) choose(cond sat.Lit, then, els word) word {
	w := e.newWord(len(then))
	for i := range w {
		w[i] = e.Ite(cond, then[i], els[i])
	}
	return w
}

// shift is a barrel shifter: to the right if direction is 1, to the left if -1.
func (e *encoder) shift(a, amount word, direction int, fill sat.Lit) word {
	tooFar := sat.False
	for stage, moves := range amount {
		if uint64(1)<<stage >= uint64(len(a)) {
			tooFar = e.Or(tooFar, moves)
			continue
		}
		moved := e.extend(nil, len(a), fill)
		for i := range moved {
			if from := i + direction<<stage; from >= 0 && from < len(a) {
				moved[i] = a[from]
			}
		}
		a = e.choose(moves, moved, a)
	}
	return e.choose(tooFar, e.extend(nil, len(a), fill), a)
}
