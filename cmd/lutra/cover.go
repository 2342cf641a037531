package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/page"
	"github.com/lutra/lutra/symbolic"
)

type coverCommand struct {
	*process
	flags             searchFlags
	output            outputFlags
	options           lutra.CoverOptions
	tests, stdinTests []string
	gcov              bool
}

// coverageReport is the JSON form of a suite. Its results are the faults that its
// tests end in.
type coverageReport struct {
	Version int `json:"version"`
	*lutra.Coverage
	Results []lutra.Result        `json:"results"`
	Gcov    *lutra.GcovComparison `json:"gcov,omitempty"`
}

func (p *process) coverCommand() *cobra.Command {
	c := &coverCommand{process: p}
	cmd := &cobra.Command{
		Use:   "cover FILE... --out DIR [flags] [-- ARG...]",
		Short: "Make a test suite, and measure its coverage",
		Long: `Make a small test suite that covers as many lines and branches as it can, and
prove what it can of the others dead. --out gets the tests as witnesses, as KLEE's
.ktest files and as Test-Comp XML, and the coverage as lcov.info.

The exit status is 0 if everything is covered or dead, 3 if not, and 2 for bad input.`,
		Example: `  lutra cover parse.c --sym-stdin 16 --out suite --html suite/index.html
  lutra cover parse.c --sym-stdin 64 --tests suite --skip-covered --out more`,
		Args: c.flags.program.takeArguments, RunE: c.run,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&c.tests, "tests", nil, "start from these tests: a `path` of a witness, a .ktest, a Test-Comp .xml, or a folder")
	flags.StringArrayVar(&c.stdinTests, "stdin-tests", nil, "start from these standard inputs: a `path` of a file or a folder")
	flags.BoolVar(&c.options.SkipCovered, "skip-covered", false, "skip the functions that those tests enter, unless they lead to one that none does")
	flags.StringArrayVar(&c.options.Only, "only", nil, "count only this file or folder, by a suffix of its `path`; repeatable")
	flags.BoolVar(&c.gcov, "gcov", false, "then run the tests natively, for real, and compare with gcov")
	c.flags.register(flags)
	c.output.register(flags)
	return cmd
}

func (c *coverCommand) readOptions() (err error) {
	c.flags.techniques.forCover, c.options.Chop = true, c.flags.techniques.chop
	if o := &c.options.Chop; o.Slice && len(o.Skip) == 0 && !c.options.SkipCovered {
		o.Auto = true
	}
	if c.options.Options, err = c.flags.options(); err != nil {
		return err
	}
	tests, err := lutra.ReadTests(c.tests...)
	more, moreErr := lutra.ReadStdinTests(c.stdinTests...)
	c.options.Tests = append(tests, more...)
	return errors.Join(err, moreErr)
}

func (c *coverCommand) run(cmd *cobra.Command, _ []string) error {
	ctx, cancel := c.flags.timeout.apply(cmd.Context())
	defer cancel()
	if err := c.readOptions(); err != nil {
		return err
	}
	if err := c.output.prepare(); err != nil {
		return err
	}
	program, err := c.load(ctx, &c.flags.program)
	if err != nil {
		return err
	}
	c.warnOfUnmodelled(program, c.options.Entry, c.options.HavocExternals)
	w := c.watch(&c.options.Options, "decided", c.output.html != "")
	// This waits for Cover however long it takes to stop, since the suite is all there is.
	suite, err := lutra.Cover(ctx, program, c.options)
	decided, _ := w.finish()
	if suite == nil || neverBegan(err, suite.Stats) {
		return err
	}
	if c.warn(suite.Warnings...); !suite.Complete {
		c.status = statusUnknown
	}
	report := coverageReport{formatVersion, suite, faultsOf(suite), nil}
	errs := []error{err}
	if c.gcov && cmd.Context().Err() == nil {
		report.Gcov, err = c.compareWithGcov(cmd.Context(), program, suite)
		errs = append(errs, err)
	}
	if c.output.dir != "" {
		warnings, err := suite.Save(c.output.dir)
		c.warn(warnings...)
		errs = append(errs, err, saveJSON(filepath.Join(c.output.dir, "report.json"), report))
	}
	if c.output.html != "" {
		p := c.page(cmd.Context(), program, suite)
		p.Progress = w.samples(suite.Stats, len(decided))
		errs = append(errs, save(c.output.html, p.Write))
	}
	return errors.Join(append(errs, c.print(report))...)
}

// compareWithGcov has a time of its own, since the search may have used all of --timeout.
func (c *coverCommand) compareWithGcov(ctx context.Context, program *lutra.Program, suite *lutra.Coverage) (*lutra.GcovComparison, error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute+time.Duration(len(suite.Tests))*5*time.Second)
	defer cancel()
	return lutra.CompareWithGcov(ctx, program, suite)
}

func faultsOf(suite *lutra.Coverage) []lutra.Result {
	results := []lutra.Result{}
	seen := map[string]bool{}
	for _, t := range suite.Tests {
		if t.Fault != nil && !seen[t.Fault.String()] {
			seen[t.Fault.String()] = true
			target := fmt.Sprintf("%s:%d", t.Fault.File, t.Fault.Line)
			results = append(results, lutra.Result{Target: target, Verdict: lutra.Reachable, Fault: t.Fault, Witness: t.Witness})
		}
	}
	return results
}

func (c *coverCommand) print(report coverageReport) error {
	if c.output.json {
		return writeJSON(c.stdout, report)
	}
	return buffered(c.stdout, nil, func(t textWriter) {
		for _, f := range report.Files {
			t.line("%s: %s", f.File, describeTotals(f.Totals))
			if dead := lineRanges(f.Lines, func(l lutra.LineCoverage) bool { return l.Dead }); dead != "" {
				t.line("  dead: %s", shorten(dead))
			}
			if open := lineRanges(f.Lines, func(l lutra.LineCoverage) bool { return l.Hits == lutra.Hits{} }); open != "" {
				t.line("  unknown: %s", shorten(open))
			}
		}
		for _, test := range report.Tests {
			if test.Fault != nil {
				t.line("%s: %s", test.Name, faultHeadline(lutra.Result{Fault: test.Fault}))
			}
		}
		t.line("")
		if c.flags.techniques.skips() || c.options.SkipCovered {
			t.skipped(report.Stats)
		}
		for _, sentence := range coverageSummary(report.Coverage) {
			t.line("%s", sentence)
		}
		if g := report.Gcov; g != nil {
			t.line("gcov, on %s: %d lines and %d branches compared, %s",
				plural(int64(g.Tests), "test"), g.Lines, g.Branches, plural(int64(len(g.Differences)), "difference"))
			for _, difference := range g.Differences {
				t.line("  %s", difference)
			}
		}
	})
}

// lineRanges joins the chosen lines that have no other code between them.
func lineRanges(lines []lutra.LineCoverage, chosen func(lutra.LineCoverage) bool) string {
	var ranges []string
	for i := 0; i < len(lines); i++ {
		first := i
		for i < len(lines) && chosen(lines[i]) {
			i++
		}
		if i == first+1 {
			ranges = append(ranges, fmt.Sprint(lines[first].Line))
		} else if i > first {
			ranges = append(ranges, fmt.Sprintf("%d-%d", lines[first].Line, lines[i-1].Line))
		}
	}
	return strings.Join(ranges, ", ")
}

func describeTotals(t lutra.Totals) string {
	describe := func(c lutra.Count, noun string) string {
		if c.Total == 0 {
			return "no " + noun
		}
		// Rounding down keeps 100% for when nothing is missing.
		text := fmt.Sprintf("%d/%d %s (%.1f%%", c.Covered, c.Total, noun, float64(1000*c.Covered/c.Total)/10)
		if c.Dead > 0 {
			text += fmt.Sprintf(", %d dead", c.Dead)
		}
		return text + ")"
	}
	return describe(t.Lines, "lines") + ", " + describe(t.Branches, "branches")
}

func coverageSummary(suite *lutra.Coverage) []string {
	sentences := []string{fmt.Sprintf("%s: %s", plural(int64(len(suite.Tests)), "test"), describeTotals(suite.Totals))}
	if suite.Given != nil {
		sentences = append(sentences, "the given tests alone: "+describeTotals(*suite.Given))
	}
	if len(suite.Skipped) > 0 {
		sentences = append(sentences, "skipped: "+strings.Join(suite.Skipped, ", "))
	}
	for _, premise := range suite.Premises {
		sentences = append(sentences, "dead "+describePremise(premise))
	}
	if !suite.Complete {
		sentences = append(sentences, fmt.Sprintf("incomplete (%s): %s", suite.Reason, suite.Detail))
	}
	return append(sentences, describeStats(suite.Stats))
}

func (c *coverCommand) page(ctx context.Context, program *lutra.Program, suite *lutra.Coverage) *page.Page {
	p := &page.Page{Title: "lutra cover", IsSuite: true, Summary: coverageSummary(suite), Goal: "decided", Files: program.IR().Files}
	ctx, cancel := tracingContext(ctx)
	defer cancel()
	for _, t := range suite.Tests {
		r := lutra.Result{Target: t.Name, Verdict: lutra.Reachable, Fault: t.Fault, Witness: t.Witness}
		row := resultRow(r)
		switch row.Verdict = string(t.Ending); {
		case t.Ending == lutra.Unfinished:
			row.Tone, row.Notes = page.Unsure, append(row.Notes, t.Detail)
		case t.Ending == lutra.EndsInExit && t.Fault == nil:
			row.Kind = fmt.Sprintf("status %d", t.Status)
			fallthrough
		default:
			row.Path = tracePath(ctx, program, &c.options.Options, r, symbolic.Target{})
		}
		p.Rows = append(p.Rows, row)
	}
	for _, f := range suite.Files {
		file := page.FileCoverage{File: f.File, Lines: []page.LineCoverage{}}
		for _, l := range f.Lines {
			line := page.LineCoverage{Line: l.Line, Tests: l.Tests, Dead: l.Dead, Branches: len(l.Branches)}
			for _, b := range l.Branches {
				line.Taken += min(b.Tests, 1)
			}
			file.Lines = append(file.Lines, line)
		}
		p.Coverage = append(p.Coverage, file)
	}
	return p
}
