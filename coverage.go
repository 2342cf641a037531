package lutra

import (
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

	Stats    symbolic.Stats `json:"stats"`
	Warnings []string       `json:"warnings,omitempty"`

	metadata testfile.Metadata
	portable []FileCoverage // by the tests that CompareWithGcov replays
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

func (c *Count) add(h Hits) {
	if c.Total++; h.Tests > 0 {
		c.Covered++
	} else if h.Dead {
		c.Dead++
	}
}
