package command

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/cmdline"
	"github.com/lutra/lutra/internal/coverage"
	"github.com/lutra/lutra/internal/output"
	"github.com/lutra/lutra/report"
)

type coverCommand struct {
	*Process
	flags             cmdline.Search
	output            outputFlags
	options           lutra.CoverOptions
	tests, stdinTests []string
	gcov              bool
}

func (p *Process) coverCommand() *cobra.Command {
	c := &coverCommand{Process: p}
	cmd := &cobra.Command{
		Use:   "cover FILE... [--out DIR] [flags] [-- ARG...]",
		Short: "Make a test suite, and measure its coverage",
		Long: `Make a small test suite that covers as many lines and branches as it can, and
prove what it can of the others dead. --out gets the tests as witnesses, as KLEE's
.ktest files and as Test-Comp XML, and the coverage as lcov.info.

The exit status is 0 if everything is covered or dead, 3 if not, and 2 for bad input.`,
		Example: `  lutra cover parse.c --sym-stdin 16 --out suite --html suite/index.html
  lutra cover parse.c --sym-stdin 64 --tests suite --skip-covered --out more`,
		Args: arguments(&c.flags.Program), RunE: c.run,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&c.tests, "tests", nil, "start from these tests: a `path` of a witness, a .ktest, a Test-Comp .xml, or a folder")
	flags.StringArrayVar(&c.stdinTests, "stdin-tests", nil, "start from these standard inputs: a `path` of a file or a folder")
	flags.BoolVar(&c.options.SkipCovered, "skip-covered", false, "skip the functions that those tests enter, unless they lead to one that none does")
	flags.StringArrayVar(&c.options.Only, "only", nil, "count only this file or folder, by a suffix of its `path`; repeatable")
	flags.BoolVar(&c.gcov, "gcov", false, "then run the tests natively, for real, and compare with gcov")
	c.flags.Register(flags)
	c.output.register(flags)
	return cmd
}

func (c *coverCommand) readOptions() (err error) {
	c.flags.Techniques.ForCover, c.options.Chop = true, c.flags.Techniques.Chop
	if o := &c.options.Chop; o.Slice && len(o.Skip) == 0 && !c.options.SkipCovered {
		o.Auto = true
	}
	if c.options.Options, err = c.flags.Options(); err != nil {
		return err
	}
	tests, err := lutra.ReadTests(c.tests...)
	more, moreErr := lutra.ReadStdinTests(c.stdinTests...)
	c.options.Tests = append(tests, more...)
	return errors.Join(err, moreErr)
}

func (c *coverCommand) prepare() error {
	var tests []string
	for _, t := range c.options.Tests {
		tests = append(tests, t.Source)
	}
	// A suite may replace the one that it starts from, since it keeps those tests.
	if err := output.Spare(c.output.files(), tests, "a given test"); err != nil {
		return err
	}
	if err := c.output.prepare(c.flags.Paths()...); err != nil || c.output.dir == "" {
		return err
	}
	if err := coverage.CheckFolder(c.output.dir); err != nil {
		return fmt.Errorf("--out: %w", err)
	}
	return nil
}

func (c *coverCommand) run(cmd *cobra.Command, _ []string) error {
	ctx, cancel := c.flags.Timeout.Apply(cmd.Context())
	defer cancel()
	if err := c.readOptions(); err != nil {
		return err
	}
	if err := c.prepare(); err != nil {
		return err
	}
	c.Warn(c.flags.Inputs.Skipped...)
	program, err := c.load(ctx, &c.flags.Program)
	if err != nil {
		return err
	}
	if err := c.output.spareSources(program); err != nil {
		return err
	}
	c.warnOfUnmodelled(program, c.options.Entry, c.options.HavocExternals)
	w := c.watch(&c.options.Options, "decided", c.output.html != "")
	searching, stop := c.output.leaveTime(ctx)
	defer stop()
	const formats = 3
	searching, stop = c.output.leaveTimeToWrite(searching, &c.options.Options, formats)
	defer stop()
	// This waits for Cover however long it takes to stop, since the suite is all there is.
	suite, err := lutra.Cover(searching, program, c.options)
	decided, _ := w.finish()
	if suite == nil || neverBegan(err, suite.Stats) {
		return err
	}
	if c.Warn(suite.Warnings...); !suite.Complete {
		c.status = statusUnknown
	}
	progress := w.samples(suite.Stats, len(decided))
	var gcov *lutra.GcovComparison
	var gcovErr error
	if c.gcov && cmd.Context().Err() == nil {
		ctx = cmd.Context() // the time limit does not cover gcov, or what follows it
		gcov, gcovErr = c.compareWithGcov(ctx, program, suite)
	}
	return errors.Join(err, gcovErr, c.present(ctx, &c.output, c.output.configure(report.Cover(program, c.options, suite, gcov)), progress))
}

// compareWithGcov has a time of its own, since the search may have used all of --timeout.
func (c *coverCommand) compareWithGcov(ctx context.Context, program *lutra.Program, suite *lutra.Coverage) (*lutra.GcovComparison, error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute+time.Duration(len(suite.Tests))*5*time.Second)
	defer cancel()
	return lutra.CompareWithGcov(ctx, program, suite)
}
