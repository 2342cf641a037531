package report

import (
	"fmt"

	"github.com/lutra/lutra/internal/describe"
	"github.com/lutra/lutra/internal/page"
	"github.com/lutra/lutra/symbolic"
)

const timeRanOut = "the time ran out, so these results are partial"

// notice starts a text with the news that time ended the run, if it did.
func notice(t *describe.Text, ended symbolic.Reason) {
	if ended == symbolic.Timeout {
		t.Line("%s\n", timeRanOut)
	}
}

// withNotice is notice for the summary of a page.
func (d *Document) withNotice(ended symbolic.Reason) []string {
	summary := d.summary()
	if ended == symbolic.Timeout {
		return append([]string{timeRanOut}, summary...)
	}
	return summary
}

// hotspots writes the first few, if their cost may be why the run ended.
func (d *Document) hotspots(t *describe.Text, ended symbolic.Reason, spots []symbolic.Hotspot) {
	if len(spots) == 0 || ended != symbolic.Timeout && ended != symbolic.OutOfMemory && ended != symbolic.SolverGaveUp {
		return
	}
	const most = 3
	t.Line("hotspots:")
	advised := map[string]bool{"": true}
	for _, row := range d.hotspotRows(spots[:min(len(spots), most)]) {
		t.Line("  %s: %s", row.Place, row.Cost)
		if !advised[row.Advice] {
			t.Line("    %s", row.Advice)
		}
		advised[row.Advice] = true
	}
	t.Line("")
}

// hotspotRows words hotspots.
func (d *Document) hotspotRows(spots []symbolic.Hotspot) (rows []page.Hotspot) {
	for _, s := range spots {
		place := fmt.Sprintf("%s:%d in %s", s.File, s.Line, s.Function)
		if s.Callee != "" {
			place += ", calling " + s.Callee
		}
		cost := fmt.Sprintf("%.0f%%, %s, %s of solver work", 100*s.Share, describe.Plural(s.Forks, "fork"), describe.Plural(s.SolverWork, "unit"))
		rows = append(rows, page.Hotspot{Place: place, Cost: cost, Advice: d.reword(s.Advice)})
	}
	return rows
}
