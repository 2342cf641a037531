// Package algebra keeps products of unknowns from the SAT solver, which cannot show even that
// multiplication distributes. It is abstraction refinement: each product becomes a variable, and a
// model that the ring axioms refute yields a lemma.
//
// The lemmas come from multivariate division. The equations that hold in the model are taken as
// polynomials over the integers modulo 2^width, and an equation that is false in it is reduced by
// them. If nothing is left, they imply it. That is sound for any order and any wrapping, but
// incomplete, since no Gröbner basis is computed.
package algebra

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// Limits on one refinement.
const (
	mostTerms      = 200 // of a polynomial
	mostReductions = 200 // of one polynomial
	mostEquations  = 2000
	mostAtoms      = 50_000
	// mostDivisor is the greatest for which each remainder is a case of its own.
	mostDivisor = 4
)

// Abstraction replaces the products in terms.
type Abstraction struct {
	// Work is an estimate of the effort so far, in terms visited.
	Work int64

	firstID  uint64
	abstract map[*term.Term]*term.Term
	atoms    []*term.Term
	byHash   map[uint64][]rune
}

// New returns an abstraction whose variables have ids from firstID on.
func New(firstID uint64) *Abstraction {
	return &Abstraction{firstID: firstID, abstract: map[*term.Term]*term.Term{}, byHash: map[uint64][]rune{}}
}

// IsProduct reports whether t multiplies two unknowns that are too wide for SAT.
func IsProduct(t *term.Term) bool {
	const narrow = 4 // bits
	isWide := func(factor *term.Term) bool {
		i := factor.Interval()
		return bits.Len64((i.Hi-i.Lo)&term.Mask(i.Width)) > narrow
	}
	return t.Op() == term.OpMul && isWide(t.Arg(0)) && isWide(t.Arg(1))
}

// Of returns t with a variable for each product.
func (a *Abstraction) Of(t *term.Term) *term.Term {
	term.Walk(t, func(part *term.Term) bool { return a.abstract[part] != nil }, func(part *term.Term) {
		a.Work++
		var args [3]*term.Term
		changed := false
		for i := range part.NumArgs() {
			args[i] = a.abstract[part.Arg(i)]
			changed = changed || args[i] != part.Arg(i)
		}
		switch {
		case IsProduct(part):
			a.abstract[part] = term.Var(part.Width(), a.firstID+uint64(a.atom(part)))
		case changed:
			a.abstract[part] = part.With(args[0], args[1], args[2])
		default:
			a.abstract[part] = part
		}
	})
	return a.abstract[t]
}

// atom numbers the terms that differ.
func (a *Abstraction) atom(t *term.Term) rune {
	for _, known := range a.byHash[t.Hash()] {
		if term.Equal(a.atoms[known], t) {
			return known
		}
	}
	a.byHash[t.Hash()], a.atoms = append(a.byHash[t.Hash()], rune(len(a.atoms))), append(a.atoms, t)
	return rune(len(a.atoms) - 1)
}

// refinement looks at one model.
type refinement struct {
	*Abstraction
	value       func(abstract *term.Term) uint64
	polynomials map[*term.Term]polynomial
	zeros       []polynomial
	rules       []rule
}

// Lemmas returns truths that a model of the abstracted constraints violates. They are abstract
// terms, and value evaluates those in the model.
func (a *Abstraction) Lemmas(constraints []*term.Term, value func(abstract *term.Term) uint64) []*term.Term {
	// Models lean towards zero, so a lemma about a factor that happens to be zero is the last resort.
	if lemmas := a.lemmas(constraints, value, false); len(lemmas) > 0 {
		return lemmas
	}
	return a.lemmas(constraints, value, true)
}

func (a *Abstraction) lemmas(constraints []*term.Term, value func(abstract *term.Term) uint64, usesZeros bool) (lemmas []*term.Term) {
	r := &refinement{Abstraction: a, value: value, polynomials: map[*term.Term]polynomial{}}
	var unequal, products []*term.Term
	for _, t := range r.relevant(constraints) {
		switch op := t.Op(); {
		case IsProduct(t):
			products = append(products, t)
			for _, factor := range []*term.Term{t.Arg(0), t.Arg(1)} {
				if isZero := term.Eq(r.Of(factor), term.Const(t.Width(), 0)); usesZeros && value(isZero) != 0 {
					r.zeros = append(r.zeros, r.polynomial(factor).assuming(isZero))
				}
			}
		case op != term.OpEq && op != term.OpNe || t.Arg(0).Width() == 1:
		case r.holds(t) == (op == term.OpEq):
			r.zeros = append(r.zeros, r.difference(t).assuming(r.asInModel(t)))
		default:
			unequal = append(unequal, t)
		}
	}
	differences := make([]polynomial, len(unequal))
	for i, t := range unequal {
		differences[i] = r.difference(t)
	}
	r.orient()
	add := func(p polynomial, conclusion *term.Term) {
		for _, c := range p.given {
			conclusion = term.Or(conclusion, term.Not(c))
		}
		if value(conclusion) == 0 {
			lemmas = append(lemmas, conclusion)
		}
	}
	for i, t := range unequal {
		if p := r.reduce(differences[i]); len(p.terms) == 0 {
			add(p, term.Not(r.asInModel(t)))
		}
	}
	if len(lemmas) > 0 {
		products = nil
	}
	for _, t := range products {
		if p := r.reduce(r.polynomial(t)); p.degree() <= 1 {
			add(p, term.Eq(a.Of(t), r.linear(p)))
		}
	}
	if len(a.atoms) > mostAtoms {
		return nil // the numbers of atoms would soon not be runes
	}
	return lemmas
}

func (r *refinement) holds(condition *term.Term) bool { return r.value(r.Of(condition)) != 0 }

// asInModel returns the abstraction of a condition, or its negation, whichever holds.
func (r *refinement) asInModel(condition *term.Term) *term.Term {
	if r.holds(condition) {
		return r.Of(condition)
	}
	return term.Not(r.Of(condition))
}

// relevant returns the parts of some terms, but for the arms of choices that the model does not take.
func (r *refinement) relevant(pending []*term.Term) (parts []*term.Term) {
	seen := map[*term.Term]bool{}
	for pending = slices.Clone(pending); len(pending) > 0; {
		t := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; seen[t] {
			continue
		}
		r.Work++
		seen[t], parts = true, append(parts, t)
		if t.Op() == term.OpIte {
			pending = append(pending, t.Arg(0), r.arm(t))
			continue
		}
		for i := range t.NumArgs() {
			pending = append(pending, t.Arg(i))
		}
	}
	return parts
}

func (r *refinement) arm(choice *term.Term) *term.Term {
	if r.holds(choice.Arg(0)) {
		return choice.Arg(1)
	}
	return choice.Arg(2)
}

func (r *refinement) difference(equation *term.Term) polynomial {
	return r.polynomial(equation.Arg(0)).minus(r.polynomial(equation.Arg(1)))
}

func (r *refinement) polynomial(t *term.Term) polynomial {
	p, ok := r.polynomials[t]
	if !ok {
		if p, ok = r.expand(t); !ok || len(p.terms) > mostTerms {
			p = newPolynomial(t.Width(), monomial(r.atom(t)), 1)
		}
		r.polynomials[t] = p
		r.Work += int64(1 + len(p.terms) + len(p.given))
	}
	return p
}

// expand reports false for an atom.
func (r *refinement) expand(t *term.Term) (p polynomial, ok bool) {
	constant := func(c uint64) polynomial { return newPolynomial(t.Width(), "", c) }
	byConstant := t.NumArgs() == 2 && t.Arg(1).IsConst()
	switch op := t.Op(); {
	case op == term.OpConst:
		return constant(t.Value()), true
	case op == term.OpAdd:
		return r.polynomial(t.Arg(0)).plus(1, "", r.polynomial(t.Arg(1))), true
	case op == term.OpSub:
		return r.difference(t), true
	case op == term.OpMul:
		x, y := r.polynomial(t.Arg(0)), r.polynomial(t.Arg(1))
		r.Work += int64(len(x.terms) * len(y.terms))
		return x.times(y), true
	case op == term.OpNeg:
		return constant(0).minus(r.polynomial(t.Arg(0))), true
	case op == term.OpNot:
		return constant(minusOne).minus(r.polynomial(t.Arg(0))), true
	case op == term.OpShl && byConstant:
		return r.polynomial(t.Arg(0)).times(constant(1 << t.Arg(1).Value())), true
	case op == term.OpIte:
		return r.polynomial(r.arm(t)).assuming(r.asInModel(t.Arg(0))), true
	case op == term.OpSDiv && byConstant:
		r.noteQuotient(t, term.OpSRem, t.Arg(1).Value())
	case op == term.OpUDiv && byConstant:
		r.noteQuotient(t, term.OpURem, t.Arg(1).Value())
	case (op == term.OpLShr || op == term.OpAShr) && byConstant:
		r.noteQuotient(t, term.OpURem, 1<<t.Arg(1).Value())
	}
	return p, false
}

// noteQuotient adds that a dividend is the divisor times the quotient, plus its remainder in the model.
func (r *refinement) noteQuotient(quotient *term.Term, remainderOp term.Op, divisor uint64) {
	width, dividend := quotient.Width(), quotient.Arg(0)
	if divisor == 0 || divisor > min(mostDivisor, term.Mask(width)>>1) {
		return
	}
	remainder := term.Binary(remainderOp, r.Of(dividend), term.Const(width, divisor))
	left := r.value(remainder)
	rest := r.polynomial(dividend).minus(newPolynomial(width, monomial(r.atom(quotient)), divisor)).minus(newPolynomial(width, "", left))
	r.zeros = append(r.zeros, rest.assuming(term.Eq(remainder, term.Const(width, left))))
}

// orient makes rules of the equations, lowest degree first, each reduced by those before. A rule
// whose greatest monomial a later one cancels is made again.
func (r *refinement) orient() {
	slices.SortStableFunc(r.zeros, func(p, q polynomial) int { return cmp.Compare(p.degree(), q.degree()) })
	for i := 0; i < min(len(r.zeros), mostEquations); i++ {
		p := r.reduce(r.zeros[i])
		if p.degree() == 0 {
			continue
		}
		added := rule{p, p.monomials()[0]}
		r.rules = append(slices.DeleteFunc(r.rules, func(old rule) bool {
			rest, ok := added.cancel(old.polynomial, old.lead)
			if ok {
				r.zeros = append(r.zeros, rest)
			}
			return ok
		}), added)
	}
}

func (r *refinement) reduce(p polynomial) polynomial {
	for range mostReductions {
		next, reduced := r.reduceOnce(p)
		if !reduced || len(next.terms) > mostTerms {
			break
		}
		p = next
	}
	return p
}

func (r *refinement) reduceOnce(p polynomial) (polynomial, bool) {
	for _, m := range p.monomials() {
		r.Work += int64(1 + len(r.rules)/4)
		for _, rule := range r.rules {
			if next, ok := rule.cancel(p, m); ok {
				return next, true
			}
		}
	}
	return p, false
}

// linear returns the abstract term of a polynomial with no products.
func (r *refinement) linear(p polynomial) *term.Term {
	sum := term.Const(p.width, 0)
	for _, m := range p.monomials() {
		part := term.Const(p.width, p.terms[m])
		for _, atom := range m {
			part = term.Binary(term.OpMul, r.Of(r.atoms[atom]), part)
		}
		sum = term.Binary(term.OpAdd, sum, part)
	}
	return sum
}
