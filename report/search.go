package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/describe"
	"github.com/lutra/lutra/internal/output"
	"github.com/lutra/lutra/internal/source"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/triage"
)

// Search presents what [lutra.Reach] or [lutra.Check] found with some options. Without the
// program, which may be nil, the document quotes no sources and shows no paths.
func Search(program *lutra.Program, options lutra.Options, found *lutra.Report) *Document {
	command := "check"
	if len(options.Targets) > 0 {
		command = "reach"
	}
	return &Document{command: command, options: options, contents: &search{program, options, found}}
}

type search struct {
	Program *lutra.Program
	Options lutra.Options
	Report  *lutra.Report
}

func (f *search) files() []icfg.File {
	if f.Program == nil {
		return nil
	}
	return f.Program.IR().Files
}

// reworded returns a copy of the report, with its messages as d has them.
func (f *search) reworded(d *Document) *lutra.Report {
	r := *f.Report
	r.Detail, r.Warnings, r.Hotspots, r.Results = d.reword(r.Detail), d.rewordAll(r.Warnings), d.rewordHotspots(r.Hotspots), slices.Clone(r.Results)
	for i := range r.Results {
		r.Results[i].Detail = d.reword(r.Results[i].Detail)
	}
	return &r
}

// storedResult is a result as the JSON has it.
type storedResult struct {
	lutra.Result
	Fingerprint string `json:"fingerprint,omitempty"`
	Baseline    state  `json:"baseline,omitempty"`
}

func (f *search) json(d *Document, to *json.Encoder) error {
	r, results := f.reworded(d), []storedResult{}
	entries, c := d.entries()
	for i, e := range entries {
		results = append(results, storedResult{r.Results[i], e.fingerprint, c.state(e)})
	}
	// The members that are named here keep their place before the results.
	return to.Encode(struct {
		Version  int                `json:"version"`
		Complete bool               `json:"complete"`
		Premises []symbolic.Premise `json:"premises,omitempty"`
		Reason   symbolic.Reason    `json:"reason,omitempty"`
		Detail   string             `json:"detail,omitempty"`
		Results  []storedResult     `json:"results"`
		*lutra.Report
	}{jsonVersion, r.Complete, r.Premises, r.Reason, r.Detail, results, r})
}

func (f *search) entries(*Document) []entry {
	entries, texts := make([]entry, len(f.Report.Results)), source.NewTexts(f.files())
	for i, r := range f.Report.Results {
		e := entry{Result: r, outcome: string(r.Verdict), claim: cmp.Or(string(r.Reason), string(r.Verdict)), index: i, program: f.Program, target: f.target(i)}
		fingerprint := ""
		if r.Fault != nil {
			e.outcome, e.claim, fingerprint = "fault", describe.Fault(r.Fault), texts.Fingerprint(r.Fault.File, r.Fault.Line, functionOf(r))
		}
		e.identity, e.write = identityOfResult(r, fingerprint), func(t *describe.Text) { t.Result(f.headline(i), r) }
		entries[i] = e
	}
	return entries
}

func (f *search) incomplete() (symbolic.Reason, bool) {
	isCut := len(f.Options.Targets) == 0 && !f.Report.Complete
	if f.Report.Stats.Instructions == 0 {
		return symbolic.Interrupted, isCut // no baseline excuses a search that never began
	}
	return f.Report.Reason, isCut
}

func (f *search) sarif(d *Document, w io.Writer) error { return triage.WriteSARIF(w, f.reworded(d)) }

func (f *search) folder(d *Document) ([]string, error) {
	return output.Results(d.Folder).Write(f.Report.Results, f.Program != nil && f.Program.IsHarness(f.Options.Entry), d.WriteJSON)
}

func (f *search) text(d *Document, t *describe.Text) {
	notice(t, f.Report.Reason)
	entries, c := d.entries()
	for i, e := range entries {
		e.write(t)
		if f.provesNoFault(i) {
			for _, note := range f.unchecked() {
				t.Line("  %s", d.reword(note))
			}
		}
		d.epilogue(t, i, e, c)
		t.Line("")
	}
	if slices.ContainsFunc(f.Options.Extensions, skipsCalls) {
		t.Skipped(f.Report.Stats)
	}
	d.hotspots(t, f.Report.Reason, f.Report.Hotspots)
}

func skipsCalls(e symbolic.Extension) bool {
	described, ok := e.(interface{ Traits() symbolic.Traits })
	return ok && described.Traits().Skips
}

func (f *search) count(v lutra.Verdict) (n int) {
	for _, r := range f.Report.Results {
		if r.Verdict == v {
			n++
		}
	}
	return n
}

// target returns that of a result, and an empty one if there is none.
func (f *search) target(index int) (t symbolic.Target) {
	if index < len(f.Options.Targets) && f.Program != nil {
		t, _ = f.Options.Targets[index].Resolve(f.Program) // the search has done so already
	}
	return t
}

// noFault keeps "unreachable" from being read as a claim that the line never runs.
const noFault = "no fault happens on this line"

func (f *search) headline(index int) string {
	r := f.Report.Results[index]
	if len(f.Options.Targets) == 0 {
		return describe.FaultHeadline(r)
	}
	if f.provesNoFault(index) {
		return describe.VerdictHeadline(r) + ": " + noFault
	}
	return describe.VerdictHeadline(r)
}

// summary describes the search as a whole.
func (f *search) summary() []string {
	r := f.Report
	stats := " (" + describe.Stats(r.Stats) + ")"
	if len(f.Options.Targets) > 0 {
		return []string{fmt.Sprintf("%d reachable, %d unreachable, %d unknown%s",
			f.count(lutra.Reachable), f.count(lutra.Unreachable), f.count(lutra.Unknown), stats)}
	}
	faults := describe.Plural(int64(len(r.Results)), "fault")
	switch {
	case r.Complete && len(r.Results) == 0:
		return append([]string{"no fault on any of the declared inputs" + stats}, f.provisos()...)
	case r.Complete:
		return append([]string{faults + ", and no other on the declared inputs" + stats}, f.provisos()...)
	case r.Reason == "":
		return []string{"stopped at the first fault" + stats}
	}
	return []string{faults + " found" + stats, fmt.Sprintf("incomplete (%s): %s", r.Reason, r.Detail)}
}

// provisos say what a complete search for every fault does not show.
func (f *search) provisos() []string {
	var all []string
	for _, premise := range f.Report.Premises {
		all = append(all, describe.Premise(premise))
	}
	return append(all, f.unchecked()...)
}

// unchecked names the kinds of fault that were not looked for, if there are any.
func (f *search) unchecked() []string {
	var names []string
	for _, kind := range f.Report.Unchecked {
		names = append(names, string(kind))
	}
	if len(names) == 0 {
		return nil
	}
	const mostNamed = 4
	list := strings.Join(names[:min(len(names), mostNamed)], ", ")
	if len(names) > mostNamed {
		list += " and others"
	}
	return []string{"not looked for: " + list + "; Options.Detect adds them"}
}

// provesNoFault reports whether a result says that a statement has no fault.
func (f *search) provesNoFault(index int) bool {
	return f.Report.Results[index].Verdict == lutra.Unreachable && f.target(index).Fault
}
