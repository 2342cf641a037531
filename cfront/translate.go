package cfront

import (
	"context"
	"runtime"
	"slices"
	"strings"

	"modernc.org/cc/v4"

	"github.com/lutra/lutra/cfront/internal/ccfix"
	"github.com/lutra/lutra/cfront/internal/cpp"
	"github.com/lutra/lutra/internal/ccflags"
	"github.com/lutra/lutra/internal/machine"
)

// translator preprocesses and checks the units of one program. It is safe for concurrent use.
type translator struct {
	ctx    context.Context
	config Config
	abi    *cc.ABI
	files  fileStore

	machine     *machine.Machine
	machineFrom string // the unit whose flags chose it
	typeMacros  string
	// spare holds token buffers. Fresh memory costs as much as preprocessing does.
	spare chan []cpp.Token
}

func newTranslator(ctx context.Context, config Config) (*translator, error) {
	if config.Triple != "" {
		if _, err := machine.New(config.Triple); err != nil {
			return nil, err
		}
	}
	m, deciding, err := config.machine()
	if err != nil {
		return nil, err
	}
	arch := "amd64"
	if m.PointerSize == 4 {
		arch = "386"
	}
	abi, err := cc.NewABI("linux", arch)
	return &translator{
		ctx: ctx, config: config, abi: abi, spare: make(chan []cpp.Token, 2*runtime.GOMAXPROCS(0)),
		machine: m, machineFrom: deciding.name(), typeMacros: m.TypeMacros().String(),
	}, err
}

func (t *translator) userUnit(source Unit) (*unit, error) {
	path := source.name()
	var file *sourceFile
	if source.Source != nil {
		file = t.files.add(path, source.Source)
	} else {
		file = t.files.read(path)
	}
	if file.err != nil {
		return nil, file.err
	}
	options, err := t.optionsOf(source)
	if err != nil {
		return nil, err
	}
	given, err := commandLine(options)
	if err != nil {
		return nil, err
	}
	macros := t.typeMacros // a unit that has been preprocessed may use the names of the others
	if !strings.HasSuffix(path, ".i") {
		macros = options.Predefined().String()
	}
	files := slices.Concat(t.prelude(macros), given, []*cpp.File{file.tokens})
	u, err := withHeaders(options, ccflags.Compiler(source.Compiler), func(dirs []cpp.Dir) (*unit, error) {
		return t.read(&unit{name: path, library: source.Library, options: options}, files, dirs)
	})
	return u, placed(err)
}

func (t *translator) modelUnit(name string, source []byte) (*unit, error) {
	file := newSourceFile(modelDir+name, source)
	if file.err != nil {
		return nil, file.err
	}
	u := &unit{name: modelDir + name, model: true, options: ccflags.ForModels(*t.machine)}
	u, err := t.read(u, append(t.prelude(t.typeMacros), file.tokens), dirsFor(cpp.AnyHeader, embeddedDir))
	return u, placed(err)
}

// read preprocesses and translates the files of a unit.
func (t *translator) read(u *unit, files []*cpp.File, dirs []cpp.Dir) (*unit, error) {
	text, err := cpp.Run(t.ctx, cpp.Config{
		Dirs: dirs, Dialect: dialectOf(u.options), TestedUndefined: u.noteFlags(), Buffer: t.borrow(), Open: t.files.open,
		HasBuiltin: hasBuiltin, HasAttribute: ccfix.AttributeMatters,
	}, files...)
	if err != nil {
		return nil, err
	}
	return t.translate(u, text)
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
	u.recheck = needsRecheck(tokens) || !u.model && (t.machine.Family != machine.X86 || u.options.Machine.ShortEnums || u.options.Packed || u.options.Pack > 0)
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
