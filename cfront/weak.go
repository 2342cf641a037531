package cfront

import "github.com/lutra/lutra/icfg"

// linkedAddress returns the address of a name with linkage. A weak name that nothing defines
// is null in a whole program. A library is yet to be linked with code that may define it, so
// there an undefined variable says whether it does.
func (f *builder) linkedAddress(s *symbol) icfg.Operand {
	l := f.linker
	address := l.addressOf(s)
	if address.Kind != icfg.Constant || f.isScratch || l.hasMain() {
		return address
	}
	// No name of C has a space.
	s = l.resolve(s)
	suppliedName, flagName := s.name+" if defined", s.name+" is defined"
	if l.externals[suppliedName] == nil {
		supplied := *s
		supplied.isWeak = false
		l.externals[suppliedName] = &supplied
		l.externals[flagName] = &symbol{site: &icfg.Site{Name: flagName, Pos: s.first.pos(), Size: 1, Align: 1, ReadOnly: true, Undefined: true}}
	}
	isDefined := f.define(f.emit(icfg.Load, l.siteAddress(l.externals[flagName].site)), 8)
	return f.choose(isDefined, l.addressOf(l.externals[suppliedName]), address)
}

func (l *linker) hasMain() bool {
	main := l.externals["main"]
	return main != nil && main.definition != nil
}
