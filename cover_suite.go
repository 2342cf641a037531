package lutra

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/tools/container/intsets"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/coverage"
	"github.com/lutra/lutra/symbolic"
)

// A given test is cut off after so many instructions, or once it has read so many
// inputs more than it has, which are zero.
const (
	testInstructions = 50_000_000
	spareInputs      = 1000
)

// suite gathers tests, and measures them.
type suite struct {
	engine    *symbolic.Engine
	semantics symbolic.Semantics
	goals     *coverage.Map

	tests   []measuredTest
	sought  []int          // the goal of each target of the search
	covered intsets.Sparse // goals, by any test
	entered intsets.Sparse // functions, by any test
}

type measuredTest struct {
	Test
	goals *intsets.Sparse
}

// addGiven adds a test of the user's. What its format cannot hold comes from inputs.
func (s *suite) addGiven(ctx context.Context, t Test, inputs *Inputs) error {
	var w Witness
	if t.Witness != nil {
		w = *t.Witness
	}
	if len(w.Args) == 0 {
		for _, arg := range inputs.Args {
			w.Args = append(w.Args, symbolic.Bytes(arg))
		}
	}
	for _, f := range inputs.Files {
		if !slices.ContainsFunc(w.Files, func(have symbolic.Input) bool { return have.Name == f.Name }) {
			w.Files = append(slices.Clip(w.Files), symbolic.Input{Name: f.Name, Bytes: slices.Concat(f.Data, make([]byte, max(f.Symbolic, 0)))})
		}
	}
	values, spare := t.values, spareInputs
	given := Test{Source: t.Source, Witness: &w, Given: true}
	m, err := s.measure(ctx, given, testInstructions, func(in symbolic.Input) (ok bool) {
		if values, ok = values.Fill(in); !ok {
			spare--
		}
		return spare >= 0
	})
	if err != nil {
		return fmt.Errorf("%s: %w", cmp.Or(t.Source, t.Name, "a given test"), err)
	}
	s.tests = append(s.tests, m)
	return nil
}

// addFound adds a witness of the search.
func (s *suite) addFound(ctx context.Context, r Result) {
	if m, err := s.measure(ctx, Test{Witness: r.Witness}, r.CutOff, func(symbolic.Input) bool { return false }); err == nil {
		s.tests = append(s.tests, m)
	}
}

// measure runs a test. supply fills in an input that its witness lacks, or ends the run.
func (s *suite) measure(ctx context.Context, t Test, limit int64, supply func(symbolic.Input) bool) (measuredTest, error) {
	m := measuredTest{t, new(intsets.Sparse)}
	outcome, stuck := s.engine.Run(ctx, symbolic.RunOptions{
		Semantics: s.semantics, Witness: t.Witness, MaxInstructions: limit,
		Covered: func(n *icfg.Node) {
			s.entered.Insert(n.Func.Index)
			for _, goal := range s.goals.At(n) {
				m.goals.Insert(goal)
			}
		},
		Supply: func(in symbolic.Input) error {
			if !supply(in) {
				return errors.New("the program goes on reading inputs")
			}
			return nil
		},
	})
	if outcome == nil {
		return m, stuck
	}
	s.covered.UnionWith(m.goals)
	w := *t.Witness
	if stuck == nil || len(outcome.Inputs) >= len(w.Inputs) {
		w.Inputs = outcome.Inputs
	}
	m.Witness, m.Status, m.Ending = &w, outcome.Status, EndsInExit
	if last := len(outcome.Faults) - 1; last >= 0 {
		m.Fault = outcome.Faults[last].Fault
		m.Fault.Node = nil // it belongs to the copy of the program
	}
	switch {
	case stuck != nil:
		m.Ending, m.Detail = Unfinished, stuck.Error()
	case outcome.Infeasible:
		m.Ending = EndsInAssumption
	case m.Fault != nil && !m.Fault.Kind.IsOptional():
		m.Ending = EndsInFault
	}
	return m, nil
}

// choose keeps the given tests, and few of the others. It prefers those that do the same
// natively: a test that exits and assumes nothing, then one that faults, then the rest.
func (s *suite) choose() []measuredTest {
	rank := func(t measuredTest) int {
		switch {
		case t.Given:
			return 0
		case t.isPortable():
			return 1
		case t.Ending == EndsInFault && len(t.Witness.Assumes) == 0:
			return 2
		}
		return 3
	}
	var kept []measuredTest
	var have intsets.Sparse
	for r := range 4 {
		tests := slices.DeleteFunc(slices.Clone(s.tests), func(t measuredTest) bool { return rank(t) != r })
		var goals []*intsets.Sparse
		for _, t := range tests {
			goals = append(goals, t.goals)
		}
		if chosen := coverage.Choose(goals, &have); r == 0 {
			kept = tests
		} else {
			for _, i := range chosen {
				kept = append(kept, tests[i])
			}
		}
	}
	return kept
}

// describe fills in c from the tests, and from what the search proved.
func (s *suite) describe(c *Coverage, report *Report) {
	c.Tests, c.Stats, c.Warnings = []Test{}, report.Stats, report.Warnings
	tests := s.choose()
	hitsBy := func(counts func(*Test) bool) []Hits {
		hits := make([]Hits, len(s.goals.Goals))
		for _, t := range tests {
			if counts(&t.Test) {
				for _, goal := range t.goals.AppendTo(nil) {
					hits[goal].Tests++
				}
			}
		}
		return hits
	}
	hits := hitsBy(func(*Test) bool { return true })
	for i, t := range tests {
		t.Name = fmt.Sprintf("test-%d", i+1)
		c.Tests = append(c.Tests, t.Test)
		if t.Given && t.Ending == Unfinished {
			c.Warnings = append(c.Warnings, fmt.Sprintf("%s did not finish: %s", cmp.Or(t.Source, t.Name), t.Detail))
		}
	}
	for target, goal := range s.sought {
		switch r := report.Results[target]; {
		case hits[goal].Tests > 0:
		case r.Verdict == Unreachable:
			hits[goal].Dead = true
			c.Premises = append(c.Premises, r.Premises...)
		case c.Reason != "":
		case r.Verdict == Unknown:
			c.Reason, c.Detail = r.Reason, r.Detail
		default:
			g := s.goals.Goals[goal]
			c.Reason, c.Detail = symbolic.Bound, fmt.Sprintf("%s:%d: a run gets here, but was cut off first when it was repeated", g.File, g.Line)
		}
	}
	slices.Sort(c.Premises)
	c.Premises, c.Complete = slices.Compact(c.Premises), c.Reason == ""
	c.Files, c.Totals = byFile(s.goals.Goals, hits)
	c.portable, _ = byFile(s.goals.Goals, hitsBy((*Test).isPortable))
	if len(c.Tests) > 0 && c.Tests[0].Given {
		_, totals := byFile(s.goals.Goals, hitsBy(func(t *Test) bool { return t.Given }))
		c.Given = &totals
	}
}

func byFile(goals []coverage.Goal, hits []Hits) (files []FileCoverage, all Totals) {
	files = []FileCoverage{}
	for i, g := range goals {
		if i == 0 || goals[i-1].File != g.File {
			files = append(files, FileCoverage{File: g.File, Functions: []FunctionCoverage{}, Lines: []LineCoverage{}})
		}
		f, h := &files[len(files)-1], hits[i]
		switch g.Kind {
		case coverage.Function:
			f.Functions = append(f.Functions, FunctionCoverage{g.Name, g.Line, h})
			f.Totals.Functions.add(h)
			all.Functions.add(h)
		case coverage.Line:
			f.Lines = append(f.Lines, LineCoverage{Line: g.Line, Hits: h})
			f.Totals.Lines.add(h)
			all.Lines.add(h)
		case coverage.Branch:
			line := &f.Lines[len(f.Lines)-1]
			line.Branches = append(line.Branches, BranchCoverage{g.Decision, g.Arm, h})
			f.Totals.Branches.add(h)
			all.Branches.add(h)
		}
	}
	return files, all
}
