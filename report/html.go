package report

import (
	"context"
	"slices"
	"time"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/describe"
	"github.com/lutra/lutra/internal/page"
	"github.com/lutra/lutra/symbolic"
)

// tracingContext shares the time that is left before the deadline of ctx, and a moment
// more, between the paths of p and its colours. It returns the context for the paths; a
// row that comes after its end has none. The results so far get theirs after Ctrl-C too.
func tracingContext(ctx context.Context, p *page.Page) (context.Context, context.CancelFunc) {
	const moment = 300 * time.Millisecond
	left := page.MostTime
	if deadline, ok := ctx.Deadline(); ok {
		left = min(left, max(time.Until(deadline), 0)+moment)
	}
	p.Deadline = time.Now().Add(left)
	return context.WithTimeout(context.WithoutCancel(ctx), left*3/4)
}

func (f *search) page(ctx context.Context, d *Document) *page.Page {
	p := &page.Page{Summary: d.withNotice(f.Report.Reason), Goal: "faults", Files: f.files()}
	p.Hotspots = d.hotspotRows(f.Report.Hotspots)
	if len(f.Options.Targets) > 0 {
		p.Goal = "decided"
	}
	ctx, cancel := tracingContext(ctx, p)
	defer cancel()
	entries, c := d.entries()
	for i, r := range f.Report.Results {
		target, row := entries[i].target, d.resultRow(r)
		if f.provesNoFault(i) {
			row.Notes = slices.Concat([]string{noFault}, row.Notes, d.rewordAll(f.unchecked()))
		}
		if row.File == "" && len(target.Nodes) > 0 {
			row.File, row.Line = target.Nodes[0].Pos.File, int(target.Nodes[0].Pos.Line)
		}
		row.Notes = c.withNote(row.Notes, entries[i])
		row.Path = tracePath(ctx, f.Program, &f.Options, r, target)
		p.Rows = append(p.Rows, row)
	}
	return p
}

// resultRow returns all of a result's row but its path.
func (d *Document) resultRow(r lutra.Result) page.Row {
	row := page.Row{Target: r.Target, Verdict: string(r.Verdict), Tone: page.Neutral, Notes: d.rewordAll(describe.Notes(r))}
	const mostValues = 200
	values, rest := describe.Values(r.Witness, mostValues)
	if row.Inputs = values; rest > 0 {
		row.Inputs = append(values, page.Value{Name: "...", Text: describe.Rest(rest)})
	}
	switch {
	case r.Fault != nil:
		row.Tone, row.Kind, row.File, row.Line = page.Bad, string(r.Fault.Kind), r.Fault.File, r.Fault.Line
		row.Notes = append([]string{describe.Fault(r.Fault)}, row.Notes...)
	case r.Verdict == lutra.Unreachable:
		row.Tone = page.Good
	case r.Verdict == lutra.Unknown:
		row.Tone, row.Kind = page.Unsure, string(r.Reason)
	case len(r.Stack) > 0:
		row.File, row.Line = r.Stack[0].File, r.Stack[0].Line
	}
	return row
}

// tracePath is recordPath with the variables at each step.
func tracePath(ctx context.Context, program *lutra.Program, o *lutra.Options, r lutra.Result, target symbolic.Target) *page.Path {
	run := runOptions(o, r)
	path := recordPath(ctx, program, run, r, target)
	if path != nil {
		addVariables(ctx, program, run, path)
	}
	return path
}

func runOptions(o *lutra.Options, r lutra.Result) lutra.RunOptions {
	run := lutra.RunOptions{Witness: r.Witness, LazyLength: o.LazyLength}
	if r.Fault != nil && r.Fault.Kind.IsOptional() {
		run.Detect = []lutra.FaultKind{r.Fault.Kind}
	}
	return run
}

// recordPath runs the witness of r as far as its fault, or else the target, or else
// the program's end. It returns nil if there is no witness, or no time.
func recordPath(ctx context.Context, program *lutra.Program, run lutra.RunOptions, r lutra.Result, target symbolic.Target) *page.Path {
	if r.Witness == nil || program == nil || ctx.Err() != nil {
		return nil
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var recorder page.Recorder
	var path *page.Path
	arrive := func() {
		if path == nil {
			path = recorder.Path()
		}
		stop()
	}
	isGoal := map[int32]bool{}
	for _, n := range target.Nodes {
		isGoal[n.ID] = r.Fault == nil
	}
	run.Visit = func(s *symbolic.State) {
		if recorder.Visit(s.Node()); isGoal[s.Node().ID] {
			arrive()
		}
	}
	run.OnFault = func(f lutra.Fault) {
		if r.Fault != nil && f.Kind == r.Fault.Kind && f.File == r.Fault.File && f.Line == r.Fault.Line {
			arrive()
		}
	}
	if _, err := lutra.Run(ctx, program, run); err == nil {
		arrive()
	}
	if path == nil || len(path.Steps) == 0 {
		return nil
	}
	return path
}
