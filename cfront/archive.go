package cfront

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/source"
)

// neededUnits returns those that could be read and that pickUnits picks.
func (l *linker) neededUnits(units []*unit) []*unit {
	units = slices.DeleteFunc(slices.Clone(units), func(u *unit) bool {
		if u.err != nil {
			l.warn(icfg.Pos{File: u.name, Line: 1}, "this unit is left out: "+u.err.Error())
		}
		return u.err != nil
	})
	units, guesses := pickUnits(units, units)
	l.program.Warnings = append(l.program.Warnings, guesses...)
	return units
}

// pickUnits picks from the library units as a linker picks from an archive: one for each name
// that is used and not yet defined. Of several, it takes the nearest in the tree of folders to
// the first unit that is no library's. It returns a warning for each tie, which the first wins,
// and for each of [selfRegistering], which it picks too.
func pickUnits(units, build []*unit) (picked []*unit, guesses []string) {
	if !slices.ContainsFunc(units, func(u *unit) bool { return u.library }) {
		return units, nil
	}
	providers := map[string][]*unit{}
	for _, u := range units {
		if defines := u.external().defines; !slices.Contains(defines, "main") {
			for _, name := range defines {
				providers[name] = append(providers[name], u)
			}
		}
	}
	defined, needed := map[string]bool{}, map[*unit]bool{}
	var queue []*unit
	need := func(u *unit) {
		needed[u], queue = true, append(queue, u)
		for _, name := range u.external().defines {
			defined[name] = true
		}
	}
	for _, u := range units {
		if !u.library {
			need(u)
		}
	}
	for _, u := range selfRegistering(queue, build) {
		if slices.Contains(units, u) && !slices.ContainsFunc(u.external().strong, func(name string) bool { return defined[name] }) {
			guesses = append(guesses, fmt.Sprintf("%s is taken to have %s, which no unit names but which has a constructor or a destructor", queue[0].name, u.name))
			need(u)
		}
	}
	for i := 0; i < len(queue); i++ {
		for _, name := range queue[i].external().uses {
			if defined[name] || len(providers[name]) == 0 {
				continue
			}
			best := bestProviders(providers[name], queue[0].name)
			if len(best) > 1 && slices.Contains(best[0].external().strong, name) {
				guesses = append(guesses, fmt.Sprintf("%s takes %s from %s, though %s defines it too", queue[0].name, name, best[0].name, best[1].name))
			}
			need(best[0])
		}
	}
	return slices.DeleteFunc(slices.Clone(units), func(u *unit) bool { return !needed[u] }), guesses
}

// selfRegistering returns the units of a build that only their constructors or destructors can
// bring into a program, and that may belong to the program of some members: no other program is
// nearer to them, and they use no name that only another program's first unit defines.
func selfRegistering(members, build []*unit) (found []*unit) {
	build = slices.DeleteFunc(slices.Clone(build), func(u *unit) bool { return u.err != nil })
	own := slices.IndexFunc(members, (*unit).startsProgram)
	if own < 0 || !slices.ContainsFunc(build, (*unit).runsByItself) {
		return nil
	}
	var programs []*unit
	users, isOwn := map[string][]*unit{}, map[string]bool{}
	for _, u := range build {
		if u.startsProgram() {
			programs = append(programs, u)
		}
		for _, name := range u.external().uses {
			users[name] = append(users[name], u)
		}
		for _, name := range u.external().defines {
			isOwn[name] = isOwn[name] || !u.startsProgram() || slices.Contains(members, u)
		}
	}
	isAnothers := func(name string) bool {
		own, defined := isOwn[name]
		return defined && !own
	}
	for _, u := range build {
		isUsed := func(name string) bool {
			return slices.ContainsFunc(users[name], func(user *unit) bool { return user != u })
		}
		if !u.runsByItself() || u.startsProgram() || slices.Contains(members, u) ||
			slices.ContainsFunc(u.external().defines, isUsed) || slices.ContainsFunc(u.external().uses, isAnothers) {
			continue
		}
		namesOwn := slices.ContainsFunc(u.external().uses, func(name string) bool { return slices.Contains(members[own].external().defines, name) })
		if namesOwn || slices.Contains(bestProviders(programs, u.name), members[own]) {
			found = append(found, u)
		}
	}
	return found
}

func (u *unit) startsProgram() bool {
	return u.definesFunction("main") || u.definesFunction(fuzzTargetName)
}

func (u *unit) runsByItself() bool {
	return slices.ContainsFunc(u.syntax.Decls, func(d *syntax.Decl) bool {
		return d.Type.Attributes.Has("constructor") || d.Type.Attributes.Has("destructor")
	})
}

// bestProviders returns those of a name's providers that are the fewest folders away from a file.
func bestProviders(providers []*unit, file string) []*unit {
	if len(providers) == 1 {
		return providers
	}
	distance := func(u *unit) (steps [2]int) {
		way, _ := filepath.Rel(filepath.Dir(source.Abs(file)), filepath.Dir(source.Abs(u.name)))
		for element := range strings.SplitSeq(filepath.ToSlash(way), "/") {
			if element == ".." {
				steps[0]++
			} else if element != "." {
				steps[1]++
			}
		}
		return steps
	}
	compare := func(a, b *unit) int {
		x, y := distance(a), distance(b)
		return slices.Compare(x[:], y[:])
	}
	nearest := slices.MinFunc(providers, compare)
	return slices.DeleteFunc(slices.Clone(providers), func(u *unit) bool { return compare(u, nearest) > 0 })
}

// externalNames are those of a unit.
type externalNames struct {
	// strong are those of defines that no other unit may define.
	defines, strong []string
	// uses are the names in its function bodies and initialisers.
	uses []string
}

func (u *unit) external() *externalNames {
	if u.names != nil {
		return u.names
	}
	u.names = &externalNames{}
	static, yields := map[string]bool{}, map[string]bool{}
	for _, d := range u.syntax.Decls {
		static[d.Name] = static[d.Name] || d.Class == syntax.Static
		yields[d.Name] = yields[d.Name] || d.Inline || (&declaration{d, u}).isWeak()
	}
	listed := map[string]bool{}
	for _, d := range u.syntax.Decls {
		isDefinition := d.Body != nil || d.Init != nil || d.Class != syntax.Extern && !d.SeemsFunction || d.Type.Attributes.Has("alias")
		if !isDefinition || static[d.Name] || d.Inline && isSystemHeader(u.position(d.Pos).File) {
			continue
		}
		if !listed[d.Name] {
			listed[d.Name], u.names.defines = true, append(u.names.defines, d.Name)
		}
		if (d.Body != nil || d.Init != nil) && !yields[d.Name] {
			u.names.strong = append(u.names.strong, d.Name)
		}
	}
	u.names.uses = slices.DeleteFunc(slices.Clone(u.syntax.Uses), func(name string) bool { return static[name] })
	return u.names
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
