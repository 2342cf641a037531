package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
)

// searchCommand is reach or check.
type searchCommand struct {
	*process
	isCheck bool
	targets targetFlags
	flags   searchFlags
	output  outputFlags
}

func (p *process) reachCommand() *cobra.Command {
	c := &searchCommand{process: p}
	cmd := &cobra.Command{
		Use:   "reach FILE... (--line F:L | --fault F:L | --call NAME)... [flags] [-- ARG...]",
		Short: "Give a verdict for each target",
		Long: `Give a verdict for each target: reachable, with an input that gets there;
unreachable, which is a proof; or unknown, with the reason.

The exit status is 0 if all are decided, 3 if one is unknown, and 2 for bad input.`,
		Example: `  lutra reach decode.c main.c --fault decode.c:91 --sym-stdin 32
  lutra reach task.c --call reach_error --data-model ILP32 --json`,
		Args: c.flags.program.takeArguments, RunE: c.run,
	}
	c.targets.register(cmd.Flags())
	c.flags.register(cmd.Flags())
	c.output.register(cmd.Flags())
	c.output.registerSARIF(cmd.Flags())
	return cmd
}

func (p *process) checkCommand() *cobra.Command {
	c := &searchCommand{process: p, isCheck: true}
	cmd := &cobra.Command{
		Use:   "check FILE... [flags] [-- ARG...]",
		Short: "Find every distinct fault, each with a witness",
		Long: `Find every distinct fault, by kind and line, each with an input that causes it.

The exit status is 1 if there is a fault, 0 if there is proved to be none, 3 if
none was found but the search is incomplete, and 2 for bad input.`,
		Example: `  lutra check parse.c --sym-args 10,2,2 --detect leak --out faults`,
		Args:    c.flags.program.takeArguments, RunE: c.run,
	}
	cmd.Flags().BoolVar(&c.flags.rest.First, "first", false, "stop at the first fault")
	c.flags.register(cmd.Flags())
	c.output.register(cmd.Flags())
	c.output.registerSARIF(cmd.Flags())
	return cmd
}

func (c *searchCommand) run(cmd *cobra.Command, _ []string) error {
	ctx, cancel := c.flags.timeout.apply(cmd.Context())
	defer cancel()
	options, err := c.flags.options()
	if err != nil {
		return err
	}
	if options.Targets = c.targets.targets; !c.isCheck && len(options.Targets) == 0 {
		return errors.New("no target was given; name one with --line, --fault or --call")
	}
	if err := c.output.prepare(); err != nil {
		return err
	}
	found := &findings{command: cmd.Name(), options: options}
	found.program, err = c.load(ctx, &c.flags.program)
	switch {
	case wasStopped(ctx, err):
		found.report, err = cutShort(ctx, "loading", options.Targets, nil), nil
	case err != nil:
		return err
	default:
		c.warnOfUnmodelled(found.program, options.Entry, options.HavocExternals)
		if err = c.search(ctx, found); found.report == nil || neverBegan(err, found.report.Stats) {
			return err
		}
	}
	c.warn(found.report.Warnings...)
	c.status = c.statusOf(found.report)
	// Files come first, since a reader that closes the pipe ends the process.
	return errors.Join(err, c.output.writeFiles(cmd.Context(), found), c.print(found))
}

// neverBegan reports whether a search failed over its options, and has nothing to show.
func neverBegan(err error, stats symbolic.Stats) bool { return err != nil && stats.Instructions == 0 }

// search sets found.report, unless it returns an error in the options.
func (c *searchCommand) search(ctx context.Context, found *findings) (err error) {
	find, goal := lutra.Reach, "decided"
	if c.isCheck {
		find, goal = lutra.Check, "faults"
	}
	options := found.options
	w := c.watch(&options, goal, c.output.html != "")
	report, err := promptly(ctx, func() (*lutra.Report, error) { return find(ctx, found.program, options) })
	results, last := w.finish()
	if report == nil && wasStopped(ctx, err) {
		report, err = cutShort(ctx, "the search", options.Targets, results), nil
		report.Stats = last.Stats
	}
	if found.report = report; report != nil {
		found.samples = w.samples(report.Stats, len(results))
	}
	return err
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

func (c *searchCommand) statusOf(report *lutra.Report) int {
	switch {
	case c.isCheck && len(report.Results) > 0:
		return statusFault
	case c.isCheck && !report.Complete, countVerdicts(report, lutra.Unknown) > 0:
		return statusUnknown
	}
	return statusDecided
}

func countVerdicts(report *lutra.Report, v lutra.Verdict) (n int) {
	for _, r := range report.Results {
		if r.Verdict == v {
			n++
		}
	}
	return n
}

func (c *searchCommand) print(found *findings) error {
	if c.output.json {
		return writeJSON(c.stdout, versioned{formatVersion, found.report})
	}
	return buffered(c.stdout, found.files(), func(t textWriter) {
		for i, r := range found.report.Results {
			if c.isCheck {
				t.result(faultHeadline(r), r)
			} else {
				t.result(found.headline(i), r)
			}
			if r.Witness != nil && c.output.dir != "" {
				t.line("  witness: %s", c.output.witnessPath(i))
			}
			t.line("")
		}
		if c.flags.techniques.skips() {
			t.skipped(found.report.Stats)
		}
		for _, sentence := range found.summary() {
			t.line("%s", sentence)
		}
	})
}

// target returns that of a result, and an empty one if there is none.
func (f *findings) target(index int) (t symbolic.Target) {
	if index < len(f.options.Targets) && f.program != nil {
		t, _ = f.options.Targets[index].Resolve(f.program) // the search has done so already
	}
	return t
}

// noFault keeps "unreachable" from being read as a claim that the line never runs.
const noFault = "no fault happens on this line"

func (f *findings) headline(index int) string {
	r := f.report.Results[index]
	if r.Verdict == lutra.Unreachable && f.target(index).Fault {
		return verdictHeadline(r) + ": " + noFault
	}
	return verdictHeadline(r)
}

// summary describes the search as a whole.
func (f *findings) summary() []string {
	r := f.report
	stats := " (" + describeStats(r.Stats) + ")"
	if len(f.options.Targets) > 0 {
		return []string{fmt.Sprintf("%d reachable, %d unreachable, %d unknown%s",
			countVerdicts(r, lutra.Reachable), countVerdicts(r, lutra.Unreachable), countVerdicts(r, lutra.Unknown), stats)}
	}
	faults := plural(int64(len(r.Results)), "fault")
	switch {
	case r.Complete && len(r.Results) == 0:
		return []string{"no fault on any of the declared inputs" + stats}
	case r.Complete:
		return []string{faults + ", and no other on the declared inputs" + stats}
	case r.Reason == "":
		return []string{"stopped at the first fault" + stats}
	}
	return []string{faults + " found" + stats, fmt.Sprintf("incomplete (%s): %s", r.Reason, r.Detail)}
}
