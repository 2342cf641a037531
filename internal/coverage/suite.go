package coverage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/tools/container/intsets"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/testfile"
	"github.com/lutra/lutra/symbolic"
)

// A given test is cut off after so many instructions, or once it has read so many
// inputs more than it has, which are zero.
const (
	testInstructions = 50_000_000
	spareInputs      = 1000
)

// Test is one input of a suite. It has the fields of lutra.Test, which documents them.
type Test struct {
	Name, Source string
	Witness      *symbolic.Witness
	Values       testfile.Values // of a Test-Comp test, in place of Witness.Inputs

	Given  bool
	Ending Ending
	Status int
	Fault  *symbolic.Fault
	Detail string

	goals *intsets.Sparse // that its run meets
}

// Ending says how the run of a test ends. Its values are those of lutra.Ending.
type Ending string

// The endings.
const (
	EndsInExit       Ending = "exit"
	EndsInFault      Ending = "fault"
	EndsInAssumption Ending = "assumption"
	Unfinished       Ending = "unfinished"
)

// isPortable reports whether a native run of t should do just what the engine's does.
func (t *Test) isPortable() bool {
	return t.Ending == EndsInExit && len(t.Witness.Assumes) == 0 && len(t.Witness.Schedule) == 0
}

// Suite gathers tests, and measures them.
type Suite struct {
	engine    *symbolic.Engine
	semantics symbolic.Semantics
	goals     *Map

	tests   []Test
	sought  []int          // the goal of each target of the search
	covered intsets.Sparse // goals, by any test
	entered intsets.Sparse // functions, by any test
}

// NewSuite returns an empty suite. engine must run goals.Program.
func NewSuite(goals *Map, engine *symbolic.Engine, semantics symbolic.Semantics) *Suite {
	return &Suite{engine: engine, semantics: semantics, goals: goals}
}

// Enters reports whether any test so far enters f.
func (s *Suite) Enters(f *icfg.Function) bool { return s.entered.Has(f.Index) }

// Witnesses returns the inputs of the tests so far.
func (s *Suite) Witnesses() (all []*symbolic.Witness) {
	for _, t := range s.tests {
		all = append(all, t.Witness)
	}
	return all
}

// Seek returns a target for each goal that no test meets yet. [Suite.Finish] takes the
// report of a search for them.
func (s *Suite) Seek() []symbolic.Target {
	var targets []symbolic.Target
	s.sought = nil
	for i, g := range s.goals.Goals {
		if !s.covered.Has(i) {
			targets = append(targets, symbolic.Target{Name: g.String(), Nodes: g.Nodes})
			s.sought = append(s.sought, i)
		}
	}
	return targets
}

// AddGiven adds a test of the user's. What its format cannot hold comes from inputs.
func (s *Suite) AddGiven(ctx context.Context, t Test, inputs *symbolic.Inputs) error {
	var w symbolic.Witness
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
	values, spare := t.Values, spareInputs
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

// AddFound adds a witness of the search.
func (s *Suite) AddFound(ctx context.Context, r symbolic.Result) {
	if m, err := s.measure(ctx, Test{Witness: r.Witness}, r.CutOff, func(symbolic.Input) bool { return false }); err == nil {
		s.tests = append(s.tests, m)
	}
}

// measure runs a test. supply fills in an input that its witness lacks, or ends the run.
func (s *Suite) measure(ctx context.Context, t Test, limit int64, supply func(symbolic.Input) bool) (Test, error) {
	m := t
	m.goals = new(intsets.Sparse)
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
func (s *Suite) choose() []Test {
	rank := func(t Test) int {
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
	var kept []Test
	var have intsets.Sparse
	for r := range 4 {
		tests := slices.DeleteFunc(slices.Clone(s.tests), func(t Test) bool { return rank(t) != r })
		var goals []*intsets.Sparse
		for _, t := range tests {
			goals = append(goals, t.goals)
		}
		if chosen := Choose(goals, &have); r == 0 {
			kept = tests
		} else {
			for _, i := range chosen {
				kept = append(kept, tests[i])
			}
		}
	}
	return kept
}
