package cfront

import "github.com/lutra/lutra/cfront/internal/syntax"

// The operators that ask about a type: sizeof, _Alignof and _Generic.

func (f *builder) sizeofExpression(e *syntax.Unary) value {
	t := f.unit.types.ofOperand(e.X).t
	if name, isType := e.X.(*syntax.TypeOperand); isType && t.variable {
		f.evaluateTypeof(name.Type.Base)
		f.bindLengths(t)
	} else if t.variable {
		f.eval(e.X)
	}
	f.at(e.First)
	if t.incomplete && t.kind != voidType {
		f.fail("sizeof is applied to an incomplete type")
	}
	return value{t: f.size, op: f.sizeOf(t)}
}

func (f *builder) alignofExpression(e *syntax.Unary) value {
	q := f.unit.types.ofOperand(e.X)
	scalar := q.t
	for scalar.kind == arrayType || scalar.kind == complexType {
		scalar = scalar.elem
	}
	// gcc's own operator gives the preferred alignment, which differs on i386.
	if q.align == 0 && q.t.align == scalar.align && scalar.isArithmetic() && scalar.size == 8 && e.Op != "_Alignof" {
		q.align = 8
	}
	return integerValue(f.size, uint64(q.alignment()))
}

func (f *builder) typesCompatible(use builtinUse) value {
	f.needArguments(use, 2)
	return integerValue(f.int, oneIf(sameType(f.unit.types.ofOperand(use.args[0]).t, f.unit.types.ofOperand(use.args[1]).t)))
}

func (f *builder) generic(e *syntax.Generic) value {
	operand := f.unit.types.ofOperand(e.X)
	if _, isType := e.X.(*syntax.TypeOperand); !isType {
		operand = qualified{t: f.decayed(operand)}
	}
	var chosen syntax.Expr
	for _, choice := range e.Choices {
		if choice.Type == nil {
			chosen = choice.X
			continue
		}
		if q := f.unit.types.ofName(choice.Type); q.qualifiers == operand.qualifiers && operand.t.bits == 0 && sameType(operand.t, q.t) {
			return f.eval(choice.X)
		}
	}
	if chosen == nil {
		f.fail("no association of _Generic has the type of its operand")
	}
	return f.eval(chosen)
}
