package solve

// This file refines reads of long tables lazily, by lemmas on demand, as in Brummayer and Biere, "Lemmas on
// demand for the extensional theory of arrays" (2009). A back end sees a variable for each read, and only the
// elements that its models have named.

import (
	"context"
	"slices"

	"github.com/lutra/lutra/solve/term"
)

const (
	longTable = 1024 // a table of more elements, not all constants, is read lazily
	// After mostRefinements rounds the tables are encoded whole.
	mostRefinements = 8
)

// refining is a back end that is given long tables lazily.
type refining struct{ Backend }

func refiningAll(backends []Backend) []Backend {
	all := make([]Backend, len(backends))
	for i, b := range backends {
		all[i] = refining{b}
	}
	return all
}

func (b refining) Check(ctx context.Context, constraints []*term.Term, budget int64) Answer {
	a := abstraction{of: map[*term.Term]*term.Term{}}
	query := make([]*term.Term, len(constraints))
	for i, c := range constraints {
		query[i] = a.abstract(c)
	}
	var spent int64
	check := func(query []*term.Term) Answer {
		answer := b.Backend.Check(ctx, query, max(budget-spent, 1))
		spent += answer.Work
		answer.Work = spent
		return answer
	}
	for range mostRefinements {
		answer := check(slices.Concat(query, a.lemmas))
		if answer.Status != Sat {
			answer.Core = slices.DeleteFunc(answer.Core, func(i int) bool { return i >= len(query) })
			return answer
		}
		// Keeping the indices stops the back end from escaping to elements that it has not been told of.
		reads, same := len(a.reads), a.instantiate(answer.Model)
		if answer = check(slices.Concat(query, a.lemmas, same)); answer.Status == Unknown || answer.Status == Sat && len(a.reads) == reads {
			return answer
		}
	}
	return check(constraints)
}

// abstraction replaces reads of long tables by variables. Its lemmas hold if those have the values of the reads.
type abstraction struct {
	of     map[*term.Term]*term.Term
	reads  []tableRead
	lemmas []*term.Term
}

type tableRead struct {
	table        *term.Table
	index, value *term.Term
}

func (a *abstraction) abstract(t *term.Term) *term.Term {
	term.Walk(t, func(part *term.Term) bool {
		switch {
		case a.of[part] != nil:
		case part.Size() <= longTable:
			a.of[part] = part
		case part.Op() == term.OpSelect:
			a.of[part] = a.read(part)
		}
		return a.of[part] != nil
	}, func(part *term.Term) {
		var args [3]*term.Term
		for i := range part.NumArgs() {
			args[i] = a.of[part.Arg(i)]
		}
		a.of[part] = part.With(args[0], args[1], args[2])
	})
	return a.of[t]
}

func (a *abstraction) read(t *term.Term) *term.Term {
	table, index := t.Table(), a.abstract(t.Arg(0))
	if table.IsConst() || table.Len() <= longTable {
		return term.Select(table, index)
	}
	r := tableRead{table, term.Unary(term.OpZExt, 64, index), term.Var(t.Width(), t.Hash())}
	if slices.ContainsFunc(a.reads, func(old tableRead) bool { return term.Equal(old.value, r.value) }) {
		return r.value
	}
	for _, old := range a.reads {
		if sameElements(old.table, table) {
			a.lemmas = append(a.lemmas, term.Or(term.Not(term.Eq(old.index, r.index)), term.Eq(old.value, r.value)))
		}
	}
	a.reads = append(a.reads, r)
	return r.value
}

// sameElements knows a table that another search has built again from the same memory.
func sameElements(a, b *term.Table) bool {
	same := a.Hash() == b.Hash() && a.Len() == b.Len()
	for i := 0; same && a != b && i < a.Len(); i++ {
		same = term.Equal(a.At(i), b.At(i))
	}
	return same
}

// instantiate adds a lemma for the element that each read has in a model. It returns the conditions that the indices stay.
func (a *abstraction) instantiate(model map[uint64]uint64) (same []*term.Term) {
	for _, r := range slices.Clone(a.reads) {
		index := term.Const(64, term.Eval(r.index, func(v *term.Term) uint64 { return model[v.Value()] }))
		element, here := a.abstract(term.Select(r.table, index)), term.Eq(r.index, index)
		a.lemmas, same = append(a.lemmas, term.Or(term.Not(here), term.Eq(r.value, element))), append(same, here)
	}
	return same
}
