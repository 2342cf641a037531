package report

import (
	"fmt"

	"github.com/lutra/lutra/internal/page"
	"github.com/lutra/lutra/symbolic"
)

const timeRanOut = "the time ran out, so these results are partial"

// Notice starts a text with the news that time ended the run, if it did.
func (t *Text) Notice(ended symbolic.Reason) {
	if ended == symbolic.Timeout {
		t.Line("%s\n", timeRanOut)
	}
}

// WithNotice is [Text.Notice] for the summary of a page.
func WithNotice(ended symbolic.Reason, summary []string) []string {
	if ended == symbolic.Timeout {
		return append([]string{timeRanOut}, summary...)
	}
	return summary
}

// Hotspots writes the first few, if their cost may be why the run ended.
func (t *Text) Hotspots(ended symbolic.Reason, spots []symbolic.Hotspot) {
	if len(spots) == 0 || ended != symbolic.Timeout && ended != symbolic.OutOfMemory && ended != symbolic.SolverGaveUp {
		return
	}
	const most = 3
	t.Line("hotspots:")
	advised := map[string]bool{"": true}
	for _, row := range HotspotRows(spots[:min(len(spots), most)]) {
		t.Line("  %s: %s", row.Place, row.Cost)
		if !advised[row.Advice] {
			t.Line("    %s", row.Advice)
		}
		advised[row.Advice] = true
	}
	t.Line("")
}

// HotspotRows words hotspots.
func HotspotRows(spots []symbolic.Hotspot) (rows []page.Hotspot) {
	for _, s := range spots {
		place := fmt.Sprintf("%s:%d in %s", s.File, s.Line, s.Function)
		if s.Callee != "" {
			place += ", calling " + s.Callee
		}
		cost := fmt.Sprintf("%.0f%%, %s, %s of solver work", 100*s.Share, plural(s.Forks, "fork"), plural(s.SolverWork, "unit"))
		rows = append(rows, page.Hotspot{Place: place, Cost: cost, Advice: s.Advice})
	}
	return rows
}
