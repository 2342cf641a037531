package triage

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/bitblast"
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
	// Earlier has verdicts that need not be found again, if it is of the same program and
	// settings. What it left undecided is tried again.
	Earlier *Findings
	// OnChange is given the findings so far, at the start and after each verdict. It may
	// keep them. No two calls overlap.
	OnChange func(*Findings)
}

// run is one call of Judge.
type run struct {
	program *lutra.Program
	ir      *icfg.Program
	options Options
	width   uint8 // of a pointer
	sources *sources
	// graph holds for a run from any function.
	graph      *icfg.Graph
	prover     *prove.Prover
	members    func() map[string]bool
	allocating map[*icfg.Function]bool
	stops      []*icfg.Node

	// entry is where runs start, and nil if the program has no main and the options name
	// no other. called has the functions that such a run may enter.
	entry                             *icfg.Function
	called                            map[*icfg.Function]bool
	canFailToAllocate, readsArguments bool

	start    time.Time
	findings Findings
	tasks    []*task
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
	if limit := options.Search.Timeout; limit >= 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, cmp.Or(limit, lutra.DefaultTimeout))
		defer cancel()
	}
	solver := solve.New(solve.Options{Backends: []solve.Backend{bitblast.New()}})
	defer solver.Close()
	c := newRun(program, warnings, options, solver)
	if err := c.findEntry(ctx); err != nil {
		return nil, err
	}
	c.admit(warnings)
	c.changed()
	if err := c.schedule(ctx); err != nil {
		return nil, err
	}
	return c.snapshot(ctx.Err()), nil
}

func newRun(program *lutra.Program, warnings []Warning, options Options, solver *solve.Solver) *run {
	ir, in := program.IR(), &options.Search.Inputs
	if len(in.Args) == 0 && len(in.SymbolicArgs) == 0 {
		in.SymbolicArgs = []int{8, 8, 8}
	}
	if len(in.Stdin) == 0 && in.SymbolicStdin == 0 {
		in.SymbolicStdin = symbolic.Unbounded
	}
	c := &run{
		program: program, ir: ir, options: options, width: uint8(8 * ir.PointerSize), sources: newSources(ir, warnings),
		graph: icfg.NewGraph(ir, nil), allocating: map[*icfg.Function]bool{}, stops: stopsOf(ir), start: time.Now(),
		members:           sync.OnceValue(func() map[string]bool { return memberShapes(ir) }),
		canFailToAllocate: slices.ContainsFunc(ir.Nodes, func(n *icfg.Node) bool { return n.Is(icfg.AllocFails) }),
		readsArguments:    readsArguments(ir),
		findings:          Findings{Version: findingsVersion, Total: len(warnings), Program: digest(ir, options.Search)},
	}
	if !c.readsArguments && len(in.Args) == 0 {
		c.options.Search.Inputs.SymbolicArgs = nil
	}
	c.prover = prove.New(c.graph, solver)
	return c
}

// readsArguments reports whether the user's code may depend on the program's arguments.
// Many a main declares them and never looks.
func readsArguments(program *icfg.Program) bool {
	if program.Start == nil {
		return true
	}
	for _, n := range program.Start.Nodes {
		if f := n.Callee(); f != nil && !f.Model {
			live := icfg.Liveness(f)
			if f.Varargs != icfg.NoReg || slices.ContainsFunc(f.Params, func(r icfg.Reg) bool { return live.IsLive(f.Entry(), r) }) {
				return true
			}
		}
	}
	// A model may have them too, for the program's name.
	for _, n := range program.Nodes {
		for _, o := range n.Args {
			if o.Kind == icfg.SiteAddress && o.Site.Name == "__lutra_arguments" && n.Kind != icfg.Store {
				return true
			}
		}
	}
	return false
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

func (c *run) admit(warnings []Warning) {
	earlier := map[warningKey]Finding{}
	if old := c.options.Earlier; old != nil && old.Program != c.findings.Program {
		c.warn("the earlier verdicts are for other code or other settings, and are not used")
	} else if old != nil {
		for _, f := range old.Results {
			earlier[f.Warning.key()] = f
		}
	}
	// The same words may be said of two allocations, with different traces.
	repeats := map[warningKey]int{}
	for _, w := range warnings {
		repeats[w.key()]++
	}
	for i, w := range warnings {
		if n := c.options.Shards; n > 0 && i%n != c.options.Shard-1 {
			continue
		}
		q := &task{Finding: &Finding{Result: lutra.Result{Target: w.Place(), Verdict: lutra.Unknown}, Warning: w, Index: i}}
		c.tasks = append(c.tasks, q)
		if old, known := earlier[w.key()]; known && old.Verdict != lutra.Unknown && (repeats[w.key()] == 1 || w.Kind != symbolic.Leak || old.Index == i) {
			q.Result, q.Source = old.Result, old.Source
		} else if err := c.locate(q); err != nil {
			q.Reason, q.Detail = symbolic.Unsupported, err.Error()
		} else {
			c.plan(q)
		}
	}
}

func (c *run) decide(q *task, r lutra.Result) {
	if q.Verdict == lutra.Unknown {
		r.Target = q.Target
		q.Result = r
		c.changed()
	}
}

func (c *run) changed() {
	if c.options.OnChange != nil {
		c.options.OnChange(c.snapshot(context.Canceled))
	}
}

func (c *run) warn(texts ...string) {
	for _, text := range texts {
		if !slices.Contains(c.findings.Warnings, text) {
			c.findings.Warnings = append(c.findings.Warnings, text)
		}
	}
}

// snapshot returns the findings as they would be if the run ended now, for a cause.
func (c *run) snapshot(cause error) *Findings {
	f := c.findings
	f.Results, f.Warnings, f.Stats = make([]Finding, len(c.tasks)), slices.Clone(f.Warnings), symbolic.Stats{}
	f.Stats.Add(c.findings.Stats)
	for i, q := range c.tasks {
		r := &f.Results[i]
		if *r = *q.Finding; r.Verdict != lutra.Unknown || r.Reason != "" {
			continue
		}
		switch r.Reason, r.Detail = q.obstacle(); {
		case r.Reason != "":
		case errors.Is(cause, context.DeadlineExceeded):
			r.Reason, r.Detail = symbolic.Timeout, "the time ran out; raise --timeout, or spread the report with --shard"
		default:
			r.Reason, r.Detail = symbolic.Interrupted, "the run was stopped; --resume goes on from here"
		}
	}
	f.Complete = f.Count(lutra.Unknown) == 0
	return &f
}

// progress reports on the whole run, with that of the current search if there is one.
func (c *run) progress(search *lutra.Progress) {
	if c.options.Search.OnProgress == nil {
		return
	}
	var p lutra.Progress
	if search != nil {
		p = *search
	}
	var stats symbolic.Stats
	stats.Add(p.Stats)
	stats.Add(c.findings.Stats)
	p.Stats, p.Elapsed, p.Decided, p.Open = stats, time.Since(c.start), 0, 0
	for _, q := range c.tasks {
		if q.Verdict == lutra.Unknown {
			p.Open++
		} else {
			p.Decided++
		}
	}
	c.options.Search.OnProgress(p)
}

// digest changes with whatever a verdict depends on, but not with the folder of a checkout,
// unless the code holds its own path.
func digest(program *icfg.Program, o lutra.Options) string {
	h := sha256.New()
	fmt.Fprintln(h, program.PointerSize, o.Entry, o.InitialGlobals, o.HavocExternals, o.Inputs)
	for _, f := range program.Files {
		fmt.Fprintln(h, filepath.Base(f.Name), len(f.Text), f.Text)
	}
	for _, n := range program.Nodes {
		fmt.Fprintln(h, n.Pos.Line, n)
	}
	for _, site := range program.Sites {
		fmt.Fprintln(h, site.Size, string(site.Init), len(site.Relocs))
	}
	return fmt.Sprintf("%x", h.Sum(nil)[:16])
}
