package cfront

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"modernc.org/cc/v4"

	"github.com/lutra/lutra/cfront/internal/cpp"
	"github.com/lutra/lutra/icfg"
)

// translator preprocesses and checks the units of one program. It is safe for concurrent use.
type translator struct {
	ctx    context.Context
	config Config
	abi    *cc.ABI
	files  fileStore
}

func newTranslator(ctx context.Context, config Config) (*translator, error) {
	arch := "amd64"
	if config.DataModel == ILP32 {
		arch = "386"
	}
	abi, err := cc.NewABI("linux", arch)
	return &translator{ctx: ctx, config: config, abi: abi}, err
}

// userUnit translates a unit against the embedded headers or, if they lack
// something that it needs, against the host's. The two sets are never mixed, but for the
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
	given := newSourceFile(commandLineName, []byte(options))
	if given.err != nil {
		return nil, given.err
	}
	files := append(t.prelude(!strings.HasSuffix(path, ".i")), given.tokens, file.tokens)
	var dirs []string
	for _, dir := range source.IncludeDirs {
		dirs = append(dirs, within(source.Dir, dir))
	}
	// As gcc does, ignore a request to search a system directory early.
	host := hostIncludeDirs(t.config.DataModel)
	dirs = slices.DeleteFunc(append(dirs, t.config.IncludeDirs...), func(dir string) bool {
		return slices.Contains(host, filepath.Clean(dir))
	})
	against := func(system ...string) (*unit, error) {
		text, err := t.preprocess(files, slices.Concat(dirs, system))
		if err != nil {
			return nil, err
		}
		return t.translate(&unit{name: path, library: source.Library}, text)
	}
	u, err := against(embeddedDir)
	if err == nil {
		return u, nil
	}
	// Any error may come of a name that only the host's headers declare.
	u, hostErr := against(slices.Concat(host, []string{embeddedDir}, compilerIncludeDirs())...)
	first, _ := errors.AsType[*cpp.Error](err)
	if e, ok := errors.AsType[*Error](placed(hostErr)); ok && strings.HasPrefix(e.Pos.File, "/usr/") && (first == nil || !first.Missing) {
		return nil, placed(err) // the host's headers are of no use
	}
	return u, placed(hostErr)
}

func (t *translator) modelUnit(name string, source []byte) (*unit, error) {
	file := newSourceFile(modelDir+name, source)
	if file.err != nil {
		return nil, file.err
	}
	text, err := t.preprocess(append(t.prelude(false), file.tokens), []string{embeddedDir})
	if err != nil {
		return nil, placed(err)
	}
	return t.translate(&unit{name: modelDir + name, model: true}, text)
}

func (t *translator) preprocess(files []*cpp.File, dirs []string) (*cpp.Output, error) {
	return cpp.Run(t.ctx, cpp.Config{Dirs: dirs, Open: t.files.open, HasBuiltin: hasBuiltin, HasAttribute: attributeMatters}, files...)
}

func (t *translator) translate(u *unit, text *cpp.Output) (*unit, error) {
	a := adapt(text)
	if a.err != nil {
		return nil, a.err
	}
	tokens, dropped := trim(a.out, text.Files)
	u.weak, u.warnings, u.trimmed = text.Weak, text.Warnings, dropped
	u.recheck = needsRecheck(tokens)
	return u, t.check(u, tokens, text.Files)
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
			if macro, _, _ := strings.Cut(name, "("); !cpp.IsIdentifier(macro) || strings.ContainsAny(define, "\r\n") {
				return bad("-D", define)
			}
			fmt.Fprintf(&b, "#define %s %s\n\n", name, text)
		}
		for _, name := range options.Undefines {
			if !cpp.IsIdentifier(name) {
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
		fmt.Fprintf(&b, "#include \"%s\"\n", name)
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
