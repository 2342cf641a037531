package cfront

import (
	"maps"
	"slices"

	"modernc.org/cc/v4"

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
	static, used := map[string]bool{}, map[string]bool{}
	note := func(d *cc.Declarator, isDefinition bool) {
		if d.IsStatic() || d.IsTypename() {
			static[d.Name()] = true
		} else if isDefinition && !static[d.Name()] && (!d.IsInline() || !isSystemHeader(position(d).File)) {
			defines = append(defines, d.Name())
		}
	}
	scan := func(n cc.Node) {
		walk(n, func(n cc.Node) {
			if e, ok := n.(*cc.PrimaryExpression); ok {
				if d, ok := e.ResolvedTo().(*cc.Declarator); ok && u.hasLinkage(d) {
					used[e.Token.SrcStr()] = true
				}
			}
		})
	}
	for l := u.ast.TranslationUnit; l != nil; l = l.TranslationUnit {
		if f := l.ExternalDeclaration.FunctionDefinition; f != nil {
			note(f.Declarator, true)
			scan(f.CompoundStatement)
		} else if n := l.ExternalDeclaration.Declaration; n != nil {
			for list := n.InitDeclaratorList; list != nil; list = list.InitDeclaratorList {
				d, init := list.InitDeclarator.Declarator, list.InitDeclarator.Initializer
				note(d, init != nil || !d.IsExtern() && !isFunction(d))
				scan(init)
			}
		}
	}
	return defines, slices.DeleteFunc(slices.Sorted(maps.Keys(used)), func(name string) bool { return static[name] })
}

// requireOneMain comes before the other checks of linking, since a second main
// explains whatever else is defined twice.
func requireOneMain(units []*unit) {
	var first *cc.Declarator
	for _, u := range units {
		for _, n := range u.ast.Scope.Nodes["main"] {
			if d, ok := n.(*cc.Declarator); ok && d.IsFuncDef() && !d.IsStatic() {
				if first != nil {
					failAt(position(d), "main is defined twice; the other definition is at %s. Choose the files of one program", position(first))
				}
				first = d
			}
		}
	}
}
