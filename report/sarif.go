package report

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lutra/lutra/internal/describe"
	"github.com/lutra/lutra/internal/page"
	"github.com/lutra/lutra/internal/sarif"
	"github.com/lutra/lutra/internal/source"
)

// WriteSARIF writes a SARIF 2.1.0 log that code scanning accepts. It has what [triage.Findings.WriteSARIF]
// writes, and rules, fingerprints, an id for each run, and paths from the Root. Each witness is a code
// flow. One that would end after the deadline of ctx, or after ten seconds, has only its call stack.
func (d *Document) WriteSARIF(ctx context.Context, w io.Writer) error {
	var verdicts bytes.Buffer
	if err := d.contents.sarif(d, &verdicts); err != nil {
		return err
	}
	ctx, cancel := tracingContext(ctx, &page.Page{})
	defer cancel()
	o := sarif.Options{
		Root: d.Root, Command: d.command, Category: d.Category, DropRefuted: d.DropRefuted, Sources: map[string]string{}, Details: map[int]sarif.Details{},
	}
	var anywhere sarif.Step // a result with no location is refused
	if files := d.contents.files(); len(files) > 0 {
		anywhere.File = files[0].Name
	}
	entries, c := d.entries()
	for _, e := range entries {
		if e.reported != e.file && e.reported != "" {
			o.Sources[e.reported] = e.file
		}
		details := sarif.Details{
			Rule: cmp.Or(e.rule, "warning"), Message: e.claim, Place: anywhere, BaselineState: string(c.state(e)),
			Fingerprint: e.subject + " " + cmp.Or(e.fingerprint, fmt.Sprint(e.line)),
		}
		if len(e.target.Nodes) > 0 {
			details.Place = sarif.Step{File: e.target.Nodes[0].Pos.File, Line: int(e.target.Nodes[0].Pos.Line)}
		}
		if e.Witness != nil {
			details.Witness, details.Flow = describeWitness(e), d.flow(ctx, e)
		}
		o.Details[e.index] = details
	}
	return sarif.Rewrite(w, verdicts.Bytes(), o)
}

func describeWitness(e entry) string {
	const most = 8
	values, rest := describe.Values(e.Witness, most)
	var parts []string
	for _, v := range values {
		parts = append(parts, v.Name+" = "+describe.Shorten(v.Text))
	}
	if rest > 0 {
		parts = append(parts, fmt.Sprintf("and %d more", rest))
	}
	return "Lutra's witness: " + cmp.Or(strings.Join(parts, "; "), "it needs no input")
}

// flow returns the start and the end of a witness's run.
func (d *Document) flow(ctx context.Context, e entry) (steps []sarif.Step) {
	const first, last = 20, 80
	if path := recordPath(ctx, e.program, runOptions(&d.options, e.Result), e.Result, e.target); path != nil {
		omitted := max(0, len(path.Steps)-first-last)
		for i, frame := range path.Steps {
			if i >= first && i < first+omitted {
				continue
			}
			f := path.Frames[frame]
			step := sarif.Step{File: f.File, Line: f.Line, Message: "in " + f.Function}
			for caller := f.Caller; caller >= 0; caller = path.Frames[caller].Caller {
				step.Depth++
			}
			if omitted > 0 && i == first+omitted {
				step.Message += fmt.Sprintf(", after %d steps that are left out", omitted+path.Omitted)
			}
			steps = append(steps, step)
		}
	} else {
		for _, place := range slices.Backward(e.Stack[:min(len(e.Stack), last)]) {
			steps = append(steps, sarif.Step{File: place.File, Line: place.Line, Depth: len(steps), Message: "in " + place.Function})
		}
	}
	steps = slices.DeleteFunc(steps, func(s sarif.Step) bool { return s.File == "" || strings.HasSuffix(s.File, source.DriverFile) })
	if f := e.Fault; f != nil {
		if n := len(steps); n == 0 || steps[n-1].File != f.File || steps[n-1].Line != f.Line {
			steps = append(steps, sarif.Step{File: f.File, Line: f.Line})
		}
		steps[len(steps)-1].Message = describe.Fault(f)
	}
	if len(steps) > 0 { // code scanning does not show the message of a flow itself
		steps[0].Message += ". " + describeWitness(e)
	}
	return steps
}
