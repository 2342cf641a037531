package cfront

import (
	"strings"

	"modernc.org/cc/v4"

	"github.com/lutra/lutra/cfront/internal/cpp"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/ccflags"
)

// unit is a checked translation unit.
type unit struct {
	name    string
	ast     *cc.AST
	model   bool
	err     error // why a library unit could not be read
	library bool  // see Unit.Library
	recheck bool  // see recheckConstants

	weak     []string // by #pragma weak
	trimmed  []string // the functions whose declarations trim dropped
	warnings []*cpp.Error

	options      *ccflags.Options
	flagWarnings []*Error

	linker  *linker
	types   *typeTable
	symbols map[string]*symbol // by their names in the source

	// These are keyed by nameKey.
	staticLocals map[int]*symbol
	autoTypes    map[int]*ctype

	syntax   layoutSyntax            // empty unless recheck is set
	oldStyle map[*cc.Declarator]bool // the parameters of old-style definitions
}

// nameKey identifies a declaration within its unit.
func nameKey(d *cc.Declarator) int {
	name := d.NameTok()
	return name.Seq()
}

// declaration is one declarator, with what surrounds it.
type declaration struct {
	unit       *unit
	declarator *cc.Declarator
	attributes attributes
	base       cc.Type // of the specifiers
	asmName    string
	init       *cc.Initializer
	body       *cc.FunctionDefinition
}

func (d *declaration) ctype() *ctype { return d.unit.typeOf(d.declarator) }
func (d *declaration) pos() icfg.Pos { return position(d.declarator.NameTok()) }

func (u *unit) typeOf(d *cc.Declarator) *ctype {
	if len(u.autoTypes) > 0 {
		if t := u.autoTypes[nameKey(d)]; t != nil {
			return t
		}
	}
	t := u.types.convert(d.Type())
	if t.kind == functionType && !t.prototyped && len(t.params) > 0 {
		u.restorePrototype(d.Name(), t)
	}
	return t
}

// restorePrototype gives the type of an old-style definition the parameters of
// the function's prototype, if there is one. cc gives every declaration of a
// function the type of its definition.
func (u *unit) restorePrototype(name string, t *ctype) {
	for _, n := range u.ast.Scope.Nodes[name] {
		d, ok := n.(*cc.Declarator)
		if !ok {
			continue
		}
		if list := ownParameters(d).ParameterTypeList; list != nil {
			t.params, t.prototyped = nil, true
			for l := list.ParameterList; l != nil; l = l.ParameterList {
				t.params = append(t.params, u.types.decayed(u.types.convert(l.ParameterDeclaration.Type())))
			}
			return
		}
	}
}

// ownParameters returns the part of a function's declarator that lists its
// parameters, and not those of a function that it returns.
func ownParameters(d *cc.Declarator) *cc.DirectDeclarator {
	own := d.DirectDeclarator
	for at := own; at != nil; {
		if at.Case == cc.DirectDeclaratorFuncParam || at.Case == cc.DirectDeclaratorFuncIdent {
			own = at
		}
		if at.Declarator != nil {
			at = at.Declarator.DirectDeclarator
		} else {
			at = at.DirectDeclarator
		}
	}
	return own
}

// declarations lists what a declaration declares.
func (u *unit) declarations(n *cc.Declaration) []declaration {
	if n.Case == cc.DeclarationAuto {
		t := u.types.decayed(u.scratch(nil).eval(n.Initializer.AssignmentExpression).t)
		u.autoTypes[nameKey(n.Declarator)] = t
		return []declaration{{unit: u, declarator: n.Declarator, init: n.Initializer}}
	}
	var list []declaration
	for l := n.InitDeclaratorList; l != nil; l = l.InitDeclaratorList {
		item := l.InitDeclarator
		d := declaration{unit: u, declarator: item.Declarator, init: item.Initializer, base: baseType(n.DeclarationSpecifiers)}
		d.attributes = attributesIn(n, l)
		if item.Asm != nil {
			d.asmName = strings.Trim(item.Asm.Token3.SrcStr(), `"*`)
		}
		list = append(list, d)
	}
	return list
}

func baseType(specifiers *cc.DeclarationSpecifiers) cc.Type {
	if specifiers == nil {
		return cc.Invalid
	}
	return specifiers.Type()
}

// fileScope lists the unit's declarations of functions and variables.
func (u *unit) fileScope() []declaration {
	var list []declaration
	for l := u.ast.TranslationUnit; l != nil; l = l.TranslationUnit {
		switch n := l.ExternalDeclaration; n.Case {
		case cc.ExternalDeclarationFuncDef:
			f := n.FunctionDefinition
			list = append(list, declaration{unit: u, declarator: f.Declarator, body: f, base: baseType(f.DeclarationSpecifiers),
				attributes: attributesOf(f.DeclarationSpecifiers, f.Declarator)})
			u.noteOldStyle(f)
		case cc.ExternalDeclarationDecl:
			for _, d := range u.declarations(n.Declaration) {
				if !d.declarator.IsTypename() {
					list = append(list, d)
				}
			}
		case cc.ExternalDeclarationAsmStmt:
			u.linker.warn(position(n), "assembly at file scope is ignored")
		}
	}
	return list
}

func (u *unit) noteOldStyle(f *cc.FunctionDefinition) {
	t, ok := f.Declarator.Type().(*cc.FunctionType)
	if !ok {
		failAt(position(f.Declarator), "%s has a body, but is not a function", f.Declarator.Name())
	}
	if f.Declarator.DirectDeclarator.Case == cc.DirectDeclaratorFuncIdent {
		for _, p := range t.Parameters() {
			u.oldStyle[p.Declarator] = true
		}
	}
}

// atFileScope reports whether every name in e is declared at file scope.
func (u *unit) atFileScope(e cc.ExpressionNode) bool {
	f := u.scratch(nil)
	f.eval(e)
	return !f.sawLocal
}

// isReadOnly reports whether the object that d declares is const. cc's types
// do not say so reliably, so this reads the declarator.
func isReadOnly(d *cc.Declarator) bool {
	var innermost *cc.Pointer
	for at := d; at != nil; {
		if at.Pointer != nil {
			innermost = at.Pointer
		}
		direct := at.DirectDeclarator
		for direct.DirectDeclarator != nil {
			direct = direct.DirectDeclarator
		}
		at = direct.Declarator
	}
	if innermost == nil {
		t := d.Type()
		for t.Kind() == cc.Array {
			t = t.(*cc.ArrayType).Elem()
		}
		if t.Kind() == cc.Ptr { // from a typedef, which may be of a pointer to const
			return d.IsConst()
		}
		return d.IsConst() || t.Typedef() != nil && t.Typedef().IsConst()
	}
	for innermost.Pointer != nil {
		innermost = innermost.Pointer
	}
	for q := innermost.TypeQualifiers; q != nil; q = q.TypeQualifiers {
		if q.TypeQualifier != nil && q.TypeQualifier.Case == cc.TypeQualifierConst {
			return true
		}
	}
	return false
}
