package covering

import (
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/prune/internal/budget"
	"github.com/lutra/lutra/strategy/prune/internal/canon"
	"github.com/lutra/lutra/symbolic"
)

// isInstance reports whether every run of s is a run of a state that was seen: some
// choice of that state's variables meets its constraints, and gives the cells of s.
func (c *Table) isInstance(s *symbolic.State, p *canon.State, m mask, old *visitedEntry) bool {
	b, path := c.binding, s.Path()
	clear(b)
	olds, news := c.olds[:0], c.news[:0]
	for i, t := range old.terms {
		olds, news = append(olds, t), append(news, p.Cells[m[i]].Value())
	}
	for _, t := range old.touched {
		olds, news = append(olds, t.variable), append(news, s.Heap().Blank(p.Blanks[t.blank].Object, t.offset))
	}
	c.olds, c.news = olds, news
	for _, bare := range [...]bool{true, false} {
		for i, t := range olds {
			if (t.Op() == term.OpVar) == bare {
				b.Unify(t, news[i])
			}
		}
	}
	c.prover.Spend(matchCost + matchedTermCost*int64(len(olds)))

	open := false
	rename := func(t *term.Term) *term.Term {
		c.prover.Spend(renameCost * int64(t.Size()))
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
			t = rename(t)
			if !term.Equal(t, news[i]) && !claim(term.Eq(t, news[i])) {
				return false
			}
		}
		return true
	}
	var related []*term.Term
	for i, t := range old.constraints {
		if t.Size() > budget.LargestTerm {
			return false
		}
		open = false
		renamed := rename(t)
		if open {
			// The variable is in no cell any more. Its like may be in the like constraint.
			if related == nil {
				related = path.Related(news...)
				c.prover.Spend(relatedCost * int64(len(news)+len(related)))
			}
			if j := len(related) - len(old.constraints) + i; j >= 0 {
				b.Unify(t, related[j])
			}
			for _, v := range term.Vars(t) {
				b.Unify(v, v)
			}
			renamed = rename(t)
		}
		if !claim(renamed) {
			return false
		}
	}
	return equalities() && c.prover.Implies(path, claims...)
}
