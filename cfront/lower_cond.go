package cfront

import (
	"modernc.org/cc/v4"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// truth is what is known of a condition before the program runs.
type truth int8

const (
	never     truth = -1
	sometimes truth = 0
	always    truth = 1
)

// branch goes to yes if e holds, and else to no.
func (f *builder) branch(e cc.ExpressionNode, yes, no *icfg.Node) truth {
	switch e := bare(e).(type) {
	case *cc.LogicalAndExpression:
		next := f.newLabel()
		first := f.branch(e.LogicalAndExpression, next, no)
		f.place(next)
		return min(first, f.branch(e.InclusiveOrExpression, yes, no))
	case *cc.LogicalOrExpression:
		next := f.newLabel()
		first := f.branch(e.LogicalOrExpression, yes, next)
		f.place(next)
		return max(first, f.branch(e.LogicalAndExpression, yes, no))
	case *cc.UnaryExpression:
		if e.Case == cc.UnaryExpressionNot {
			return -f.branch(e.CastExpression, no, yes)
		}
	case *cc.ExpressionList:
		return f.branch(f.allButLast(e), yes, no)
	}
	return f.branchOn(f.expr(e), yes, no)
}

func (f *builder) branchOn(v value, yes, no *icfg.Node) truth {
	test := v.op
	if !v.t.fitsRegister() || v.t.kind == floatType || test.Kind != icfg.InRegister {
		test = f.isNonZero(v, 32)
	}
	switch {
	case test.Kind != icfg.Constant:
		n := f.emit(icfg.Branch, test, constant(test.Width, 0))
		n.Op, n.Succs = term.OpNe, []*icfg.Node{yes, no}
		return sometimes
	case test.Value != 0:
		f.goTo(yes)
		return always
	}
	f.goTo(no)
	return never
}

// logical gives the value of && or, if settled is true, of ||.
func (f *builder) logical(left, right cc.ExpressionNode, settled bool) value {
	short, long, end := f.newLabel(), f.newLabel(), f.newLabel()
	var skips truth
	if settled {
		skips = f.branch(left, short, long)
	} else {
		skips = -f.branch(left, long, short)
	}
	result := f.newJoin(32)
	early := constant(32, oneIf(settled))
	if f.place(short); skips == sometimes {
		f.move(result, early)
	}
	f.goTo(end)
	f.place(long)
	late := f.isNonZero(f.expr(right), 32)
	switch skips {
	case sometimes:
		f.move(result, late)
	case always:
		result = early
	case never:
		result = late
	}
	f.place(end)
	return value{t: f.int, op: result}
}

// arm is one side of a conditional expression, which waits to learn the type
// of the other.
type arm struct {
	value
	open *icfg.Node
	pos  icfg.Pos
}

func (f *builder) suspend(v value) arm {
	a := arm{v, f.open, f.here()}
	f.open = nil
	return a
}

func (f *builder) conditional(e *cc.ConditionalExpression) value {
	if call, name := builtinCall(e.LogicalOrExpression); name == "__lutra_without_branch" {
		return f.selection(call.ArgumentExpressionList.AssignmentExpression, e.ExpressionList, e.ConditionalExpression)
	}
	yes, no, end := f.newLabel(), f.newLabel(), f.newLabel()
	first, crossings := len(f.nodes), len(f.crossings)
	var holds truth
	var arms [2]arm
	if e.ExpressionList == nil {
		v := f.expr(e.LogicalOrExpression)
		holds = f.branchOn(v, yes, no)
		f.place(yes)
		arms[0] = f.suspend(v)
	} else {
		holds = f.branch(e.LogicalOrExpression, yes, no)
		f.place(yes)
		arms[0] = f.suspend(f.expr(e.ExpressionList))
	}
	f.place(no)
	arms[1] = f.suspend(f.expr(e.ConditionalExpression))

	t := f.conditionalType(arms[0].value, arms[1].value)
	if len(f.crossings) == crossings && e.ExpressionList != nil {
		if v, ok := f.flattenConditional(f.nodes[first:], [2]*icfg.Node{yes, no}, arms, t); ok {
			return v
		}
	}
	result := value{t: t}
	switch {
	case t.kind == voidType || holds != sometimes:
	case t.fitsRegister():
		result.op = f.newJoin(t.width())
	default:
		result = objectAt(t, f.newJoin(f.size.width()))
	}
	for i, a := range arms {
		f.open, f.pos, f.stale = a.open, a.pos, false
		v := f.convert(a.value, t)
		switch {
		case holds != sometimes:
			if (holds == always) == (i == 0) {
				result = v
			}
		case t.fitsRegister():
			f.move(result.op, v.op)
		case t.kind != voidType:
			f.move(result.op, f.address(v))
		}
		f.goTo(end)
	}
	f.place(end)
	f.at(e.Token)
	return result
}

func (f *builder) conditionalType(x, y value) *ctype {
	isNull := func(v value) bool {
		return v.isConstant() && v.op.Value == 0 && (v.t.kind != pointerType || v.t.target().kind == voidType)
	}
	switch {
	case x.t.isArithmetic() && y.t.isArithmetic():
		return f.common(x.t, y.t)
	case x.t.kind == voidType || y.t.kind == voidType:
		return f.void
	case x.t.kind == pointerType && y.t.kind == pointerType:
		if isNull(x) || !isNull(y) && y.t.target().kind == voidType {
			return y.t
		}
	case y.t.kind == pointerType || y.t.kind == foreignType:
		return y.t
	}
	return x.t
}
