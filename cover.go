package lutra

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/coverage"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/strategy"
	"github.com/lutra/lutra/strategy/chop"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/strategy/sdse"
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
	goals := coverage.NewMap(p.ir, counts)
	p = newProgram(goals.Program, p.config, p.functions)
	s := &suite{engine: p.engines.Plain(), goals: goals}
	if s.semantics, err = o.semantics(p); err != nil {
		return nil, err
	}
	for _, t := range o.Tests {
		if err := s.addGiven(ctx, t, &o.Inputs); err != nil {
			return nil, err
		}
	}
	c := &Coverage{metadata: p.metadata(s.semantics.Entry)}
	if o.SkipCovered {
		entry := s.semantics.Entry
		c.Skipped = coverage.Skippable(p.engines.From(ctx, entry).Graph(), entry, func(f *icfg.Function) bool { return s.entered.Has(f.Index) })
	}

	report, err := search(ctx, p, s.searchOptions(ctx, &o, c.Skipped), false)
	if report == nil {
		return nil, err
	}
	s.describe(c, report)
	return c, err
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
func (s *suite) searchOptions(ctx context.Context, o *CoverOptions, skipped []string) *Options {
	options := o.Options
	options.Timeout, options.WholeRuns = -1, true
	for i, g := range s.goals.Goals {
		if !s.covered.Has(i) {
			options.Targets = append(options.Targets, AtNodes(symbolic.Target{Name: g.String(), Nodes: g.Nodes}))
			s.sought = append(s.sought, i)
		}
	}
	if len(options.Targets) == 0 {
		// A search with no target would explore every path. This one only checks the options.
		options.Targets = []Target{AtNodes(symbolic.Target{})}
	}
	measured := map[*Witness]bool{}
	options.OnResult = func(r Result) {
		if r.Verdict == Reachable && !measured[r.Witness] {
			measured[r.Witness] = true
			s.addFound(context.WithoutCancel(ctx), r)
		}
		if o.OnResult != nil && len(s.sought) > 0 {
			o.OnResult(r)
		}
	}
	if c := o.Chop; c.Auto || len(c.Skip)+len(skipped) > 0 {
		c.Skip, c.PastTargets = slices.Concat(c.Skip, skipped), true
		options.Extensions = append(slices.Clip(options.Extensions), chop.New(c))
	}
	if options.Strategy == nil && len(options.Plans) == 0 {
		options.Plans, options.Extensions = coverPlans(options.Extensions), nil
	}
	return &options
}

// coverPlans is the portfolio for thousands of targets at once, most of them near.
func coverPlans(given []symbolic.Extension) []symbolic.Plan {
	return []symbolic.Plan{
		{Strategy: strategy.RoundRobin(forward.KLEE(), sdse.New()), Extensions: given, Share: 3},
		adding(prune.New(), symbolic.Plan{Strategy: forward.DFS(), Extensions: given}),
		adding(covering(), symbolic.Plan{Strategy: forward.BFS(), Extensions: given}),
		adding(chop.New(chop.Options{Auto: true, Optional: true}), symbolic.Plan{Strategy: forward.KLEE(), Extensions: given}),
	}
}
