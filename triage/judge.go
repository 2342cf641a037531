package triage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/internal/setup"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/symbolic"
)

// Options says how to judge. The zero value has every default.
type Options struct {
	// Search has the settings of the searches. Its Timeout is for all warnings together.
	// Targets, Detect and OnResult are not used: each warning turns on what it needs.
	// If it declares no arguments, three of up to 8 bytes are tried, and if it declares no
	// standard input, any is.
	Search lutra.Options
	// Shard, unless Shards is zero, picks one part in so many of the warnings, from 1.
	Shard, Shards int
	// Earlier has verdicts that need not be found again, if it is of the same program,
	// settings and [Findings.Revision]. What it left undecided or conditional is tried again.
	Earlier *Findings
	// Cache, unless it is empty, is a folder in which verdicts outlast edits of the code. Each
	// witness in it is run again, and each proof is made again unless nothing that it may have read has
	// changed. A warning that it has as open gets little or no search, which [Finding.Reused] says.
	// Several runs may use it at once. If it is damaged or cannot be written, the findings have a warning.
	Cache string
	// OnChange is given the findings so far, at the start and after each verdict. With more
	// than 100 warnings, verdicts that come close together share a call. It may keep the
	// findings. No two calls overlap.
	OnChange func(*Findings)

	within *os.Root // see sources
}

// run is the work on one program or library.
type run struct {
	program *lutra.Program
	// product is that of program in its build.
	product lutra.Product
	options Options
	*facts
	sources *sources
	prover  *prove.Prover
	record  *record
	tasks   []*task
	// declaresArguments says that the arguments of options are the caller's, and not the default.
	declaresArguments bool
	sampling          *sampling  // once it has begun
	rerunner          *inspector // once a witness of the cache has needed it

	// entry is where runs start, and nil if the program has no main and the options name
	// no other. called has the functions that such a run may enter.
	entry  *icfg.Function
	called map[*icfg.Function]bool
}

// Judge gives a verdict on each warning, and shares the time fairly among them. When the
// time is up or ctx ends, it returns the verdicts so far, and no error.
func Judge(ctx context.Context, program *lutra.Program, warnings []Warning, options Options) (*Findings, error) {
	if program == nil {
		return nil, errors.New("the program is nil; get one from lutra.Load")
	}
	return JudgeBuild(ctx, &lutra.Build{Products: []lutra.Product{{Program: program}}}, warnings, options)
}

// JudgeBuild is [Judge] for all the programs and libraries of a build. A warning is confirmed
// if it is in one of them, and refuted if it is in each that may run its code. A private
// library counts only for the code that no program calls.
func JudgeBuild(ctx context.Context, build *lutra.Build, warnings []Warning, options Options) (*Findings, error) {
	if err := options.check(build); err != nil {
		return nil, err
	}
	newSolver, err := setup.Solver(options.Search.Solver)
	if err != nil {
		return nil, err
	}
	if limit := options.Search.Timeout; limit >= 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, cmp.Or(limit, lutra.DefaultTimeout))
		defer cancel()
	}
	solver := newSolver()
	defer solver.Close()
	r := newRoots(build, warnings, options, solver)
	if err := r.addCases(ctx); err != nil {
		return nil, err
	}
	cause, err := r.judge(ctx)
	if err != nil {
		return nil, err
	}
	if r.record.untold > 0 {
		r.record.tell()
	}
	return r.record.snapshot(cause), nil
}

// judge does all the work on the cases, and returns what cut it short, if anything did.
func (r *roots) judge(ctx context.Context) (cause, err error) {
	if r.options.Cache == "" {
		r.record.tell()
		err = r.work(ctx)
		return context.Cause(ctx), err
	}
	r.record.onChange = nil // so that its first call has all that the cache gives
	m := r.openCache(ctx)
	r.record.onChange = r.options.OnChange
	r.record.tell()
	if cause, err = m.schedule(ctx); err == nil {
		cause = cmp.Or(context.Cause(ctx), cause)
		m.save(cause)
	}
	return cause, err
}

// work takes rounds until ctx ends, or no case that has a part in them is open.
func (r *roots) work(ctx context.Context) error {
	runs := r.started()
	for _, c := range runs {
		c.proveTogether(ctx)
	}
	return schedule(ctx, r.record, runs)
}

func (o *Options) check(build *lutra.Build) error {
	switch {
	case build == nil || len(build.Products) == 0:
		return errors.New("the build is empty; get one from lutra.LoadBuild")
	case (o.Shards != 0 || o.Shard != 0) && (o.Shard < 1 || o.Shard > o.Shards):
		return fmt.Errorf("there is no shard %d of %d; they count from 1", o.Shard, o.Shards)
	case o.Search.Entry != "" && len(build.Products) > 1:
		return errors.New("an entry is a function of one program; load that with lutra.Load")
	}
	return nil
}

// withDefaultInputs declares the inputs that the options leave open.
func withDefaultInputs(o lutra.Options, program *lutra.Program) lutra.Options {
	in := &o.Inputs
	if len(in.Args) == 0 && len(in.SymbolicArgs) == 0 {
		in.SymbolicArgs = setup.SizesOf(o.Seeds, in).Args([]int{8, 8, 8})
	}
	hasFuzzSize := o.FuzzSize != 0 && program.IsHarness(o.Entry)
	if len(in.Stdin) == 0 && in.SymbolicStdin == 0 && !hasFuzzSize {
		in.SymbolicStdin = symbolic.Unbounded
	}
	return o
}

// start does the analyses that the work on any warning needs.
func (c *run) start(ctx context.Context, solver *solve.Solver) error {
	c.facts = newFacts(icfg.NewGraph(c.program.IR(), nil))
	if in := &c.options.Search.Inputs; !c.readsArguments && len(in.Args) == 0 {
		in.SymbolicArgs = nil
	}
	c.prover = prove.New(c.graph, solver, prove.Options{})
	return c.findEntry(ctx)
}

func (c *run) findEntry(ctx context.Context) error {
	name := c.options.Search.Entry
	if name == "" && c.ir.Start == nil {
		return nil
	}
	// The searches reuse this analysis, which a short turn might not finish.
	graph, err := c.program.Graph(ctx, name)
	if err != nil {
		return err
	}
	if c.entry, err = c.program.Entry(name); err != nil {
		return err
	}
	c.called = map[*icfg.Function]bool{}
	for _, f := range graph.Reachable(c.entry) {
		c.called[f] = true
	}
	return nil
}

// startsAtMain reports whether searches start at main, so that a witness is a real run.
func (c *run) startsAtMain() bool { return c.entry != nil && c.entry == c.ir.Start }

// prepare plans the work on a task, or says why there is none.
func (c *run) prepare(q *task) {
	err := c.locate(q)
	q.hasNoCode = errors.Is(err, errNoCode)
	if errors.Is(err, errNoKind) && c.planNeverRuns(q) {
		return
	}
	if err != nil {
		q.outcome, q.result = unjudgeable(q.warning, err)
		return
	}
	c.plan(q)
}
