package semantics

import (
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// Guard is a path condition. The zero value is true. A copy shares the conjuncts so far,
// and does not see those that are added later.
type Guard struct{ newest *conjunct }

type conjunct struct {
	holds  *term.Term
	before Guard
	count  int        // with those before
	all    *term.Term // likewise
}

// PathCondition returns g. A [Mergeable] gets this method by embedding a Guard.
func (g *Guard) PathCondition() *Guard { return g }

// Assume adds a conjunct.
func (g *Guard) Assume(condition *term.Term) {
	if !IsFalse(term.Not(condition)) {
		g.newest = &conjunct{condition, *g, g.length() + 1, term.And(g.Term(), condition)}
	}
}

// Conjuncts returns them oldest first, in a new slice.
func (g *Guard) Conjuncts() []*term.Term {
	all := make([]*term.Term, 0, g.length())
	for c := g.newest; c != nil; c = c.before.newest {
		all = append(all, c.holds)
	}
	slices.Reverse(all)
	return all
}

// Term returns g as one condition, which shares its parts with those of g's prefixes.
func (g *Guard) Term() *term.Term {
	if g.newest == nil {
		return term.Bool(true)
	}
	return g.newest.all
}

func (g *Guard) length() int {
	if g.newest == nil {
		return 0
	}
	return g.newest.count
}

// since returns the conjuncts that were added to a prefix of g.
func (g *Guard) since(prefix *Guard) *term.Term {
	all := term.Bool(true)
	for c := g.newest; c != prefix.newest; c = c.before.newest {
		all = term.And(c.holds, all)
	}
	return all
}

// sharedWith returns the guard at which two paths parted.
func (g *Guard) sharedWith(other Guard) *Guard {
	own := *g
	for own != other {
		if own.length() < other.length() {
			own, other = other, own
		}
		own = own.newest.before
	}
	return &own
}

// disjoin makes g the disjunction of itself and other. It returns the condition that tells
// its own runs from the others.
func (g *Guard) disjoin(other Guard) (own *term.Term) {
	shared := g.sharedWith(other)
	var either *term.Term
	// Where they parted at a branch, its condition alone tells them apart.
	if first, second := g.upTo(shared.length()+1), other.upTo(shared.length()+1); first != *shared && second != *shared &&
		term.Equal(first.newest.holds, term.Not(second.newest.holds)) {
		own = first.newest.holds
		either = term.Ite(own, g.since(&first), other.since(&second))
	} else {
		own = g.since(shared)
		either = term.Or(own, other.since(shared))
	}
	*g = *shared
	g.Assume(either)
	return own
}

// upTo returns the prefix of g that has at most so many conjuncts.
func (g *Guard) upTo(length int) Guard {
	prefix := *g
	for prefix.length() > length {
		prefix = prefix.newest.before
	}
	return prefix
}
