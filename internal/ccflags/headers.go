package ccflags

import (
	"cmp"
	"slices"

	"github.com/lutra/lutra/internal/source"
)

// Headers says where a unit's headers are, and which it reads first.
type Headers struct {
	// Includes and MacroIncludes are the values of -include and -imacros.
	Includes, MacroIncludes []string
	// NoStandard says that the system's folders are not searched.
	NoStandard bool

	dirs                []Flag
	sysroot, headerRoot string // of --sysroot and -isysroot
	prefix              string
}

func (h *Headers) take(f Flag) bool {
	switch f.Name {
	case "-I", "-iquote", "-isystem", "-idirafter":
		if f == (Flag{"-I", "-"}) {
			return false
		}
		h.dirs = append(h.dirs, f)
	case "-iprefix":
		h.prefix = f.Value
	case "-iwithprefixbefore":
		h.dirs = append(h.dirs, Flag{"-I", h.prefix + f.Value})
	case "-iwithprefix": // gcc's manual says -idirafter, but gcc searches it with these
		h.dirs = append(h.dirs, Flag{"-isystem", h.prefix + f.Value})
	case "-include":
		h.Includes = append(h.Includes, f.Value)
	case "-imacros":
		h.MacroIncludes = append(h.MacroIncludes, f.Value)
	case "--sysroot":
		h.sysroot = f.Value
	case "-isysroot":
		h.headerRoot = f.Value
	case "-nostdinc":
		h.NoStandard = true
	default:
		return false
	}
	return true
}

// Sysroot returns the folder below which the system's headers are, or "".
func (h *Headers) Sysroot() string { return cmp.Or(h.headerRoot, h.sysroot) }

// named returns the folders of one flag.
func (h *Headers) named(flag string) (dirs []string) {
	for _, f := range h.dirs {
		if rest, inSysroot := cutSysroot(f.Value); inSysroot {
			f.Value = h.Sysroot() + rest
		}
		if f.Name == flag {
			dirs = append(dirs, f.Value)
		}
	}
	return dirs
}

// SearchPath lists folders in the order in which they are searched.
type SearchPath struct {
	Quote    []string // only for #include "name"
	Before   []string // of -I, and then of -isystem
	Standard []string
	After    []string
}

// Search puts the system's folders among those of the flags. As gcc does, it keeps only the
// first mention of a folder, and ignores -I and -iquote for a system folder.
func (h *Headers) Search(standard []string) SearchPath {
	seen := map[string]bool{}
	firstMentions := func(dirs []string) (kept []string) {
		for _, dir := range dirs {
			if name := source.Canonical(dir); !seen[name] {
				seen[name], kept = true, append(kept, dir)
			}
		}
		return kept
	}
	// A standard folder keeps its place even against -isystem, so that the embedded headers can stand for it.
	p := SearchPath{Standard: firstMentions(standard)}
	system := firstMentions(h.named("-isystem"))
	p.After = firstMentions(h.named("-idirafter"))
	user := firstMentions(h.named("-I"))
	p.Before = slices.Concat(user, system)
	for _, dir := range user {
		delete(seen, source.Canonical(dir))
	}
	p.Quote = firstMentions(h.named("-iquote"))
	if n := len(p.Quote); n > 0 && len(user) > 0 && source.Canonical(p.Quote[n-1]) == source.Canonical(user[0]) {
		p.Quote = p.Quote[:n-1]
	}
	return p
}

// native returns the flags again, with absolute paths.
func (h *Headers) native() []string {
	var flags []Flag
	for _, name := range []string{"-iquote", "-I", "-isystem", "-idirafter"} {
		for _, dir := range h.named(name) {
			flags = append(flags, Flag{name, source.Abs(dir)})
		}
	}
	if root := h.Sysroot(); root != "" {
		flags = append(flags, Flag{"-isysroot", source.Abs(root)})
	}
	if h.NoStandard {
		flags = append(flags, Flag{Name: "-nostdinc"})
	}
	for i, names := range [][]string{h.MacroIncludes, h.Includes} {
		for _, name := range names {
			if IsFound(name) {
				name = source.Abs(name)
			}
			flags = append(flags, Flag{[]string{"-imacros", "-include"}[i], name})
		}
	}
	return Words(flags)
}
