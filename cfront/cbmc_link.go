package cfront

import (
	"cmp"
	"maps"
	"path/filepath"
	"strings"

	"github.com/lutra/lutra/icfg"
)

// fileLocalPrefix starts the name under which goto-cc's --export-file-local-symbols exports a static function.
const fileLocalPrefix = cbmcPrefix + "file_local_"

// fileLocalName returns that name for a definition: __CPROVER_file_local_table_c_grow for grow in table.c.
func fileLocalName(d *declaration) string {
	file := strings.NewReplacer(".", "_", "-", "_").Replace(filepath.Base(d.pos().File))
	return fileLocalPrefix + file + "_" + d.Name
}

// linkFileLocals binds such names. One that the program defines replaces the static function,
// and any other stands for it.
func (l *linker) linkFileLocals(units []*unit, declared []*symbol) {
	named := map[string]bool{}
	note := func(name string) {
		if strings.HasPrefix(name, fileLocalPrefix) {
			named[name] = true
		}
	}
	for name := range maps.Keys(l.externals) {
		note(name)
	}
	for _, u := range units {
		for _, name := range u.syntax.Uses {
			note(name)
		}
	}
	if len(named) == 0 {
		return
	}
	for _, s := range declared {
		d := s.definition
		if !s.internal || d == nil || d.Body == nil || !named[fileLocalName(d)] {
			continue
		}
		switch exported := l.external(fileLocalName(d), *d); {
		case exported.definition != nil:
			s.definition, s.strength, s.alias, exported.isAliased = nil, undefined, exported, true
			l.program.Replaced = append(l.program.Replaced, icfg.Replacement{Name: s.name, Unit: d.unit.name, Pos: d.pos(), Internal: true})
		case exported.alias == nil:
			exported.alias, s.isAliased = s, true
		}
	}
}

// makeVolatilePlain gives a harness CBMC's meaning of volatile and atomic objects, unless it has
// threads. Otherwise each library function that the harness leaves uncalled would count as a handler
// that may write them.
func (l *linker) makeVolatilePlain() {
	if !l.isForCBMC || l.program.MayStartThread() {
		return
	}
	var first icfg.Pos
	for _, f := range l.program.Functions {
		for _, n := range f.Nodes {
			if !f.Model && (n.Volatile || n.Atomic) {
				n.Volatile, n.Atomic, first = false, false, cmp.Or(first, n.Pos)
			}
		}
	}
	for _, site := range l.program.Sites {
		if !site.Model {
			site.Volatile, site.Atomic = false, false
		}
	}
	if first.File != "" {
		l.warn(first, "volatile and atomic objects are plain memory, since the program uses CBMC's functions")
	}
}
