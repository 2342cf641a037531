package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/page"
	"github.com/lutra/lutra/symbolic"
)

// Search is what reach or check found, and what it takes to present that.
type Search struct {
	Command string
	Program *lutra.Program // nil if loading was stopped
	Options lutra.Options
	Report  *lutra.Report
	Samples []page.Sample
	// Skips adds to the text the calls that were skipped.
	Skips bool
	// WitnessPath, unless it is nil, names the file of a result's witness, given its index.
	WitnessPath func(int) string
}

// Files returns the program's sources, if it was loaded.
func (f *Search) Files() []icfg.File {
	if f.Program == nil {
		return nil
	}
	return f.Program.IR().Files
}

// WriteJSON writes the stored form of the report.
func (f *Search) WriteJSON(w io.Writer) error {
	return WriteJSON(w, struct {
		Version int `json:"version"`
		*lutra.Report
	}{Version, f.Report})
}

// WriteText writes each result, and then the summary.
func (f *Search) WriteText(w io.Writer) error {
	return Buffered(w, f.Files(), func(t *Text) {
		t.Notice(f.Report.Reason)
		for i, r := range f.Report.Results {
			t.Result(f.headline(i), r)
			if f.provesNoFault(i) {
				for _, note := range f.unchecked() {
					t.Line("  %s", note)
				}
			}
			if r.Witness != nil && f.WitnessPath != nil {
				t.Line("  witness: %s", f.WitnessPath(i))
			}
			t.Line("")
		}
		if f.Skips {
			t.skipped(f.Report.Stats)
		}
		t.Hotspots(f.Report.Reason, f.Report.Hotspots)
		for _, sentence := range f.summary() {
			t.Line("%s", sentence)
		}
	})
}

// Count returns how many results have a verdict.
func (f *Search) Count(v lutra.Verdict) (n int) {
	for _, r := range f.Report.Results {
		if r.Verdict == v {
			n++
		}
	}
	return n
}

// target returns that of a result, and an empty one if there is none.
func (f *Search) target(index int) (t symbolic.Target) {
	if index < len(f.Options.Targets) && f.Program != nil {
		t, _ = f.Options.Targets[index].Resolve(f.Program) // the search has done so already
	}
	return t
}

// noFault keeps "unreachable" from being read as a claim that the line never runs.
const noFault = "no fault happens on this line"

func (f *Search) headline(index int) string {
	r := f.Report.Results[index]
	if len(f.Options.Targets) == 0 {
		return FaultHeadline(r)
	}
	if f.provesNoFault(index) {
		return VerdictHeadline(r) + ": " + noFault
	}
	return VerdictHeadline(r)
}

// summary describes the search as a whole.
func (f *Search) summary() []string {
	r := f.Report
	stats := " (" + DescribeStats(r.Stats) + ")"
	if len(f.Options.Targets) > 0 {
		return []string{fmt.Sprintf("%d reachable, %d unreachable, %d unknown%s",
			f.Count(lutra.Reachable), f.Count(lutra.Unreachable), f.Count(lutra.Unknown), stats)}
	}
	faults := plural(int64(len(r.Results)), "fault")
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
func (f *Search) provisos() []string {
	var all []string
	for _, premise := range f.Report.Premises {
		all = append(all, describePremise(premise))
	}
	return append(all, f.unchecked()...)
}

// unchecked names the kinds of fault that were not looked for, if there are any.
func (f *Search) unchecked() []string {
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
	return []string{"not looked for: " + list + "; --detect adds them"}
}

// provesNoFault reports whether a result says that a statement has no fault.
func (f *Search) provesNoFault(index int) bool {
	return f.Report.Results[index].Verdict == lutra.Unreachable && f.target(index).Fault
}
