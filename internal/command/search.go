package command

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/cmdline"
	"github.com/lutra/lutra/report"
	"github.com/lutra/lutra/symbolic"
)

// searchCommand is reach or check.
type searchCommand struct {
	*Process
	isCheck  bool
	targets  cmdline.Targets
	flags    cmdline.Search
	output   outputFlags
	progress []report.Sample
}

func (p *Process) reachCommand() *cobra.Command {
	c := &searchCommand{Process: p}
	cmd := &cobra.Command{
		Use:   "reach FILE... (--line F:L | --fault F:L | --call NAME)... [flags] [-- ARG...]",
		Short: "Give a verdict for each target",
		Long: `Give a verdict for each target: reachable, with an input that gets there;
unreachable, which is a proof; or unknown, with the reason.

The exit status is 0 if all are decided, 3 if one is unknown, and 2 for bad input.`,
		Example: `  lutra reach decode.c main.c --fault decode.c:91 --sym-stdin 32
  lutra reach task.c --call reach_error --data-model ILP32 --json`,
		Args: arguments(&c.flags.Program), RunE: c.run,
	}
	c.targets.Register(cmd.Flags())
	c.flags.Register(cmd.Flags())
	c.output.register(cmd.Flags())
	c.output.registerSARIF(cmd.Flags())
	return cmd
}

func (p *Process) checkCommand() *cobra.Command {
	c := &searchCommand{Process: p, isCheck: true}
	cmd := &cobra.Command{
		Use:   "check FILE... [flags] [-- ARG...]",
		Short: "Find every distinct fault, each with a witness",
		Long: `Find every distinct fault, by kind and line, each with an input that causes it.

The exit status is 1 if there is a fault, 0 if there is proved to be none, 3 if
none was found but the search is incomplete, and 2 for bad input.`,
		Example: `  lutra check parse.c --sym-args 10,2,2 --detect leak --out faults`,
		Args:    arguments(&c.flags.Program), RunE: c.run,
	}
	cmd.Flags().BoolVar(&c.flags.Rest.First, "first", false, "stop at the first fault")
	c.flags.Register(cmd.Flags())
	c.output.register(cmd.Flags())
	c.output.registerSARIF(cmd.Flags())
	c.output.registerBaseline(cmd.Flags())
	return cmd
}

func (c *searchCommand) run(cmd *cobra.Command, _ []string) error {
	ctx, cancel := c.flags.Timeout.Apply(cmd.Context())
	defer cancel()
	options, err := c.flags.Options()
	if err != nil {
		return err
	}
	if options.Targets = c.targets.List; !c.isCheck && len(options.Targets) == 0 {
		return errors.New("no target was given; name one with --line, --fault or --call")
	}
	if options.First && c.output.baselineFile != "" {
		return errors.New("--first might stop at a fault of the baseline, and miss a new one; leave it or --baseline out")
	}
	if err := c.output.readBaseline(report.SearchBaseline); err != nil {
		return err
	}
	if err := c.output.prepare(c.flags.Paths()...); err != nil {
		return err
	}
	c.Warn(c.flags.Inputs.Skipped...)
	var found *lutra.Report
	program, err := c.load(ctx, &c.flags.Program)
	switch {
	case wasStopped(ctx, err):
		found, err = cutShort(ctx, "loading", options.Targets, nil), nil
	case err != nil:
		return err
	default:
		if err := c.output.spareSources(program); err != nil {
			return err
		}
		c.warnOfUnmodelled(program, options.Entry, options.HavocExternals)
		if found, err = c.search(ctx, program, options); found == nil || neverBegan(err, found.Stats) {
			return err
		}
	}
	c.Warn(found.Warnings...)
	document := c.output.configure(report.Search(program, options, found))
	if c.isCheck {
		c.status = statusOf(document)
	} else if document.HasUnknown() {
		c.status = statusUnknown
	}
	return errors.Join(err, c.present(ctx, &c.output, document, c.progress))
}

// neverBegan reports whether a search failed over its options, and has nothing to show.
func neverBegan(err error, stats symbolic.Stats) bool { return err != nil && stats.Instructions == 0 }

// search returns no report if the options have an error.
func (c *searchCommand) search(ctx context.Context, program *lutra.Program, options lutra.Options) (*lutra.Report, error) {
	find, goal := lutra.Reach, "decided"
	if c.isCheck {
		find, goal = lutra.Check, "faults"
	}
	ctx, cancel := c.output.leaveTime(ctx)
	defer cancel()
	w := c.watch(&options, goal, c.output.html != "")
	ctx, stop := c.output.leaveTimeToWrite(ctx, &options, 1)
	defer stop()
	report, err := promptly(ctx, func() (*lutra.Report, error) { return find(ctx, program, options) })
	results, last := w.finish()
	if report == nil && wasStopped(ctx, err) {
		report, err = cutShort(ctx, "the search", options.Targets, results), nil
		report.Stats = last.Stats
	}
	if report != nil {
		c.progress = w.samples(report.Stats, len(results))
	}
	return report, err
}

// cutShort makes the report of a search that gave none, from the results so far.
func cutShort(ctx context.Context, during string, targets []lutra.Target, known []lutra.Result) *lutra.Report {
	report := &lutra.Report{Results: []lutra.Result{}}
	report.Reason, report.Detail = whyStopped(ctx, during)
	if len(targets) == 0 {
		report.Results = append(report.Results, known...)
	}
	for _, t := range targets {
		r := lutra.Result{Target: t.String(), Verdict: lutra.Unknown, Reason: report.Reason, Detail: report.Detail}
		// --line and --fault can give one name to two targets.
		sameName := func(other lutra.Target) bool { return other.String() == r.Target }
		isUnique := len(slices.DeleteFunc(slices.Clone(targets), sameName)) == len(targets)-1
		if i := slices.IndexFunc(known, func(k lutra.Result) bool { return k.Target == r.Target }); i >= 0 && isUnique {
			r = known[i]
		}
		report.Results = append(report.Results, r)
	}
	return report
}
