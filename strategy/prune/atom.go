package prune

import (
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// atom says that a linear form lies in a set. Every comparison with a constant is
// one, so conjunctions of those collapse. Any other condition is a form of one bit
// that lies in {1}. With no summands the form is zero, and the atom true or false.
type atom struct {
	width    uint8
	summands []summand // immutable
	set      ranges
	hash     uint64 // of the form
}

// newAtom says that s, which is settled, lies in set.
func newAtom(s sum, set ranges) atom {
	a := atom{width: s.width, summands: s.summands, set: set.plus(-s.constant, s.width)}
	mask := term.Mask(a.width)
	if len(a.summands) > 0 && a.width > 1 && a.summands[0].factor > mask/2+1 {
		for i := range a.summands {
			a.summands[i].factor = -a.summands[i].factor & mask
		}
		a.set = a.set.negated(a.width)
	}
	if t := a.subject(); t != nil && (t.Op() == term.OpZExt || t.Op() == term.OpSExt) {
		inner := t.Arg(0)
		set := a.set.narrowed(t.Op() == term.OpSExt, a.width, inner.Width())
		if v, ok := set.only(); ok && inner.Width() == 1 {
			return atomOf(term.Eq(inner, term.Const(1, v)))
		}
		return newAtom(sumOf(inner), set)
	}
	a.hash = uint64(a.width)
	for _, part := range a.summands {
		a.hash = (a.hash+part.factor)*0x9e3779b97f4a7c15 ^ part.term.Hash()
	}
	return a
}

// atomOf returns the atom that means the same as a condition.
func atomOf(cond *term.Term) atom {
	switch op := cond.Op(); op {
	case term.OpNot:
		return atomOf(cond.Arg(0)).negation()
	case term.OpEq, term.OpNe:
		if width := cond.Arg(0).Width(); width > 1 {
			difference := sum{width: width}
			difference.add(cond.Arg(0), 1)
			difference.add(cond.Arg(1), term.Mask(width))
			difference.settle(0)
			if op == term.OpNe {
				return newAtom(difference, between(1, term.Mask(width), width))
			}
			return newAtom(difference, ranges{{0, 0}})
		}
	case term.OpUlt, term.OpUle, term.OpSlt, term.OpSle:
		if a, ok := orderAtom(op, cond.Arg(0), cond.Arg(1)); ok {
			return a
		}
		if op == term.OpUle || op == term.OpSle {
			return newAtom(sumOf(term.Not(cond)), ranges{{0, 0}})
		}
	case term.OpAnd, term.OpOr:
		if cond.Size() > largestTerm {
			break
		}
		if a, b := atomOf(cond.Arg(0)), atomOf(cond.Arg(1)); a.hasFormOf(b) {
			if op == term.OpAnd {
				a.set = a.set.intersect(b.set)
			} else {
				a.set = a.set.union(b.set)
			}
			return a
		}
	}
	return newAtom(sumOf(cond), ranges{{1, 1}})
}

// orderAtom converts an inequality, if one side is a constant.
func orderAtom(op term.Op, left, right *term.Term) (atom, bool) {
	width := left.Width()
	var lowest uint64
	if op == term.OpSlt || op == term.OpSle {
		lowest = 1 << (width - 1)
	}
	strict := op == term.OpUlt || op == term.OpSlt
	switch {
	case right.IsConst() && strict:
		return newAtom(sumOf(left), between(right.Value(), lowest-1, width).complement(width)), true
	case right.IsConst():
		return newAtom(sumOf(left), between(lowest, right.Value(), width)), true
	case left.IsConst() && strict:
		return newAtom(sumOf(right), between(lowest, left.Value(), width).complement(width)), true
	case left.IsConst():
		return newAtom(sumOf(right), between(left.Value(), lowest-1, width)), true
	}
	return atom{}, false
}

func (a atom) negation() atom {
	a.set = a.set.complement(a.width)
	return a
}

func (a atom) hasFormOf(b atom) bool {
	return a.hash == b.hash && a.width == b.width && slices.EqualFunc(a.summands, b.summands, func(x, y summand) bool {
		return x.factor == y.factor && term.Equal(x.term, y.term)
	})
}

func (a atom) isTrue() bool { return a.set.isAll(a.width) || len(a.summands) == 0 && a.set.contains(0) }

func (a atom) isFalse() bool { return len(a.set) == 0 || len(a.summands) == 0 && !a.set.contains(0) }

// subject returns the form if it is one term, and otherwise nil.
func (a atom) subject() *term.Term {
	if len(a.summands) != 1 || a.summands[0].factor != 1 {
		return nil
	}
	return a.summands[0].term
}

// isSimple reports whether a bounds one variable.
func (a atom) isSimple() bool { return a.subject() != nil && a.subject().Op() == term.OpVar }

// pin returns the variable that a gives one value, or nil.
func (a atom) pin() (*term.Term, uint64) {
	if v, ok := a.set.only(); ok && a.isSimple() {
		return a.subject(), v
	}
	return nil, 0
}

func (a atom) asTerm() *term.Term {
	return a.set.holds(sum{width: a.width, summands: a.summands}.asTerm())
}

func (a atom) size() (size int) {
	for _, part := range a.summands {
		size += part.term.Size()
	}
	return size
}

func (a atom) variables() (all []*term.Term) {
	for _, part := range a.summands {
		if part.term.Op() == term.OpVar {
			all = append(all, part.term)
		} else {
			all = append(all, term.Vars(part.term)...)
		}
	}
	return all
}

// replacement gives a variable a term of its width, or nil to leave it.
type replacement func(v *term.Term) *term.Term

func (r replacement) in(t *term.Term) *term.Term {
	if t.Op() != term.OpVar {
		return term.Substitute(t, r)
	}
	if to := r(t); to != nil {
		return to
	}
	return t
}

// substituted returns the form of a with its variables replaced, if any are.
func (a atom) substituted(replace replacement) (s sum, changed bool) {
	late := sum{width: a.width}
	for i, part := range a.summands {
		t := replace.in(part.term)
		switch {
		case t == part.term && changed:
			s.summands = append(s.summands, part)
		case t != part.term && !changed:
			s.summands, changed = slices.Clone(a.summands[:i]), true
			fallthrough
		case t != part.term:
			late.add(t, part.factor)
		}
	}
	sorted := len(s.summands)
	s.width, s.constant, s.summands = a.width, late.constant, append(s.summands, late.summands...)
	s.settle(sorted)
	return s, changed
}

// with returns a with its variables replaced.
func (a atom) with(replace replacement) atom {
	s, changed := a.substituted(replace)
	switch {
	case !changed:
		return a
	case a.width == 1 && len(s.summands) > 0:
		return atomOf(a.set.holds(s.asTerm()))
	}
	return newAtom(s, a.set)
}
