package triage

import (
	"strings"

	"github.com/lutra/lutra/icfg"
)

// definition tells a function or a variable of one product in another.
type definition struct {
	name string
	pos  icfg.Pos
}

// isClient reports whether the rest of a program uses a library only as a proof in the library
// supposes of any caller. It calls the functions that are not hidden, names none of the
// variables, defines no name that the library has, and writes no member that the library reads.
func isClient(program, library *icfg.Program) bool {
	inLibrary, isOpen := map[definition]bool{}, map[definition]bool{}
	names, members := map[string]bool{}, map[string]bool{}
	for _, f := range library.Functions {
		names[f.Name] = names[f.Name] || !f.Internal
		if f.Model || f.IsExternal() {
			continue
		}
		inLibrary[definition{f.Name, f.Pos}], isOpen[definition{f.Name, f.Pos}] = true, !f.Hidden
		for _, n := range f.Nodes {
			if n.Kind == icfg.Load {
				members[memberOf(n)] = true
			}
		}
	}
	for _, s := range library.Sites {
		if s.Storage == icfg.Static && !s.Model && !s.Internal && s.Name != "" {
			names[s.Name] = true
			inLibrary[definition{s.Name, s.Pos}], isOpen[definition{s.Name, s.Pos}] = !s.Undefined, s.ReadOnly
		}
	}
	mayName := func(o icfg.Operand) bool {
		var d definition
		switch o.Kind {
		case icfg.FuncAddress:
			d = definition{o.Func.Name, o.Func.Pos}
		case icfg.SiteAddress:
			d = definition{o.Site.Name, o.Site.Pos}
		}
		return !inLibrary[d] || isOpen[d]
	}
	for _, f := range program.UserFunctions() {
		if f.IsExternal() || !f.Internal && inLibrary[definition{f.Name, f.Pos}] || f.Internal && isOfUnit(f, inLibrary) {
			continue
		}
		if !f.Internal && names[f.Name] {
			return false
		}
		for _, n := range f.Nodes {
			if member := memberOf(n); n.Kind == icfg.Store && member != "" && members[member] {
				return false
			}
			for _, arg := range n.Args {
				if !mayName(arg) {
					return false
				}
			}
		}
	}
	return definesNoneOf(program, names, inLibrary, mayName)
}

// isOfUnit reports whether a static function is the library's. One in a header may be the
// program's own copy.
func isOfUnit(f *icfg.Function, inLibrary map[definition]bool) bool {
	return inLibrary[definition{f.Name, f.Pos}] && !strings.HasSuffix(f.Pos.File, ".h")
}

// definesNoneOf is isClient's test of the program's own variables.
func definesNoneOf(program *icfg.Program, names map[string]bool, inLibrary map[definition]bool, mayName func(icfg.Operand) bool) bool {
	for _, s := range program.Sites {
		if s.Storage != icfg.Static || s.Model || s.Undefined || inLibrary[definition{s.Name, s.Pos}] {
			continue
		}
		if !s.Internal && names[s.Name] {
			return false
		}
		for _, r := range s.Relocs {
			if !mayName(r.Value) && !isPrivate(r.Value) {
				return false
			}
		}
	}
	return true
}

// isPrivate reports whether only its own unit can name an address.
func isPrivate(o icfg.Operand) bool {
	return o.Kind == icfg.FuncAddress && o.Func.Internal
}

// memberOf returns the name of the member that a node accesses, or "".
func memberOf(n *icfg.Node) string {
	if n.Expr == nil {
		return ""
	}
	at := strings.LastIndexAny(n.Expr.Text, ".>")
	if at < 0 {
		return ""
	}
	name, _, _ := strings.Cut(n.Expr.Text[at+1:], "[")
	return name
}
