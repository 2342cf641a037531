package cfront

import "github.com/lutra/lutra/cfront/internal/syntax"

// The order in which gcc evaluates operands, where C leaves it open and a call can show it.

// infixOperands evaluates the operands of an operator that needs both.
func (f *builder) infixOperands(e *syntax.Binary) (x, y value) {
	x = f.eval(e.X)
	if f.readsLeftLast(e, x) {
		y = f.expr(e.Y)
		return f.load(x), y
	}
	if x = f.load(x); x.form == inMemory && x.t.isWide() && f.describes() && mayCall(e.Y) {
		x = f.copyOf(x)
	}
	return x, f.expr(e.Y)
}

// readsLeftLast reports whether gcc swaps the operands, as in "g + f()". It puts a variable
// that needs no conversion on the right of any operator that allows that.
func (f *builder) readsLeftLast(e *syntax.Binary, left value) bool {
	_, isVariable := e.X.(*syntax.Ident)
	if !isVariable || left.form != inMemory || !left.t.isScalar() || !f.describes() || !mayCall(e.Y) {
		return false
	}
	o, x, y := operatorOf(e.Op), left.t, f.decayed(f.unit.types.ofOperand(e.Y))
	switch o {
	case subtract, divide, remainder, shiftLeft, shiftRight:
		return false
	case add, multiply:
	default:
		if compatible(x, y) { // gcc does these without the promotions
			return true
		}
	}
	if !x.isArithmetic() || !y.isArithmetic() {
		return o != add && x.kind == y.kind
	}
	common := f.common(x, y)
	return common.kind == x.kind && common.size == x.size
}

// readsValueLast reports whether gcc finds the place of an assignment before it reads the value,
// as in "*f() = g".
func (f *builder) readsValueLast(e *syntax.Assign) bool {
	switch e.Y.(type) {
	case *syntax.Ident, *syntax.Select, *syntax.Index:
		return f.describes() && mayCall(e.X) && compatible(f.unit.types.ofOperand(e.X).t, f.unit.types.ofOperand(e.Y).t)
	}
	return false
}

// mayCall reports whether evaluating e may run a function or a statement.
func mayCall(e syntax.Expr) bool {
	for work := []syntax.Expr{e}; len(work) > 0; work = work[1:] {
		switch e := work[0].(type) {
		case *syntax.Call, *syntax.StatementExpr, *syntax.CompoundLiteral, *syntax.Generic:
			return true
		case *syntax.Unary:
			work = append(work, e.X)
		case *syntax.Postfix:
			work = append(work, e.X)
		case *syntax.Cast:
			work = append(work, e.X)
		case *syntax.Select:
			work = append(work, e.X)
		case *syntax.Binary:
			work = append(work, e.X, e.Y)
		case *syntax.Assign:
			work = append(work, e.X, e.Y)
		case *syntax.Index:
			work = append(work, e.X, e.Y)
		case *syntax.Conditional:
			work = append(work, e.Test, e.Yes, e.No)
		case *syntax.Comma:
			work = append(work, e.List...)
		}
	}
	return false
}
