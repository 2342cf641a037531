package report

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/describe"
	"github.com/lutra/lutra/internal/output"
	"github.com/lutra/lutra/internal/page"
	"github.com/lutra/lutra/symbolic"
)

// Document is the results of one run, ready to be written in any form. Get one from [Search],
// [Cover] or [Triage], and then set the fields that you need.
type Document struct {
	// Folder is where [Document.WriteFolder] writes. If it is set, the text names each witness's file.
	Folder string
	// Progress is plotted on the page.
	Progress []Sample
	// Reword, if set, rewrites Lutra's own messages. Those name options, such as Options.Timeout,
	// for which a tool may have names of its own. Sources and analysers' words are left alone.
	Reword func(string) string

	contents contents
}

// Sample is the state of a run at one time.
type Sample struct {
	Elapsed time.Duration
	// Paths counts those that have ended. It is negative if that is not known.
	Paths int64
	// Found counts the faults or the verdicts so far.
	Found int
}

// contents is what one kind of run found.
type contents interface {
	files() []icfg.File
	text(*Document, *describe.Text)
	json(*Document, *json.Encoder) error
	sarif(*Document, io.Writer) error
	page(context.Context, *Document) *page.Page
	folder(*Document) (warnings []string, err error)
}

// jsonVersion is the "version" of the JSON form.
const jsonVersion = 1

// WriteText writes each result, and then a summary.
func (d *Document) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	t := describe.NewText(out, d.contents.files())
	t.Reword = d.reword
	d.contents.text(d, t)
	return out.Flush()
}

// WriteJSON writes the stored form of the results.
func (d *Document) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return d.contents.json(d, encoder)
}

// WriteSARIF writes a SARIF 2.1.0 log. That of a test suite has the faults that its tests end in.
func (d *Document) WriteSARIF(w io.Writer) error { return d.contents.sarif(d, w) }

// WriteHTML writes one page that needs no other file. It runs each witness, to show its path. Those
// that would end after the deadline of ctx, or after ten seconds, are shown without one.
func (d *Document) WriteHTML(ctx context.Context, w io.Writer) error {
	p := d.contents.page(ctx, d)
	for _, s := range d.Progress {
		p.Progress = append(p.Progress, page.Sample{Seconds: s.Elapsed.Seconds(), Paths: s.Paths, Found: s.Found})
	}
	return p.Write(w)
}

// WriteFolder puts the JSON in Folder as report.json, with a file for each witness or test. It
// replaces only files that Lutra wrote, and the warnings name any that it left.
func (d *Document) WriteFolder() (warnings []string, err error) {
	if d.Folder == "" {
		return nil, errors.New("the document has no Folder")
	}
	return d.contents.folder(d)
}

func (d *Document) witnessPath(t *describe.Text, index int, r symbolic.Result) {
	if r.Witness != nil && d.Folder != "" {
		t.Line("  witness: %s", output.Results(d.Folder).WitnessPath(index))
	}
}

func (d *Document) reword(text string) string {
	if d.Reword == nil {
		return text
	}
	return d.Reword(text)
}

func (d *Document) rewordAll(texts []string) []string {
	texts = slices.Clone(texts)
	for i, text := range texts {
		texts[i] = d.reword(text)
	}
	return texts
}

func (d *Document) rewordHotspots(spots []symbolic.Hotspot) []symbolic.Hotspot {
	spots = slices.Clone(spots)
	for i, s := range spots {
		spots[i].Advice = d.reword(s.Advice)
	}
	return spots
}
