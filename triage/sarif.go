package triage

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/triage/internal/format"
)

var statuses = map[Outcome]format.Status{
	Confirmed: format.Fails, Refuted: format.Passes, Conditional: format.NeedsReview, NoClaim: format.Informational,
}

// WriteSARIF writes the verdicts as a SARIF 2.1.0 log. report is what was judged, or
// nil. If that was SARIF, its runs and results are kept.
//
// A confirmed result has the kind "fail", a refuted one "pass" and a suppression, a
// conditional one "review", one with no claim "informational", and an undecided one "open".
// Its property "lutra" holds the [lutra.Result], the outcome and the index. Package report
// adds what code scanning needs.
func (f *Findings) WriteSARIF(to io.Writer, report *Report) error {
	if report == nil {
		report = &Report{}
	}
	results := make([]format.Result, len(f.Results))
	for i, finding := range f.Results {
		w, index, outcome := finding.Warning, format.NoIndex, finding.outcome()
		if finding.Index < len(report.Warnings) && report.Warnings[finding.Index].label() == w.label() {
			w, index = report.Warnings[finding.Index], finding.Index // stored verdicts have no trace
		}
		property, err := json.Marshal(struct {
			lutra.Result
			Outcome Outcome `json:"outcome"`
			Index   int     `json:"index"`
		}{finding.Result, outcome, finding.Index})
		if err != nil {
			return err
		}
		results[i] = format.Result{
			Diagnostic: w.diagnostic(), Index: index, Status: cmp.Or(statuses[outcome], format.Open), Refutation: finding.Detail, Property: property,
		}
	}
	return format.WriteJudged(to, report.original, results)
}

// WriteSARIF writes what [lutra.Reach] or [lutra.Check] found as a SARIF 2.1.0 log,
// with the kinds and the property of [Findings.WriteSARIF].
func WriteSARIF(to io.Writer, report *lutra.Report) error {
	results := make([]format.Result, len(report.Results))
	for i, r := range report.Results {
		property, err := json.Marshal(r)
		if err != nil {
			return err
		}
		status := cmp.Or(statuses[outcomeOf(r.Verdict)], format.Open)
		if r.Verdict == lutra.Reachable && r.Fault == nil {
			status = format.Noted
		}
		results[i] = format.Result{Diagnostic: warningOf(r).diagnostic(), Status: status, Property: property}
	}
	return format.WriteFound(to, results, report.Complete)
}

// warningOf words the result of a search.
func warningOf(r lutra.Result) Warning {
	w := Warning{Rule: "target", Message: strings.TrimSuffix(fmt.Sprintf("%s is %s: %s", r.Target, r.Verdict, r.Detail), ": ")}
	for _, place := range slices.Backward(r.Stack) {
		w.File, w.Line = place.File, place.Line
		w.Trace = append(w.Trace, Step{place.File, place.Line, "in " + place.Function})
	}
	colon := strings.LastIndexByte(r.Target, ':')
	line, notNumber := strconv.Atoi(r.Target[colon+1:])
	if r.Fault != nil {
		w.Rule, w.Message, w.File, w.Line = string(r.Fault.Kind), cmp.Or(r.Fault.Detail, string(r.Fault.Kind)), r.Fault.File, r.Fault.Line
	} else if notNumber == nil && colon > 0 && w.File == "" {
		w.File, w.Line = r.Target[:colon], line
	}
	return w
}

func (w Warning) diagnostic() format.Diagnostic {
	d := format.Diagnostic{
		Place: format.Place{File: w.File, Line: w.Line, Column: w.Column, Message: w.Message},
		Tool:  w.Tool, Rule: w.Rule, Weaknesses: w.Weaknesses,
	}
	for _, step := range w.Trace {
		d.Trace = append(d.Trace, format.Place{File: step.File, Line: step.Line, Message: step.Message})
	}
	return d
}
