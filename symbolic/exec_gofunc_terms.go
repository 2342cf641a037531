package symbolic

import "github.com/lutra/lutra/solve/term"

// givenTerms are those that the methods of a call have returned.
type givenTerms struct {
	all []*term.Term
	// known has terms that are made of their variables, and variables those of all[:expanded].
	known     map[*term.Term]bool
	variables map[uint64]bool
	expanded  int
}

func (g *givenTerms) add(t *term.Term) *term.Term {
	if !t.IsConst() {
		if g.known == nil {
			g.known = map[*term.Term]bool{}
		}
		g.all, g.known[t] = append(g.all, t), true
	}
	return t
}

// stranger returns a variable of t that no given term has, or nil. It seldom looks inside those.
func (g *givenTerms) stranger(t *term.Term) (found *term.Term) {
	if g.known == nil {
		if t.IsConst() {
			return nil
		}
		g.known = map[*term.Term]bool{}
	}
	term.Walk(t, func(part *term.Term) bool { return g.known[part] || found != nil }, func(part *term.Term) {
		if part.Op() == term.OpVar && !g.has(part) {
			found = part
		}
		g.known[part] = true
	})
	return found
}

func (g *givenTerms) has(v *term.Term) bool {
	if g.variables == nil {
		g.variables = map[uint64]bool{}
	}
	for ; g.expanded < len(g.all); g.expanded++ {
		for _, w := range term.Vars(g.all[g.expanded]) {
			g.variables[w.Value()] = true
		}
	}
	return g.variables[v.Value()]
}
