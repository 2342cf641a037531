package sarif

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// The values are those that GitHub's upload step gives.
func TestLineHashes(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		got := lineHashes(strings.ReplaceAll(" a\nb\n  \t\tc\n d", "\n", end))
		if want := []string{"271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1", "a23a3dc5e078b07b:1"}; !slices.Equal(got, want) {
			t.Errorf("%q: got %q", end, got)
		}
	}
	if got := lineHashes(strings.Repeat("x;\n", 60)); got[1] != strings.Replace(got[0], ":1", ":2", 1) || got[60] != "c129715d7a2bc9a3:1" {
		t.Errorf("got %q", got)
	}
}

func rewrite(t *testing.T, runs string) []object {
	t.Helper()
	var out bytes.Buffer
	var log object
	if err := Rewrite(&out, []byte(`{"runs": [`+runs+`]}`), Options{Command: "triage"}); err != nil || json.Unmarshal(out.Bytes(), &log) != nil {
		t.Fatal(err)
	}
	return log.list("runs")
}

func repeat(text string, n int) string { return strings.Join(slices.Repeat([]string{text}, n), ",") }

func TestLimits(t *testing.T) {
	long := fmt.Sprintf(`{"locations": [%s], "codeFlows": [{"threadFlows": [{"locations": [%s, {"last": {}}]}]}]}`, repeat("{}", mostLocations+1), repeat("{}", mostSteps))
	runs := rewrite(t, fmt.Sprintf(`{"tool": {"driver": {"name": "t", "rules": [{"id": "r", "properties": {"tags": [%s]}}]}}, "results": [%s, %s]}`,
		repeat(`"tag"`, mostTags+1), long, repeat("{}", mostResults)))
	if len(runs) != 2 || len(runs[0].list("results")) != mostResults || runs[1].member("automationDetails").text("id") != "lutra-triage/t/2/" {
		t.Fatalf("%d runs", len(runs))
	}
	result := runs[0].list("results")[0]
	steps := result.list("codeFlows")[0].list("threadFlows")[0].list("locations")
	tags := runs[0].member("tool", "driver").list("rules")[0].member("properties").list("tags")
	if len(result.list("locations")) != mostLocations || len(steps) != mostSteps || steps[mostSteps-1]["last"] == nil || len(tags) != mostTags {
		t.Errorf("%d locations, %d steps and %d tags", len(result.list("locations")), len(steps), len(tags))
	}
}

// A report is read leniently, so its runs may have any shape.
func FuzzRewrite(f *testing.F) {
	f.Add(`{"tool": 1, "results": [1, null, {"locations": [2], "properties": {"lutra": {}}, "codeFlows": [{}]}], "artifacts": [3]}`)
	f.Add(`{"tool": {"driver": {"name": "cppcheck", "rules": [{"id": []}]}}, "results": [{"locations": [{}, {"physicalLocation": {"artifactLocation": {"index": 7}}}]}]}`)
	f.Fuzz(func(t *testing.T, run string) {
		log := []byte(`{"runs": [` + run + "," + run + `]}`)
		o := Options{Category: "c", Details: map[int]Details{0: {Flow: []Step{{File: "a.c"}}}}}
		if err := Rewrite(&bytes.Buffer{}, log, o); err != nil && json.Valid(log) {
			t.Error(err)
		}
	})
}
