package cfront

import (
	"strings"

	"modernc.org/cc/v4"
)

// attributes are the GNU attributes of a declaration.
type attributes []*cc.AttributeValue

func attributesOf(specifiers *cc.DeclarationSpecifiers, d *cc.Declarator) attributes {
	var a attributes
	for s := specifiers; s != nil; s = s.DeclarationSpecifiers {
		a = a.add(s.AttributeSpecifierList)
		if s.TypeQualifier != nil {
			a = a.add(s.TypeQualifier.AttributeSpecifierList)
		}
	}
	for p := d.Pointer; p != nil; p = p.Pointer {
		for q := p.TypeQualifiers; q != nil; q = q.TypeQualifiers {
			if q.TypeQualifier != nil {
				a = a.add(q.TypeQualifier.AttributeSpecifierList)
			}
		}
	}
	return a
}

// attributesIn returns those of one declarator of a declaration.
func attributesIn(n *cc.Declaration, l *cc.InitDeclaratorList) attributes {
	a := attributesOf(n.DeclarationSpecifiers, l.InitDeclarator.Declarator).
		add(l.AttributeSpecifierList).add(l.InitDeclarator.AttributeSpecifierList)
	if l.InitDeclaratorList == nil {
		a = a.add(n.AttributeSpecifierList)
	}
	return a
}

func (a attributes) add(list *cc.AttributeSpecifierList) attributes {
	for ; list != nil; list = list.AttributeSpecifierList {
		for l := list.AttributeSpecifier.AttributeValueList; l != nil; l = l.AttributeValueList {
			if l.AttributeValue != nil {
				a = append(a, l.AttributeValue)
			}
		}
	}
	return a
}

// find returns the first argument of an attribute, which may be nil, and
// whether the attribute is there.
func (a attributes) find(name string) (argument cc.ExpressionNode, ok bool) {
	for _, v := range a {
		if strings.Trim(string(v.Token.Src()), "_") == name {
			if v.ArgumentExpressionList != nil {
				argument = v.ArgumentExpressionList.AssignmentExpression
			}
			return argument, true
		}
	}
	return nil, false
}

func (a attributes) has(name string) bool {
	_, ok := a.find(name)
	return ok
}

// text returns the string that is an attribute's argument, or "".
func (a attributes) text(name string) string {
	if argument, _ := a.find(name); argument != nil {
		if s, ok := argument.Value().(cc.StringValue); ok {
			return strings.TrimRight(string(s), "\x00")
		}
	}
	return ""
}
