package solve

import (
	"context"

	"github.com/lutra/lutra/internal/domain/valueset"
	"github.com/lutra/lutra/solve/term"
)

// manyValues is how many values a path must allow a byte for a large condition to be
// worth evaluating at all 256, so that the result serves other paths and conditions.
const manyValues = 64

// largeFact is tabulate over every value, with a cache, for a large condition on one byte.
// A loop that looks the byte up in a table asks about each condition and then builds the
// next on it, so evaluating only what is new keeps the loop linear.
func (s *Solver) largeFact(ctx context.Context, cond *term.Term, otherwise fact) fact {
	if f, ok := s.recall(cond); ok {
		return f
	}
	v, short := cond.SoleVar(), s.abridge(cond)
	if short.IsConst() {
		short = cond
	}
	f := s.tabulate(ctx, short, valueset.All(v.Width()), otherwise)
	if f.subject.Op() == term.OpVar {
		*s.facts.at(cond.Hash()) = cachedFact{cond, f}
	}
	return f
}

// recall returns what has been found of cond, if the cache still has it.
func (s *Solver) recall(cond *term.Term) (fact, bool) {
	cached := s.facts.at(cond.Hash())
	if cached.cond == nil || !term.Equal(cached.cond, cond) {
		return fact{}, false
	}
	// Conditions that are built on this copy will find it by its address.
	cached.cond = cond
	return cached.fact, true
}

// abridge replaces each large part of cond that has been tabulated by its table.
func (s *Solver) abridge(cond *term.Term) *term.Term {
	short := map[*term.Term]*term.Term{}
	term.Walk(cond, func(t *term.Term) bool {
		switch {
		case short[t] != nil:
		case t.Size() <= maxTabulation || t.Op() == term.OpSelect || t.SoleVar() == nil:
			short[t] = t
		case t.Width() == 1:
			if f, ok := s.recall(t); ok {
				short[t] = s.membershipOf(claim{f.subject, f.yes})
			}
		}
		return short[t] != nil
	}, func(t *term.Term) {
		s.stats.Work += workFact
		var args [3]*term.Term
		for i := range t.NumArgs() {
			args[i] = short[t.Arg(i)]
		}
		short[t] = t.With(args[0], args[1], args[2])
	})
	return short[cond]
}
