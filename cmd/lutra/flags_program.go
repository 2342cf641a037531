package main

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/lutra/lutra"
)

// programFlags say what the program is.
type programFlags struct {
	includeDirs, includes []string
	macros                []macroFlag
	database, member      string
	ilp32                 bool
	entry                 string
	// files and args are the command's own arguments, before and after "--".
	files, args []string
}

// macroFlag is a -D or a -U.
type macroFlag struct {
	text    string
	defines bool
}

func (f *programFlags) register(flags *pflag.FlagSet) {
	flags.SortFlags = false
	macro := func(defines bool) parsed {
		return parsed{set: func(text string) error {
			f.macros = append(f.macros, macroFlag{text, defines})
			return nil
		}}
	}
	flags.StringArrayVarP(&f.includeDirs, "include-dir", "I", nil, "look for headers in this `folder`")
	flags.VarP(macro(true), "define", "D", "define a macro, as `NAME[=TEXT]`")
	flags.VarP(macro(false), "undefine", "U", "remove the macro `NAME`")
	flags.StringArrayVar(&f.includes, "include", nil, "read this `header` before each file")
	flags.StringVar(&f.database, "compile-commands", "", "take files and flags from this compile_commands.json `file`")
	flags.StringVar(&f.member, "program", "", "which program of --compile-commands, by the `file` that has its main")
	flags.Var(into(&f.ilp32, "LP64", parseIsILP32), "data-model", "the `model` of long and pointers: LP64 or ILP32")
	flags.StringVar(&f.entry, "entry", "", "start at this `function`, with unknown arguments, in place of main")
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

// takeArguments is a [cobra.PositionalArgs].
func (f *programFlags) takeArguments(cmd *cobra.Command, words []string) error {
	if f.files = words; cmd.ArgsLenAtDash() >= 0 {
		f.files, f.args = words[:cmd.ArgsLenAtDash()], words[cmd.ArgsLenAtDash():]
	}
	if f.member != "" && f.database == "" {
		return errors.New("--program chooses among the programs of --compile-commands, which is not given")
	}
	return nil
}

func (f *programFlags) options() []lutra.LoadOption {
	options := []lutra.LoadOption{lutra.Files(f.files...), lutra.IncludeDirs(f.includeDirs...), lutra.Include(f.includes...)}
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
	if f.database != "" {
		options = append(options, lutra.CompileCommands(f.database, f.member))
	}
	if f.ilp32 {
		options = append(options, lutra.ILP32())
	}
	return options
}

func (p *process) load(ctx context.Context, f *programFlags) (*lutra.Program, error) {
	program, err := promptly(ctx, func() (*lutra.Program, error) { return lutra.Load(ctx, f.options()...) })
	if wasStopped(ctx, err) {
		_, detail := whyStopped(ctx, "loading")
		return nil, stoppedError(detail)
	}
	if err == nil {
		p.warn(program.IR().Warnings...)
	}
	return program, err
}

// warnOfUnmodelled names, before a search starts, the functions at which it will
// have to give paths up.
func (p *process) warnOfUnmodelled(program *lutra.Program, entry string, havoc bool) {
	if p.quiet {
		return
	}
	names, _ := program.Unmodelled(entry) // the search reports a bad entry
	if len(names) == 0 {
		return
	}
	advice := "a path that calls one is given up; define them, or pass --havoc-externals"
	if havoc {
		advice = "they may return anything, and nothing after a call of one is proved"
	}
	p.warn("no body or model for " + strings.Join(names, ", ") + ": " + advice)
}
