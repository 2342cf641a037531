package lutra

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/checker"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/memlimit"
	"github.com/lutra/lutra/symbolic"
)

// A LoadOption names a part of a program, or says how to compile it.
type LoadOption func(*loading) error

type loading struct {
	config    cfront.Config
	functions map[string]symbolic.Func
	checkers  []*checker.Checker
	maxMemory int64
	program   string // see ProgramOf
}

// Files adds translation units: C source, or preprocessed source named *.i.
func Files(paths ...string) LoadOption {
	return func(l *loading) error {
		for _, path := range paths {
			l.config.Units = append(l.config.Units, cfront.Unit{Path: path})
		}
		return nil
	}
}

// Source adds a translation unit that is in no file. Results refer to it by name.
func Source(name, text string) LoadOption {
	return Units(cfront.Unit{Path: name, Source: append([]byte{}, text...)})
}

// Units adds translation units that have preprocessor flags of their own.
func Units(units ...cfront.Unit) LoadOption {
	return func(l *loading) error {
		l.config.Units = append(l.config.Units, units...)
		return nil
	}
}

// CompileCommands adds the units of a compile_commands.json. If that holds several
// programs, program chooses one, as for [cfront.ReadCompileCommands].
func CompileCommands(path, program string) LoadOption {
	return func(l *loading) error {
		units, err := cfront.ReadCompileCommands(path, program)
		l.config.Units = append(l.config.Units, units...)
		return err
	}
}

// ProgramOf chooses, among units that make several programs, the one whose main is in a
// file. The other units serve as an archive.
func ProgramOf(file string) LoadOption {
	return func(l *loading) error {
		l.program = file
		return nil
	}
}

// IncludeDirs adds folders in which to look for headers, as -I does.
func IncludeDirs(dirs ...string) LoadOption {
	return func(l *loading) error { return extend(&l.config.IncludeDirs, dirs) }
}

// Define defines macros, each as "NAME" or "NAME=text", as -D does.
func Define(macros ...string) LoadOption {
	return func(l *loading) error { return extend(&l.config.Defines, macros) }
}

// Undefine removes macros, as -U does.
func Undefine(macros ...string) LoadOption {
	return func(l *loading) error { return extend(&l.config.Undefines, macros) }
}

// Include reads headers before each unit, as -include does.
func Include(headers ...string) LoadOption {
	return func(l *loading) error { return extend(&l.config.Includes, headers) }
}

func extend(list *[]string, more []string) error {
	*list = append(*list, more...)
	return nil
}

// ILP32 compiles for 32-bit x86 in place of x86-64.
func ILP32() LoadOption {
	return func(l *loading) error {
		l.config.DataModel = cfront.ILP32
		return nil
	}
}

// Triple compiles for a machine, which is named as gcc names it: "arm-none-eabi", say. It
// outranks the machine that a compilation database implies.
func Triple(name string) LoadOption {
	return func(l *loading) error {
		l.config.Triple = name
		return nil
	}
}

// CompilerFlags gives every unit further words of gcc's command line, such as "-std=c99" or
// "-isystem", "sdk". They come after the other options. A flag that Lutra does not know, and
// that may change what the code means, is named among the program's warnings.
func CompilerFlags(words ...string) LoadOption {
	return func(l *loading) error { return extend(&l.config.Flags, words) }
}

// Device declares size bytes from the address start to be a device, such as the registers of
// a peripheral. Each read of them is an input, and a write has no effect.
func Device(start, size uint64) LoadOption {
	return func(l *loading) error {
		l.config.Devices = append(l.config.Devices, icfg.Device{Start: start, Size: size})
		return nil
	}
}

// Native makes a Go function stand in for a C function that the program does not
// define. It takes the place of Lutra's model, if there is one.
func Native(name string, f symbolic.Func) LoadOption {
	return func(l *loading) error {
		if f == nil {
			return fmt.Errorf("the Go function for %s is nil", name)
		}
		l.functions[name] = f
		return nil
	}
}

// MaxMemory makes loading end with [ErrMemoryLimit] if it needs more than so many bytes.
// By default it has no limit.
func MaxMemory(bytes int64) LoadOption {
	return func(l *loading) error {
		l.maxMemory = bytes
		return nil
	}
}

// Stub adds files whose definitions replace the program's own of the same names, static ones
// too. One that replaces nothing is named among the program's warnings.
func Stub(paths ...string) LoadOption {
	return func(l *loading) error {
		for _, path := range paths {
			l.config.Units = append(l.config.Units, cfront.Unit{Path: path, Stub: true})
		}
		return nil
	}
}

// StubSource is [Stub] for text that is in no file.
func StubSource(name, text string) LoadOption {
	return Units(cfront.Unit{Path: name, Source: append([]byte{}, text...), Stub: true})
}

// StubFunc is like [Native], but the Go function also replaces each body that the program
// has for the name.
func StubFunc(name string, f symbolic.Func) LoadOption {
	return func(l *loading) error {
		l.config.Overridden = append(l.config.Overridden, name)
		return Native(name, f)(l)
	}
}

// Contracts has some of CBMC's contracts take effect. Without it all are ignored, with a warning.
func Contracts(c cfront.Contracts) LoadOption {
	return func(l *loading) error {
		l.config.Contracts = c
		return nil
	}
}

// Load compiles and links a program, with the models of the C library that it
// needs. An error in the source starts with its file and line.
func Load(ctx context.Context, options ...LoadOption) (*Program, error) {
	l, err := newLoading(options)
	if err != nil {
		return nil, err
	}
	ctx, account := memlimit.Watch(ctx, l.maxMemory)
	defer account.Close()
	ir, err := cfront.Load(ctx, l.config)
	if err != nil {
		return nil, withCause(ctx, err)
	}
	p, err := l.finish(ir, l.config)
	if err == nil {
		account.Keep()
	}
	return p, err
}

// finish adds to what has been linked the checkers and the Go functions of l.
func (l *loading) finish(ir *icfg.Program, config cfront.Config) (p *Program, err error) {
	if len(l.checkers) > 0 {
		if ir, err = checker.Instrument(ir, l.checkers...); err != nil {
			return nil, err
		}
	}
	p = newProgram(ir, config, l.functions)
	p.checkers = l.checkers
	return p, nil
}

func newLoading(options []LoadOption) (l *loading, err error) {
	l = &loading{functions: map[string]symbolic.Func{}}
	for _, option := range options {
		if err := option(l); err != nil {
			return nil, err
		}
	}
	if !slices.ContainsFunc(l.config.Units, func(u cfront.Unit) bool { return !u.Stub }) {
		return nil, errors.New("no source files were given")
	}
	l.config.External = slices.Sorted(maps.Keys(l.functions))
	l.config.Units, err = cfront.ChooseProgram(l.config.Units, l.program)
	return l, err
}
