package cfront

import (
	"maps"
	"path/filepath"
	"slices"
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

// warnOfContracts names the kinds of clause that each file of u has, at the first of them.
func (l *linker) warnOfContracts(u *unit) {
	var firsts []icfg.Pos
	keywords := map[string][]string{} // by file
	for _, c := range u.syntax.Clauses {
		pos := u.position(c.Pos)
		if keywords[pos.File] == nil {
			firsts = append(firsts, pos)
		}
		if !slices.Contains(keywords[pos.File], c.Keyword) {
			keywords[pos.File] = append(keywords[pos.File], c.Keyword)
		}
	}
	for _, pos := range firsts {
		l.warn(pos, "the contracts in this file are ignored, neither assumed nor checked: "+strings.Join(keywords[pos.File], ", "))
	}
}
