package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/page"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/triage"
)

// judged is what triage found, and what it takes to present that. A merge has no program.
type judged struct {
	*triage.Findings
	findings
	report *triage.Report
}

func (j *judged) summary() []string {
	return []string{fmt.Sprintf("%d confirmed, %d refuted, %d undecided (%s)",
		j.Count(lutra.Reachable), j.Count(lutra.Unreachable), j.Count(lutra.Unknown), describeStats(j.Stats))}
}

func describeWarning(w triage.Warning) string {
	return strings.TrimSuffix(fmt.Sprintf("%s [%s]", w.Message, w.Rule), " []")
}

// findingNotes says what a verdict rests on, or what is missing for one.
func findingNotes(f triage.Finding) []string {
	var all []string
	if f.Fault != nil {
		all = append(all, fmt.Sprintf("%s, at %s:%d", describeFault(f.Fault), f.Fault.File, f.Fault.Line))
	}
	if f.Detail != "" {
		all = append(all, f.Detail)
	}
	return all
}

func (c *triageCommand) print(found *judged) error {
	if c.output.json {
		return writeJSON(c.stdout, found.Findings)
	}
	return buffered(c.stdout, found.files(), func(t textWriter) {
		for i, f := range found.Results {
			headline := fmt.Sprintf("%s: %s: %s", f.Target, f.Word(), describeWarning(f.Warning))
			if f.Verdict == lutra.Reachable {
				t.result(headline, f.Result)
			} else {
				t.line("%s", headline)
				t.source(f.Source, f.Warning.Line)
			}
			for _, note := range findingNotes(f) {
				t.line("  %s", note)
			}
			if f.Witness != nil && c.output.dir != "" {
				t.line("  witness: %s", c.output.witnessPath(i))
			}
			t.line("")
		}
		t.line("%s", found.summary()[0])
	})
}

func (c *triageCommand) writeFiles(ctx context.Context, found *judged) error {
	var errs []error
	if dir := c.output.dir; dir != "" {
		results := make([]lutra.Result, len(found.Results))
		for i, f := range found.Results {
			results[i] = f.Result
		}
		errs = append(errs, saveJSON(filepath.Join(dir, "report.json"), found.Findings), c.output.writeWitnesses(results))
	}
	if c.output.sarif != "" {
		errs = append(errs, save(c.output.sarif, func(w io.Writer) error { return found.WriteSARIF(w, found.report) }))
	}
	if c.output.html != "" {
		errs = append(errs, save(c.output.html, found.page(ctx).Write))
	}
	return errors.Join(errs...)
}

func (j *judged) page(ctx context.Context) *page.Page {
	p := &page.Page{Title: "lutra triage", Summary: j.summary(), Progress: j.samples, Goal: "decided", Files: j.files()}
	ctx, cancel := tracingContext(ctx)
	defer cancel()
	for _, f := range j.Results {
		row := resultRow(f.Result)
		row.Verdict, row.Kind = f.Word(), cmp.Or(string(f.Warning.Kind), f.Warning.Rule)
		row.Notes = append([]string{describeWarning(f.Warning)}, findingNotes(f)...)
		if row.File == "" && f.Source != "" {
			row.File, row.Line = f.Source, f.Warning.Line
		}
		row.Path = tracePath(ctx, j.program, &j.options, f.Result, symbolic.Target{})
		p.Rows = append(p.Rows, row)
	}
	return p
}
