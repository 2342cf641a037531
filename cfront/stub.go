package cfront

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

// stubsFirst orders units so that a stub's definitions are known before those that they replace.
func stubsFirst(units []*unit) []*unit {
	isStub := func(u *unit) bool { return u.stub }
	others := slices.DeleteFunc(slices.Clone(units), isStub)
	return append(slices.DeleteFunc(slices.Clone(units), func(u *unit) bool { return !u.stub }), others...)
}

// isStubbed reports whether s has a definition that a stub gives. A tentative or an inline one
// from a header is not, since the program shares those with any file that includes it.
func (s *symbol) isStubbed() bool {
	d := s.definition
	return d != nil && d.unit.stub && (d.pos().File == d.unit.name || s.strength == strong && !s.internal)
}

// keepsName reports whether to ignore the label by which a system header picks a variant of a
// function, as it does __sysv_signal for signal. What stands in for the name serves for each variant.
func (l *linker) keepsName(d declaration) bool {
	if !isSystemHeader(d.pos().File) {
		return false
	}
	stub := l.externals[d.Name]
	defines := func(other *syntax.Decl) bool { return other.Name == d.Name && other.Body != nil }
	return stub != nil && stub.isStubbed() || slices.Contains(l.config.Overridden, d.Name) ||
		d.unit.stub && slices.ContainsFunc(d.unit.syntax.Decls, defines)
}

// isReplaced reports whether a declaration of s is a definition that yields to a stub, or to
// Config.Overridden.
func (l *linker) isReplaced(s *symbol, d *declaration) bool {
	if d.unit.model || strengthOf(s, d) == undefined {
		return false
	}
	stub := l.externals[s.name]
	isOverridden := d.Body != nil && slices.Contains(l.config.Overridden, s.name)
	return isOverridden || !d.unit.stub && stub != nil && stub.isStubbed()
}

// replace sets the definition d of s aside.
func (l *linker) replace(s *symbol, d *declaration) {
	stub := l.external(s.name, *d)
	if other := stub.definition; other != nil && (other.Body == nil) != (d.Body == nil) {
		failAt(other.pos(), "%s is defined as both a function and a variable; see %s", s.name, d.pos())
	}
	if s.internal {
		s.alias = stub
	}
	l.program.Replaced = append(l.program.Replaced, icfg.Replacement{
		Name: s.name, Unit: d.unit.name, Pos: d.pos(), Internal: s.internal, Variable: d.Body == nil,
	})
}

// warnOfIdleStubs reports the definitions of stubs that stand in for nothing, as a misspelt
// one does. A name that the stubs themselves use is taken for a helper.
func (l *linker) warnOfIdleStubs(units []*unit) {
	if !slices.ContainsFunc(units, func(u *unit) bool { return u.stub }) {
		return
	}
	wanted, defined := map[string]bool{"main": true, fuzzTargetName: true, fuzzInitialiserName: true}, map[string]bool{}
	for _, u := range units {
		uses := u.external().uses
		for _, name := range uses {
			wanted[name] = true
		}
		for _, s := range u.symbols {
			defined[s.name] = defined[s.name] || s.definition != nil && !s.definition.unit.stub
		}
	}
	for _, r := range l.program.Replaced {
		wanted[r.Name] = true
	}
	for _, s := range l.modelled {
		wanted[s.name] = true
	}
	for _, u := range units {
		if !u.stub {
			continue
		}
		for _, s := range slices.SortedFunc(maps.Values(u.symbols), func(a, b *symbol) int { return cmp.Compare(a.name, b.name) }) {
			switch {
			case !s.isStubbed():
			case s.internal && defined[s.name]:
				l.warn(s.definition.pos(), "the stub "+s.name+" replaces nothing, since it is static")
			case !s.internal && !wanted[s.name] && !s.isAliased:
				l.warn(s.definition.pos(), "the stub "+s.name+" replaces nothing: the program neither defines nor uses that name")
			}
		}
	}
}
