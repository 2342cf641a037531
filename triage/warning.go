package triage

import (
	"fmt"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/triage/internal/classify"
)

// Warning is what an analyser says of one place.
type Warning struct {
	Tool    string `json:"tool,omitempty"`
	Rule    string `json:"rule,omitempty"`
	Message string `json:"message"`
	// File is as the report gives it, and may lie in another checkout. Line and Column
	// count from 1, and are 0 if the report gives none.
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column,omitempty"`
	// Kind is the fault that the warning foretells. It is empty if Lutra has no check
	// for that; [Read] infers it, and a caller may know better.
	Kind lutra.FaultKind `json:"kind,omitempty"`
	// Trace is the way there, as the analyser imagines it.
	Trace []Step `json:"-"`
	// Others are further places where the report puts the defect itself. A refutation
	// covers them too.
	Others []Step `json:"-"`
	// Weaknesses are its numbers in the Common Weakness Enumeration.
	Weaknesses []int `json:"-"`
	// Severity is the report's own word, such as "style".
	Severity string `json:"-"`
}

// Step is a place on a warning's trace.
type Step struct {
	File    string
	Line    int
	Message string
}

// Place returns "file:line".
func (w Warning) Place() string { return fmt.Sprintf("%s:%d", w.File, w.Line) }

// words returns the parts of w that say what it claims.
func (w Warning) words() classify.Warning {
	words := classify.Warning{Rule: w.Rule, Message: w.Message, Severity: w.Severity, Weaknesses: w.Weaknesses}
	for _, step := range w.Trace {
		words.Notes = append(words.Notes, step.Message)
	}
	return words
}

// label tells a warning in stored findings from another. It leaves out what a release may
// read or infer differently: the column and the kind.
type label struct {
	file, rule, message string
	line                int
}

func (w Warning) label() label { return label{w.File, w.Rule, w.Message, w.Line} }

// identity is the same for warnings that must get the same verdict.
func (w Warning) identity() string { return fmt.Sprintf("%#v", w) }
