package prune

import (
	"cmp"
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// summand is a multiple of a term that is not itself a sum, a multiple or a constant.
type summand struct {
	term   *term.Term
	factor uint64
}

// sum is a linear form, modulo two to the power of its width.
type sum struct {
	width    uint8
	summands []summand
	constant uint64
}

// add adds factor times t, and leaves the summands in no order.
func (s *sum) add(t *term.Term, factor uint64) {
	for {
		switch op := t.Op(); {
		case op == term.OpConst:
			s.constant += factor * t.Value()
			return
		case t.Size() > largestSum:
			s.summands = append(s.summands, summand{t, factor})
			return
		case op == term.OpAdd || op == term.OpSub:
			deep, deepFactor, other, otherFactor := t.Arg(0), factor, t.Arg(1), factor
			if op == term.OpSub {
				otherFactor = -factor
			}
			if other.Size() > deep.Size() {
				deep, deepFactor, other, otherFactor = other, otherFactor, deep, deepFactor
			}
			s.add(other, otherFactor)
			t, factor = deep, deepFactor
		case op == term.OpNeg:
			t, factor = t.Arg(0), -factor
		case op == term.OpMul && t.Arg(1).IsConst():
			t, factor = t.Arg(0), factor*t.Arg(1).Value()
		default:
			s.summands = append(s.summands, summand{t, factor})
			return
		}
	}
}

// largestSum is the size of the largest term that is taken apart. Sizes count a
// shared part at each use, and stop a little above this.
const largestSum = 60_000

// settle orders the summands and joins like ones. The first sorted are in order.
func (s *sum) settle(sorted int) {
	byHash := func(a, b summand) int { return cmp.Compare(a.term.Hash(), b.term.Hash()) }
	all, mask := s.summands, term.Mask(s.width)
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
		for i++; i < len(all) && term.Equal(all[i].term, next.term); i++ {
			next.factor += all[i].factor
		}
		if next.factor &= mask; next.factor != 0 {
			joined = append(joined, next)
		}
	}
	s.summands, s.constant = joined, s.constant&mask
}

func sumOf(t *term.Term) sum {
	s := sum{width: t.Width()}
	s.add(t, 1)
	s.settle(0)
	return s
}

func (s sum) asTerm() *term.Term {
	t := term.Const(s.width, 0)
	for _, part := range s.summands {
		t = term.Binary(term.OpAdd, t, term.Binary(term.OpMul, part.term, term.Const(s.width, part.factor)))
	}
	return term.Binary(term.OpAdd, t, term.Const(s.width, s.constant))
}
