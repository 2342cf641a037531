package triage

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/symbolic"
)

// roots are the programs and libraries of a build. It finds those in which each warning must be
// judged. One that has no warning is never analysed.
type roots struct {
	runs     []*run
	warnings []Warning
	options  Options
	solver   *solve.Solver
	record   *record
	// sources has the files of them all, so that a path in the report means one file.
	sources *sources
	clients map[[2]*run]bool // by program and library; see isClient
	// copies has the instrumented copy of each run that needs one, and checked lists those.
	copies  map[*run]*run
	checked []*run
}

func newRoots(build *lutra.Build, warnings []Warning, options Options, solver *solve.Solver) *roots {
	r := &roots{warnings: warnings, options: options, solver: solver, clients: map[[2]*run]bool{}, copies: map[*run]*run{}}
	r.record = &record{
		findings: Findings{Version: findingsVersion, Revision: revision, Total: len(warnings)},
		warned:   map[string]bool{}, onChange: options.OnChange, onProgress: options.Search.OnProgress, start: time.Now(),
	}
	var all []*source.File
	listed := map[string]bool{}
	for _, product := range build.Products {
		c := &run{program: product.Program, product: product, options: options, record: r.record}
		c.declaresArguments = len(options.Search.Inputs.Args)+len(options.Search.Inputs.SymbolicArgs) > 0
		c.options.Search = withDefaultInputs(options.Search, c.program)
		files := source.NewIndex(c.program.IR()).Files()
		c.sources, r.runs = newSources(files, warnings, options.within), append(r.runs, c)
		for _, f := range files {
			if !listed[f.Path] {
				listed[f.Path], all = true, append(all, f)
			}
		}
	}
	r.sources, r.record.findings.Program = newSources(all, warnings, options.within), digest(r.runs)
	return r
}

// started returns the runs that have work to do.
func (r *roots) started() []*run {
	return slices.DeleteFunc(slices.Concat(r.runs, r.checked), func(c *run) bool { return len(c.tasks) == 0 })
}

// addCases makes a case of each warning of the shard.
func (r *roots) addCases(ctx context.Context) error {
	if len(r.runs) == 1 { // so that a wrong entry is an error, whatever the warnings
		if err := r.runs[0].start(ctx, r.solver); err != nil {
			return err
		}
	}
	earlier, byIdentity := r.record.earlierFindings(r.options.Earlier, r.warnings), map[string]*warningCase{}
	for i, w := range r.warnings {
		if n := r.options.Shards; n > 0 && i%n != r.options.Shard-1 {
			continue
		}
		identity := w.identity()
		k := byIdentity[identity]
		if k == nil {
			k = &warningCase{warning: w, outcome: Undecided, fingerprint: r.sources.fingerprint(w)}
			if old, known := earlier[i]; known && old.outcome() != Undecided {
				k.outcome, k.result, k.source, k.program = old.outcome(), old.Result, old.Source, old.Program
			}
			switch {
			case k.outcome.isFinal():
			case ctx.Err() == nil:
				if err := r.addTasks(ctx, k); err != nil {
					return err
				}
			case w.Kind == "" && w.words().IsStyle():
				k.outcome, k.result = unjudgeable(w, errNoKind)
			}
			byIdentity[identity] = k
		}
		r.record.add(i, k)
	}
	return nil
}

// addTasks gives a case a task in each root that may run its code.
func (r *roots) addTasks(ctx context.Context, k *warningCase) error {
	file, err := r.fileOf(k.warning)
	if err != nil {
		k.outcome, k.result = unjudgeable(k.warning, err)
		return nil
	}
	k.source = file.Names[0]
	for _, private := range []bool{false, true} {
		if slices.ContainsFunc(k.tasks, (*task).mayRun) {
			break
		}
		for _, c := range r.runs {
			if m := c.sources.find(k.warning.File); c.product.Private != private || m.err != nil || m.file.Path != file.Path {
				continue
			}
			if c.facts == nil {
				if err := c.start(ctx, r.solver); err != nil {
					return err
				}
			}
			if semantics.Kind(k.warning.Kind).NeedsChecker() {
				if c, err = r.checkedCopy(ctx, c); err != nil {
					return err
				}
			}
			k.addTask(c, k.warning)
		}
	}
	k.keepTasksWhere(func(q *task) bool { return !q.hasNoCode })
	k.keepTasksWhere((*task).mayRun)
	r.markImplied(k)
	if err := r.addChecked(ctx, k); err != nil {
		return err
	}
	for _, q := range k.tasks {
		if len(q.attempts) > 0 {
			q.run.tasks = append(q.run.tasks, q)
		}
	}
	k.isNamed = len(r.runs) > 1
	k.conclude()
	return nil
}

func (r *roots) fileOf(w Warning) (*source.File, error) {
	if w.File == "" || w.Line <= 0 {
		return nil, errors.New("the report gives no file and line for this warning")
	}
	m := r.sources.find(w.File)
	if m.err != nil {
		r.record.warn(m.err.Error())
	}
	return m.file, m.err
}

// mayRun reports whether the root of q may run the code of its warning.
func (q *task) mayRun() bool {
	c := q.run
	if q.hasNoCode {
		return false
	}
	return c.entry == nil || len(q.nodes) == 0 || slices.ContainsFunc(q.functions(), func(f *icfg.Function) bool { return c.called[f] || c.inHandlers()[f] })
}

// callersMatter lists the kinds for which a proof in a library takes it for granted that what
// its callers pass is initialised, or is live.
var callersMatter = []symbolic.FaultKind{symbolic.Uninitialised, symbolic.UseAfterFree, symbolic.InvalidFree, symbolic.InvalidPointer}

// markImplied spares the programs a proof that a library's implies. They still look for witnesses.
func (r *roots) markImplied(k *warningCase) {
	for _, q := range k.tasks {
		if q.run.entry == nil || slices.Contains(callersMatter, q.kind) {
			continue
		}
		q.isImplied = slices.ContainsFunc(k.tasks, func(other *task) bool {
			pair := [2]*run{q.run, other.run}
			if _, known := r.clients[pair]; !known {
				r.clients[pair] = other.run.entry == nil && isClient(q.run.ir, other.run.ir)
			}
			return r.clients[pair] && len(other.nodes) == len(q.nodes)
		})
		if q.isImplied {
			q.attempts = slices.DeleteFunc(q.attempts, func(a *attempt) bool { return a.isLocal })
		}
	}
}
