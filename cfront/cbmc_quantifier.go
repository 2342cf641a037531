package cfront

import (
	"slices"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// A bounded quantifier is a loop. A value of the variable matters only if it makes the body of a
// forall false, or that of an exists true. The conditions that this needs give the loop its
// bounds. Each turn evaluates the whole body, so a value too many does no harm.

// literalCondition is an expression, and the truth that is needed of it.
type literalCondition struct {
	x     syntax.Expr
	holds bool
}

// bound is a condition that compares the variable with a limit that does not depend on it.
type bound struct {
	literalCondition
	limit    syntax.Expr
	compared *ctype // the type that both are converted to
	// wraps says that a negative value of the variable compares as a large one.
	wraps bool
}

// quantifiedRange is what the leading conditions of a body say. A bound that is missing is nil.
type quantifiedRange struct {
	guards       []literalCondition // which do not depend on the variable, and may protect a limit
	lower, upper *bound
}

// neededFor lists conditions without which e does not have a truth, in the order of their evaluation.
func (f *builder) neededFor(e syntax.Expr, holds bool) []literalCondition {
	f.linker.descend(1)
	defer f.linker.ascend(1)
	switch e := e.(type) {
	case *syntax.Unary:
		if e.Op == "!" {
			return f.neededFor(e.X, !holds)
		}
	case *syntax.Binary:
		if e.Op == "&&" && holds || e.Op == "||" && !holds {
			return append(f.neededFor(e.X, holds), f.neededFor(e.Y, holds)...)
		}
	case *syntax.Conditional:
		if n, isConstant := f.unit.integerConstant(e.No); isConstant && (n != 0) != holds && e.Yes != nil {
			return append(f.neededFor(e.Test, true), f.neededFor(e.Yes, holds)...)
		}
	}
	return []literalCondition{{e, holds}}
}

// boundOf returns c as a bound, or nil.
func (f *builder) boundOf(q *syntax.Quantifier, c literalCondition) (b *bound, isUpper bool) {
	e, ok := c.x.(*syntax.Binary)
	if !ok || !slices.Contains([]string{"<", "<=", ">", ">="}, e.Op) {
		return nil, false
	}
	variable, limit := e.X, e.Y
	isUpper = (e.Op == "<" || e.Op == "<=") == c.holds
	if q.Mentions(limit) {
		variable, limit, isUpper = limit, variable, !isUpper
	}
	name, isName := variable.(*syntax.Ident)
	t, limitType := f.unit.types.ofDecl(q.Variable).t, f.unit.types.ofOperand(limit).t
	if !isName || name.Decl != q.Variable || q.Mentions(limit) || !limitType.isInteger() || limitType.isWide() {
		return nil, false
	}
	compared := f.common(t, limitType)
	return &bound{c, limit, compared, t.signed && !compared.signed}, isUpper
}

func (f *builder) rangeOf(q *syntax.Quantifier) (r quantifiedRange) {
	for _, c := range f.neededFor(q.Body, !q.Universal) {
		if r.lower != nil && r.upper != nil {
			break
		}
		switch b, isUpper := f.boundOf(q, c); {
		case !q.Mentions(c.x):
			r.guards = append(r.guards, c)
		case b != nil && isUpper && r.upper == nil:
			r.upper = b
		case b != nil && !isUpper && r.lower == nil:
			r.lower = b
		case b == nil:
			return r.usable() // c may protect what follows
		}
	}
	return r.usable()
}

// usable drops a lower bound that negative values pass, unless the upper one keeps them out.
func (r quantifiedRange) usable() quantifiedRange {
	if r.lower != nil && r.lower.wraps && (r.upper == nil || !r.upper.wraps) {
		r.lower = nil
	}
	return r
}

// limitsOf returns the least and the greatest value of an integer type.
func limitsOf(t *ctype) (least, greatest value) {
	most := term.Mask(t.width())
	switch {
	case t.isBool():
		return integerValue(t, 0), integerValue(t, 1)
	case t.signed:
		return integerValue(t, most>>1+1), integerValue(t, most>>1)
	}
	return integerValue(t, 0), integerValue(t, most)
}

func (f *builder) quantifier(q *syntax.Quantifier) value {
	d := declaration{q.Variable, f.unit}
	t := d.ctype()
	if !t.isInteger() || t.isWide() {
		return f.unsupported("a quantifier whose variable is not an integer of at most 64 bits", f.boolean)
	}
	if result, ok := f.compareByWords(q); ok {
		return result
	}
	r := f.rangeOf(q)
	if f.skolemised[q] && !f.isConstantRange(r) {
		return f.instance(q)
	}
	isUnbounded := r.upper == nil || r.lower == nil && t.signed && !r.upper.wraps
	if isUnbounded && t.size > 1 { // each value of a byte can be tried
		return f.unsupported("a quantifier that does not start by bounding its variable", f.boolean)
	}
	result, join := f.newRegister(icfg.Register{Name: "quantifier", Width: f.boolean.width()}), term.OpOr
	if q.Universal {
		join = term.OpAnd
	}
	f.move(result, constant(result.Width, oneIf(q.Universal)))
	variable, end := f.newVariable(d), f.newLabel()
	for _, guard := range r.guards {
		f.leaveUnless(guard, end)
	}
	f.store(variable, f.firstValue(r, variable))

	head, next := f.place(f.newLabel()), f.newLabel()
	if r.upper != nil {
		f.leaveUnless(r.upper.literalCondition, end)
	}
	holds := f.isNonZero(f.expr(q.Body), result.Width)
	f.at(q.First)
	f.move(result, f.binaryOp(join, result, holds))
	_, greatest := limitsOf(t)
	current := f.load(variable)
	f.branchOn(f.compare(notEqual, current, greatest), next, end)
	f.place(next)
	f.store(variable, value{t: t, op: f.withConstant(term.OpAdd, current.op, 1)})
	f.goTo(head)
	f.place(end)
	return value{t: f.boolean, op: f.snapshot(result)}
}

// leaveUnless goes to end if c is not met.
func (f *builder) leaveUnless(c literalCondition, end *icfg.Node) {
	next := f.newLabel()
	if c.holds {
		f.branch(c.x, next, end)
	} else {
		f.branch(c.x, end, next)
	}
	f.place(next)
}

// firstValue returns a value of the variable below which none matters, and from which on those
// that meet the upper bound come first. It may write the variable.
func (f *builder) firstValue(r quantifiedRange, variable value) value {
	t := variable.t
	least, greatest := limitsOf(t)
	zero, first := integerValue(t, 0), least
	if b := r.lower; b != nil {
		if b.wraps {
			first = zero
		}
		limit := f.convert(f.expr(b.limit), b.compared)
		clamped := f.clamp(limit, f.convert(first, b.compared), f.convert(greatest, b.compared))
		first = f.copyOf(f.convert(clamped, t))
	}
	if r.upper == nil || !r.upper.wraps {
		return first
	}
	// Negative values compare as the largest. If the least of them fails the upper bound, all do.
	negative, end := f.newLabel(), f.newLabel()
	if r.lower == nil || !r.lower.wraps {
		f.branchOn(value{t: f.int, op: f.compareOp(term.OpSlt, f.int.width(), first.op, zero.op)}, negative, end)
	}
	f.place(negative)
	f.store(variable, least)
	f.leaveUnless(r.upper.literalCondition, end)
	f.unsupported("a quantifier whose unsigned bound admits negative values", f.void)
	f.place(end)
	return f.clamp(first, zero, greatest)
}

// clamp returns the value from low to high that is nearest to x. All have one type.
func (f *builder) clamp(x, low, high value) value {
	less := term.OpUlt
	if x.t.signed {
		less = term.OpSlt
	}
	raised := f.choose(f.compareOp(less, f.int.width(), x.op, low.op), low.op, x.op)
	return value{t: x.t, op: f.choose(f.compareOp(less, f.int.width(), high.op, raised), high.op, raised)}
}
