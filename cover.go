package lutra

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/lutra/lutra/internal/coverage"
	"github.com/lutra/lutra/internal/setup"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/strategy/chop"
	"github.com/lutra/lutra/symbolic"
)

// CoverOptions says what to cover, and how.
type CoverOptions struct {
	// Options are as for Reach, with no Targets: those are the functions, lines and
	// branches. OnResult is told of each, under a name such as "a.c:12 branch 0.1".
	Options
	// Only, unless it is empty, names the files and folders whose coverage counts. Each
	// is a suffix of a path.
	Only []string
	// Tests are a start: the search is for what they leave out. See [ReadTests].
	Tests []Test
	// SkipCovered chops: it skips the functions that Tests enter, unless they lead to
	// one that no test does.
	SkipCovered bool
	// Chop names further calls to skip, and says how. They are skipped whether or not
	// they are covered, and nothing after one that is not is proved dead.
	Chop chop.Options
}

// Cover makes a small test suite that runs as many lines and branches as it can, and
// proves what it can of the others dead. The coverage is measured by running each
// test concretely. It stops as Reach does.
func Cover(ctx context.Context, p *Program, o CoverOptions) (*Coverage, error) {
	switch {
	case p == nil:
		return nil, errNoProgram
	case len(o.Targets) > 0:
		return nil, errors.New("cover takes no targets; narrow it to some files instead")
	case o.SkipCovered && len(o.Tests) == 0:
		return nil, errors.New("there are no tests from which to tell what is covered and can be skipped")
	}
	ctx, cancel := o.withTimeout(ctx)
	defer cancel()
	counts, err := p.filesAmong(o.Only)
	if err != nil {
		return nil, err
	}
	if p, err = o.instrument(ctx, p); err != nil {
		return nil, err
	}
	goals := coverage.NewMap(p.ir, counts)
	p = newProgram(goals.Program, p.config, p.functions)
	semantics, err := o.semantics(p)
	if err != nil {
		return nil, err
	}
	suite := coverage.NewSuite(goals, p.engines.Plain(), semantics)
	for _, t := range importTests(o.Tests) {
		if err := suite.AddGiven(ctx, t, &o.Inputs); err != nil {
			return nil, err
		}
	}
	var skipped []string
	if o.SkipCovered {
		skipped = coverage.Skippable(p.engines.From(ctx, semantics.Entry).Graph(), semantics.Entry, suite.Enters)
	}
	report, err := search(ctx, p, o.searchOptions(ctx, suite, skipped, p.IsHarness(o.Entry)), false)
	if report == nil {
		return nil, err
	}
	c := newCoverage(suite.Finish(report))
	c.Stats, c.Skipped, c.metadata = report.Stats, skipped, coverage.Describe(p.ir, p.config.Units[0], semantics.Entry)
	c.Hotspots, c.isHarness = report.Hotspots, p.IsHarness(o.Entry)
	return c, err
}

// ReadTests reads witnesses (*.json), KLEE's tests (*.ktest) and Test-Comp's (*.xml).
// A path is one such file, a folder of them, or a folder that [Coverage.Save] wrote.
func ReadTests(paths ...string) ([]Test, error) {
	tests, err := coverage.ReadTests(paths...)
	if tests == nil {
		return nil, err
	}
	return exportTests(tests), nil
}

// ReadStdinTests makes a test of each file, or of each in a folder, as a fuzzer's
// corpus has them. The file is the test's standard input.
func ReadStdinTests(paths ...string) ([]Test, error) {
	tests, err := coverage.ReadStdinTests(paths...)
	if tests == nil {
		return nil, err
	}
	return exportTests(tests), nil
}

// Save writes the suite into a folder, in place of one that it has written there before:
// witnesses/test-N.json, ktest/test-N.ktest for KLEE, test-suite/ in Test-Comp's XML, and
// lcov.info; for a libFuzzer harness, also the raw corpus/test-N. It removes no file that it
// did not write, and replaces none in a folder that holds no suite of Lutra's. It returns a
// warning for each format that cannot hold all of some test.
func (c *Coverage) Save(dir string) (warnings []string, err error) {
	return coverage.Save(dir, importTests(c.Tests), c.measures(), c.metadata, c.isHarness)
}

// WriteLCOV writes the coverage as a tracefile for lcov and genhtml. A count is the
// number of tests, and what is dead has none.
func (c *Coverage) WriteLCOV(w io.Writer) error { return coverage.WriteLCOV(w, c.measures()) }

// CompareWithGcov builds the program with gcc, runs on it the tests of a suite that Cover
// made for it, and compares their exit statuses and their coverage with Lutra's. As with
// [Replay], the program runs for real.
func CompareWithGcov(ctx context.Context, p *Program, c *Coverage) (result *GcovComparison, err error) {
	if p == nil {
		return nil, errNoProgram
	}
	config, err := p.nativeConfig()
	if err != nil {
		return nil, err
	}
	compared, err := coverage.CompareWithGcov(ctx, config, importTests(c.Tests), c.portable)
	return (*GcovComparison)(compared), err
}

// filesAmong returns a test for whether a file is, or lies in, one of those named.
func (p *Program) filesAmong(names []string) (func(string) bool, error) {
	chosen := map[string]bool{}
	for _, name := range names {
		found := false
		for _, f := range p.ir.Files {
			if source.Within(f.Name, name) {
				chosen[f.Name], found = true, true
			}
		}
		if !found {
			return nil, fmt.Errorf("no file of the program that holds code is named %s, or lies in such a folder", name)
		}
	}
	return func(file string) bool { return len(names) == 0 || chosen[file] }, nil
}

// searchOptions aims at what no test covers yet, and has each witness measured as it
// comes, so that a search which is stopped has nothing left to do.
func (o *CoverOptions) searchOptions(ctx context.Context, suite *coverage.Suite, skipped []string, isHarness bool) *Options {
	options := o.Options
	options.Timeout, options.WholeRuns = -1, true
	// Tests start the corpus too, but unlike seeds they do not widen the inputs.
	options.Adjust = func(engine *symbolic.Options) {
		if engine.Seeds = slices.Concat(engine.Seeds, suite.Witnesses()); o.Adjust != nil {
			o.Adjust(engine)
		}
	}
	sought := suite.Seek()
	for _, t := range sought {
		options.Targets = append(options.Targets, AtNodes(t))
	}
	if len(options.Targets) == 0 {
		// A search with no target would explore every path. This one only checks the options.
		options.Targets = []Target{AtNodes(symbolic.Target{})}
	}
	measured := map[*Witness]bool{}
	options.OnResult = func(r Result) {
		if r.Verdict == Reachable && !measured[r.Witness] {
			measured[r.Witness] = true
			suite.AddFound(context.WithoutCancel(ctx), r)
		}
		if o.OnResult != nil && len(sought) > 0 {
			o.OnResult(r)
		}
	}
	if c := o.Chop; c.Auto || len(c.Skip)+len(skipped) > 0 {
		c.Skip, c.PastTargets = slices.Concat(c.Skip, skipped), true
		options.Extensions = append(slices.Clip(options.Extensions), chop.New(c))
	}
	if options.Strategy == nil && len(options.Plans) == 0 {
		options.Plans, options.Extensions = setup.CoverPortfolio(options.Extensions, isHarness), nil
	}
	return &options
}
