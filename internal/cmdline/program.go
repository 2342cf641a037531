package cmdline

import (
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"github.com/lutra/lutra"
)

// Program say what the program is.
type Program struct {
	// Dir is where relative paths start. If it is empty, that is the working directory.
	Dir Dir

	includeDirs, includes []string
	macros                []macroFlag
	Database, member      string
	ilp32                 bool
	Entry                 string
	// Files and Args are the command's own arguments, before and after "--".
	Files, Args []string
}

// macroFlag is a -D or a -U.
type macroFlag struct {
	text    string
	defines bool
}

// Register adds the flags to a set.
func (f *Program) Register(flags *pflag.FlagSet) {
	flags.SortFlags = false
	macro := func(defines bool) Value {
		return Value{Parse: func(text string) error {
			f.macros = append(f.macros, macroFlag{text, defines})
			return nil
		}}
	}
	flags.StringArrayVarP(&f.includeDirs, "include-dir", "I", nil, "look for headers in this `folder`")
	flags.VarP(macro(true), "define", "D", "define a macro, as `NAME[=TEXT]`")
	flags.VarP(macro(false), "undefine", "U", "remove the macro `NAME`")
	flags.StringArrayVar(&f.includes, "include", nil, "read this `header` before each file")
	flags.StringVar(&f.Database, "compile-commands", "", "take files and flags from this compile_commands.json `file`")
	flags.StringVar(&f.member, "program", "", "which program of --compile-commands, by the `file` that has its main")
	flags.Var(Into(&f.ilp32, "LP64", parseIsILP32), "data-model", "the `model` of long and pointers: LP64 or ILP32")
	flags.StringVar(&f.Entry, "entry", "", "start at this `function`, with unknown arguments, in place of main")
}

func parseIsILP32(text string) (bool, error) {
	switch strings.ToUpper(text) {
	case "LP64":
		return false, nil
	case "ILP32":
		return true, nil
	}
	return false, errors.New("choose LP64 or ILP32")
}

// TakeArguments adds the words that flags has left after parsing.
func (f *Program) TakeArguments(flags *pflag.FlagSet) error {
	words := flags.Args()
	if dash := flags.ArgsLenAtDash(); dash >= 0 {
		words, f.Args = words[:dash], append(f.Args, words[dash:]...)
	}
	f.Files = append(f.Files, words...)
	if f.member != "" && f.Database == "" {
		return errors.New("--program chooses among the programs of --compile-commands, which is not given")
	}
	return nil
}

// Options returns what to load.
func (f *Program) Options() []lutra.LoadOption {
	options := []lutra.LoadOption{
		lutra.Files(f.Dir.Paths(f.Files)...), lutra.IncludeDirs(f.Dir.Paths(f.includeDirs)...), lutra.Include(f.Dir.Paths(f.includes)...),
	}
	// As with a compiler, the last word on a macro holds.
	last := map[string]int{}
	name := func(m macroFlag) string { return m.text[:strings.IndexAny(m.text+"=", "=(")] }
	for i, m := range f.macros {
		last[name(m)] = i
	}
	for i, m := range f.macros {
		switch {
		case last[name(m)] != i:
		case m.defines:
			options = append(options, lutra.Define(m.text))
		default:
			options = append(options, lutra.Undefine(m.text))
		}
	}
	if f.Database != "" {
		options = append(options, lutra.CompileCommands(f.Dir.Path(f.Database), f.member))
	}
	if f.ilp32 {
		options = append(options, lutra.ILP32())
	}
	return options
}
