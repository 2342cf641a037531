package cfront

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"

	"github.com/lutra/lutra/cfront/internal/cpp"
	"github.com/lutra/lutra/cfront/internal/syntax"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/ccflags"
	"github.com/lutra/lutra/internal/machine"
)

// translator preprocesses and parses the units of one program. It is safe for concurrent use.
type translator struct {
	ctx          context.Context
	config       Config
	files        fileStore
	builtins     builtinTable
	cbmcBuiltins builtinTable

	machine     *machine.Machine
	machineFrom string // the unit whose flags chose it
	typeMacros  string
	devices     []icfg.Device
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
	builtins := newBuiltinTable()
	return &translator{
		ctx: ctx, files: fileStore{ctx: ctx}, config: config, builtins: builtins, cbmcBuiltins: newCBMCTable(builtins),
		spare:   make(chan []cpp.Token, 2*runtime.GOMAXPROCS(0)),
		machine: m, machineFrom: deciding.name(), typeMacros: ccflags.ForModels(*m).Machine.TypeMacros().String(),
	}, nil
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
		return t.read(&unit{name: path, library: source.Library, stub: source.Stub, options: options}, files, dirs)
	})
	if e, ok := errors.AsType[*cpp.Error](err); ok && e.Missing && t.machine.Family != machine.X86 {
		e.Message += " or --sysroot, since the host's headers are not for " + t.machine.Triple()
	}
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

// read preprocesses and parses the files of a unit.
func (t *translator) read(u *unit, files []*cpp.File, dirs []cpp.Dir) (*unit, error) {
	text, err := cpp.Run(t.ctx, cpp.Config{
		Dirs: dirs, Dialect: dialectOf(u.options), TestedUndefined: u.noteFlags(), Buffer: t.borrow(), Open: t.files.open,
		HasBuiltin: t.builtins.has, HasAttribute: syntax.IsAttribute,
	}, files...)
	if err != nil {
		return nil, err
	}
	defer t.giveBack(text.Tokens)
	u.weak, u.warnings = text.Weak, text.Warnings
	u.syntax, err = syntax.Parse(t.ctx, text, syntax.Config{IsSystemHeader: isSystemHeader, InfersAuto: u.options.Standard.Year >= 2023})
	return u, err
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
