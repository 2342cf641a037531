package cfront

import (
	"github.com/lutra/lutra/cfront/internal/cpp"
	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/ccflags"
)

// unit is a parsed translation unit.
type unit struct {
	name    string
	syntax  *syntax.Unit
	model   bool
	err     error // why a library unit could not be read
	library bool  // see Unit.Library
	// againstInstalled reads the unit anew, against the installed headers. It is nil if
	// those are the ones that it has.
	againstInstalled func() (*unit, error)

	names    *externalNames // see external
	weak     []string       // by #pragma weak
	warnings []*cpp.Error
	lacked   []macroTest // of undefined macros that the installed headers may have

	stub         bool // see Unit.Stub
	options      *ccflags.Options
	flagWarnings []*Error

	// The rest belongs to one attempt at linking.
	linker       *linker
	order        int // among the units that are linked
	types        *typeTable
	symbols      map[string]*symbol // by their names in the source
	staticLocals map[*syntax.Decl]*symbol
	standIns     map[string]*icfg.Site // see builder.standIn
}

func (u *unit) position(pos syntax.Pos) icfg.Pos { return u.syntax.Position(pos) }

func (u *unit) failAt(pos syntax.Pos, format string, args ...any) {
	failAt(u.position(pos), format, args...)
}

// refuseAttributes fails on those whose meaning Lutra lacks.
func (u *unit) refuseAttributes(list syntax.Attributes) {
	for _, a := range list {
		if !syntax.AttributeMatters(a.Name) {
			u.failAt(a.Pos, "the attribute %s is not supported", a.Name)
		}
	}
}

// declaration is a declaration of a unit.
type declaration struct {
	*syntax.Decl
	unit *unit
}

func (d *declaration) qualified() qualified { return d.unit.types.ofDecl(d.Decl) }
func (d *declaration) ctype() *ctype        { return d.qualified().t }
func (d *declaration) pos() icfg.Pos        { return d.unit.position(d.Pos) }
func (d *declaration) isFunction() bool     { return d.ctype().kind == functionType }

// isReadOnly reports whether the object is const, and nothing else can change it.
func (d *declaration) isReadOnly() bool {
	q := d.qualified()
	return (q.qualifiers|q.t.inner)&(syntax.Const|syntax.Volatile) == syntax.Const
}

// hasLinkage reports whether d declares something outside any function.
func (d *declaration) hasLinkage() bool {
	return d.HasLinkage() || d.Class == syntax.Plain && d.Body == nil && d.isFunction()
}

// isNestedFunction reports whether d declares a function that another defines.
func (d *declaration) isNestedFunction() bool { return d.Scope == syntax.BlockScope && d.Body != nil }
