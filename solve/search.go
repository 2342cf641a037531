package solve

import (
	"context"
	"slices"

	"github.com/lutra/lutra/internal/domain/valueset"
	"github.com/lutra/lutra/solve/term"
)

// search looks for a model of the side of q that the path's model misses. If it
// finds one, s.changes has the differences.
func (s *Solver) search(ctx context.Context, q *question, holds bool) Status {
	p, t := q.path, &s.dag
	asked := claim{q.subject, q.side(holds)}
	s.stats.Searches++
	if s.uses(EarlierCores) && s.refutedBefore(p, asked) {
		return Unsat
	}
	if s.loaded.path != p || s.loaded.cond != q.cond || s.loaded.searched || q.subject.Op() == term.OpVar {
		s.load(p, q.subject)
	}
	s.loaded.searched = true
	goal := t.Add(q.subject)

	s.groups = s.groups[:0]
	fresh := false
	for v, grouped := range s.representatives {
		if !grouped {
			fresh = true
		} else if g := p.groupOf(v); !s.listed(g) {
			s.groups = append(s.groups, g)
		}
	}
	if s.uses(ModelRepair) && fresh && len(s.groups) > 0 {
		// This keeps a long chain of constraints, each with a new input, linear.
		t.Require(goal, asked.set)
		repaired := t.Repair(freshSteps, func(i int) bool { return s.links[i] == nil })
		if repaired {
			return s.found()
		}
		t.Goals = t.Goals[:len(t.Goals)-1]
		t.Restore()
	}
	for _, g := range s.groups {
		s.subjects = g.appendSubjects(s.subjects[:0])
		for _, subject := range slices.Backward(s.subjects) {
			t.Add(subject)
		}
	}
	t.Require(goal, asked.set)
	return s.decideDAG(ctx, asked)
}

// listed reports whether g is among the last few groups of the query. Listing
// a group twice is harmless.
func (s *Solver) listed(g *group) bool {
	const few = 16
	return slices.Contains(s.groups[max(len(s.groups)-few, 0):], g)
}

// settle takes the outcome of a search of the DAG that may have given up.
func (s *Solver) settle(found, finished bool) Status {
	switch {
	case found:
		return s.found()
	case finished:
		return Unsat
	}
	return Unknown
}

// found takes the changes to the model from a DAG that meets its goals.
func (s *Solver) found() Status {
	t := &s.dag
	s.changes = s.changes[:0]
	for i, v := range t.Vars {
		if t.Value(v) != t.Initial(i) {
			s.changes = append(s.changes, assignment{t.Term(v), t.Value(v)})
		}
	}
	return Sat
}

// claim says that a subject lies in a set.
type claim struct {
	subject *term.Term
	set     valueset.Set
}

func (c claim) hash() uint64 { return valueset.Mix(c.subject.Hash(), c.set.Hash()) }

func (c claim) equal(o claim) bool {
	return o.subject != nil && term.Equal(c.subject, o.subject) && c.set.Equal(o.set)
}
