package cfront

import (
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"modernc.org/cc/v4"

	"github.com/lutra/lutra/cfront/internal/ccfix"
	"github.com/lutra/lutra/cfront/internal/cpp"
)

// translator preprocesses and checks the units of one program. It is safe for concurrent use.
type translator struct {
	ctx    context.Context
	config Config
	abi    *cc.ABI
	files  fileStore
	// spare holds token buffers. Fresh memory costs as much as preprocessing does.
	spare chan []cpp.Token
}

func newTranslator(ctx context.Context, config Config) (*translator, error) {
	arch := "amd64"
	if config.DataModel == ILP32 {
		arch = "386"
	}
	abi, err := cc.NewABI("linux", arch)
	return &translator{ctx: ctx, config: config, abi: abi, spare: make(chan []cpp.Token, 2*runtime.GOMAXPROCS(0))}, err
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
	if e, ok := errors.AsType[*Error](placed(hostErr)); ok && isSystemHeader(e.Pos.File) && (first == nil || !first.Missing) {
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
	return cpp.Run(t.ctx, cpp.Config{
		Dirs: dirs, Buffer: t.borrow(), Open: t.files.open, HasBuiltin: hasBuiltin, HasAttribute: ccfix.AttributeMatters,
	}, files...)
}

func (t *translator) translate(u *unit, text *cpp.Output) (*unit, error) {
	adapted, refusal := ccfix.Adapt(text, t.borrow())
	defer t.giveBack(adapted)
	defer t.giveBack(text.Tokens)
	if refusal != nil {
		return nil, (*Error)(refusal)
	}
	tokens, dropped := ccfix.Trim(adapted, text.Files, isSystemHeader)
	u.weak, u.warnings, u.trimmed = text.Weak, text.Warnings, dropped
	u.recheck = needsRecheck(tokens)
	return u, t.check(u, tokens, text.Files)
}

func (t *translator) borrow() []cpp.Token {
	select {
	case buffer := <-t.spare:
		return buffer
	default:
		return nil
	}
}

func (t *translator) giveBack(buffer []cpp.Token) {
	select {
	case t.spare <- buffer:
	default:
	}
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
