package check

// This file guesses invariants, and keeps the largest set of them that is inductive (Flanagan and
// Leino, "Houdini, an Annotation Assistant for ESC/Java", FME 2001).

import (
	"slices"

	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/induction/internal/algebra"
	"github.com/lutra/lutra/strategy/induction/internal/system"
)

// Limits on the guesses.
const (
	mostGuesses  = 3000
	largestGuess = 24 // operations in a comparison of the program's that is tried
	mostRelated  = 8  // variables that are compared with each other
	mostBounds   = 6  // constants that bound variables and their differences
)

// findInvariants takes the inductive ones among some guesses for p.invariants if they are more, and reports whether it did.
func (p *Problem) findInvariants(guesses []*term.Term) bool {
	s := p.newSolver()
	for _, u := range []*unrolling{p.fromStart(), p.fromAnywhere()} {
		first := u.extend()
		before, after := make([]*term.Term, len(guesses)), make([]*term.Term, len(guesses))
		for i, g := range guesses {
			before[i], after[i] = in(first.before, g), in(u.state, g)
		}
		for {
			assumed, broken := always, never
			for i, g := range guesses {
				if g != nil {
					assumed, broken = term.And(assumed, before[i]), term.Or(broken, term.Not(after[i]))
				}
			}
			p.Spend(termWork * int64(len(guesses)))
			status, m := s.decide([]*term.Term{first.given, assumed, broken}, 0)
			if status == solve.Unsat {
				break
			}
			dropped := false
			for i, g := range guesses {
				if status == solve.Sat && g != nil && !m.holds(after[i]) {
					guesses[i], dropped = nil, true
				}
			}
			if !dropped || !p.MayProve() {
				return false
			}
		}
		guesses = slices.DeleteFunc(guesses, func(g *term.Term) bool { return g == nil })
	}
	if len(guesses) <= len(p.invariants) {
		return false
	}
	p.invariants = guesses
	return true
}

// guesses returns conditions that may hold at the locations: signs, parities and orders of the
// variables, and the program's own comparisons with their like.
func (p *Problem) guesses() (all []*term.Term) {
	comparisons := p.comparisons()
	for _, l := range p.Locations[1:] {
		at, known, first := p.Nodes[p.Vars[l.At].Node].Term, map[uint64]bool{}, len(all)
		add := func(guesses ...*term.Term) {
			for _, g := range guesses {
				if !g.IsConst() && !known[g.Hash()] && len(all)-first < mostGuesses/(len(p.Locations)-1) {
					known[g.Hash()], all = true, append(all, term.Or(term.Not(at), g))
				}
			}
		}
		var words []*term.Term
		for _, v := range l.Vars {
			switch x := p.Nodes[p.Vars[v].Node].Term; {
			case !p.matters(v):
			case x.Width() == 1:
				add(x, term.Not(x))
			default:
				isOdd := term.Extract(x, 0, 1)
				add(append(orders(term.OpSlt, x, term.Const(x.Width(), 0)), isOdd, term.Not(isOdd))...)
				words = append(words, x)
			}
		}
		for _, c := range comparisons {
			if !slices.ContainsFunc(term.Vars(c), func(x *term.Term) bool {
				return p.Vars[x.Value()].Role == system.State && !slices.Contains(l.Vars, int(x.Value()))
			}) {
				add(likes(c)...)
			}
		}
		p.Spend(termWork * int64(len(comparisons)))
		for i, x := range words[:min(len(words), mostRelated)] {
			for _, y := range words[:i] {
				if x.Width() == y.Width() {
					add(orders(term.OpSlt, x, y)...)
				}
			}
		}
	}
	return all
}

// bounds returns guesses that the program's constants bound the variables and their differences, at
// the locations that have few variables. They are harder for the solver than the other guesses.
func (p *Problem) bounds() (all []*term.Term) {
	var constants []int64
	for r, n := range p.Nodes {
		for side := 0; side < 2 && p.cone[r] && n.Term.Op().IsComparison(); side++ {
			if c := n.Term.Arg(side); c.IsConst() && c.Value() != 0 && len(constants) < mostBounds {
				constants = slices.Compact(slices.Sorted(slices.Values(append(constants, term.Signed(c.Width(), c.Value())))))
			}
		}
	}
	for _, l := range p.Locations[1:] {
		at := p.Nodes[p.Vars[l.At].Node].Term
		words := slices.DeleteFunc(slices.Clone(l.Vars), func(v int) bool { return !p.matters(v) || p.Width(v) == 1 })
		var bounded []*term.Term
		for i := 0; i < len(words) && len(words) <= mostRelated; i++ {
			x := p.Nodes[p.Vars[words[i]].Node].Term
			bounded = append(bounded, x)
			for _, v := range words[:i] {
				if y := p.Nodes[p.Vars[v].Node].Term; x.Width() == y.Width() {
					bounded = append(bounded, term.Binary(term.OpSub, x, y), term.Binary(term.OpSub, y, x))
				}
			}
		}
		for _, x := range bounded {
			for _, c := range constants {
				for _, g := range orders(term.OpSlt, x, term.Const(x.Width(), uint64(c)))[2:] {
					all = append(all, term.Or(term.Not(at), g))
				}
			}
		}
	}
	return all[:min(len(all), mostGuesses)]
}

// likes returns the guesses that a comparison suggests. The algebra shows only equations of products.
func likes(c *term.Term) []*term.Term {
	all := orders(c.Op(), c.Arg(0), c.Arg(1))
	hasProduct := false
	term.Walk(c, func(t *term.Term) bool { return hasProduct }, func(t *term.Term) { hasProduct = algebra.IsProduct(t) })
	if hasProduct {
		return all[:1]
	}
	return all
}

// orders returns the ways in which x and y may compare, with the signedness of op. Equality is first.
func orders(op term.Op, x, y *term.Term) []*term.Term {
	less, atMost := term.OpSlt, term.OpSle
	if op == term.OpUlt || op == term.OpUle {
		less, atMost = term.OpUlt, term.OpUle
	}
	return []*term.Term{
		term.Eq(x, y), term.Not(term.Eq(x, y)),
		term.Binary(less, x, y), term.Binary(atMost, x, y), term.Binary(less, y, x), term.Binary(atMost, y, x),
	}
}

// comparisons returns the small ones that concern the state alone.
func (p *Problem) comparisons() (all []*term.Term) {
	for r, n := range p.Nodes {
		t := n.Term
		if !p.cone[r] || !t.Op().IsComparison() || t.HasFloat() || t.Size() > largestGuess {
			continue
		}
		roles := map[system.Role]bool{}
		for _, x := range term.Vars(t) {
			roles[p.Vars[x.Value()].Role] = true
		}
		if roles[system.State] && !roles[system.Free] {
			all = append(all, t)
		}
	}
	return all
}
