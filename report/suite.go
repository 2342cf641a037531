package report

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/describe"
	"github.com/lutra/lutra/internal/output"
	"github.com/lutra/lutra/internal/page"
	"github.com/lutra/lutra/symbolic"
)

// Cover presents what [lutra.Cover] made. gcov is nil, or the result of [lutra.CompareWithGcov].
func Cover(program *lutra.Program, options lutra.CoverOptions, made *lutra.Coverage, gcov *lutra.GcovComparison) *Document {
	return &Document{command: "cover", options: options.Options, contents: &suite{made, program, options, gcov}}
}

type suite struct {
	*lutra.Coverage
	Program *lutra.Program
	Options lutra.CoverOptions
	Gcov    *lutra.GcovComparison
}

func (s *suite) files() []icfg.File {
	if s.Program == nil {
		return nil
	}
	return s.Program.IR().Files
}

// faults presents those that the tests end in.
func (s *suite) faults() *search {
	return &search{Program: s.Program, Report: &lutra.Report{Results: faultsOf(s.Coverage)}}
}

func (s *suite) entries(d *Document) []entry { return s.faults().entries(d) }

func (s *suite) sarif(d *Document, w io.Writer) error { return s.faults().sarif(d, w) }

func (s *suite) incomplete() (symbolic.Reason, bool) { return s.Reason, !s.Complete }

func (s *suite) folder(d *Document) ([]string, error) {
	warnings, err := s.Save(d.Folder)
	return warnings, errors.Join(err, output.Results(d.Folder).WriteReport(d.WriteJSON))
}

func faultsOf(suite *lutra.Coverage) []lutra.Result {
	results := []lutra.Result{}
	seen := map[string]bool{}
	for _, t := range suite.Tests {
		if t.Fault != nil && !seen[t.Fault.String()] {
			seen[t.Fault.String()] = true
			target := fmt.Sprintf("%s:%d", t.Fault.File, t.Fault.Line)
			results = append(results, lutra.Result{Target: target, Verdict: lutra.Reachable, Fault: t.Fault, Witness: t.Witness})
		}
	}
	return results
}

// json gives as results the faults that the tests end in.
func (s *suite) json(d *Document, to *json.Encoder) error {
	c := *s.Coverage
	c.Detail, c.Warnings, c.Hotspots = d.reword(c.Detail), d.rewordAll(c.Warnings), d.rewordHotspots(c.Hotspots)
	return to.Encode(struct {
		Version int `json:"version"`
		*lutra.Coverage
		Results []lutra.Result        `json:"results"`
		Gcov    *lutra.GcovComparison `json:"gcov,omitempty"`
	}{jsonVersion, &c, faultsOf(s.Coverage), s.Gcov})
}

func (s *suite) text(d *Document, t *describe.Text) {
	notice(t, s.Reason)
	for _, f := range s.Files {
		t.Line("%s: %s", f.File, describeTotals(f.Totals))
		if dead := lineRanges(f.Lines, func(l lutra.LineCoverage) bool { return l.Dead }); dead != "" {
			t.Line("  dead: %s", describe.Shorten(dead))
		}
		if open := lineRanges(f.Lines, func(l lutra.LineCoverage) bool { return l.Hits == lutra.Hits{} }); open != "" {
			t.Line("  unknown: %s", describe.Shorten(open))
		}
	}
	for _, test := range s.Tests {
		if test.Fault != nil {
			t.Line("%s: %s", test.Name, describe.FaultHeadline(lutra.Result{Fault: test.Fault}))
		}
	}
	t.Line("")
	if c := s.Options.Chop; s.Options.SkipCovered || c.Auto || c.Slice || len(c.Skip) > 0 {
		t.Skipped(s.Stats)
	}
	d.hotspots(t, s.Reason, s.Hotspots)
}

// lineRanges joins the chosen lines that have no other code between them.
func lineRanges(lines []lutra.LineCoverage, chosen func(lutra.LineCoverage) bool) string {
	var ranges []string
	for i := 0; i < len(lines); i++ {
		first := i
		for i < len(lines) && chosen(lines[i]) {
			i++
		}
		if i == first+1 {
			ranges = append(ranges, fmt.Sprint(lines[first].Line))
		} else if i > first {
			ranges = append(ranges, fmt.Sprintf("%d-%d", lines[first].Line, lines[i-1].Line))
		}
	}
	return strings.Join(ranges, ", ")
}

func describeTotals(t lutra.Totals) string {
	word := func(c lutra.Count, noun string) string {
		if c.Total == 0 {
			return "no " + noun
		}
		// Rounding down keeps 100% for when nothing is missing.
		text := fmt.Sprintf("%d/%d %s (%.1f%%", c.Covered, c.Total, noun, float64(1000*c.Covered/c.Total)/10)
		if c.Dead > 0 {
			text += fmt.Sprintf(", %d dead", c.Dead)
		}
		return text + ")"
	}
	return word(t.Lines, "lines") + ", " + word(t.Branches, "branches")
}

func (s *suite) summary() []string {
	suite := s.Coverage
	sentences := []string{fmt.Sprintf("%s: %s", describe.Plural(int64(len(suite.Tests)), "test"), describeTotals(suite.Totals))}
	if suite.Given != nil {
		sentences = append(sentences, "the given tests alone: "+describeTotals(*suite.Given))
	}
	if len(suite.Skipped) > 0 {
		sentences = append(sentences, "skipped: "+strings.Join(suite.Skipped, ", "))
	}
	for _, premise := range suite.Premises {
		sentences = append(sentences, "dead "+describe.Premise(premise))
	}
	if !suite.Complete {
		sentences = append(sentences, fmt.Sprintf("incomplete (%s): %s", suite.Reason, suite.Detail))
	}
	sentences = append(sentences, describe.Stats(suite.Stats))
	if g := s.Gcov; g != nil {
		sentences = append(sentences, fmt.Sprintf("gcov, on %s: %d lines and %d branches compared, %s",
			describe.Plural(int64(g.Tests), "test"), g.Lines, g.Branches, describe.Plural(int64(len(g.Differences)), "difference")))
		for _, difference := range g.Differences {
			sentences = append(sentences, fmt.Sprint("  ", difference))
		}
	}
	return sentences
}

func (s *suite) page(ctx context.Context, d *Document) *page.Page {
	program, suite := s.Program, s.Coverage
	p := &page.Page{IsSuite: true, Summary: d.withNotice(s.Reason), Goal: "decided", Files: s.files()}
	p.Hotspots = d.hotspotRows(s.Hotspots)
	ctx, cancel := tracingContext(ctx, p)
	defer cancel()
	for _, t := range suite.Tests {
		r := lutra.Result{Target: t.Name, Verdict: lutra.Reachable, Fault: t.Fault, Witness: t.Witness}
		row := d.resultRow(r)
		switch row.Verdict = string(t.Ending); {
		case t.Ending == lutra.Unfinished:
			row.Tone, row.Notes = page.Unsure, append(row.Notes, d.reword(t.Detail))
		case t.Ending == lutra.EndsInExit && t.Fault == nil:
			row.Kind = fmt.Sprintf("status %d", t.Status)
			fallthrough
		default:
			row.Path = tracePath(ctx, program, &s.Options.Options, r, symbolic.Target{})
		}
		p.Rows = append(p.Rows, row)
	}
	for _, f := range suite.Files {
		file := page.FileCoverage{File: f.File, Lines: []page.LineCoverage{}}
		for _, l := range f.Lines {
			line := page.LineCoverage{Line: l.Line, Tests: l.Tests, Dead: l.Dead, Branches: len(l.Branches)}
			for _, b := range l.Branches {
				line.Taken += min(b.Tests, 1)
			}
			file.Lines = append(file.Lines, line)
		}
		p.Coverage = append(p.Coverage, file)
	}
	return p
}
