package cmdline

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/lutra/lutra"
)

// Search are those of every command that searches.
type Search struct {
	Program    Program
	Inputs     Inputs
	Semantics  Semantics
	Techniques Techniques
	Timeout    TimeLimit
	memory     MemoryLimit
	// Rest holds the options that a flag sets directly.
	Rest lutra.Options
}

// Register adds the flags to a set.
func (f *Search) Register(flags *pflag.FlagSet) {
	f.Program.Register(flags)
	flags.BoolVar(&f.Rest.InitialGlobals, "initial-globals", false, "with --entry, variables have their initial values rather than unknown ones")
	flags.Var(Into(&f.Rest.LazyLength, "4", ParseCount), "lazy-length", "with --entry, an unknown pointer may point into an array of `N`")
	f.Inputs.Register(flags)
	f.Semantics.Register(flags)
	f.Techniques.Register(flags)
	flags.Var(Into(&f.Rest.LoopBound, "", parseLoopBound), "loop-bound", "give up a path after `N` turns of a loop")
	flags.Var(Into(&f.Rest.Preemptions, "", parsePreemptions), "preemptions", "give up a schedule after `N` forced switches between threads")
	f.Timeout.Register(flags)
	f.memory.Register(flags)
	flags.VarP(Into(&f.Rest.Jobs, "1", parseJobs), "jobs", "j", "search with `N` workers")
	flags.Uint64Var(&f.Rest.Seed, "seed", 0, "with one job, this `number` fixes the whole run")
	flags.Var(Into(&f.Rest.Solver, "auto", parseSolver), "solver", "the `name` of the solver: auto, builtin or z3")
}

// Paths returns the files that the flags name as inputs.
func (f *Search) Paths() []string {
	return slices.Concat(f.Program.Files, f.Program.stubs, []string{f.Program.Database}, f.Inputs.Paths)
}

// Setting is a digest of the values of some flags, which Flags names.
type Setting struct {
	Flags string
	Sum   [sha256.Size]byte
}

// Settings returns those on which two processes must agree to do the same searches. That leaves
// out the program's, and the ones that suit the machine, such as --jobs.
func (f *Search) Settings() []Setting {
	of := func(flags string, values ...any) Setting {
		text, _ := json.Marshal(values) // all are plain data
		return Setting{flags, sha256.Sum256(text)}
	}
	o, t := &f.Rest, &f.Techniques
	return []Setting{
		of("--entry, --initial-globals or --lazy-length", f.Program.Entry, o.InitialGlobals, o.LazyLength),
		of("declaration of the inputs", f.Inputs.Inputs, f.Inputs.FuzzSize, f.Program.Args),
		of("--seeds or --seed", f.Inputs.Seeds, o.Seed),
		of("--malloc-may-fail, --calls-may-fail or --havoc-externals", f.Semantics.mallocMayFail, f.Semantics.callsMayFail, f.Semantics.havocExternals),
		of("--loop-bound or --preemptions", o.LoopBound, o.Preemptions),
		of("--strategy or technique", t.strategy, t.Chop.Skip, t.Chop.Auto, t.Chop.Slice, t.prune || t.interpolants, t.fold, t.merge),
	}
}

func parseLoopBound(text string) (int, error) {
	n, err := ParseCount(text)
	if err != nil || n == 0 {
		return 0, errors.New("want a number of turns, from 1; leave the flag out for no bound")
	}
	return n, nil
}

func parsePreemptions(text string) (*int, error) {
	n, err := ParseCount(text)
	if err != nil {
		return nil, errors.New("want a number of switches, from 0; leave the flag out for no bound")
	}
	return &n, nil
}

func parseJobs(text string) (int, error) {
	n, err := ParseCount(text)
	if err != nil || n == 0 {
		return 0, errors.New("want a number of workers, from 1")
	}
	return n, nil
}

func parseSolver(text string) (lutra.Solver, error) {
	switch s := lutra.Solver(text); s {
	case lutra.AutoSolver, lutra.BuiltinSolver, lutra.Z3Solver:
		return s, nil
	}
	return "", fmt.Errorf("choose %s, %s or %s", lutra.AutoSolver, lutra.BuiltinSolver, lutra.Z3Solver)
}

// Options returns the library's options. They have no time limit, since the command's context does.
func (f *Search) Options() (lutra.Options, error) {
	o := f.Rest
	o.Entry, o.Timeout = f.Program.Entry, -1
	o.Inputs, o.FuzzSize, o.Seeds = f.Inputs.Inputs, f.Inputs.FuzzSize, f.Inputs.Seeds
	o.Inputs.Args = f.Program.Args
	o.Detect, o.MallocMayFail, o.HavocExternals = f.Semantics.Detect, f.Semantics.mallocMayFail, f.Semantics.havocExternals
	o.CallsMayFail = f.Semantics.callsMayFail
	o.MaxMemory = cmp.Or(f.memory.Bytes, -1)
	err := f.Techniques.apply(&o)
	return o, err
}
