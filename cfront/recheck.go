package cfront

import (
	"slices"
	"strings"

	"modernc.org/cc/v4"

	"github.com/lutra/lutra/cfront/internal/ccfix"
	"github.com/lutra/lutra/cfront/internal/cpp"
)

// assertedMark is what the prelude wraps the condition of a static assertion in.
const assertedMark = "__lutra_asserted"

// recheckConstants evaluates the static assertions, and anew the constants that
// cc's types depend on. It is for a unit that has such assertions, or layouts
// that cc may get wrong, and so sizeof too.
func (u *unit) recheckConstants() {
	same := func(e cc.ExpressionNode) {
		if e == nil {
			return
		}
		n, ok := u.integerConstant(e)
		if ok && e.Value() != cc.Int64Value(n) && e.Value() != cc.UInt64Value(n) {
			failAt(position(e), "a constant here that depends on an unusual layout is not supported")
		}
	}
	u.syntax = layoutSyntax{map[*cc.Field]*cc.StructOrUnionSpecifier{}, map[*cc.Declarator]typedefSyntax{}}
	var constants []cc.Node
	walk(u.ast.TranslationUnit, func(n cc.Node) {
		switch n.(type) {
		case *cc.Enumerator, *cc.StructDeclarator, *cc.StaticAssertDeclaration:
			constants = append(constants, n)
		default:
			u.syntax.note(n)
		}
	})
	for _, n := range slices.Backward(constants) {
		switch n := n.(type) {
		case *cc.Enumerator:
			same(n.ConstantExpression)
		case *cc.StructDeclarator:
			same(n.ConstantExpression)
		case *cc.StaticAssertDeclaration:
			u.checkAssertion(n)
		}
	}
}

func (u *unit) checkAssertion(n *cc.StaticAssertDeclaration) {
	list, ok := bare(n.ConstantExpression).(*cc.ExpressionList)
	if !ok {
		return
	}
	if call, name := builtinCall(list.AssignmentExpression); name == assertedMark && call.ArgumentExpressionList != nil {
		u.linker.working = position(n)
		if holds, ok := u.integerConstant(call.ArgumentExpressionList.AssignmentExpression); ok && holds == 0 {
			failAt(position(n), "a static assertion fails: %s", n.Token4.SrcStr())
		}
	}
}

// needsRecheck reports whether a unit has anything that cc's types do not serve for.
func needsRecheck(tokens []cpp.Token) bool {
	for i, t := range tokens {
		switch t.Text {
		case "mode", "aligned", "packed", ccfix.PackMark:
			if i >= 3 && tokens[i-3].Text == "__attribute__" {
				return true
			}
		case "_Alignas", "_Generic", "__ccgo__types_compatible_p", assertedMark:
			return true
		}
		if strings.HasPrefix(t.Text, ccfix.PackedMark) {
			return true
		}
	}
	return false
}
