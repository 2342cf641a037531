package report

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/lutra/lutra"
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
	// Baseline, if set, has the results that are known. Each form then tells the new ones from them.
	Baseline *Baseline

	// Root is the folder from which the paths in SARIF start. By default it is the nearest that has
	// .git, from the working directory up, or else the working directory.
	Root string
	// Category sets the runs in SARIF apart from those of other jobs on the same commit. With one, the
	// runs of each tool are joined.
	Category string
	// DropRefuted leaves refuted warnings out of SARIF, so that code scanning closes their alerts.
	DropRefuted bool

	command  string
	options  lutra.Options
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
	entries(*Document) []entry
	// incomplete reports whether more is missing than the entries say, and why.
	incomplete() (symbolic.Reason, bool)
	summary() []string
	// text writes all that comes before the summary.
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
	for _, sentence := range d.summary() {
		t.Line("%s", sentence)
	}
	return out.Flush()
}

func (d *Document) summary() []string {
	sentences := d.rewordAll(d.contents.summary())
	if d.Baseline == nil {
		return sentences
	}
	entries, c := d.entries()
	return append(sentences, c.summary(entries)...)
}

// WriteJSON writes the stored form of the results.
func (d *Document) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return d.contents.json(d, encoder)
}

// WriteHTML writes one page that needs no other file. It runs each witness, to show its path. Those
// that would end after the deadline of ctx, or after ten seconds, are shown without one.
func (d *Document) WriteHTML(ctx context.Context, w io.Writer) error {
	p := d.contents.page(ctx, d)
	p.Title = "lutra " + d.command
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

// epilogue ends the text of the result at a position.
func (d *Document) epilogue(t *describe.Text, position int, e entry, c comparison) {
	if e.Witness != nil && d.Folder != "" {
		t.Line("  witness: %s", output.Results(d.Folder).WitnessPath(position))
	}
	if note := c.note(e); note != "" {
		t.Line("  %s", note)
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
