package cfront

import (
	"slices"
	"strings"

	"github.com/lutra/lutra/cfront/internal/premise"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// linkedAddress returns the address of a name with linkage. A weak name that nothing defines
// is null in a whole program and in a static initialiser, on the premise that no other library
// has it. A library is yet to be linked with code that may define it, so in its code an
// undefined variable says whether that does.
func (f *builder) linkedAddress(s *symbol) icfg.Operand {
	l := f.linker
	address := l.addressOf(s)
	switch {
	case address.Kind != icfg.Constant:
		return address
	case f.isScratch:
		f.sawAbsent = true
		return address
	case l.hasMain() && !isFromLinker(s.name):
		return f.callRuntime("__lutra_absent", address.Width)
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

// isFromLinker reports whether ld itself may define a name, as it does the bounds of a section.
func isFromLinker(name string) bool {
	switch strings.TrimLeft(name, "_") {
	case "end", "etext", "edata", "bss_start", "executable_start", "ehdr_start", "init_array_start", "init_array_end", "DYNAMIC":
		return true
	}
	return strings.HasPrefix(name, "__start_") || strings.HasPrefix(name, "__stop_")
}

// hasMain reports whether the program is whole: it has a main, or is a libFuzzer harness.
func (l *linker) hasMain() bool { return l.defined("main") != nil || l.defined(fuzzTargetName) != nil }

// noteAbsentInitialisers has every function that can come by an initial value with an absent
// weak name in it note the premise.
func (l *linker) noteAbsentInitialisers() {
	if len(l.holdsAbsent) == 0 {
		return
	}
	holders := map[*icfg.Site][]*icfg.Site{}
	var work []*icfg.Site
	for _, site := range l.program.Sites {
		for _, r := range site.Relocs {
			holders[r.Value.Site] = append(holders[r.Value.Site], site)
		}
		if l.holdsAbsent[site] {
			work = append(work, site)
		}
	}
	leads := map[*icfg.Site]bool{}
	for i := 0; i < len(work); i++ {
		if site := work[i]; !leads[site] {
			leads[site], work = true, append(work, holders[site]...)
		}
	}
	names := func(n *icfg.Node) bool {
		return slices.ContainsFunc(n.Args, func(o icfg.Operand) bool { return leads[o.Site] })
	}
	for _, f := range l.program.Functions {
		if slices.ContainsFunc(f.Nodes, names) {
			premise.NoteAtEntry(f, semantics.OnWeakNames)
		}
	}
}
