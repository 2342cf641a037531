package algebra

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// monomial is a product of atoms: their numbers in descending order, one rune each. Comparing
// lengths and then runes is the graded lexicographic order.
type monomial string

func (m monomial) degree() int { return len([]rune(m)) }

func (m monomial) times(n monomial) monomial {
	atoms := []rune(m + n)
	slices.SortFunc(atoms, func(a, b rune) int { return cmp.Compare(b, a) })
	return monomial(atoms)
}

// over returns m divided by n, if n divides it.
func (m monomial) over(n monomial) (quotient monomial, divides bool) {
	atoms := []rune(m)
	for _, a := range n {
		i := slices.Index(atoms, a)
		if i < 0 {
			return "", false
		}
		atoms = slices.Delete(atoms, i, i+1)
	}
	return monomial(atoms), true
}

func compareMonomials(m, n monomial) int {
	return cmp.Or(cmp.Compare(m.degree(), n.degree()), cmp.Compare(m, n))
}

// polynomial has coefficients modulo two to the power of its width.
type polynomial struct {
	width uint8
	terms map[monomial]uint64 // none is zero
	// given are the conditions under which it has the value that it is used for.
	given []*term.Term
}

func newPolynomial(width uint8, m monomial, coefficient uint64) polynomial {
	p := polynomial{width: width, terms: map[monomial]uint64{}}
	p.addTerm(m, coefficient)
	return p
}

func (p polynomial) addTerm(m monomial, coefficient uint64) {
	if p.terms[m] = (p.terms[m] + coefficient) & term.Mask(p.width); p.terms[m] == 0 {
		delete(p.terms, m)
	}
}

// assuming returns p with more conditions.
func (p polynomial) assuming(conditions ...*term.Term) polynomial {
	p.given = slices.Clip(p.given)
	for _, c := range conditions {
		if !slices.Contains(p.given, c) {
			p.given = append(p.given, c)
		}
	}
	return p
}

// plus returns p + factor·m·q.
func (p polynomial) plus(factor uint64, m monomial, q polynomial) polynomial {
	p.terms = maps.Clone(p.terms)
	for n, coefficient := range q.terms {
		p.addTerm(m.times(n), factor*coefficient)
	}
	return p.assuming(q.given...)
}

const minusOne = ^uint64(0)

func (p polynomial) minus(q polynomial) polynomial { return p.plus(minusOne, "", q) }

func (p polynomial) times(q polynomial) polynomial {
	product := newPolynomial(p.width, "", 0).assuming(p.given...).assuming(q.given...)
	for m, a := range p.terms {
		for n, b := range q.terms {
			product.addTerm(m.times(n), a*b)
		}
	}
	return product
}

// monomials returns them greatest first.
func (p polynomial) monomials() []monomial {
	return slices.SortedFunc(maps.Keys(p.terms), func(m, n monomial) int { return compareMonomials(n, m) })
}

func (p polynomial) degree() (most int) {
	for m := range p.terms {
		most = max(most, m.degree())
	}
	return most
}

// rule is a polynomial that is zero, and its greatest monomial.
type rule struct {
	polynomial
	lead monomial
}

// cancel returns p less the multiple of r that takes away its term m, if there is one.
func (r rule) cancel(p polynomial, m monomial) (polynomial, bool) {
	have, lead := p.terms[m], r.terms[r.lead]
	twos := bits.TrailingZeros64(lead)
	quotient, divides := m.over(r.lead)
	if !divides || r.width != p.width || bits.TrailingZeros64(have) < twos {
		return p, false
	}
	// Small coefficients stay small if the powers of two are divided out with their signs.
	factor := uint64(term.Signed(p.width, have)>>twos) * inverse(uint64(term.Signed(p.width, lead)>>twos))
	return p.plus(-factor, quotient, r.polynomial), true
}

// inverse returns that of an odd number, by Newton's iteration.
func inverse(odd uint64) uint64 {
	x := odd
	for x*odd != 1 {
		x *= 2 - odd*x
	}
	return x
}
