package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/output"
	"github.com/lutra/lutra/internal/page"
	"github.com/lutra/lutra/internal/report"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/triage"
)

// judged is what triage found, and what it takes to present that. A merge has no program.
type judged struct {
	*triage.Findings
	run    report.Search
	build  *lutra.Build
	report *triage.Report
}

// files returns the sources of all products.
func (j *judged) files() (all []icfg.File) {
	if j.build == nil {
		return nil
	}
	listed := map[string]bool{}
	for _, p := range j.build.Products {
		for _, f := range p.IR().Files {
			if !listed[f.Name] {
				listed[f.Name], all = true, append(all, f)
			}
		}
	}
	return all
}

func (j *judged) hasSeveralPrograms() bool {
	return j.build == nil || slices.ContainsFunc(j.build.Products[1:], func(p lutra.Product) bool { return !p.Private })
}

// programOf returns the product that has the witness of a finding, or nil.
func (j *judged) programOf(f triage.Finding) *lutra.Program {
	if j.build == nil || f.Witness == nil {
		return nil
	}
	for _, p := range j.build.Products {
		hasFile := slices.ContainsFunc(p.IR().Files, func(file icfg.File) bool { return file.Name == f.Source })
		if p.Name == f.Program && hasFile {
			return p.Program
		}
	}
	return j.run.Program
}

// summary counts the outcomes. It leaves out the rarer ones if there are none.
func (j *judged) summary() []string {
	var counts []string
	for _, outcome := range []triage.Outcome{triage.Confirmed, triage.Refuted, triage.Conditional, triage.NoClaim, triage.Undecided} {
		if count := j.CountOutcome(outcome); count > 0 || outcome != triage.Conditional && outcome != triage.NoClaim {
			counts = append(counts, fmt.Sprintf("%d %s", count, outcome))
		}
	}
	var sentences []string
	defects := len(slices.DeleteFunc(j.Groups(), func(group []int) bool { return j.Results[group[0]].Outcome != triage.Confirmed }))
	if confirmed := j.CountOutcome(triage.Confirmed); defects < confirmed {
		sentences = append(sentences, fmt.Sprintf("distinct defects among the %d confirmed warnings: %d", confirmed, defects))
	}
	return append(sentences, fmt.Sprintf("%s (%s)", strings.Join(counts, ", "), report.DescribeStats(j.Stats)))
}

// reason is Timeout if the time ran out on any warning, and else empty.
func (j *judged) reason() symbolic.Reason {
	if slices.ContainsFunc(j.Results, func(f triage.Finding) bool { return f.Reason == symbolic.Timeout }) {
		return symbolic.Timeout
	}
	return ""
}

func describeWarning(w triage.Warning) string {
	return strings.TrimSuffix(fmt.Sprintf("%s [%s]", w.Message, w.Rule), " []")
}

// findingNotes says what a verdict rests on, or what is missing for one.
func findingNotes(f triage.Finding) []string {
	var all []string
	if f.Fault != nil {
		all = append(all, fmt.Sprintf("%s, at %s:%d", report.DescribeFault(f.Fault), f.Fault.File, f.Fault.Line))
	}
	if f.Detail != "" {
		all = append(all, f.Detail)
	}
	return all
}

func (c *triageCommand) print(found *judged) error {
	if c.output.json {
		return report.WriteJSON(c.stdout, found.Findings)
	}
	return report.Buffered(c.stdout, found.files(), func(t *report.Text) {
		t.Notice(found.reason())
		for _, group := range found.Groups() {
			c.printFinding(t, found, group[0])
			if len(group) > 1 {
				t.Line("  about the same defect:")
			}
			for _, i := range group[1:] {
				t.Line("%s", headline(found.Results[i]))
				c.printWitnessPath(t, found, i)
			}
			t.Line("")
		}
		t.Hotspots(found.reason(), found.Hotspots)
		for _, sentence := range found.summary() {
			t.Line("%s", sentence)
		}
	})
}

func headline(f triage.Finding) string {
	return fmt.Sprintf("%s: %s: %s", f.Target, f.Outcome, describeWarning(f.Warning))
}

func (c *triageCommand) printFinding(t *report.Text, found *judged, index int) {
	f := found.Results[index]
	if f.Witness != nil {
		t.Result(headline(f), lutra.Result{Verdict: lutra.Reachable, Fault: f.Fault, Witness: f.Witness, Stack: f.Stack})
	} else {
		t.Line("%s", headline(f))
		t.Source(f.Source, f.Warning.Line)
	}
	for _, note := range findingNotes(f) {
		t.Line("  %s", note)
	}
	if f.Program != "" && found.hasSeveralPrograms() {
		t.Line("  to repeat it, pass --program %s", f.Program)
	}
	c.printWitnessPath(t, found, index)
}

func (c *triageCommand) printWitnessPath(t *report.Text, found *judged, index int) {
	if found.Results[index].Witness != nil && c.output.dir != "" {
		t.Line("  witness: %s", c.output.witnessPath(index))
	}
}

func (c *triageCommand) writeFiles(ctx context.Context, found *judged) error {
	results := make([]lutra.Result, len(found.Results))
	for i, f := range found.Results {
		results[i] = f.Result
	}
	errs := []error{c.writeResults(&c.output, &found.run, results, func(w io.Writer) error { return report.WriteJSON(w, found.Findings) })}
	if c.output.sarif != "" {
		errs = append(errs, output.Save(c.output.sarif, func(w io.Writer) error { return found.WriteSARIF(w, found.report) }))
	}
	if c.output.html != "" {
		errs = append(errs, output.Save(c.output.html, found.page(ctx).Write))
	}
	return errors.Join(errs...)
}

var tones = map[triage.Outcome]page.Tone{triage.Confirmed: page.Bad, triage.Refuted: page.Good, triage.NoClaim: page.Neutral}

func (j *judged) page(ctx context.Context) *page.Page {
	p := &page.Page{Title: "lutra triage", Summary: report.WithNotice(j.reason(), j.summary()), Progress: j.run.Samples, Goal: "decided", Files: j.files()}
	p.Hotspots = report.HotspotRows(j.Hotspots)
	ctx, cancel := report.TracingContext(ctx, p)
	defer cancel()
	for number, group := range j.Groups() {
		for _, i := range group {
			row := j.row(ctx, j.Results[i])
			if len(group) > 1 {
				row.Group = number + 1
			}
			p.Rows = append(p.Rows, row)
		}
	}
	return p
}

func (j *judged) row(ctx context.Context, f triage.Finding) page.Row {
	row := report.ResultRow(f.Result)
	row.Verdict, row.Kind = string(f.Outcome), cmp.Or(string(f.Warning.Kind), f.Warning.Rule)
	row.Tone = cmp.Or(tones[f.Outcome], page.Unsure)
	row.Notes = append([]string{describeWarning(f.Warning)}, findingNotes(f)...)
	if row.File == "" && f.Source != "" {
		row.File, row.Line = f.Source, f.Warning.Line
	}
	row.Path = report.TracePath(ctx, j.programOf(f), &j.run.Options, f.Result, symbolic.Target{})
	return row
}
