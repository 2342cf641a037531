package cmdline

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/internal/ccflags"
	"github.com/lutra/lutra/internal/machine"
)

// Program say what the program is.
type Program struct {
	// Dir is where relative paths start. If it is empty, that is the working directory.
	Dir Dir

	// compiler holds the words of -I, -D and all other flags of a compiler, until
	// TakeArguments adds them to flags.
	compiler         []string
	flags            []ccflags.Flag
	Database, member string
	stubs            []string
	devices          []lutra.LoadOption
	contracts        cfront.Contracts
	triple           string
	pointerSize      int // that --data-model asks for, or 0
	Entry            string
	// Files and Args are the command's own arguments, before and after "--".
	Files, Args []string
}

// Register adds the flags to a set.
func (f *Program) Register(flags *pflag.FlagSet) {
	flags.SortFlags = false
	asCompiler := func(prefix ...string) Value {
		return Value{Parse: func(text string) error {
			f.compiler = append(append(f.compiler, prefix...), text)
			return nil
		}}
	}
	flags.VarP(asCompiler("-I"), "include-dir", "I", "look for headers in this `folder`")
	flags.VarP(asCompiler("-D"), "define", "D", "define a macro, as `NAME[=TEXT]`")
	flags.VarP(asCompiler("-U"), "undefine", "U", "remove the macro `NAME`")
	flags.Var(asCompiler("-include"), "include", "read this `header` before each file")
	flags.Var(asCompiler(), ccflags.Carrier, "a `word` of the compiler's command line; -std=, -O, -W, -f, -m, -isystem and their kin may also stand alone")
	flags.StringVar(&f.triple, "triple", "", "the `machine`: "+strings.Join(machine.Triples(), ", "))
	flags.StringVar(&f.Database, "compile-commands", "", "take files and flags from this compile_commands.json `file`")
	flags.StringVar(&f.member, "program", "", "which of several programs, by the `file` that has its main")
	flags.Var(Into(&f.pointerSize, "LP64", parseDataModel), "data-model", "the `model` of long and pointers: LP64 or ILP32")
	flags.StringArrayVar(&f.stubs, "stub", nil, "a C `file` whose definitions replace the program's own")
	flags.Var(Value{Parse: f.addDevice}, "device", "addresses whose reads are inputs and whose writes are allowed, as `START:SIZE`")
	flags.StringVar(&f.contracts.Enforce, "enforce-contract", "", "check this `function` against its CBMC contract")
	flags.StringArrayVar(&f.contracts.Replace, "replace-call-with-contract", nil, "a `function` whose CBMC contract stands in for its body")
	flags.BoolVar(&f.contracts.Loops, "apply-loop-contracts", false, "prove each loop that has a CBMC contract by induction")
	flags.StringVar(&f.Entry, "entry", "", "start at this `function`, with unknown arguments, in place of main")
}

func (f *Program) addDevice(text string) error {
	first, second, _ := strings.Cut(text, ":")
	start, startErr := strconv.ParseUint(first, 0, 64)
	size, sizeErr := strconv.ParseUint(second, 0, 64)
	if startErr != nil || sizeErr != nil || size == 0 {
		return errors.New("want an address and a number of bytes, as 0x40011000:0x400")
	}
	f.devices = append(f.devices, lutra.Device(start, size))
	return nil
}

// parseDataModel returns the size of a pointer.
func parseDataModel(text string) (int, error) {
	switch strings.ToUpper(text) {
	case "LP64":
		return 8, nil
	case "ILP32":
		return 4, nil
	}
	return 0, errors.New("choose LP64 or ILP32")
}

// TakeArguments adds the words that flags has left after parsing.
func (f *Program) TakeArguments(flags *pflag.FlagSet) error {
	words := flags.Args()
	if dash := flags.ArgsLenAtDash(); dash >= 0 {
		words, f.Args = words[:dash], append(f.Args, words[dash:]...)
	}
	f.Files = append(f.Files, words...)
	if m, err := machine.New(f.triple); err == nil && f.pointerSize != 0 && m.PointerSize < int64(f.pointerSize) {
		return fmt.Errorf("%s does not have the data model LP64", f.triple)
	}
	more, err := ccflags.Split(f.compiler, string(f.Dir))
	f.compiler, f.flags = nil, append(f.flags, ccflags.Within(string(f.Dir), more)...)
	return err
}

// Options returns what to load.
func (f *Program) Options() []lutra.LoadOption {
	options := []lutra.LoadOption{lutra.Files(f.Dir.Paths(f.Files)...), lutra.CompilerFlags(ccflags.Words(f.flags)...), lutra.Triple(f.triple)}
	if f.Database != "" {
		options = append(options, lutra.CompileCommands(f.Dir.Path(f.Database), f.member))
	} else {
		options = append(options, lutra.ProgramOf(f.member))
	}
	if f.pointerSize == 4 {
		options = append(options, lutra.ILP32())
	}
	return append(append(options, f.devices...), lutra.Stub(f.Dir.Paths(f.stubs)...), lutra.Contracts(f.contracts))
}
