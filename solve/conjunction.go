package solve

import (
	"context"
	"math/bits"

	"github.com/lutra/lutra/solve/term"
)

// maxParts bounds the splitting of a conjunction, whose parts may be shared.
const maxParts = 4096

// appendParts appends conditions that together say that cond has a truth value.
// Apart, they may belong to different groups, or each fix one byte.
func appendParts(parts []*term.Term, cond *term.Term, holds bool, depth int) []*term.Term {
	switch op := cond.Op(); {
	case len(parts)+depth > maxParts:
	case op == term.OpNot:
		return appendParts(parts, cond.Arg(0), !holds, depth+1)
	case op == term.OpAnd && holds, op == term.OpOr && !holds:
		return appendParts(appendParts(parts, cond.Arg(0), holds, depth+1), cond.Arg(1), holds, depth+1)
	case (op == term.OpEq && holds || op == term.OpNe && !holds) && cond.Arg(1).IsConst():
		if a, b, ok := splitEquation(cond.Arg(0), cond.Arg(1).Value()); ok {
			return appendParts(appendParts(parts, a, true, depth+1), b, true, depth+1)
		}
	}
	if !holds {
		cond = term.Not(cond)
	}
	return append(parts, cond)
}

// splitEquation splits x == v where x is put together from separate bits.
func splitEquation(x *term.Term, v uint64) (a, b *term.Term, ok bool) {
	op := x.Op()
	if op != term.OpConcat && op != term.OpOr && op != term.OpAdd && op != term.OpXor {
		return nil, nil, false
	}
	high, low := x.Arg(0), x.Arg(1)
	equals := func(t *term.Term, v uint64) *term.Term { return term.Eq(t, term.Const(t.Width(), v)) }
	if op == term.OpConcat {
		return equals(high, v>>low.Width()), equals(low, v), true
	}
	if term.TrailingZeros(high) < term.TrailingZeros(low) {
		high, low = low, high
	}
	_, most := term.Range(low)
	if split := term.TrailingZeros(high); bits.Len64(most) <= int(split) || op == term.OpOr && v == 0 {
		return equals(high, v>>split<<split), equals(low, v&(1<<split-1)), true
	}
	return nil, nil, false
}

// splits reports whether a side of q may be a conjunction.
func (q *question) splits(holds bool) bool {
	if q.subject.Op() == term.OpVar {
		return false
	}
	switch q.cond.Op() {
	case term.OpAnd, term.OpEq:
		return holds
	case term.OpOr, term.OpNe:
		return !holds
	}
	return q.cond.Op() == term.OpNot
}

// take decides one side of a question, and returns its path.
func (s *Solver) take(ctx context.Context, q *question, holds bool) Side {
	switch {
	case q.decided && holds == q.holds:
		return Side{Sat, q.path}
	case q.decided:
		return Side{Status: Unsat}
	case q.splits(holds):
		var buffer [8]*term.Term
		if parts := appendParts(buffer[:0], q.cond, holds, 0); len(parts) > 1 {
			return s.takeAll(ctx, q.path, parts)
		}
	}
	return s.narrow(ctx, q, holds)
}

// takeAll adds conditions to a path, with one search at most. It overwrites parts.
func (s *Solver) takeAll(ctx context.Context, p *Path, parts []*term.Term) Side {
	var q question
	waiting := parts[:0]
	for _, part := range parts {
		s.pose(ctx, &q, p, part)
		switch {
		case q.decided && !q.holds:
			return Side{Status: Unsat}
		case q.decided:
		case q.isFree():
			p = s.narrow(ctx, &q, true).Path
		default:
			waiting = append(waiting, q.cond)
		}
	}
	if len(waiting) > 1 {
		s.pose(ctx, &q, p, conjunction(waiting))
		if !q.holds {
			if status := s.feasible(ctx, &q); status != Sat {
				return Side{Status: status}
			}
			moved := p.settled(nil)
			moved.assign(s.changes)
			p = &moved
		}
	}
	for _, part := range waiting {
		s.pose(ctx, &q, p, part)
		switch {
		case q.decided && !q.holds:
			return Side{Status: Unsat}
		case !q.decided:
			side := s.narrow(ctx, &q, true)
			if side.Status != Sat {
				return side
			}
			p = side.Path
		}
	}
	return Side{Sat, p}
}

// feasible decides whether a condition that the model falsifies can hold. If so,
// s.changes has the changes to the model.
func (s *Solver) feasible(ctx context.Context, q *question) Status {
	switch {
	case q.decided:
		return Unsat
	case q.isFree():
		value := q.known.set.Intersect(q.yes).Nearest(q.subject.Width(), q.known.value)
		s.changes = append(s.changes[:0], assignment{q.subject, value})
		return Sat
	}
	return s.search(ctx, q, true)
}

func conjunction(conds []*term.Term) *term.Term {
	all := term.Bool(true)
	for _, c := range conds {
		all = term.And(all, c)
	}
	return all
}
