package domain

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// Summand is a multiple of a term that is not itself a sum, a multiple or a constant.
type Summand struct {
	Term   *term.Term
	Factor uint64
}

// Linear is a linear form, modulo two to the power of its width.
type Linear struct {
	Width    uint8
	Summands []Summand
	Constant uint64
}

// Add adds factor times t, and leaves the summands in no order.
func (s *Linear) Add(t *term.Term, factor uint64) {
	for {
		switch op := t.Op(); {
		case op == term.OpConst:
			s.Constant += factor * t.Value()
			return
		case t.Size() > LargestLinear:
			s.Summands = append(s.Summands, Summand{t, factor})
			return
		case op == term.OpAdd || op == term.OpSub:
			deep, deepFactor, other, otherFactor := t.Arg(0), factor, t.Arg(1), factor
			if op == term.OpSub {
				otherFactor = -factor
			}
			if other.Size() > deep.Size() {
				deep, deepFactor, other, otherFactor = other, otherFactor, deep, deepFactor
			}
			s.Add(other, otherFactor)
			t, factor = deep, deepFactor
		case op == term.OpNeg:
			t, factor = t.Arg(0), -factor
		case op == term.OpMul && t.Arg(1).IsConst():
			t, factor = t.Arg(0), factor*t.Arg(1).Value()
		default:
			s.Summands = append(s.Summands, Summand{t, factor})
			return
		}
	}
}

// LargestLinear is the size of the largest term that is taken apart. Sizes count a
// shared part at each use, and stop a little above this.
const LargestLinear = 60_000

// Normalise orders the summands and joins like ones. The first sorted are in order.
func (s *Linear) Normalise(sorted int) {
	byHash := func(a, b Summand) int { return cmp.Compare(a.Term.Hash(), b.Term.Hash()) }
	all, mask := s.Summands, term.Mask(s.Width)
	slices.SortFunc(all[sorted:], byHash)
	if sorted > 0 && sorted < len(all) {
		late := slices.Clone(all[sorted:])
		for to := len(all) - 1; len(late) > 0; to-- {
			if sorted > 0 && byHash(all[sorted-1], late[len(late)-1]) > 0 {
				sorted--
				all[to] = all[sorted]
			} else {
				all[to], late = late[len(late)-1], late[:len(late)-1]
			}
		}
	}
	joined := all[:0]
	for i := 0; i < len(all); {
		next := all[i]
		for i++; i < len(all) && term.Equal(all[i].Term, next.Term); i++ {
			next.Factor += all[i].Factor
		}
		next.Factor &= mask
		if next.Factor != 0 {
			joined = append(joined, next)
		}
	}
	s.Summands, s.Constant = joined, s.Constant&mask
}

// LinearOf returns t as a normalised form.
func LinearOf(t *term.Term) Linear {
	s := Linear{Width: t.Width()}
	s.Add(t, 1)
	s.Normalise(0)
	return s
}

// AsTerm returns a term with the value of s.
func (s Linear) AsTerm() *term.Term {
	t := term.Const(s.Width, 0)
	for _, part := range s.Summands {
		t = term.Binary(term.OpAdd, t, term.Binary(term.OpMul, part.Term, term.Const(s.Width, part.Factor)))
	}
	return term.Binary(term.OpAdd, t, term.Const(s.Width, s.Constant))
}

// Over divides s by a power of two. The result is right if that leaves no remainder.
func (s Linear) Over(power uint64) Linear {
	quotient := Linear{Width: s.Width, Constant: s.Constant / power}
	exact := s.Constant%power == 0
	for _, part := range s.Summands {
		exact = exact && part.Factor%power == 0
		quotient.Summands = append(quotient.Summands, Summand{part.Term, part.Factor / power})
	}
	if exact {
		return quotient
	}
	return LinearOf(term.Binary(term.OpLShr, s.AsTerm(), term.Const(s.Width, uint64(bits.TrailingZeros64(power)))))
}
