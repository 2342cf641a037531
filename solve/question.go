package solve

import (
	"context"

	"github.com/lutra/lutra/internal/domain/valueset"
	"github.com/lutra/lutra/solve/internal/presolve"
	"github.com/lutra/lutra/solve/term"
)

const (
	maxValues     = 256 // a condition on a variable with no more is evaluated at each
	maxTabulation = 256 // the size up to which that is done once, for all paths
	maxCompared   = 16  // the size up to which finding a fact in the cache beats reading it
)

// question is a condition on a path, after all that needs no search.
type question struct {
	path *Path
	cond *term.Term // simplified by the path
	fact
	known   entry // the subject's
	holds   bool  // in the path's model
	decided bool  // in every model

	base    Path // what the paths of both sides share, once it is needed
	hasBase bool
}

// pose fills in q, which is large and so lives with the caller.
func (s *Solver) pose(ctx context.Context, q *question, p *Path, cond *term.Term) {
	if cond.Width() != 1 {
		panic("solve: a condition that is not one bit wide: " + cond.String())
	}
	s.stats.Work += workQuestion
	q.path, q.hasBase = p, false
	for simplified := false; ; simplified = true {
		q.cond = cond
		if cond.IsConst() {
			q.holds, q.decided = cond.Value() != 0, true
			return
		}
		q.fact = s.factOf(cond)
		if v := cond.SoleVar(); v != nil && q.subject.Op() != term.OpVar {
			domain := p.entryOf(v).set
			switch count := domain.Count(maxValues + 1); {
			case count > maxValues:
			case count >= manyValues && v.Width() <= 8 && cond.Size() > maxTabulation:
				q.fact = s.largeFact(ctx, cond, q.fact)
			default:
				q.fact = s.tabulate(ctx, cond, domain, q.fact)
			}
		}
		q.known = p.entryOf(q.subject)
		q.holds, q.decided = decide(q.known.set, q.fact)
		if q.decided {
			return
		}
		if q.subject.Op() == term.OpVar {
			q.holds = q.yes.Contains(q.known.value)
			return
		}
		q.holds = s.dag.Value(s.load(p, cond)) != 0
		if simplified || !s.uses(Simplification) {
			return
		}
		cond = s.dag.Simplify(s.decidePart)
		if cond == s.dag.Term(presolve.Slot(s.dag.Len()-1)) {
			return
		}
	}
}

// decide reports whether a fact is true or false for all of a subject's values.
func decide(values valueset.Set, f fact) (holds, decided bool) {
	if !values.Meets(f.yes) {
		return false, true
	}
	return true, !values.Meets(f.no)
}

func (s *Solver) decidePart(comparison *term.Term) (holds, decided bool) {
	f := s.factOf(comparison)
	return decide(s.loaded.path.entryOf(f.subject).set, f)
}

// loaded says what the DAG holds.
type loaded struct {
	path     *Path
	cond     *term.Term
	numVars  int  // how many of the DAG's variables are those of cond
	searched bool // the DAG has more than cond, or other values than the model's
}

// load starts the DAG with cond, and what p knows of its parts.
func (s *Solver) load(p *Path, cond *term.Term) presolve.Slot {
	s.dag.Reset()
	s.loaded, s.links = loaded{path: p, cond: cond}, s.links[:0]
	slot := s.dag.Add(cond)
	s.loaded.numVars = len(s.dag.Vars)
	return slot
}

func (s *Solver) know(t *term.Term) presolve.Known {
	e := s.loaded.path.find(t)
	if t.Op() == term.OpVar {
		s.links = append(s.links, nil)
		if e != nil {
			s.links[len(s.links)-1] = e.group
		}
	}
	if e == nil {
		return presolve.Known{}
	}
	known := presolve.Known{Value: e.value}
	if e.set != valueset.All(t.Width()) {
		known.Set = e.set
	}
	if e.last != nil {
		known.Age = int(e.last.position)
	}
	return known
}

// factOf is readFact with a cache. A small condition on one byte always has
// that byte as its subject.
func (s *Solver) factOf(cond *term.Term) fact {
	fuel := maxConnectives
	if cond.Size() > maxTabulation || cond.Size() > maxCompared && cond.SoleVar() == nil {
		s.stats.Work += workFact
		return readFact(cond, &fuel)
	}
	if f, ok := s.recall(cond); ok {
		return f
	}
	s.stats.Work += workFact
	f := readFact(cond, &fuel)
	if v := cond.SoleVar(); v != nil && v.Width() <= 8 && f.subject.Op() != term.OpVar && cond.Size() <= maxTabulation {
		f = s.tabulate(context.Background(), cond, valueset.All(v.Width()), f)
	}
	*s.facts.at(cond.Hash()) = cachedFact{cond, f}
	return f
}

// tabulate evaluates a condition on one variable at each value in domain. The
// fact says nothing of other values. If ctx ends, it returns otherwise.
func (s *Solver) tabulate(ctx context.Context, cond *term.Term, domain valueset.Set, otherwise fact) fact {
	if !s.uses(Tabulation) {
		return otherwise
	}
	v := cond.SoleVar()
	s.scratch.Reset()
	s.yes, s.no = s.yes[:0], s.no[:0]
	finished := s.scratch.Partition(ctx, s.scratch.Add(cond), domain, &s.yes, &s.no)
	if !finished {
		return otherwise
	}
	return fact{v, valueset.FromRanges(v.Width(), s.yes), valueset.FromRanges(v.Width(), s.no)}
}

// isFree reports whether q is about a variable that no other subject mentions.
// Any value in its set will then do.
func (q *question) isFree() bool { return q.subject.Op() == term.OpVar && q.known.group == nil }

// narrow decides one side of a question that is open, and takes it.
func (s *Solver) narrow(ctx context.Context, q *question, holds bool) Side {
	s.changes = s.changes[:0]
	if holds != q.holds && !q.isFree() {
		if status := s.search(ctx, q, holds); status != Sat {
			return Side{Status: status}
		}
	}
	if !q.hasBase {
		q.base, q.hasBase = q.path.settled(q.subject), true
		if q.subject.Op() != term.OpVar && q.known.last == nil {
			q.base.join(q.subject, s.variablesOf(q))
		}
	}
	s.stats.Work += workExtend
	next := &Path{index: q.base.index, newest: q.known}
	next.last = &constraint{q.cond, q.base.last, q.known.last, int32(q.path.Len() + 1), !holds}
	e := &next.newest
	e.set, e.last = e.set.Intersect(q.side(holds)), next.last
	if holds != q.holds && q.isFree() {
		e.value = e.set.Nearest(e.subject.Width(), e.value)
	}
	next.assign(s.changes)
	return Side{Sat, next}
}

// representatives yields the variables of the loaded condition, and whether each
// is in a group. It leaves out most that are in the group of the one before.
func (s *Solver) representatives(yield func(v *term.Term, grouped bool) bool) {
	var leader *term.Term
	for i, g := range s.links[:s.loaded.numVars] {
		if g != nil && g.leader != nil {
			if g.leader == leader {
				continue
			}
			leader = g.leader
		}
		if !yield(s.dag.Term(s.dag.Vars[i]), g != nil) {
			return
		}
	}
}

// variablesOf lists variables of q's subject, at least one from each group.
func (s *Solver) variablesOf(q *question) []*term.Term {
	if s.loaded.path != q.path || s.loaded.cond != q.cond {
		s.load(q.path, q.cond)
	}
	s.vars = s.vars[:0]
	for v := range s.representatives {
		s.vars = append(s.vars, v)
	}
	return s.vars
}

// implied returns q's path, given that a search has refuted the side that its
// model does not take. A variable's set shrinks, which spares later searches.
func (q *question) implied() *Path {
	if q.decided || q.subject.Op() != term.OpVar {
		return q.path
	}
	next := q.path.settled(q.subject)
	next.newest = q.known
	next.newest.set = q.known.set.Intersect(q.side(q.holds))
	return &next
}
