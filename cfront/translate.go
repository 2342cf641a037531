package cfront

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"modernc.org/cc/v4"

	"github.com/lutra/lutra/icfg"
)

// translator runs cc on the units of one program. It is safe for concurrent use.
type translator struct {
	ctx    context.Context
	config Config
	abi    *cc.ABI
	files  *fileStore
	cache  cc.SourceCache
}

func newTranslator(ctx context.Context, config Config) (*translator, error) {
	arch := "amd64"
	if config.DataModel == ILP32 {
		arch = "386"
	}
	abi, err := cc.NewABI("linux", arch)
	return &translator{ctx: ctx, config: config, abi: abi, files: newFileStore()}, err
}

// userUnit translates a unit against the embedded headers or, if they lack one
// that it needs, against the host's. The two sets are never mixed, but for the
// headers that belong to a compiler.
func (t *translator) userUnit(source Unit) (*unit, error) {
	path := within(source.Dir, source.Path)
	var file *sourceFile
	if source.Source != nil {
		file = t.files.add(path, source.Source)
	} else {
		file = t.files.read(path)
	}
	if file.err != nil {
		return nil, file.err
	}
	options, err := t.commandLine(source)
	if err != nil {
		return nil, err
	}
	sources := []cc.Source{
		{Name: predefinedName, Value: userPrelude(t.config.DataModel, strings.HasSuffix(path, ".i"))},
		{Name: commandLineName, Value: options},
		{Name: path, Value: file.normal},
	}
	var dirs []string
	for _, dir := range source.IncludeDirs {
		dirs = append(dirs, within(source.Dir, dir))
	}
	// As gcc does, ignore a request to search a system directory early.
	host := hostIncludeDirs(t.config.DataModel)
	dirs = slices.DeleteFunc(append(dirs, t.config.IncludeDirs...), func(dir string) bool {
		return slices.Contains(host, filepath.Clean(dir))
	})
	u, err := t.translate(sources, slices.Concat(dirs, []string{embeddedDir}))
	if err != nil && strings.Contains(err.Error(), "include file not found") {
		u, err = t.translate(sources, slices.Concat(dirs, host, []string{embeddedDir}, compilerIncludeDirs()))
	}
	if err == nil {
		u.library = source.Library
	}
	return u, err
}

func (t *translator) modelUnit(name string, text []byte) (*unit, error) {
	u, err := t.translate([]cc.Source{
		{Name: predefinedName, Value: modelPrelude(t.config.DataModel)},
		{Name: modelDir + name, Value: text},
	}, []string{embeddedDir})
	if err == nil {
		u.model = true
	}
	return u, err
}

// translate runs cc. The last of sources is the unit's own file.
func (t *translator) translate(sources []cc.Source, dirs []string) (u *unit, err error) {
	name := sources[len(sources)-1].Name
	includes := &includeFS{ctx: t.ctx, store: t.files}
	defer func() {
		if cause := recover(); cause != nil {
			u, err = nil, &Error{icfg.Pos{File: name}, fmt.Sprintf("%s (%v)", cannotTranslate, cause)}
		}
	}()
	config := &cc.Config{
		ABI: t.abi, ABILayout: true, IgnoreNegativeShiftAmounts: true,
		FS: includes, FSOnly: true, SourceCache: &t.cache,
		IncludePaths: append([]string{""}, dirs...), SysIncludePaths: dirs,
		DefaultSizeT: cc.ULong, DefaultPtrdiffT: cc.Long, DefaultWcharT: cc.Int,
		ExpansionLimit: maxExpansion + 4*len(sources[len(sources)-1].Value.([]byte)),
		PragmaHandler:  includes.pragma,
		HasBuiltin:     hasBuiltin,
	}
	if t.config.DataModel == ILP32 {
		config.DefaultSizeT, config.DefaultPtrdiffT = cc.UInt, cc.Int
	}
	ast, err := cc.Translate(config, append(slices.Clip(sources), cc.Source{Name: endName, Value: endText}))
	switch {
	case includes.err != nil:
		return nil, includes.err
	case err != nil:
		return nil, t.explain(name, firstError(name, err))
	}
	return &unit{name: name, ast: ast, packs: includes.packs}, nil
}

// explain moves an error in the text that we append to the end of the file.
func (t *translator) explain(name string, e *Error) *Error {
	if e.Pos.File == endName {
		lines := strings.Count(strings.TrimRight(t.files.text(name), "\n"), "\n") + 1
		return &Error{icfg.Pos{File: name, Line: int32(lines)}, "unexpected end of file"}
	}
	return e
}

// commandLine spells the preprocessor options of a unit as directives.
func (t *translator) commandLine(source Unit) (string, error) {
	var b strings.Builder
	bad := func(option, text string) (string, error) {
		return "", &Error{icfg.Pos{File: commandLineName}, fmt.Sprintf("%s %q is not valid", option, text)}
	}
	for _, flag := range source.Flags {
		directives, problem := readFlag(flag, t.config.DataModel)
		if problem != "" {
			return "", &Error{icfg.Pos{File: within(source.Dir, source.Path)}, "it is compiled with " + flag + problem}
		}
		b.WriteString(directives)
	}
	for _, options := range []Unit{source, {Defines: t.config.Defines, Undefines: t.config.Undefines}} {
		for _, define := range options.Defines {
			name, text, ok := strings.Cut(define, "=")
			if !ok {
				text = "1"
			}
			if macro, _, _ := strings.Cut(name, "("); !isIdentifier(macro) || strings.ContainsAny(define, "\r\n") {
				return bad("-D", define)
			}
			fmt.Fprintf(&b, "#define %s %s /**/\n", name, text)
		}
		for _, name := range options.Undefines {
			if !isIdentifier(name) {
				return bad("-U", name)
			}
			fmt.Fprintf(&b, "#undef %s\n", name)
		}
	}
	for i, name := range slices.Concat(source.Includes, t.config.Includes) {
		if strings.ContainsAny(name, "\"\r\n") {
			return bad("--include", name)
		}
		if local := within(source.Dir, name); i < len(source.Includes) && t.files.read(local).err == nil {
			name = local
		}
		fmt.Fprintf(&b, "#include \"%s\"\n", includeName(name))
	}
	return b.String() + "\n", nil
}

// readFlag returns the directives that a flag of the compiler comes to, or why
// it is refused.
func readFlag(flag string, model DataModel) (directives, problem string) {
	if standard, ok := strings.CutPrefix(flag, "-std="); ok {
		if !strings.HasPrefix(standard, "gnu") {
			directives = "#define __STRICT_ANSI__ 1\n#undef linux\n#undef unix\n"
		}
		switch standard[max(len(standard)-2, 0):] {
		case "89", "90":
			directives += "#undef __STDC_VERSION__\n"
		case "99":
			directives += "#define __STDC_VERSION__ 199901L\n"
		case "11":
			directives += "#define __STDC_VERSION__ 201112L\n"
		}
		return directives, ""
	}
	switch {
	case flag == "-m32" && model != ILP32:
		return "", "; choose the data model ILP32"
	case flag == "-m64" && model != LP64:
		return "", "; choose the data model LP64"
	case changesMeaning(flag):
		return "", ", which is not supported"
	}
	return "", ""
}

func changesMeaning(flag string) bool {
	return slices.Contains([]string{"-funsigned-char", "-fno-signed-char", "-fshort-enums", "-fshort-wchar", "-fpack-struct",
		"-funsigned-bitfields", "-mms-bitfields", "-fsingle-precision-constant"}, flag)
}

// within resolves a path that is relative to dir.
func within(dir, path string) string {
	if dir == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

func hostIncludeDirs(model DataModel) []string {
	dirs := []string{"/usr/local/include", "/usr/include/x86_64-linux-gnu", "/usr/include"}
	if model == ILP32 {
		dirs = slices.Insert(dirs, 1, "/usr/include/i386-linux-gnu")
	}
	return dirs
}

// compilerIncludeDirs finds gcc's own headers, for those that are not embedded.
func compilerIncludeDirs() []string {
	dirs, _ := filepath.Glob("/usr/lib/gcc/x86_64-*/*/include") // fails only on a malformed pattern
	return dirs[max(len(dirs)-1, 0):]
}
