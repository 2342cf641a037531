package report

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/describe"
	"github.com/lutra/lutra/internal/output"
	"github.com/lutra/lutra/internal/page"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/triage"
)

// Triage presents the findings on an analyser's warnings. The build and the warnings may be nil, as
// after [triage.Merge]. Without the first, the document quotes no sources and shows no paths.
// Without the second, its SARIF does not keep the analyser's own runs.
func Triage(build *lutra.Build, options lutra.Options, warnings *triage.Report, found *triage.Findings) *Document {
	return &Document{command: "triage", options: options, contents: &judged{found, options, build, warnings}}
}

type judged struct {
	*triage.Findings
	options lutra.Options
	build   *lutra.Build
	report  *triage.Report
}

// reworded returns a copy of the findings, with their messages as d has them.
func (j *judged) reworded(d *Document) *triage.Findings {
	f := *j.Findings
	f.Warnings, f.Hotspots, f.Results = d.rewordAll(f.Warnings), d.rewordHotspots(f.Hotspots), slices.Clone(f.Results)
	for i := range f.Results {
		f.Results[i].Detail = d.reword(f.Results[i].Detail)
	}
	return &f
}

func (j *judged) json(d *Document, to *json.Encoder) error {
	if d.Baseline == nil {
		return to.Encode(j.reworded(d))
	}
	type compared struct {
		triage.Finding
		Baseline state `json:"baseline"`
	}
	f, results := j.reworded(d), []compared{}
	entries, c := d.entries()
	for i, e := range entries {
		results = append(results, compared{f.Results[i], c.state(e)})
	}
	return to.Encode(struct {
		*triage.Findings
		Results []compared `json:"results"`
	}{f, results})
}

func (j *judged) entries(d *Document) []entry {
	entries := make([]entry, len(j.Results))
	for i, f := range j.Results {
		entries[i] = entry{
			Result: f.Result, identity: identityOfFinding(f), outcome: string(f.Outcome), claim: describeWarning(f.Warning),
			rule: cmp.Or(f.Warning.Rule, string(f.Warning.Kind)), index: f.Index, reported: f.Warning.File, program: j.programOf(f),
			write: func(t *describe.Text) { j.finding(d, t, f) },
		}
	}
	return entries
}

// incomplete is true if a part of the report could not be read, or a shard is missing.
func (j *judged) incomplete() (symbolic.Reason, bool) {
	isOpen := slices.ContainsFunc(j.Results, func(f triage.Finding) bool { return f.Verdict == lutra.Unknown && f.Outcome != triage.NoClaim })
	isMerged := j.build == nil
	return "", j.report != nil && len(j.report.Problems) > 0 || !j.Complete && !isOpen || isMerged && len(j.Results) < j.Total
}

func (j *judged) sarif(d *Document, w io.Writer) error { return j.reworded(d).WriteSARIF(w, j.report) }

func (j *judged) folder(d *Document) ([]string, error) {
	results := make([]lutra.Result, len(j.Results))
	for i, f := range j.Results {
		results[i] = f.Result
	}
	isHarness := j.build != nil && j.build.Products[0].IsHarness(j.options.Entry)
	return output.Results(d.Folder).Write(results, isHarness, d.WriteJSON)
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
	return j.build.Products[0].Program
}

// summary counts the outcomes. It leaves out the rarer ones if there are none.
func (j *judged) summary() []string {
	var counts []string
	for _, outcome := range []triage.Outcome{triage.Confirmed, triage.Refuted, triage.Conditional, triage.TraceInfeasible, triage.NoClaim, triage.Undecided} {
		if count := j.CountOutcome(outcome); count > 0 || outcome.Verdict() != lutra.Unknown || outcome == triage.Undecided {
			counts = append(counts, fmt.Sprintf("%d %s", count, outcome))
		}
	}
	sentences := j.reuses()
	defects := len(slices.DeleteFunc(j.Groups(), func(group []int) bool { return j.Results[group[0]].Outcome != triage.Confirmed }))
	if confirmed := j.CountOutcome(triage.Confirmed); defects < confirmed {
		sentences = append(sentences, fmt.Sprintf("distinct defects among the %d confirmed warnings: %d", confirmed, defects))
	}
	return append(sentences, fmt.Sprintf("%s (%s)", strings.Join(counts, ", "), describe.Stats(j.Stats)))
}

// reuses says what the cache has saved, if anything.
func (j *judged) reuses() []string {
	counts := map[triage.Reuse]int{}
	for _, f := range j.Results {
		counts[f.Reused]++
	}
	if counts[""] == len(j.Results) {
		return nil
	}
	return []string{fmt.Sprintf("from the cache: %d kept with their proofs, %d with their witnesses run again, %d not searched again, %d searched briefly",
		counts[triage.KeptProof], counts[triage.RerunWitness], counts[triage.SkippedSearch], counts[triage.BriefSearch])}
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
func (d *Document) findingNotes(f triage.Finding) []string {
	var all []string
	if f.Fault != nil {
		all = append(all, fmt.Sprintf("%s, at %s:%d", describe.Fault(f.Fault), f.Fault.File, f.Fault.Line))
	}
	if f.Detail != "" {
		all = append(all, d.reword(f.Detail))
	}
	return all
}

func (j *judged) text(d *Document, t *describe.Text) {
	notice(t, j.reason())
	entries, c := d.entries()
	for _, group := range j.Groups() {
		entries[group[0]].write(t)
		d.epilogue(t, group[0], entries[group[0]], c)
		if len(group) > 1 {
			t.Line("  about the same defect:")
		}
		for _, i := range group[1:] {
			t.Line("%s", headline(j.Results[i]))
			d.epilogue(t, i, entries[i], c)
		}
		t.Line("")
	}
	d.hotspots(t, j.reason(), j.Hotspots)
}

func headline(f triage.Finding) string {
	return fmt.Sprintf("%s: %s: %s", f.Target, f.Outcome, describeWarning(f.Warning))
}

func (j *judged) finding(d *Document, t *describe.Text, f triage.Finding) {
	if f.Witness != nil {
		t.Result(headline(f), lutra.Result{Verdict: lutra.Reachable, Fault: f.Fault, Witness: f.Witness, Stack: f.Stack})
	} else {
		t.Line("%s", headline(f))
		t.Source(f.Source, f.Warning.Line)
	}
	for _, note := range d.findingNotes(f) {
		t.Line("  %s", note)
	}
	if f.Program != "" && j.hasSeveralPrograms() {
		t.Line("  %s %s", d.reword("to repeat it, pass lutra.ProgramOf"), f.Program)
	}
}

var tones = map[triage.Outcome]page.Tone{triage.Confirmed: page.Bad, triage.Refuted: page.Good, triage.NoClaim: page.Neutral}

func (j *judged) page(ctx context.Context, d *Document) *page.Page {
	p := &page.Page{Summary: d.withNotice(j.reason()), Goal: "decided", Files: j.files()}
	p.Hotspots = d.hotspotRows(j.Hotspots)
	ctx, cancel := tracingContext(ctx, p)
	defer cancel()
	entries, c := d.entries()
	for number, group := range j.Groups() {
		for _, i := range group {
			row := j.row(ctx, d, j.Results[i])
			row.Notes = c.withNote(row.Notes, entries[i])
			if len(group) > 1 {
				row.Group = number + 1
			}
			p.Rows = append(p.Rows, row)
		}
	}
	return p
}

func (j *judged) row(ctx context.Context, d *Document, f triage.Finding) page.Row {
	row := d.resultRow(f.Result)
	row.Verdict, row.Kind = string(f.Outcome), cmp.Or(string(f.Warning.Kind), f.Warning.Rule)
	row.Tone = cmp.Or(tones[f.Outcome], page.Unsure)
	row.Notes = append([]string{describeWarning(f.Warning)}, d.findingNotes(f)...)
	if row.File == "" && f.Source != "" {
		row.File, row.Line = f.Source, f.Warning.Line
	}
	row.Path = tracePath(ctx, j.programOf(f), &j.options, f.Result, symbolic.Target{})
	return row
}
