package cfront

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lutra/lutra/cfront/internal/cpp"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/ccflags"
	"github.com/lutra/lutra/internal/machine"
	"github.com/lutra/lutra/internal/source"
)

// withHeaders translates a unit against the embedded headers or, if they lack something that
// it needs, against those that are installed for its machine. The two sets are never mixed, but
// for the headers that belong to a compiler.
func withHeaders(o *ccflags.Options, compiler ccflags.Compiler, translate func([]cpp.Dir) (*unit, error)) (*unit, error) {
	library, own := installedHeaders(o, compiler)
	path := o.Headers.Search(library)
	against := func(standard ...[]cpp.Dir) (*unit, error) {
		return translate(slices.Concat(dirsFor(cpp.QuotedOnly, path.Quote...), dirsFor(cpp.AnyHeader, path.Before...),
			slices.Concat(standard...), dirsFor(cpp.AnyHeader, path.After...)))
	}
	embedded := dirsFor(cpp.AnyHeader, embeddedDir)
	if o.Machine.Family == machine.ARM {
		embedded = dirsFor(cpp.AnyHeader, embeddedDir, embeddedDir+"/lutra/arm")
	}
	installed := slices.Concat(dirsFor(cpp.AnyHeader, path.Standard...), embedded, dirsFor(cpp.AnyHeader, own...))
	switch {
	case o.Headers.NoStandard:
		return against([]cpp.Dir{{Path: embeddedDir, Only: []string{"lutra.h", "klee/klee.h"}}})
	case o.Headers.Sysroot() != "" && o.Headers.Sysroot() != "/":
		return against(installed)
	}
	u, err := against(embedded, dirsFor(cpp.Barred, slices.Concat(path.Standard, own)...))
	if err == nil {
		u.againstInstalled = func() (*unit, error) { return against(installed) }
		return u.withLackedMacros(), nil
	}
	// Any error may come of a name that only the installed headers declare.
	u, installedErr := against(installed)
	first, _ := errors.AsType[*cpp.Error](err)
	if e, ok := errors.AsType[*Error](placed(installedErr)); ok && isSystemHeader(e.Pos.File) && (first == nil || !first.Missing) {
		return nil, err // the installed headers are of no use
	}
	return u, installedErr
}

// macroTest is a condition of the preprocessor that asks about a name.
type macroTest struct {
	name string
	pos  icfg.Pos
}

// withLackedMacros returns u as the installed headers have it, if those define a macro that it
// tests and the embedded ones lack. "#ifdef MAP_HUGETLB" would otherwise drop code with no error.
func (u *unit) withLackedMacros() *unit {
	if len(u.lacked) == 0 {
		return u
	}
	installed, err := u.againstInstalled()
	if err != nil {
		first := u.lacked[0]
		u.flagWarnings = append(u.flagWarnings, &Error{first.pos, "glibc may define " + first.name + ", and Lutra's headers do not"})
		return u
	}
	if slices.ContainsFunc(u.lacked, func(test macroTest) bool { return !slices.Contains(installed.lacked, test) }) {
		return installed
	}
	return u
}

func dirsFor(use cpp.DirUse, paths ...string) []cpp.Dir {
	dirs := make([]cpp.Dir, len(paths))
	for i, path := range paths {
		dirs[i] = cpp.Dir{Path: path, Use: use}
	}
	return dirs
}

// installedHeaders returns the folders of the C library for a unit's machine, and those of the
// compiler's own headers. No folder that is only for x86 is among those of another machine.
func installedHeaders(o *ccflags.Options, compiler ccflags.Compiler) (library, own []string) {
	if o.Headers.NoStandard {
		return nil, nil
	}
	m, root := o.Machine, strings.TrimSuffix(o.Headers.Sysroot(), "/")
	triple := m.Triple()
	multiarch := strings.Replace(triple, "i686", "i386", 1)
	ownPattern := "/usr/lib/gcc*/" + triple + "/*/include"
	switch {
	case m.Family == machine.X86:
		ownPattern = "/usr/lib/gcc/x86_64-*/*/include"
		library = []string{"/usr/local/include", "/usr/include/" + multiarch, "/usr/include/" + machine.Default, "/usr/include"}
	case compiler.Triple() != "" && filepath.IsAbs(string(compiler)) && source.Dir(string(compiler)) != "/usr/bin":
		toolchain := source.Join(source.Dir(string(compiler)), "..")
		ownPattern = toolchain + "/lib/gcc*/" + compiler.Triple() + "/*/include"
		for _, dir := range []string{"include", "libc/usr/include", "sysroot/usr/include"} {
			library = append(library, filepath.Join(toolchain, compiler.Triple(), dir))
		}
	case m.Bare:
		library = []string{"/usr/lib/" + triple + "/include", "/usr/" + triple + "/include"}
	default:
		// /usr/include is for every machine whose own part of it is installed.
		if library = existing("/usr/"+triple+"/include", "/usr/include/"+multiarch); len(library) > 0 {
			library = append(library, "/usr/include")
		}
	}
	if root != "" {
		library = []string{root + "/usr/local/include", root + "/usr/include/" + multiarch, root + "/usr/include", root + "/include"}
	}
	own, _ = filepath.Glob(ownPattern) // a malformed pattern finds nothing
	return existing(library...), own[max(len(own)-1, 0):]
}

func existing(dirs ...string) []string {
	return slices.DeleteFunc(dirs, func(dir string) bool {
		_, err := os.Stat(dir)
		return err != nil
	})
}

// isSystemHeader reports whether a file is a library's header, of which a
// program takes only what it uses.
func isSystemHeader(name string) bool {
	if strings.HasPrefix(name, embeddedDir) || name == predefinedName {
		return true
	}
	rest, isInstalled := strings.CutPrefix(name, "/usr/")
	folder, _, isIncluded := strings.Cut("/"+rest, "/include/")
	return isInstalled && isIncluded && strings.HasSuffix(name, ".h") &&
		(folder == "" || folder == "/local" || strings.HasPrefix(folder, "/lib/gcc") || machine.IsTriple(filepath.Base(folder)))
}
