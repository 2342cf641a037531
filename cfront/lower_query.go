package cfront

import (
	"modernc.org/cc/v4"
)

// The operators that ask about a type: sizeof, _Alignof and _Generic.

// inspect returns the place or value that e would give, without running it.
func (f *builder) inspect(e cc.ExpressionNode) value { return f.unit.scratch(f).eval(e) }

func (f *builder) sizeofExpression(e *cc.UnaryExpression) value {
	var t *ctype
	if e.TypeName != nil {
		t = f.unit.types.convert(e.TypeName.Type())
		f.bindLengths(t)
	} else if t = f.inspect(e.UnaryExpression).t; t.isVariable() {
		f.eval(e.UnaryExpression)
	}
	f.at(e.Token)
	if t.incomplete && t.kind != voidType {
		f.fail("sizeof is applied to an incomplete type")
	}
	return value{t: f.size, op: f.sizeOf(t)}
}

func (f *builder) alignofExpression(e *cc.UnaryExpression) value {
	var v value
	if e.TypeName != nil {
		source := e.TypeName.Type()
		v = value{t: f.unit.types.convert(source), align: requestedAlignment(source)}
	} else {
		v = f.inspect(e.UnaryExpression)
	}
	if v.align == 0 {
		v.align = v.t.align
		// gcc's own operator gives the preferred alignment, which differs on i386.
		if v.t.isArithmetic() && v.t.size == 8 && e.Token.SrcStr() != "_Alignof" {
			v.align = 8
		}
	}
	return integerValue(f.size, uint64(v.align))
}

func requestedAlignment(t cc.Type) int64 {
	if attributes := t.Attributes(); attributes != nil {
		return max(attributes.Aligned(), 0)
	}
	return 0
}

// alignmentOf returns the alignment of the variable that d declares.
func alignmentOf(d *cc.Declarator, t *ctype) int64 {
	align := max(t.align, int64(d.Alignas()), requestedAlignment(d.Type()), 1)
	if align&(align-1) != 0 {
		failAt(position(d), "the alignment of %s is not a power of two", d.Name())
	}
	return align
}

func (f *builder) generic(e *cc.GenericSelection) value {
	t := f.decayed(f.inspect(e.AssignmentExpression).t)
	var matches []*cc.GenericAssociation
	var fallback *cc.GenericAssociation
	for l := e.GenericAssociationList; l != nil; l = l.GenericAssociationList {
		if a := l.GenericAssociation; a.TypeName == nil {
			fallback = a
		} else if compatible(t, f.unit.types.convert(a.TypeName.Type())) {
			matches = append(matches, a)
		}
	}
	f.at(e.Token)
	switch {
	case len(matches) > 0:
		return f.eval(matches[0].AssignmentExpression)
	case fallback == nil:
		f.fail("no association of _Generic has the type of its operand")
	}
	return f.eval(fallback.AssignmentExpression)
}
