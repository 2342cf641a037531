package prune

import (
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// binding gives the variables of an earlier state terms of a later one. It is a
// guess, on which no proof rests: what it leads to is checked.
type binding map[uint64]*term.Term

// isInstance reports whether every run of s is a run of a state that was seen: some
// choice of that state's variables meets its constraints, and gives the cells of s.
func (c *coverer) isInstance(s *symbolic.State, p *picture, m mask, old *sighting) bool {
	b, path := c.binding, s.Path()
	clear(b)
	olds, news := c.olds[:0], c.news[:0]
	for i, t := range old.terms {
		olds, news = append(olds, t), append(news, p.cells[m[i]].value())
	}
	for _, t := range old.touched {
		olds, news = append(olds, t.variable), append(news, s.Heap().Blank(p.blanks[t.blank].object, t.offset))
	}
	c.olds, c.news = olds, news
	for _, bare := range [...]bool{true, false} {
		for i, t := range olds {
			if (t.Op() == term.OpVar) == bare {
				b.unify(t, news[i])
			}
		}
	}
	c.prover.spend(20 + 15*int64(len(olds)))

	open := false
	rename := func(t *term.Term) *term.Term {
		c.prover.spend(10 * int64(t.Size()))
		return term.Substitute(t, func(v *term.Term) *term.Term {
			to := b[v.Value()]
			open = open || to == nil
			return to
		})
	}
	var claims []*term.Term
	claim := func(t *term.Term) bool {
		if !t.IsConst() {
			claims = append(claims, t)
		}
		return path.Eval(t) != 0
	}
	equalities := func() bool {
		for i, t := range olds {
			if t = rename(t); !term.Equal(t, news[i]) && !claim(term.Eq(t, news[i])) {
				return false
			}
		}
		return true
	}
	var related []*term.Term
	for i, t := range old.constraints {
		if t.Size() > largestTerm {
			return false
		}
		open = false
		renamed := rename(t)
		if open {
			// The variable is in no cell any more. Its like may be in the like constraint.
			if related == nil {
				related = path.Related(news...)
				c.prover.spend(80 * int64(len(news)+len(related)))
			}
			if j := len(related) - len(old.constraints) + i; j >= 0 {
				b.unify(t, related[j])
			}
			for _, v := range term.Vars(t) {
				b.unify(v, v)
			}
			renamed = rename(t)
		}
		if !claim(renamed) {
			return false
		}
	}
	return equalities() && c.prover.implies(path, claims...)
}

// unify binds what it can of the open variables of old, so as to make it equal to t.
func (b binding) unify(old, t *term.Term) {
	if v := old.SoleVar(); old.IsConst() || old.Width() != t.Width() || v != nil && b[v.Value()] != nil {
		return
	}
	switch op := old.Op(); {
	case op == term.OpVar:
		b[old.Value()] = t
	case op == term.OpAdd && old.Arg(1).IsConst():
		b.unify(old.Arg(0), term.Binary(term.OpSub, t, old.Arg(1)))
	case op == term.OpZExt || op == term.OpSExt:
		b.unify(old.Arg(0), term.Unary(term.OpTrunc, old.Arg(0).Width(), t))
	case op == t.Op():
		for i := range old.NumArgs() {
			b.unify(old.Arg(i), t.Arg(i))
		}
	}
}
