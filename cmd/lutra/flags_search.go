package main

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/lutra/lutra"
)

// searchFlags are those of every command that searches.
type searchFlags struct {
	program    programFlags
	inputs     inputFlags
	semantics  semanticFlags
	techniques techniqueFlags
	timeout    timeLimit
	// rest holds the options that a flag sets directly.
	rest lutra.Options
}

func (f *searchFlags) register(flags *pflag.FlagSet) {
	f.program.register(flags)
	flags.BoolVar(&f.rest.InitialGlobals, "initial-globals", false, "with --entry, variables have their initial values rather than unknown ones")
	flags.Var(into(&f.rest.LazyLength, "4", parseCount), "lazy-length", "with --entry, an unknown pointer may point into an array of `N`")
	f.inputs.register(flags)
	f.semantics.register(flags)
	f.techniques.register(flags)
	flags.Var(into(&f.rest.LoopBound, "", parseLoopBound), "loop-bound", "give up a path after `N` turns of a loop")
	f.timeout.register(flags)
	f.rest.MaxMemory = lutra.DefaultMaxMemory
	flags.Var(into(&f.rest.MaxMemory, "4GiB", parseSize), "max-memory", "drop states to stay within this `size`; 0 for no limit")
	flags.VarP(into(&f.rest.Jobs, "1", parseJobs), "jobs", "j", "search with `N` workers")
	flags.Uint64Var(&f.rest.Seed, "seed", 0, "with one job, this `number` fixes the whole run")
	flags.Var(into(&f.rest.Solver, "auto", parseSolver), "solver", "the `name` of the solver: auto, builtin or z3")
}

func parseLoopBound(text string) (int, error) {
	n, err := parseCount(text)
	if err != nil || n == 0 {
		return 0, errors.New("want a number of turns, from 1; leave the flag out for no bound")
	}
	return n, nil
}

func parseJobs(text string) (int, error) {
	n, err := parseCount(text)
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

// options returns the library's options, and sets the process's memory limit to
// match. They have no time limit, since the command's context does.
func (f *searchFlags) options() (lutra.Options, error) {
	o := f.rest
	o.Entry, o.Timeout = f.program.entry, -1
	o.Inputs = f.inputs.Inputs
	o.Inputs.Args = f.program.args
	o.Detect, o.MallocMayFail, o.HavocExternals = f.semantics.detect, f.semantics.mallocMayFail, f.semantics.havocExternals
	if limitMemory(o.MaxMemory); o.MaxMemory == 0 {
		o.MaxMemory = -1
	}
	err := f.techniques.apply(&o)
	return o, err
}

// targetFlags keeps targets in the order typed, and under the names typed.
type targetFlags struct{ targets []lutra.Target }

func (f *targetFlags) register(flags *pflag.FlagSet) {
	flags.SortFlags = false
	place := func(at func(string, int) lutra.Target) parsed {
		return parsed{set: func(text string) error {
			file, line, err := parsePlace(text)
			f.targets = append(f.targets, at(file, line).Named(text))
			return err
		}}
	}
	faultAt := func(file string, line int) lutra.Target { return lutra.FaultAt(file, line) }
	flags.Var(place(lutra.Line), "line", "target: the line `FILE:LINE` runs")
	flags.Var(place(faultAt), "fault", "target: a fault happens at `FILE:LINE`")
	flags.Var(parsed{set: func(name string) error {
		if name == "" {
			return errors.New("want the name of a function")
		}
		f.targets = append(f.targets, lutra.Call(name))
		return nil
	}}, "call", "target: the function `NAME` is called")
}
