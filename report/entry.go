package report

import (
	"slices"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/describe"
	"github.com/lutra/lutra/symbolic"
)

// entry is one result, in the terms that all kinds of run share.
type entry struct {
	lutra.Result
	identity
	// outcome is its verdict in a word, claim what it is about, and rule a name for that.
	outcome, claim, rule string
	// index is its place in the report. reported is the analyser's name for its file.
	index    int
	reported string
	program  *lutra.Program // nil if it is not known
	target   symbolic.Target
	write    func(*describe.Text)
}

// severity orders results by how much they ask of their reader.
type severity uint8

const (
	harmless severity = iota
	unsure
	faulty
)

// HasFault reports whether a fault was found or a warning confirmed, beyond those of the Baseline.
func (d *Document) HasFault() bool { return d.has(faulty) }

// HasUnknown reports whether something is left open that was not so in the Baseline: a target, a
// warning, or the search for faults as a whole.
func (d *Document) HasUnknown() bool {
	reason, isCut := d.contents.incomplete()
	return d.has(unsure) || isCut && (d.Baseline == nil || !d.Baseline.isIncomplete || reason == symbolic.Interrupted)
}

func (d *Document) has(s severity) bool {
	entries, c := d.entries()
	return slices.ContainsFunc(entries, func(e entry) bool {
		return e.severity == s && (c.state(e) != unchanged || e.Reason == symbolic.Interrupted)
	})
}

// entries returns the results, and how they compare with the baseline.
func (d *Document) entries() ([]entry, comparison) {
	entries := d.contents.entries(d)
	return entries, d.Baseline.compare(entries)
}
