package cfront

import (
	"slices"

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
		v = value{t: f.unit.types.convert(e.TypeName.Type()), align: f.unit.namedAlignment(e.TypeName)}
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

const doubtfulQualifiers = "a choice by the qualifiers of a pointer that is pointed to"

// listedType returns the type T of an argument "(T){}", and its qualifiers.
func (f *builder) listedType(e cc.ExpressionNode) (*ctype, qualifiers) {
	literal := literalList(e)
	if literal == nil {
		f.fail("a type is expected")
	}
	return f.unit.types.typeName(literal.TypeName)
}

func (f *builder) typesCompatible(use builtinUse) value {
	f.needArguments(use, 2)
	a, _ := f.listedType(use.args[0])
	b, _ := f.listedType(use.args[1])
	same := sameType(a, b)
	if same == sometimes {
		return f.unsupported(doubtfulQualifiers, f.int)
	}
	return integerValue(f.int, oneIf(same == always))
}

// generic lowers a _Generic as adapter.exposeAssociations left it.
func (f *builder) generic(e *cc.GenericSelection) value {
	operands := bare(e.AssignmentExpression).(*cc.ExpressionList)
	types := argumentsOf(operands.AssignmentExpression.(*cc.PostfixExpression))[1:]
	t := f.unit.scratch(f).expr(operands.ExpressionList).t
	f.at(e.Token)
	var chosen cc.ExpressionNode
	for l := e.GenericAssociationList; l != nil; l = l.GenericAssociationList {
		a := l.GenericAssociation
		if a.TypeName == nil {
			chosen = a.AssignmentExpression
			continue
		}
		candidate, top := f.listedType(types[0])
		types = types[1:]
		switch same := sameType(t, candidate); {
		case same == never || top != 0 || t.bits != 0:
		case same == always:
			return f.eval(a.AssignmentExpression)
		default:
			f.unsupported(doubtfulQualifiers, f.void)
			return f.eval(a.AssignmentExpression)
		}
	}
	if chosen == nil {
		f.fail("no association of _Generic has the type of its operand")
	}
	return f.eval(chosen)
}

// resolve returns what an identifier names. cc leaves that open in the
// associations of a _Generic that it does not pick itself.
func resolve(e *cc.PrimaryExpression) cc.Node {
	if n := e.ResolvedTo(); n != nil {
		return n
	}
	return lookUp(e.LexicalScope(), e.Token)
}

// lookUp finds the declaration of an ordinary identifier.
func lookUp(scope *cc.Scope, name cc.Token) cc.Node {
	for ; scope != nil; scope = scope.Parent {
		for _, n := range slices.Backward(scope.Nodes[name.SrcStr()]) {
			switch n := n.(type) {
			case *cc.Declarator:
				if n.Visible() <= name.Seq() {
					return n
				}
			case *cc.Enumerator:
				if n.Visible() <= name.Seq() {
					return n
				}
			}
		}
	}
	return nil
}
