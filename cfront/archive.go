package cfront

import (
	"slices"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
)

// neededUnits picks from the library units as a linker picks from an archive:
// for each name that is used and not yet defined, the first that defines it.
func (l *linker) neededUnits(units []*unit) []*unit {
	units = slices.DeleteFunc(slices.Clone(units), func(u *unit) bool {
		if u.err != nil {
			l.warn(icfg.Pos{File: u.name, Line: 1}, "this unit is left out: "+u.err.Error())
		}
		return u.err != nil
	})
	if !slices.ContainsFunc(units, func(u *unit) bool { return u.library }) {
		return units
	}
	providers := map[string]*unit{}
	uses, defines := map[*unit][]string{}, map[*unit][]string{}
	for _, u := range slices.Backward(units) {
		if defines[u], uses[u] = u.externalNames(); !slices.Contains(defines[u], "main") {
			for _, name := range defines[u] {
				providers[name] = u
			}
		}
	}
	defined, needed := map[string]bool{}, map[*unit]bool{}
	var queue []*unit
	need := func(u *unit) {
		needed[u], queue = true, append(queue, u)
		for _, name := range defines[u] {
			defined[name] = true
		}
	}
	for _, u := range units {
		if !u.library {
			need(u)
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, name := range uses[queue[i]] {
			if provider := providers[name]; provider != nil && !defined[name] {
				need(provider)
			}
		}
	}
	return slices.DeleteFunc(units, func(u *unit) bool { return !needed[u] })
}

// externalNames lists the external names that u defines, and the names that it
// may use: those in its function bodies and initialisers.
func (u *unit) externalNames() (defines, uses []string) {
	static := map[string]bool{}
	for _, d := range u.syntax.Decls {
		isDefinition := d.Body != nil || d.Init != nil || d.Class != syntax.Extern && !d.SeemsFunction || d.Type.Attributes.Has("alias")
		if d.Class == syntax.Static {
			static[d.Name] = true
		} else if isDefinition && !static[d.Name] && (!d.Inline || !isSystemHeader(u.position(d.Pos).File)) {
			defines = append(defines, d.Name)
		}
	}
	return defines, slices.DeleteFunc(slices.Clone(u.syntax.Uses), func(name string) bool { return static[name] })
}

// requireOneMain comes before the other checks of linking, since a second main
// explains whatever else is defined twice.
func requireOneMain(units []*unit) {
	var first icfg.Pos
	for _, u := range units {
		for _, d := range u.syntax.Decls {
			if d.Name != "main" || d.Body == nil || d.Class == syntax.Static || u.stub {
				continue
			}
			if first.Line > 0 {
				u.failAt(d.Pos, "main is defined twice; the other definition is at %s. Choose the files of one program", first)
			}
			first = u.position(d.Pos)
		}
	}
}
