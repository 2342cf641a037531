package cfront

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

// strength ranks the definitions of a name; the strongest is the one linked.
type strength uint8

const (
	undefined  strength = iota
	inlineOnly          // gcc's "extern inline", which yields even to a model
	modelled
	weak
	inline
	externInline
	tentative
	strong
)

// symbol is a function or a variable of static storage.
type symbol struct {
	name       string
	first      declaration // the first declaration
	definition *declaration
	strength   strength
	visibility string            // the first that a declaration asks for
	attributes syntax.Attributes // of all the user's declarations
	internal   bool
	isWeak     bool // some declaration says so
	alias      *symbol
	aliased    *declaration // the weak definition that alias had in the unit which names it
	isAliased  bool         // by a name that other units can use
	searched   bool         // for a model

	contractRole

	function *icfg.Function
	site     *icfg.Site
	linked   bool
	filled   bool // site has its initial value, or is getting it
}

// declare enters the file-scope declarations of u.
func (l *linker) declare(u *unit) []*symbol {
	list := make([]declaration, len(u.syntax.Decls))
	for i, d := range u.syntax.Decls {
		list[i] = declaration{d, u}
	}
	// A name's linkage and label may come from any of its declarations.
	static, labels := map[string]bool{}, map[string]string{}
	for _, d := range list {
		if d.Class == syntax.Static {
			static[d.Name] = true
		}
		if d.AsmName != "" && !l.keepsName(d) {
			labels[d.Name] = d.AsmName
		}
	}
	var symbols []*symbol
	for i := range list {
		d := &list[i]
		name := d.Name
		l.poll()
		d.ctype() // in order, so that a chain of declarations does not recurse
		s := u.symbols[name]
		if s == nil {
			if static[name] {
				s = &symbol{name: name, first: *d, internal: true}
			} else {
				s = l.external(cmp.Or(labels[name], name), *d)
			}
			u.symbols[name] = s
			symbols = append(symbols, s)
		}
		if !u.model || s.internal {
			s.attributes = append(s.attributes, d.Type.Attributes...)
			s.isWeak = s.isWeak || d.isWeak() || d.Type.Attributes.Has("weakref")
			s.visibility = cmp.Or(s.visibility, d.Type.Attributes.Text("visibility"), d.Visibility)
			checkAttributes(d)
		}
		if d.Contract != nil && s.contract == nil {
			s.contract = d
		}
		if l.isReplaced(s, d) {
			l.replace(s, d)
		} else {
			s.define(d)
		}
	}
	l.declareAliases(u, list)
	return symbols
}

// external returns the symbol of external linkage with a name, which d declares.
func (l *linker) external(name string, d declaration) *symbol {
	s := l.externals[name]
	if s == nil {
		s = &symbol{name: name, first: d}
		l.externals[name] = s
	}
	return s
}

// define makes d the definition of s, if it is one and the best so far.
func (s *symbol) define(d *declaration) {
	offered := strengthOf(s, d)
	if old := s.definition; offered != undefined && old != nil && !d.unit.model {
		sameUnit := old.unit == d.unit
		twoBodies := sameUnit && old.Body != nil && s.strength != inlineOnly
		if offered == strong && s.strength == strong || twoBodies {
			failAt(d.pos(), "%s is defined twice; the other definition is at %s", s.name, old.pos())
		}
		if (old.Body == nil) != (d.Body == nil) {
			failAt(d.pos(), "%s is defined as both a function and a variable; see %s", s.name, old.pos())
		}
		isLarger := offered == tentative && s.strength == tentative && d.ctype().size > old.ctype().size
		completes := offered == weak && s.strength == weak && sameUnit && old.Init == nil
		if isLarger || completes {
			s.definition = d
		}
	}
	// What has been handed out stays as it is, though a model that is loaded later may define it too.
	if offered > s.strength && s.function == nil && s.site == nil {
		s.definition, s.strength = d, offered
	}
}

func strengthOf(s *symbol, d *declaration) strength {
	switch {
	case d.Body == nil && d.Init == nil && (d.Class == syntax.Extern || d.isFunction()):
		return undefined
	case d.unit.model && !s.internal:
		return modelled
	case !s.internal && (d.isWeak() || s.first.unit == d.unit && s.first.isWeak()):
		return weak
	case d.Body == nil && d.Init == nil:
		return tentative
	case s.internal:
		return strong
	case d.Inline && d.Class == syntax.Extern && (d.Type.Attributes.Has("gnu_inline") || d.unit.options.GNU89Inline):
		return inlineOnly
	case d.Inline && d.Class == syntax.Extern:
		return externInline
	case d.Inline:
		// Whether this is an external definition depends on the dialect. All the
		// definitions of an inline function should mean the same, so any serves.
		return inline
	}
	return strong
}

// isPrivate reports whether no other unit can get at s: by its name, by an alias or, for a
// variable, by the bounds of its section.
func (s *symbol) isPrivate() bool {
	inSection := !s.first.isFunction() && (s.attributes.Has("section") || s.first.Type.Attributes.Has("section"))
	return s.internal && !s.isAliased && !inSection
}

// isHidden reports whether the definition of s is invisible outside what it is linked into.
func (s *symbol) isHidden() bool {
	if s.definition == nil || s.internal {
		return false
	}
	return s.visibility == "hidden" || s.visibility == "internal" || s.visibility == "" && s.definition.unit.options.HiddenVisibility
}

// isReplaceable reports whether the definition of s is weak.
func (s *symbol) isReplaceable() bool {
	return s.definition != nil && (s.strength == weak || s.definition.isWeak())
}

func (d *declaration) isWeak() bool {
	return d.Type.Attributes.Has("weak") || slices.Contains(d.unit.weak, d.Name)
}

// checkAttributes refuses what would have the loader run code that we do not know of.
func checkAttributes(d *declaration) {
	section := d.Type.Attributes.Text("section")
	for _, special := range [...]string{".init", ".preinit", ".fini", ".ctors", ".dtors"} {
		if section == special || strings.HasPrefix(section, special+"_array") {
			failAt(d.pos(), "the section %s is not supported; use the attribute constructor or destructor", section)
		}
	}
	if d.Type.Attributes.Has("ifunc") {
		failAt(d.pos(), "the attribute ifunc is not supported")
	}
}
