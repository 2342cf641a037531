package cfront

import (
	"slices"

	"modernc.org/cc/v4"

	"github.com/lutra/lutra/solve/term"
)

// expr lowers e and loads its value.
func (f *builder) expr(e cc.ExpressionNode) value { return f.load(f.eval(e)) }

// bare strips the parentheses and the wrappers that do nothing off e.
func bare(e cc.ExpressionNode) cc.ExpressionNode {
	for {
		switch n := e.(type) {
		case *cc.ConstantExpression:
			e = n.ConditionalExpression
		case *cc.ExpressionList:
			if n.ExpressionList != nil {
				return e
			}
			e = n.AssignmentExpression
		case *cc.PrimaryExpression:
			if n.Case != cc.PrimaryExpressionExpr {
				return e
			}
			e = n.ExpressionList
		default:
			return e
		}
	}
}

// eval lowers e. If e names a place, so does the result.
func (f *builder) eval(e cc.ExpressionNode) value {
	switch e := bare(e).(type) {
	case *cc.PrimaryExpression:
		return f.primary(e)
	case *cc.PostfixExpression:
		return f.postfix(e)
	case *cc.UnaryExpression:
		return f.unary(e)
	case *cc.CastExpression:
		return f.cast(e)
	case *cc.MultiplicativeExpression:
		return f.infix(e.MultiplicativeExpression, e.Token, e.CastExpression)
	case *cc.AdditiveExpression:
		return f.infix(e.AdditiveExpression, e.Token, e.MultiplicativeExpression)
	case *cc.ShiftExpression:
		return f.infix(e.ShiftExpression, e.Token, e.AdditiveExpression)
	case *cc.RelationalExpression:
		return f.infix(e.RelationalExpression, e.Token, e.ShiftExpression)
	case *cc.EqualityExpression:
		return f.infix(e.EqualityExpression, e.Token, e.RelationalExpression)
	case *cc.AndExpression:
		return f.infix(e.AndExpression, e.Token, e.EqualityExpression)
	case *cc.ExclusiveOrExpression:
		return f.infix(e.ExclusiveOrExpression, e.Token, e.AndExpression)
	case *cc.InclusiveOrExpression:
		return f.infix(e.InclusiveOrExpression, e.Token, e.ExclusiveOrExpression)
	case *cc.LogicalAndExpression:
		return f.logical(e.LogicalAndExpression, e.InclusiveOrExpression, false)
	case *cc.LogicalOrExpression:
		return f.logical(e.LogicalOrExpression, e.LogicalAndExpression, true)
	case *cc.ConditionalExpression:
		return f.conditional(e)
	case *cc.AssignmentExpression:
		return f.assignment(e)
	case *cc.ExpressionList:
		return f.expr(f.allButLast(e))
	}
	f.fail("an expression is missing")
	return value{}
}

// allButLast runs the operands of a comma but for the last, which it returns.
func (f *builder) allButLast(list *cc.ExpressionList) cc.ExpressionNode {
	for ; list.ExpressionList != nil; list = list.ExpressionList {
		f.discard(list.AssignmentExpression)
	}
	return list.AssignmentExpression
}

func (f *builder) infix(left cc.ExpressionNode, token cc.Token, right cc.ExpressionNode) value {
	x := f.expr(left)
	y := f.expr(right)
	f.at(token)
	return f.binary(operatorOf(token.Src()), x, y)
}

func (f *builder) primary(e *cc.PrimaryExpression) value {
	f.at(e.Token)
	switch e.Case {
	case cc.PrimaryExpressionIdent:
		return f.identifier(e)
	case cc.PrimaryExpressionInt:
		return f.integerLiteral(e.Token.SrcStr())
	case cc.PrimaryExpressionFloat:
		return f.floatLiteral(e.Token.SrcStr())
	case cc.PrimaryExpressionString, cc.PrimaryExpressionLString:
		t, contents := f.stringBytes(e.Token)
		return objectAt(t, f.linker.literal(t, contents, f.here(), f.unit.model))
	case cc.PrimaryExpressionStmt:
		return f.statementExpression(e.CompoundStatement)
	}
	return f.generic(e.GenericSelection)
}

func (f *builder) identifier(e *cc.PrimaryExpression) value {
	meaning := resolve(e)
	if enumerator, ok := meaning.(*cc.Enumerator); ok {
		return f.unit.enumerator(enumerator)
	}
	d, ok := meaning.(*cc.Declarator)
	if !ok || d.IsTypename() {
		f.fail("%s is not a variable or a function", e.Token.SrcStr())
	}
	v := f.variable(e.Token.SrcStr(), d)
	v.qualifiers = qualifiersOf(d.Type())
	return v
}

func (f *builder) variable(name string, d *cc.Declarator) value {
	key := nameKey(d)
	if v, ok := f.variables[key]; ok {
		return v
	}
	t := f.unit.typeOf(d)
	if callees, ok := f.nested[key]; ok {
		return objectAt(t, f.unsupported("a nested function", f.voidPointer, callees...).op)
	}
	if s := f.unit.staticLocals[key]; s != nil {
		return f.staticObject(s, t)
	}
	if f.unit.hasLinkage(d) {
		return f.staticObject(f.unit.symbolFor(name, d), t)
	}
	// A local of the function around a scratch builder, or a parameter of a prototype.
	f.sawLocal = true
	v := objectAt(t, f.unsupported("a variable that is not in scope", f.voidPointer).op)
	v.align = alignmentOf(d, t)
	return v
}

func (f *builder) staticObject(s *symbol, t *ctype) value {
	v := objectAt(t, f.linker.addressOf(s))
	if d := s.definition; d != nil && d.unit == f.unit {
		if t.incomplete {
			v.t = d.ctype()
		}
		v.align = alignmentOf(d.declarator, t)
		if s.first.unit == f.unit {
			v.align = max(v.align, alignmentOf(s.first.declarator, t))
		}
	}
	return v
}

func (f *builder) postfix(e *cc.PostfixExpression) value {
	switch e.Case {
	case cc.PostfixExpressionIndex:
		x := f.expr(e.PostfixExpression)
		y := f.expr(e.ExpressionList)
		f.at(e.Token)
		if x.t.kind == foreignType {
			return objectAt(f.int, f.unsupported(x.t.name, f.voidPointer).op)
		}
		return f.dereference(f.binary(add, x, y))
	case cc.PostfixExpressionCall:
		return f.perform(f.prepareCall(e))
	case cc.PostfixExpressionSelect:
		return f.member(f.eval(e.PostfixExpression), e.Token2)
	case cc.PostfixExpressionPSelect:
		return f.member(f.dereference(f.expr(e.PostfixExpression)), e.Token2)
	case cc.PostfixExpressionInc, cc.PostfixExpressionDec:
		place := f.eval(e.PostfixExpression)
		f.at(e.Token)
		old := f.load(place)
		kept := f.copyOf(old)
		f.update(place, old, operatorOf(e.Token.Src()), integerValue(f.int, 1))
		return kept
	}
	return f.compoundLiteral(e)
}

func (f *builder) dereference(pointer value) value {
	if pointer.t.kind != pointerType {
		f.fail("%s is used where a pointer is needed", pointer.t)
	}
	place := objectAt(pointer.t.target(), pointer.op)
	place.qualifiers = pointer.t.qualifiers
	return place
}

func (f *builder) member(v value, name cc.Token) value {
	f.at(name)
	path := v.t.member(name.SrcStr())
	if path == nil {
		f.fail("there is no member named %s", name.SrcStr())
	}
	if v.t.name != "" {
		v = f.unsupported(v.t.name, v.t)
	}
	for _, i := range path {
		isText := v.t.hasTextAt(i)
		v = v.field(&v.t.fields[i])
		v.isText = isText
	}
	return v
}

// hasTextAt reports whether a member of a struct is an array of characters with
// a pointer beside it.
func (t *ctype) hasTextAt(i int) bool {
	member := t.fields[i].t
	return t.kind == structType && member.kind == arrayType && member.size > 1 && member.elem.size == 1 &&
		slices.ContainsFunc(t.fields, func(other field) bool { return other.t.kind == pointerType })
}

func (v value) field(member *field) value {
	v = v.part(member.t, member.offset)
	v.qualifiers, v.align = v.qualifiers|member.qualifiers, member.align
	if member.isBitField {
		v.t, v.bitField = bitFieldType(member), member
	}
	return v
}

func (f *builder) unary(e *cc.UnaryExpression) value {
	switch e.Case {
	case cc.UnaryExpressionInc, cc.UnaryExpressionDec:
		place := f.eval(e.UnaryExpression)
		f.at(e.Token)
		return f.update(place, f.load(place), operatorOf(e.Token.Src()), integerValue(f.int, 1))
	case cc.UnaryExpressionAddrof:
		place := f.eval(e.CastExpression)
		return value{t: f.qualifiedPointer(place.t, place.qualifiers), op: f.address(place)}
	case cc.UnaryExpressionSizeofExpr, cc.UnaryExpressionSizeofType:
		return f.sizeofExpression(e)
	case cc.UnaryExpressionAlignofExpr, cc.UnaryExpressionAlignofType:
		return f.alignofExpression(e)
	case cc.UnaryExpressionLabelAddr:
		return f.labelAddress(e.Token2)
	case cc.UnaryExpressionReal, cc.UnaryExpressionImag:
		f.eval(e.UnaryExpression)
		return objectAt(f.double, f.unsupported("a complex number", f.voidPointer).op)
	}
	v := f.expr(e.CastExpression)
	f.at(e.Token)
	switch e.Case {
	case cc.UnaryExpressionDeref:
		return f.dereference(v)
	case cc.UnaryExpressionMinus:
		return f.negate(v)
	case cc.UnaryExpressionCpl:
		return f.complement(v)
	case cc.UnaryExpressionNot:
		if v.t.fitsRegister() {
			return value{t: f.int, op: f.compareOp(equal.opFor(v.t), 32, v.op, constant(v.op.Width, 0))}
		}
		return value{t: f.int, op: f.withConstant(term.OpXor, f.isNonZero(v, 32), 1)}
	}
	return f.promote(v)
}

func (f *builder) cast(e *cc.CastExpression) value {
	to, _ := f.unit.types.typeName(e.TypeName)
	f.bindLengths(to)
	if call, name := builtinCall(e.CastExpression); name == "__lutra_va_arg" {
		return f.nextArgument(call.ArgumentExpressionList.AssignmentExpression, to)
	}
	v := f.expr(e.CastExpression)
	f.at(e.Token)
	if to.kind == unionType && !compatible(v.t, to) {
		for i := range to.fields {
			if member := &to.fields[i]; compatible(member.t, v.t) {
				result := f.temporary(to)
				f.store(result.field(member), v)
				return result
			}
		}
	}
	return f.convert(v, to)
}
