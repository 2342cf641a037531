package lutra

import (
	"context"
	"errors"
	"slices"
)

var errNoProgram = errors.New("the program is nil; get one from Load")

// Reach gives a verdict for each target. When a limit is hit or ctx ends, it
// returns the results so far, and no error.
func Reach(ctx context.Context, p *Program, options Options) (*Report, error) {
	if len(options.Targets) == 0 {
		return nil, errors.New("no target was given: name a line, a fault or a call")
	}
	return search(ctx, p, &options, false)
}

// Check finds every distinct fault, by kind and line, each with a witness. There are
// no others if the report is Complete. It stops as Reach does.
func Check(ctx context.Context, p *Program, options Options) (*Report, error) {
	return search(ctx, p, &options, true)
}

func search(ctx context.Context, p *Program, o *Options, allFaults bool) (*Report, error) {
	if p == nil {
		return nil, errNoProgram
	}
	p, err := o.instrument(ctx, p)
	if err != nil {
		return nil, err
	}
	inputs, warnings, err := o.inputs(p)
	if err != nil {
		return nil, err
	}
	options, err := o.forEngine(p, inputs, allFaults)
	if err != nil {
		return nil, err
	}
	ctx, cancel := o.withTimeout(ctx)
	defer cancel()
	if o.Adjust != nil {
		o.Adjust(&options)
	}
	ownPlans := o.Strategy == nil && len(o.Plans) == 0 && len(o.Extensions) == 0 && o.Adjust == nil
	report, err := p.engines.Explore(ctx, options, ownPlans)
	// An extension may change what counts as a hit, and the second search has none.
	if err == nil && options.Shrink && !options.WholeRuns && len(o.Plans) == 0 && len(o.Extensions) == 0 && o.Adjust == nil {
		err = p.preferUnassuming(ctx, options, report)
	}
	if report != nil {
		report.Warnings = slices.Concat(p.unusedNatives(), warnings, report.Warnings)
	}
	return report, err
}
