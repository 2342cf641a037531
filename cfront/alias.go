package cfront

import (
	"cmp"
	"slices"
)

// The attributes alias and weakref.

// declareAliases enters the aliases among the declarations of u. A weak one yields to what
// an earlier unit defines.
func (l *linker) declareAliases(u *unit, list []declaration) {
	for _, d := range list {
		name := cmp.Or(d.Type.Attributes.Text("alias"), d.Type.Attributes.Text("weakref"))
		s := u.symbols[d.Name]
		if name == "" || d.isWeak() && (s.alias != nil || s.strength > modelled && s.definition.unit != u) {
			continue
		}
		s.alias, s.aliased = cmp.Or(u.symbols[name], l.external(name, d)), nil
		s.alias.isAliased = s.alias.isAliased || !s.internal
		if d.Type.Attributes.Has("weakref") {
			s.alias.isWeak = true
			continue
		}
		isTarget := func(own declaration) bool { return own.Name == name && strengthOf(s.alias, &own) == weak }
		if !s.alias.isWeak {
			continue
		}
		if at := slices.IndexFunc(list, isTarget); at >= 0 {
			s.aliased = &list[at]
		}
	}
}

// keepAliasedDefinitions binds an alias to the weak definition in its own unit, where another
// unit has replaced that. An alias names a place, and not whatever a name is linked to.
func keepAliasedDefinitions(declared []*symbol) {
	kept := map[*declaration]*symbol{}
	for _, s := range declared {
		d := s.aliased
		if d == nil || s.alias.definition == nil || s.alias.definition.unit == d.unit || s.alias.isStubbed() {
			continue
		}
		if kept[d] == nil {
			kept[d] = &symbol{name: d.Name, first: *d, definition: d, strength: strong, internal: true, isAliased: true}
		}
		s.alias, s.aliased = kept[d], nil
	}
}

// isAlias reports whether s stands for another symbol. A definition outranks an alias, as
// firmware has a handler of an interrupt outrank the weak alias of its default.
func (s *symbol) isAlias() bool {
	isDefined := s.strength == strong || s.strength == tentative && !s.definition.Type.Attributes.Has("alias") && !s.internal
	return s.alias != nil && !isDefined && !s.isStubbed()
}
