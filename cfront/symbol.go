package cfront

import (
	"cmp"
	"slices"
	"strings"

	"modernc.org/cc/v4"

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
	tentative
	strong
)

// symbol is a function or a variable of static storage.
type symbol struct {
	name       string
	first      declaration // the first declaration
	definition *declaration
	strength   strength
	attributes attributes // of all the user's declarations
	internal   bool
	isWeak     bool // some declaration says so
	alias      *symbol
	searched   bool // for a model

	function *icfg.Function
	site     *icfg.Site
	linked   bool
	filled   bool // site has its initial value, or is getting it
}

// declare enters the file-scope declarations of u.
func (l *linker) declare(u *unit) []*symbol {
	list := u.fileScope()
	// A name's linkage and label may come from any of its declarations.
	static, labels := map[string]bool{}, map[string]string{}
	for _, d := range list {
		if d.declarator.IsStatic() {
			static[d.declarator.Name()] = true
		}
		if d.asmName != "" {
			labels[d.declarator.Name()] = d.asmName
		}
	}
	var symbols []*symbol
	for i := range list {
		d := &list[i]
		name := d.declarator.Name()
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
			s.attributes = append(s.attributes, d.attributes...)
			s.isWeak = s.isWeak || d.isWeak() || d.attributes.has("weakref")
			checkRedeclaration(s, d)
			checkAttributes(d)
		}
		s.define(d)
	}
	for _, d := range list {
		if target := cmp.Or(d.attributes.text("alias"), d.attributes.text("weakref")); target != "" {
			u.symbols[d.declarator.Name()].alias = cmp.Or(u.symbols[target], l.external(target, d))
		}
	}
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
		twoBodies := sameUnit && old.body != nil && s.strength != inlineOnly
		if offered == strong && s.strength == strong || twoBodies {
			failAt(d.pos(), "%s is defined twice; the other definition is at %s", s.name, old.pos())
		}
		if (old.body == nil) != (d.body == nil) {
			failAt(d.pos(), "%s is defined as both a function and a variable; see %s", s.name, old.pos())
		}
		if offered == tentative && s.strength == tentative && d.ctype().size > old.ctype().size {
			s.definition = d
		}
	}
	// What has been handed out stays as it is, though a model that is loaded later may define it too.
	if offered > s.strength && s.function == nil && s.site == nil {
		s.definition, s.strength = d, offered
	}
}

func strengthOf(s *symbol, d *declaration) strength {
	declarator := d.declarator
	switch {
	case d.body == nil && d.init == nil && (declarator.IsExtern() || isFunction(declarator)):
		return undefined
	case d.unit.model && !s.internal:
		return modelled
	case d.body == nil && d.init == nil:
		return tentative
	case s.internal:
		return strong
	case d.isWeak() || s.first.unit == d.unit && s.first.isWeak():
		return weak
	case declarator.IsInline() && declarator.IsExtern() && (d.attributes.has("gnu_inline") || d.unit.options.GNU89Inline):
		return inlineOnly
	case declarator.IsInline():
		// Whether this is an external definition depends on the dialect. All the
		// definitions of an inline function should mean the same, so any serves.
		return inline
	}
	return strong
}

func (d *declaration) isWeak() bool {
	return d.attributes.has("weak") || slices.Contains(d.unit.weak, d.declarator.Name())
}

// checkAttributes refuses what would have the loader run code that we do not know of.
func checkAttributes(d *declaration) {
	section := d.attributes.text("section")
	for _, special := range [...]string{".init", ".preinit", ".fini", ".ctors", ".dtors"} {
		if section == special || strings.HasPrefix(section, special+"_array") {
			failAt(d.pos(), "the section %s is not supported; use the attribute constructor or destructor", section)
		}
	}
	if d.attributes.has("ifunc") {
		failAt(d.pos(), "the attribute ifunc is not supported")
	}
}

// checkRedeclaration refuses a declaration that contradicts an earlier one in
// its unit. Prototypes may differ from those of our headers, as a program that
// declares its own size_t functions has them do.
func checkRedeclaration(s *symbol, d *declaration) {
	first := &s.first
	if first.unit != d.unit || first.declarator == d.declarator || isSystemHeader(first.pos().File) {
		return
	}
	// cc finds most conflicts, but takes all integers to be alike, and then gives
	// both declarations one type. So this compares their specifiers.
	isPlain := func(d *declaration) bool {
		return d.base != nil && cc.IsArithmeticType(d.base) && d.declarator.Pointer == nil && d.declarator.DirectDeclarator.Declarator == nil
	}
	if isPlain(first) && isPlain(d) && !compatible(d.unit.types.convert(first.base), d.unit.types.convert(d.base)) {
		failAt(d.pos(), "conflicting types for %s; it was first declared at %s", s.name, first.pos())
	}
}
