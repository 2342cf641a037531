package lutra

import (
	"github.com/lutra/lutra/internal/coverage"
	"github.com/lutra/lutra/internal/testfile"
	"github.com/lutra/lutra/symbolic"
)

// Coverage is a test suite, and what it covers. Its JSON form is a stored format.
type Coverage struct {
	// Complete says that everything is either covered or proved dead. If not, Reason
	// and Detail say why.
	Complete bool            `json:"complete"`
	Reason   symbolic.Reason `json:"reason,omitempty"`
	Detail   string          `json:"detail,omitempty"`

	// Tests are those that were given, and then the new ones.
	Tests []Test `json:"tests"`
	Totals
	// Given is what the given tests cover by themselves, if there are any.
	Given *Totals        `json:"given,omitempty"`
	Files []FileCoverage `json:"files"`
	// Premises are the parts of the world, absent or bounded, on which the proof of
	// something dead rests.
	Premises []symbolic.Premise `json:"premises,omitempty"`
	// Skipped are the functions that CoverOptions.SkipCovered chose.
	Skipped []string `json:"skipped,omitempty"`
	// Hotspots are those of the search, as in a [Report].
	Hotspots []symbolic.Hotspot `json:"hotspots,omitempty"`

	Stats    symbolic.Stats `json:"stats"`
	Warnings []string       `json:"warnings,omitempty"`

	metadata testfile.Metadata
	// isHarness says that the tests are those of a libFuzzer harness.
	isHarness bool
	portable  []coverage.Measure // by the tests that CompareWithGcov replays
}

// Test is one input of a suite.
type Test struct {
	// Name is "test-1" and so on in a Coverage, and Source is the file from which a
	// given test was read.
	Name    string   `json:"name"`
	Source  string   `json:"source,omitempty"`
	Witness *Witness `json:"witness"`

	// Cover fills in the rest. Status is the exit status, and Detail says where and
	// why a run did not finish.
	Given  bool   `json:"given,omitempty"`
	Ending Ending `json:"ending"`
	Status int    `json:"status"`
	Fault  *Fault `json:"fault,omitempty"`
	Detail string `json:"detail,omitempty"`

	values testfile.Values // of a Test-Comp test, in place of Witness.Inputs
}

// Ending says how the run of a test ends.
type Ending string

// The endings.
const (
	EndsInExit       Ending = "exit" // or in abort
	EndsInFault      Ending = "fault"
	EndsInAssumption Ending = "assumption" // that does not hold
	// Unfinished is a run that goes on for too long, or meets what Lutra cannot
	// execute. What it ran until then counts.
	Unfinished Ending = "unfinished"
)

// Totals counts by kind. A branch is one way out of a condition or a switch.
type Totals struct {
	Lines     Count `json:"lines"`
	Branches  Count `json:"branches"`
	Functions Count `json:"functions"`
}

// Count says how many things there are, how many a test runs, and how many no run can.
type Count struct {
	Total   int `json:"total"`
	Covered int `json:"covered"`
	Dead    int `json:"dead"`
}

// FileCoverage is the coverage of one source file.
type FileCoverage struct {
	File      string             `json:"file"`
	Totals    Totals             `json:"totals"`
	Functions []FunctionCoverage `json:"functions"`
	Lines     []LineCoverage     `json:"lines"` // that hold code
}

// Hits is the coverage of one function, line or branch.
type Hits struct {
	Tests int `json:"tests"` // how many run it
	// Dead says that it is proved not to run on the declared inputs, before a fault.
	Dead bool `json:"dead,omitempty"`
}

// FunctionCoverage says whether a function is entered.
type FunctionCoverage struct {
	Name string `json:"name"`
	Line int    `json:"line"`
	Hits
}

// LineCoverage says whether a line runs, and which ways its decisions go.
type LineCoverage struct {
	Line int `json:"line"`
	Hits
	Branches []BranchCoverage `json:"branches,omitempty"`
}

// BranchCoverage says whether a decision goes one way. Decision numbers those on the
// line, and Arm the ways: the two of a condition, or a switch's default and its cases.
type BranchCoverage struct {
	Decision int `json:"decision"`
	Arm      int `json:"arm"`
	Hits
}

// GcovComparison says how far gcov agrees with the coverage that Cover measured.
type GcovComparison struct {
	// Tests counts those that were replayed: all that exit and assume nothing.
	Tests int `json:"tests"`
	// Lines counts those that hold code for both tools, and Branches those on the lines
	// where both see equally many.
	Lines    int `json:"lines"`
	Branches int `json:"branches"`
	// Differences each name a place or a test, and what the two tools say of it.
	Differences []string `json:"differences"`
}

func newCoverage(r *coverage.Result) *Coverage {
	c := &Coverage{
		Complete: r.Reason == "", Reason: r.Reason, Detail: r.Detail, Tests: exportTests(r.Tests),
		Premises: r.Premises, Warnings: r.Warnings, portable: r.Portable,
	}
	c.Files, c.Totals = byFile(r.All)
	if r.Given != nil {
		_, totals := byFile(r.Given)
		c.Given = &totals
	}
	return c
}

func byFile(measures []coverage.Measure) (files []FileCoverage, all Totals) {
	files = []FileCoverage{}
	for i, g := range measures {
		if i == 0 || measures[i-1].File != g.File {
			files = append(files, FileCoverage{File: g.File, Functions: []FunctionCoverage{}, Lines: []LineCoverage{}})
		}
		f, h := &files[len(files)-1], Hits{g.Tests, g.Dead}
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

// measures is the inverse of byFile, for a Coverage that may have been stored or edited.
func (c *Coverage) measures() (all []coverage.Measure) {
	for _, f := range c.Files {
		add := func(g coverage.Goal, h Hits) {
			g.File = f.File
			all = append(all, coverage.Measure{Goal: g, Tests: h.Tests, Dead: h.Dead})
		}
		for _, function := range f.Functions {
			add(coverage.Goal{Kind: coverage.Function, Line: function.Line, Name: function.Name}, function.Hits)
		}
		for _, line := range f.Lines {
			add(coverage.Goal{Kind: coverage.Line, Line: line.Line}, line.Hits)
			for _, b := range line.Branches {
				add(coverage.Goal{Kind: coverage.Branch, Line: line.Line, Decision: b.Decision, Arm: b.Arm}, b.Hits)
			}
		}
	}
	return all
}

func exportTests(tests []coverage.Test) []Test {
	all := make([]Test, len(tests))
	for i, t := range tests {
		all[i] = Test{t.Name, t.Source, t.Witness, t.Given, Ending(t.Ending), t.Status, t.Fault, t.Detail, t.Values}
	}
	return all
}

func importTests(tests []Test) []coverage.Test {
	all := make([]coverage.Test, len(tests))
	for i, t := range tests {
		all[i] = coverage.Test{
			Name: t.Name, Source: t.Source, Witness: t.Witness, Values: t.values,
			Given: t.Given, Ending: coverage.Ending(t.Ending), Status: t.Status, Fault: t.Fault, Detail: t.Detail,
		}
	}
	return all
}

func (c *Count) add(h Hits) {
	if c.Total++; h.Tests > 0 {
		c.Covered++
	} else if h.Dead {
		c.Dead++
	}
}
