package lutra

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lutra/lutra/internal/memlimit"
	"github.com/lutra/lutra/internal/setup"
	"github.com/lutra/lutra/symbolic"
)

// The limits of a search, unless its options set others.
const (
	DefaultTimeout         = 60 * time.Second
	DefaultMaxMemory int64 = 4 << 30
)

// ErrMemoryLimit is the error of a [Load] or a [Run] that needs more memory than it was allowed.
var ErrMemoryLimit = memlimit.ErrExceeded

// withCause returns ErrMemoryLimit for an error that says only that ctx ended, if that is why.
func withCause(ctx context.Context, err error) error {
	if cause := context.Cause(ctx); errors.Is(cause, ErrMemoryLimit) && errors.Is(err, context.Canceled) {
		return cause
	}
	return err
}

// Solver chooses the back ends of the solver.
type Solver string

// The choices of solver. The empty one is AutoSolver.
const (
	// AutoSolver is the embedded back end, and Z3, if it is installed, for symbolic
	// floats and for queries over the embedded one's budget.
	AutoSolver    Solver = "auto"
	BuiltinSolver Solver = "builtin"
	Z3Solver      Solver = "z3"
)

// Options says what to look for, and how. The zero value has every default.
type Options struct {
	// Targets are what Reach decides. Check decides them too, if there are any.
	Targets []Target
	// First stops Check at its first fault.
	First bool

	// Inputs declares the arguments, the standard input and the files.
	Inputs Inputs
	// FuzzSize is the most bytes that a libFuzzer harness gets; see [Program.IsHarness]. By
	// default Inputs.SymbolicStdin says, or else it is DefaultFuzzSize.
	FuzzSize int
	// Seeds are sample inputs, from which fuzzing and concolic search start, beside any
	// Strategy; see [ReadSeeds]. The parts of Inputs that have no symbolic size grow to hold
	// them. What does not fit the others is cut off, with a warning.
	Seeds []*Witness
	// Entry is a function to start at in place of main, as "name" or "file.c:name".
	// Its arguments are unknown, and so are the program's variables, unless
	// InitialGlobals is set. An unknown pointer to a primitive type may point into an
	// array of LazyLength, by default 4.
	Entry          string
	InitialGlobals bool
	LazyLength     int
	// Detect turns on the kinds of fault that are looked for on request; see [AllKinds].
	Detect []FaultKind
	// MallocMayFail lets any allocation fail.
	MallocMayFail bool
	// CallsMayFail lets any system call fail or come short: reads, writes, opens and the like.
	CallsMayFail bool
	// HavocExternals lets a function with no body return anything.
	HavocExternals bool

	// Strategy orders the search, and runs with just the given Extensions. If it is
	// nil, a portfolio runs that chooses its own, and uses those given throughout.
	Strategy   symbolic.Strategy
	Extensions []symbolic.Extension
	// Plans, in place of Strategy and Extensions, is a portfolio of one's own.
	Plans []symbolic.Plan
	// LoopBound, unless it is zero, gives up a path after so many turns of a loop.
	LoopBound int
	// Preemptions, unless it is nil, gives up a schedule after so many forced switches between threads.
	Preemptions *int
	// WholeRuns carries each witness on to the program's end, so that it can serve
	// as a test.
	WholeRuns bool
	// KeepWitnesses reports each witness as it was found. Otherwise it is shrunk, and if it
	// assumes something, a short second search looks for one that does not. OnResult is
	// not told of that one.
	KeepWitnesses bool

	// Timeout and MaxMemory, in bytes, are the defaults if zero and absent if
	// negative. Memory is the growth of the process's Go heap and of Z3's, less the share
	// of the other searches, loads and runs that are under way.
	Timeout   time.Duration
	MaxMemory int64
	// Jobs is the number of workers, by default one. With one, Seed fixes the run.
	Jobs   int
	Seed   uint64
	Solver Solver

	// OnResult is called as each target is decided or fault is found, and
	// OnProgress several times a second. No two calls overlap.
	OnResult   func(Result)
	OnProgress func(Progress)

	// Adjust, if set, may change the options that the engine gets, once names are resolved and
	// defaults filled in. It is the way to those of [symbolic.Options] that have no field here.
	// With it, no second search looks for a witness that assumes less; see KeepWitnesses.
	Adjust func(*symbolic.Options)
}

func (o *Options) semantics(p *Program) (symbolic.Semantics, error) {
	entry, err := p.entry(o.Entry)
	return symbolic.Semantics{
		Entry: entry, InitialGlobals: o.InitialGlobals, LazyLength: o.LazyLength, Detect: p.detected(o.Detect),
		MallocMayFail: o.MallocMayFail, CallsMayFail: o.CallsMayFail, HavocExternals: o.HavocExternals, Functions: p.functions,
	}, err
}

func (o *Options) withTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	if o.Timeout < 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, cmp.Or(o.Timeout, DefaultTimeout))
}

// forEngine resolves names, and fills in defaults.
func (o *Options) forEngine(p *Program, inputs Inputs, allFaults bool) (symbolic.Options, error) {
	options := symbolic.Options{
		AllFaults: allFaults, FirstFault: allFaults && o.First, Inputs: inputs, Seeds: o.Seeds, LoopBound: o.LoopBound,
		MaxMemory: max(cmp.Or(o.MaxMemory, DefaultMaxMemory), 0), Jobs: o.Jobs, Seed: o.Seed, WholeRuns: o.WholeRuns,
		Shrink: !o.KeepWitnesses, OnResult: o.OnResult, OnProgress: o.OnProgress, Preemptions: o.Preemptions,
	}
	var err error
	if options.Semantics, err = o.semantics(p); err != nil {
		return options, err
	}
	if options.NewSolver, err = setup.Solver(o.Solver); err != nil {
		return options, err
	}
	for _, target := range o.Targets {
		t, err := target.Resolve(p)
		if err != nil {
			return options, err
		}
		options.Targets = append(options.Targets, t)
		for _, kind := range t.Kinds {
			if kind.IsOptional() && !slices.Contains(options.Detect, kind) {
				options.Detect = append(options.Detect, kind)
			}
		}
	}
	switch {
	case len(o.Plans) > 0 && (o.Strategy != nil || len(o.Extensions) > 0):
		return options, fmt.Errorf("give either Plans, or a Strategy and Extensions")
	case len(o.Plans) > 0:
		options.Plans = o.Plans
	case o.Strategy != nil:
		options.Plans = []symbolic.Plan{{Strategy: o.Strategy, Extensions: o.Extensions}}
		if len(o.Seeds) > 0 {
			options.Plans = append(options.Plans, setup.SeedPlans(o.Extensions)...)
		}
	default:
		options.Plans = setup.Portfolio(&options, o.Extensions)
	}
	return options, nil
}
