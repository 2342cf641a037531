package cfront

import (
	"github.com/lutra/lutra/cfront/internal/syntax"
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
func (f *builder) branch(e syntax.Expr, yes, no *icfg.Node) truth {
	f.linker.descend(1)
	defer f.linker.ascend(1)
	switch e := e.(type) {
	case *syntax.Binary:
		switch e.Op {
		case "&&":
			next := f.newLabel()
			first := f.branch(e.X, next, no)
			f.place(next)
			return min(first, f.branch(e.Y, yes, no))
		case "||":
			next := f.newLabel()
			first := f.branch(e.X, yes, next)
			f.place(next)
			return max(first, f.branch(e.Y, yes, no))
		}
	case *syntax.Unary:
		if e.Op == "!" {
			return -f.branch(e.X, no, yes)
		}
	case *syntax.Comma:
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
func (f *builder) logical(left, right syntax.Expr, settled bool) value {
	short, long, end := f.newLabel(), f.newLabel(), f.newLabel()
	var skips truth
	if settled {
		skips = f.branch(left, short, long)
	} else {
		skips = -f.branch(left, long, short)
	}
	result := f.newJoin(32)
	early := constant(32, oneIf(settled))
	f.place(short)
	if skips == sometimes {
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

func (f *builder) conditional(e *syntax.Conditional) value {
	if call, name := builtinCall(e.Test); name == "__lutra_without_branch" && len(call.Args) == 1 && e.Yes != nil {
		return f.selection(call.Args[0], e.Yes, e.No)
	}
	f.linker.descend(branchDepth)
	defer f.linker.ascend(branchDepth)
	yes, no, end := f.newLabel(), f.newLabel(), f.newLabel()
	first, crossings := len(f.nodes), len(f.crossings)
	var holds truth
	var arms [2]arm
	if e.Yes == nil {
		v := f.expr(e.Test)
		holds = f.branchOn(v, yes, no)
		f.place(yes)
		arms[0] = f.suspend(v)
	} else {
		holds = f.branch(e.Test, yes, no)
		f.place(yes)
		arms[0] = f.suspend(f.expr(e.Yes))
	}
	f.place(no)
	arms[1] = f.suspend(f.expr(e.No))

	t := f.conditionalType(arms[0].value, arms[1].value)
	if len(f.crossings) == crossings && e.Yes != nil {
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
		f.open, f.pos = a.open, a.pos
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
	f.at(e.OpPos)
	return result
}

func (f *builder) conditionalType(x, y value) *ctype {
	isNull := func(v value) bool {
		return v.isConstant() && v.op.Value == 0 && (v.t.kind != pointerType || v.t.elem.kind == voidType && v.t.qualifiers == 0)
	}
	switch {
	case x.t.isArithmetic() && y.t.isArithmetic():
		return f.common(x.t, y.t)
	case x.t.kind == voidType || y.t.kind == voidType:
		return f.void
	case x.t.kind == pointerType && y.t.kind == pointerType && !isNull(x) && !isNull(y):
		if y.t.elem.kind == voidType || x.t.elem.kind == arrayType && x.t.elem.incomplete {
			x, y = y, x
		}
		if x.t.elem.kind != voidType && !compatible(x.t.elem, y.t.elem) {
			return f.voidPointer
		}
		return f.qualifiedPointer(x.t.elem, x.t.qualifiers|y.t.qualifiers)
	case x.t.kind == pointerType && isNull(y):
	case realType(x.t).isArithmetic() && realType(y.t).isArithmetic():
		return f.commonComplex(x.t, y.t)
	case y.t.kind == pointerType || y.t.kind == foreignType:
		return y.t
	}
	return x.t
}
