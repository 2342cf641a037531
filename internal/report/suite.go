package report

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/page"
	"github.com/lutra/lutra/symbolic"
)

// Suite is what cover made, and what it takes to present that.
type Suite struct {
	*lutra.Coverage
	Program *lutra.Program
	Options lutra.Options
	Gcov    *lutra.GcovComparison // nil unless it was asked for
	Samples []page.Sample
	// Skips adds to the text the calls that were skipped.
	Skips bool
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

// WriteJSON writes the stored form of the suite. Its results are the faults that the
// tests end in.
func (s *Suite) WriteJSON(w io.Writer) error {
	return WriteJSON(w, struct {
		Version int `json:"version"`
		*lutra.Coverage
		Results []lutra.Result        `json:"results"`
		Gcov    *lutra.GcovComparison `json:"gcov,omitempty"`
	}{Version, s.Coverage, faultsOf(s.Coverage), s.Gcov})
}

// WriteText writes the coverage of each file, the faults, and then the summary.
func (s *Suite) WriteText(w io.Writer) error {
	return Buffered(w, nil, func(t *Text) {
		t.Notice(s.Reason)
		for _, f := range s.Files {
			t.Line("%s: %s", f.File, describeTotals(f.Totals))
			if dead := lineRanges(f.Lines, func(l lutra.LineCoverage) bool { return l.Dead }); dead != "" {
				t.Line("  dead: %s", shorten(dead))
			}
			if open := lineRanges(f.Lines, func(l lutra.LineCoverage) bool { return l.Hits == lutra.Hits{} }); open != "" {
				t.Line("  unknown: %s", shorten(open))
			}
		}
		for _, test := range s.Tests {
			if test.Fault != nil {
				t.Line("%s: %s", test.Name, FaultHeadline(lutra.Result{Fault: test.Fault}))
			}
		}
		t.Line("")
		if s.Skips {
			t.skipped(s.Stats)
		}
		t.Hotspots(s.Reason, s.Hotspots)
		for _, sentence := range coverageSummary(s.Coverage) {
			t.Line("%s", sentence)
		}
		if g := s.Gcov; g != nil {
			t.Line("gcov, on %s: %d lines and %d branches compared, %s",
				plural(int64(g.Tests), "test"), g.Lines, g.Branches, plural(int64(len(g.Differences)), "difference"))
			for _, difference := range g.Differences {
				t.Line("  %s", difference)
			}
		}
	})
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
	describe := func(c lutra.Count, noun string) string {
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
	return describe(t.Lines, "lines") + ", " + describe(t.Branches, "branches")
}

func coverageSummary(suite *lutra.Coverage) []string {
	sentences := []string{fmt.Sprintf("%s: %s", plural(int64(len(suite.Tests)), "test"), describeTotals(suite.Totals))}
	if suite.Given != nil {
		sentences = append(sentences, "the given tests alone: "+describeTotals(*suite.Given))
	}
	if len(suite.Skipped) > 0 {
		sentences = append(sentences, "skipped: "+strings.Join(suite.Skipped, ", "))
	}
	for _, premise := range suite.Premises {
		sentences = append(sentences, "dead "+describePremise(premise))
	}
	if !suite.Complete {
		sentences = append(sentences, fmt.Sprintf("incomplete (%s): %s", suite.Reason, suite.Detail))
	}
	return append(sentences, DescribeStats(suite.Stats))
}

// Page returns the HTML form, with the path of each test.
func (s *Suite) Page(ctx context.Context) *page.Page {
	program, suite := s.Program, s.Coverage
	p := &page.Page{Title: "lutra cover", IsSuite: true, Summary: WithNotice(s.Reason, coverageSummary(suite)), Progress: s.Samples, Goal: "decided", Files: program.IR().Files}
	p.Hotspots = HotspotRows(s.Hotspots)
	ctx, cancel := TracingContext(ctx, p)
	defer cancel()
	for _, t := range suite.Tests {
		r := lutra.Result{Target: t.Name, Verdict: lutra.Reachable, Fault: t.Fault, Witness: t.Witness}
		row := ResultRow(r)
		switch row.Verdict = string(t.Ending); {
		case t.Ending == lutra.Unfinished:
			row.Tone, row.Notes = page.Unsure, append(row.Notes, t.Detail)
		case t.Ending == lutra.EndsInExit && t.Fault == nil:
			row.Kind = fmt.Sprintf("status %d", t.Status)
			fallthrough
		default:
			row.Path = TracePath(ctx, program, &s.Options, r, symbolic.Target{})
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
