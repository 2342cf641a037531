package triage

import (
	"github.com/lutra/lutra"
	"github.com/lutra/lutra/triage/internal/format"
)

// Report is the output of one or more analysers.
type Report struct {
	Warnings []Warning
	// Problems are the parts that could not be read, each with its line and cause.
	Problems []string

	original format.Original
}

// ErrNoReport matches the error of [Read] for data that is not even a broken report.
var ErrNoReport = format.ErrNoReport

// Read reads SARIF 2.1.0, the JSON of gcc or Infer, cppcheck's XML, clang's property lists,
// scan-build's pages, or lines of the form "file:line:col: warning: text". It tells them by
// content. Documents may follow each other, with a build's other output between them. It fails
// only if nothing in data is a report; a report may have no warnings.
func Read(data []byte) (*Report, error) {
	read, err := format.Read(data)
	if err != nil {
		return nil, err
	}
	report := &Report{Problems: read.Problems, original: read.Original}
	for _, d := range read.Diagnostics {
		w := Warning{
			Tool: d.Tool, Rule: d.Rule, Message: d.Message, File: d.File, Line: d.Line, Column: d.Column,
			Trace: stepsOf(d.Trace), Others: stepsOf(d.Others), Weaknesses: d.Weaknesses, Severity: d.Severity,
		}
		w.Kind = lutra.FaultKind(w.words().Kind())
		report.Warnings = append(report.Warnings, w)
	}
	return report, nil
}

func stepsOf(places []format.Place) (steps []Step) {
	for _, p := range places {
		steps = append(steps, Step{p.File, p.Line, p.Message})
	}
	return steps
}

// Append adds the warnings of another report to r.
func (r *Report) Append(other *Report) {
	r.original.Append(other.original, len(r.Warnings))
	r.Warnings = append(r.Warnings, other.Warnings...)
	r.Problems = append(r.Problems, other.Problems...)
}
