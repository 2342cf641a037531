package triage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/internal/setup"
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
	// OnChange is given the findings so far, at the start and after each verdict. With more
	// than 100 warnings, verdicts that come close together share a call. It may keep the
	// findings. No two calls overlap.
	OnChange func(*Findings)
}

// run is one call of Judge.
type run struct {
	program *lutra.Program
	options Options
	*facts
	sources *sources
	prover  *prove.Prover
	record  *record
	tasks   []*task

	// entry is where runs start, and nil if the program has no main and the options name
	// no other. called has the functions that such a run may enter.
	entry  *icfg.Function
	called map[*icfg.Function]bool
}

// Judge gives a verdict on each warning, and shares the time fairly among them. When the
// time is up or ctx ends, it returns the verdicts so far, and no error.
func Judge(ctx context.Context, program *lutra.Program, warnings []Warning, options Options) (*Findings, error) {
	switch {
	case program == nil:
		return nil, errors.New("the program is nil; get one from lutra.Load")
	case (options.Shards != 0 || options.Shard != 0) && (options.Shard < 1 || options.Shard > options.Shards):
		return nil, fmt.Errorf("there is no shard %d of %d; they count from 1", options.Shard, options.Shards)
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
	c := newRun(program, warnings, options)
	solver := newSolver()
	defer solver.Close()
	c.prover = prove.New(c.graph, solver)
	if err := c.findEntry(ctx); err != nil {
		return nil, err
	}
	c.addTasks(ctx, warnings)
	c.record.tell()
	c.proveTogether(ctx)
	if err := c.schedule(ctx); err != nil {
		return nil, err
	}
	if c.record.untold > 0 {
		c.record.tell()
	}
	return c.record.snapshot(context.Cause(ctx)), nil
}

func newRun(program *lutra.Program, warnings []Warning, options Options) *run {
	c := &run{program: program, options: options, facts: newFacts(icfg.NewGraph(program.IR(), nil))}
	in := &c.options.Search.Inputs
	if len(in.Args) == 0 && len(in.SymbolicArgs) == 0 {
		in.SymbolicArgs = setup.SizesOf(options.Search.Seeds, in).Args([]int{8, 8, 8})
	}
	hasFuzzSize := c.options.Search.FuzzSize != 0 && program.IsHarness(c.options.Search.Entry)
	if len(in.Stdin) == 0 && in.SymbolicStdin == 0 && !hasFuzzSize {
		in.SymbolicStdin = symbolic.Unbounded
	}
	c.sources = newSources(c.ir, warnings)
	c.record = &record{
		findings: Findings{Version: findingsVersion, Revision: revision, Total: len(warnings), Program: digest(c.ir, c.options.Search)},
		warned:   map[string]bool{}, onChange: options.OnChange, onProgress: options.Search.OnProgress, start: time.Now(),
	}
	if !c.readsArguments && len(in.Args) == 0 {
		in.SymbolicArgs = nil
	}
	return c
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

// addTasks makes a task of each warning of the shard.
func (c *run) addTasks(ctx context.Context, warnings []Warning) {
	earlier, byIdentity := c.earlierFindings(warnings), map[string]*task{}
	for i, w := range warnings {
		if n := c.options.Shards; n > 0 && i%n != c.options.Shard-1 {
			continue
		}
		identity := w.identity()
		q := byIdentity[identity]
		if q == nil {
			q = &task{warning: w, outcome: Undecided}
			if old, known := earlier[i]; known && old.outcome() != Undecided {
				q.outcome, q.result, q.source = old.outcome(), old.Result, old.Source
			}
			if !q.outcome.isFinal() && ctx.Err() == nil {
				c.prepare(q)
			}
			byIdentity[identity], c.tasks = q, append(c.tasks, q)
		}
		c.record.add(i, q)
	}
	c.tasks = slices.DeleteFunc(c.tasks, func(q *task) bool { return len(q.attempts) == 0 })
}

// prepare plans the work on a task, or says why there is none.
func (c *run) prepare(q *task) {
	err := c.locate(q)
	switch {
	case err == nil:
		c.plan(q)
	case q.warning.Kind == "" && q.warning.words().IsStyle():
		q.outcome, q.result = NoClaim, lutra.Result{Reason: symbolic.Unsupported, Detail: "this warning is about style, and foretells no fault"}
	default:
		q.outcome, q.result = Undecided, lutra.Result{Reason: symbolic.Unsupported, Detail: err.Error()}
	}
}
