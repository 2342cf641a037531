package report

import (
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
)

func TestARunThatTimeEndedSaysSoAndShowsItsHotspots(t *testing.T) {
	spot := symbolic.Hotspot{Place: symbolic.Place{Function: "f", File: "<a>.c", Line: 3}, Callee: "strtod", Forks: 1, SolverWork: 9, Share: 0.5, Advice: "stub it"}
	r := &lutra.Report{Reason: symbolic.Timeout, Detail: "late", Hotspots: []symbolic.Hotspot{spot, spot}}
	found := Search(nil, lutra.Options{}, r)
	var text, page strings.Builder
	const line = "  <a>.c:3 in f, calling strtod: 50%, 1 fork, 9 units of solver work\n"
	if err := found.WriteText(&text); err != nil || !strings.HasPrefix(text.String(), timeRanOut+"\n\nhotspots:\n"+line+"    stub it\n"+line+"\n0 faults") {
		t.Errorf("got %v and:\n%s", err, &text)
	}
	if err := found.WriteHTML(t.Context(), &page); err != nil || !strings.Contains(page.String(), "<td>&lt;a&gt;.c:3 in f, calling strtod</td>") {
		t.Errorf("the page lacks the hotspot: %v", err)
	}
	r.Reason, r.Complete = "", true
	if text.Reset(); found.WriteText(&text) != nil || !strings.HasPrefix(text.String(), "no fault") {
		t.Errorf("a complete run gives:\n%s", &text)
	}
}
