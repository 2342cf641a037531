package interpolate

import (
	"slices"

	"github.com/lutra/lutra/internal/domain"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/prune/internal/budget"
)

// atom says that a linear form lies in a set. Every comparison with a constant is
// one, so conjunctions of those collapse. Any other condition is a form of one bit
// that lies in {1}. With no summands the form is zero, and the atom true or false.
type atom struct {
	width    uint8
	summands []domain.Summand // immutable
	set      domain.Ranges
	hash     uint64 // of the form
}

// newAtom says that s, which is settled, lies in set.
func newAtom(s domain.Linear, set domain.Ranges) atom {
	a := atom{width: s.Width, summands: s.Summands, set: set.Plus(-s.Constant, s.Width)}
	mask := term.Mask(a.width)
	if len(a.summands) > 0 && a.width > 1 && a.summands[0].Factor > mask/2+1 {
		for i := range a.summands {
			a.summands[i].Factor = -a.summands[i].Factor & mask
		}
		a.set = a.set.Negated(a.width)
	}
	if t := a.subject(); t != nil && (t.Op() == term.OpZExt || t.Op() == term.OpSExt) {
		inner := t.Arg(0)
		set := a.set.Narrowed(t.Op() == term.OpSExt, a.width, inner.Width())
		if v, ok := set.Only(); ok && inner.Width() == 1 {
			return atomOf(term.Eq(inner, term.Const(1, v)))
		}
		return newAtom(domain.LinearOf(inner), set)
	}
	a.hash = uint64(a.width)
	for _, part := range a.summands {
		a.hash = (a.hash+part.Factor)*0x9e3779b97f4a7c15 ^ part.Term.Hash()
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
			difference := domain.Linear{Width: width}
			difference.Add(cond.Arg(0), 1)
			difference.Add(cond.Arg(1), term.Mask(width))
			difference.Normalise(0)
			if op == term.OpNe {
				return newAtom(difference, domain.Between(1, term.Mask(width), width))
			}
			return newAtom(difference, domain.Ranges{{Low: 0, High: 0}})
		}
	case term.OpUlt, term.OpUle, term.OpSlt, term.OpSle:
		if a, ok := orderAtom(op, cond.Arg(0), cond.Arg(1)); ok {
			return a
		}
		if op == term.OpUle || op == term.OpSle {
			return newAtom(domain.LinearOf(term.Not(cond)), domain.Ranges{{Low: 0, High: 0}})
		}
	case term.OpAnd, term.OpOr:
		if cond.Size() > budget.LargestTerm {
			break
		}
		if a, b := atomOf(cond.Arg(0)), atomOf(cond.Arg(1)); a.hasFormOf(b) {
			if op == term.OpAnd {
				a.set = a.set.Intersect(b.set)
			} else {
				a.set = a.set.Union(b.set)
			}
			return a
		}
	}
	return newAtom(domain.LinearOf(cond), domain.Ranges{{Low: 1, High: 1}})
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
		return newAtom(domain.LinearOf(left), domain.Between(right.Value(), lowest-1, width).Complement(width)), true
	case right.IsConst():
		return newAtom(domain.LinearOf(left), domain.Between(lowest, right.Value(), width)), true
	case left.IsConst() && strict:
		return newAtom(domain.LinearOf(right), domain.Between(lowest, left.Value(), width).Complement(width)), true
	case left.IsConst():
		return newAtom(domain.LinearOf(right), domain.Between(left.Value(), lowest-1, width)), true
	}
	return atom{}, false
}

func (a atom) negation() atom {
	a.set = a.set.Complement(a.width)
	return a
}

func (a atom) hasFormOf(b atom) bool {
	return a.hash == b.hash && a.width == b.width && slices.EqualFunc(a.summands, b.summands, func(x, y domain.Summand) bool {
		return x.Factor == y.Factor && term.Equal(x.Term, y.Term)
	})
}

func (a atom) isTrue() bool { return a.set.IsAll(a.width) || len(a.summands) == 0 && a.set.Contains(0) }

func (a atom) isFalse() bool { return len(a.set) == 0 || len(a.summands) == 0 && !a.set.Contains(0) }

// subject returns the form if it is one term, and otherwise nil.
func (a atom) subject() *term.Term {
	if len(a.summands) != 1 || a.summands[0].Factor != 1 {
		return nil
	}
	return a.summands[0].Term
}

// isSimple reports whether a bounds one variable.
func (a atom) isSimple() bool { return a.subject() != nil && a.subject().Op() == term.OpVar }

// pin returns the variable that a gives one value, or nil.
func (a atom) pin() (*term.Term, uint64) {
	if v, ok := a.set.Only(); ok && a.isSimple() {
		return a.subject(), v
	}
	return nil, 0
}

func (a atom) asTerm() *term.Term {
	return a.set.Holds(domain.Linear{Width: a.width, Summands: a.summands}.AsTerm())
}

func (a atom) size() (size int) {
	for _, part := range a.summands {
		size += part.Term.Size()
	}
	return size
}

func (a atom) variables() (all []*term.Term) {
	for _, part := range a.summands {
		if part.Term.Op() == term.OpVar {
			all = append(all, part.Term)
		} else {
			all = append(all, term.Vars(part.Term)...)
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
func (a atom) substituted(replace replacement) (s domain.Linear, changed bool) {
	late := domain.Linear{Width: a.width}
	for i, part := range a.summands {
		t := replace.in(part.Term)
		switch {
		case t == part.Term && changed:
			s.Summands = append(s.Summands, part)
		case t != part.Term && !changed:
			s.Summands, changed = slices.Clone(a.summands[:i]), true
			fallthrough
		case t != part.Term:
			late.Add(t, part.Factor)
		}
	}
	sorted := len(s.Summands)
	s.Width, s.Constant, s.Summands = a.width, late.Constant, append(s.Summands, late.Summands...)
	s.Normalise(sorted)
	return s, changed
}

// with returns a with its variables replaced.
func (a atom) with(replace replacement) atom {
	s, changed := a.substituted(replace)
	switch {
	case !changed:
		return a
	case a.width == 1 && len(s.Summands) > 0:
		return atomOf(a.set.Holds(s.AsTerm()))
	}
	return newAtom(s, a.set)
}
