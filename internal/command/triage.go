package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/cmdline"
	"github.com/lutra/lutra/internal/output"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/report"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/triage"
)

type triageCommand struct {
	*Process
	judgeBuild    Judge
	flags         cmdline.Search
	output        outputFlags
	reports, api  []string
	shard, shards int
	resume, cache string
	merge         bool
}

// judged is what triage found, and what it takes to present that. A merge has no build.
type judged struct {
	*triage.Findings
	report   *triage.Report
	build    *lutra.Build
	options  lutra.Options
	progress []report.Sample
}

// Judge does the work of [triage.JudgeBuild], for a command that has some flags. With an error it
// may return the findings so far.
type Judge func(context.Context, *cmdline.Search, *lutra.Build, []triage.Warning, triage.Options) (*triage.Findings, error)

func judgeHere(ctx context.Context, _ *cmdline.Search, build *lutra.Build, warnings []triage.Warning, options triage.Options) (*triage.Findings, error) {
	return triage.JudgeBuild(ctx, build, warnings, options)
}

// TriageCommand returns "triage", which reads, loads and prints, and leaves the rest to judge.
func (p *Process) TriageCommand(judge Judge) *cobra.Command {
	c := &triageCommand{Process: p, judgeBuild: judge}
	cmd := &cobra.Command{
		Use:   "triage --report R FILE... [flags] [-- ARG...]",
		Short: "Give a verdict for each warning of a static analyser",
		Long: `Give a verdict for each warning of a static analyser: confirmed, with an input that
causes the fault; refuted, which is a proof; conditional, if the fault needs arguments
that no caller was found to pass; trace-infeasible, if the analyser's own path cannot
happen; no-claim, if it is about style; or undecided, with the reason.

A report is SARIF 2.1.0, the JSON of gcc or Infer, cppcheck's XML, clang's plist or HTML,
or the text that these or MSVC print, such as "file:line:col: warning:" lines.
The files may make several programs and libraries. With no FILE, they are the C files
that the report names.

The exit status is 1 if a warning is confirmed, else 3 if one is undecided,
conditional or trace-infeasible, else 0; and 2 for bad input.`,
		Example: `  lutra triage --report clang.sarif parse.c main.c --sarif judged.sarif
  lutra triage --report gcc.json --compile-commands build/compile_commands.json --shard 1/4 --json > 1.json
  lutra triage --report gcc.json --merge 1.json 2.json 3.json 4.json --sarif judged.sarif`,
		Args: arguments(&c.flags.Program), RunE: c.run,
	}
	flags := cmd.Flags()
	flags.StringArrayVarP(&c.reports, "report", "r", nil, "the analyser's output, as a `file`, a folder of them, or - for the standard input; may be repeated")
	registerAPI(flags, &c.api)
	flags.Var(cmdline.Value{Parse: c.setShard}, "shard", "judge one part of the warnings, as `I/N`")
	flags.StringVar(&c.resume, "resume", "", "keep the verdicts in this `file` as they come, and go on from those that it has")
	flags.StringVar(&c.cache, "cache", "", "keep verdicts in this `folder`, and after an edit redo only what it may have changed")
	flags.BoolVar(&c.merge, "merge", false, "join the verdicts in each FILE, as --json wrote them, and judge nothing")
	c.flags.Register(flags)
	c.output.register(flags)
	c.output.registerSARIF(flags)
	flags.BoolVar(&c.output.dropRefuted, "drop-refuted", false, "leave refuted warnings out of --sarif, so that code scanning closes their alerts")
	c.output.registerBaseline(flags)
	flags.Lookup("detect").Hidden = true // each warning turns on what it needs
	return cmd
}

func (c *triageCommand) setShard(text string) error {
	index, count, _ := strings.Cut(text, "/")
	c.shard, _ = cmdline.ParseCount(index)
	c.shards, _ = cmdline.ParseCount(count)
	if c.shard < 1 || c.shard > c.shards {
		return errors.New("want a part and the number of parts, from 1/N to N/N")
	}
	return nil
}

func (c *triageCommand) run(cmd *cobra.Command, _ []string) error {
	ctx, cancel := c.flags.Timeout.Apply(cmd.Context())
	defer cancel()
	if len(c.reports) == 0 && !c.merge {
		return errors.New("no report was given; name the analyser's output with --report")
	}
	if err := c.prepare(); err != nil {
		return err
	}
	given, err := promptly(ctx, c.readReports)
	if err != nil {
		return err
	}
	c.Warn(given.Problems...)
	found := &judged{report: given}
	if c.merge {
		err = c.mergeParts(found)
	} else {
		err = c.judge(ctx, found)
	}
	if found.Findings == nil {
		return err
	}
	c.Warn(found.Warnings...)
	found.Complete = found.Complete && len(given.Problems) == 0
	document := c.output.configure(report.Triage(found.build, found.options, given, found.Findings))
	c.status = statusOf(document)
	return errors.Join(err, c.present(ctx, &c.output, document, found.progress))
}

func (c *triageCommand) prepare() error {
	var reports []string
	for _, path := range c.reports {
		files, err := reportFiles(path)
		if err != nil {
			return err
		}
		reports = append(reports, files...)
	}
	if err := c.output.spare(reports, "the report that is being judged"); err != nil {
		return err
	}
	if err := c.output.readBaseline(report.TriageBaseline); err != nil {
		return err
	}
	inputs := slices.Concat(c.flags.Paths(), c.api, reports)
	if err := c.output.prepare(inputs...); err != nil {
		return err
	}
	return output.Check(append(c.output.files(), c.resume), append(inputs, c.output.baselineFile))
}

func (c *triageCommand) mergeParts(found *judged) (err error) {
	parts := make([]*triage.Findings, len(c.flags.Program.Files))
	for i, path := range c.flags.Program.Files {
		if parts[i], err = readFindings(path); err != nil {
			return err
		}
		if count := len(found.report.Warnings); len(c.reports) > 0 && parts[i].Total != count {
			return fmt.Errorf("%s is about a report of %d warnings, and this one has %d", path, parts[i].Total, count)
		}
	}
	found.Findings, err = triage.Merge(parts...)
	return err
}

func (c *triageCommand) judge(ctx context.Context, found *judged) (err error) {
	options := triage.Options{Shard: c.shard, Shards: c.shards, Cache: c.cache}
	if options.Search, err = c.flags.Options(); err != nil {
		return err
	}
	c.Warn(c.flags.Inputs.Skipped...)
	resume := resumeFile(c.resume)
	release, err := resume.lock()
	if err != nil {
		return err
	}
	defer release()
	if options.Earlier, err = resume.read(); err != nil {
		return err
	}
	if p := &c.flags.Program; len(p.Files) == 0 && p.Database == "" {
		if p.Files = sourcesNamedIn(found.report); len(p.Files) == 0 {
			return errors.New("no source files were given, and the report names no C file that exists here")
		}
	}
	if found.build, err = c.loadBuild(ctx, &c.flags.Program, c.api); wasStopped(ctx, err) {
		found.Findings = c.unjudged(ctx, "loading", found.report)
		return nil
	} else if err != nil {
		return err
	}
	for _, p := range found.build.Products {
		if err := c.output.spareSources(p.Program); err != nil {
			return err
		}
	}
	ctx, cancel := c.output.leaveTime(ctx)
	defer cancel()
	c.warnOfUnmodelledIn(found.build, options.Search.Entry, options.Search.HavocExternals)
	found.options = options.Search
	w := c.watch(&options.Search, "decided", c.output.html != "")
	var latest atomic.Pointer[triage.Findings]
	options.OnChange = func(f *triage.Findings) {
		latest.Store(f)
		_ = resume.save(f) // the last attempt, below, reports the error
	}
	result, err := promptly(ctx, func() (*triage.Findings, error) {
		return c.judgeBuild(ctx, &c.flags, found.build, found.report.Warnings, options)
	})
	w.finish()
	if result == nil && wasStopped(ctx, err) {
		if result, err = latest.Load(), nil; result == nil {
			found.Findings = c.unjudged(ctx, "the analysis of pointers", found.report)
			return nil
		}
		for i, f := range result.Results {
			if f.Reason == symbolic.Interrupted {
				result.Results[i].Reason, result.Results[i].Detail = whyStopped(ctx, "the search")
			}
		}
	}
	if result == nil {
		return err
	}
	found.Findings, found.progress = result, w.samples(result.Stats, len(result.Results)-result.Count(lutra.Unknown))
	return errors.Join(err, resume.save(result))
}

// unjudged returns the findings of a run that was stopped before it began on the warnings.
func (c *triageCommand) unjudged(ctx context.Context, during string, given *triage.Report) *triage.Findings {
	f := &triage.Findings{Version: 1, Results: []triage.Finding{}, Total: len(given.Warnings)}
	for i, w := range given.Warnings {
		if c.shards == 0 || i%c.shards == c.shard-1 {
			r := lutra.Result{Target: w.Place(), Verdict: lutra.Unknown}
			r.Reason, r.Detail = whyStopped(ctx, during)
			f.Results = append(f.Results, triage.Finding{Result: r, Outcome: triage.Undecided, Warning: w, Index: i})
		}
	}
	return f
}

func sourcesNamedIn(report *triage.Report) []string {
	var files []string
	seen := map[string]bool{}
	for _, w := range report.Warnings {
		for _, step := range append([]triage.Step{{File: w.File}}, w.Trace...) {
			full := source.Abs(step.File)
			if seen[full] || filepath.Ext(full) != ".c" {
				continue
			}
			seen[full] = true
			if info, err := os.Stat(full); err == nil && info.Mode().IsRegular() {
				files = append(files, step.File)
			}
		}
	}
	return files
}
