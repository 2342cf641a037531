package report_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/sarif/sariftest"
	"github.com/lutra/lutra/report"
	"github.com/lutra/lutra/triage"
)

const dividing = `#include <stdio.h>
static int divide(int by) {
  return 100 / by;
}
int main(void) {
  int c = getchar();
  int n = divide(c - 'x');
  return n / (c | 1);
}
`

type (
	text     struct{ Text string }
	location struct {
		PhysicalLocation struct {
			ArtifactLocation struct{ URI, URIBaseID string }
			Region           struct{ StartLine int }
		}
		Message text
	}
	result struct {
		RuleID, Kind        string
		RuleIndex           *int
		Message             text
		Locations           []location
		PartialFingerprints map[string]string
		CodeFlows           []struct {
			ThreadFlows []struct{ Locations []struct{ Location location } }
		}
	}
	rule struct {
		ID                                      string
		ShortDescription, FullDescription, Help text
	}
	run struct {
		Tool              struct{ Driver struct{ Rules []rule } }
		AutomationDetails struct{ ID string }
		Results           []result
	}
)

func (l location) String() string {
	at := l.PhysicalLocation
	return fmt.Sprintf("%s%s:%d", at.ArtifactLocation.URIBaseID, at.ArtifactLocation.URI, at.Region.StartLine)
}

// checkout makes a repository with one source, and returns its root and that.
func checkout(t *testing.T, source string) (root, file string) {
	t.Helper()
	root = t.TempDir()
	file = filepath.Join(root, "my src", "a.c")
	if err := os.Mkdir(filepath.Dir(file), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	return root, file
}

func judge(t *testing.T, source, warnings string) (*report.Document, *triage.Report) {
	t.Helper()
	root, file := checkout(t, source)
	build, err := lutra.LoadBuild(t.Context(), lutra.Files(file))
	if err != nil {
		t.Fatal(err)
	}
	read, err := triage.Read([]byte(warnings))
	if err != nil {
		t.Fatal(err)
	}
	found, err := triage.JudgeBuild(t.Context(), build, read.Warnings, triage.Options{})
	if err != nil {
		t.Fatal(err)
	}
	d := report.Triage(build, lutra.Options{}, read, found)
	d.Root = root
	return d, read
}

// scanned writes SARIF, and requires of it what code scanning does.
func scanned(t *testing.T, d *report.Document) (runs []run, log []byte) {
	t.Helper()
	var out bytes.Buffer
	var parsed struct{ Runs []run }
	if err := d.WriteSARIF(t.Context(), &out); err != nil || json.Unmarshal(out.Bytes(), &parsed) != nil {
		t.Fatal(err)
	}
	if errs := sariftest.SchemaErrors(t, out.Bytes()); len(errs) > 0 || len(parsed.Runs) > 20 {
		t.Errorf("%d runs, and %v", len(parsed.Runs), errs)
	}
	ids := map[string]bool{}
	for _, r := range parsed.Runs {
		if id := r.AutomationDetails.ID; ids[id] || !strings.HasSuffix(id, "/") {
			t.Errorf("a run has the id %q", id)
		}
		ids[r.AutomationDetails.ID] = true
		for _, found := range r.Results {
			rules := r.Tool.Driver.Rules
			i := slices.IndexFunc(rules, func(r rule) bool { return r.ID == found.RuleID })
			if i < 0 || found.RuleIndex != nil && *found.RuleIndex != i || slices.Contains([]text{rules[i].ShortDescription, rules[i].FullDescription, rules[i].Help}, text{}) {
				t.Errorf("the rule %q is not described in %v", found.RuleID, rules)
			}
			if found.Message.Text == "" || len(found.PartialFingerprints) != 2 || !strings.HasPrefix(fmt.Sprint(found.Locations), "[my%20src/a.c:") {
				t.Errorf("got %+v", found)
			}
		}
	}
	return parsed.Runs, out.Bytes()
}

// analyserLog has a run of its own for a warning, from another checkout, with all that an index can stand for.
func analyserLog(rule string, line int) string {
	return fmt.Sprintf(`{"version": "2.1.0", "runs": [{
  "tool": {"driver": {"name": "clang", "rules": [{"id": %q, "messageStrings": {"m": {"text": "Division by zero"}}}]}},
  "originalUriBaseIds": {"ROOT": {"uri": "file:///elsewhere/"}}, "artifacts": [{"location": {"uri": "my%%20src/a.c", "uriBaseId": "ROOT"}}],
  "results": [{"ruleIndex": 0, "message": {"id": "m"}, "locations": [{"physicalLocation": {"artifactLocation": {"index": 0}, "region": {"startLine": %d}}}]}]}]}`, rule, line)
}

func TestRunsAreNamedOrJoined(t *testing.T) {
	two := analyserLog("first", 3) + analyserLog("second", 8)
	d, _ := judge(t, dividing, two)
	if runs, _ := scanned(t, d); len(runs) != 2 || runs[1].AutomationDetails.ID != "lutra-triage/clang/2/" || runs[1].Results[0].Kind != "pass" {
		t.Errorf("got %+v", runs)
	}
	d.Category, d.DropRefuted = "c", true
	if runs, _ := scanned(t, d); len(runs) != 1 || runs[0].AutomationDetails.ID != "c/lutra-triage/clang/" || len(runs[0].Results) != 1 || runs[0].Results[0].Kind != "fail" {
		t.Errorf("got %+v", runs)
	}
	d, _ = judge(t, dividing, strings.Repeat(two, 11))
	if runs, _ := scanned(t, d); len(runs) != 1 || len(runs[0].Results) != 22 {
		t.Errorf("got %+v", runs)
	}
}

func TestAWitnessIsACodeFlowAndNoPartOfTheWarning(t *testing.T) {
	d, read := judge(t, dividing, "/elsewhere/my src/a.c:3:14: warning: Division by zero\n")
	runs, log := scanned(t, d)
	var steps []string
	for _, step := range runs[0].Results[0].CodeFlows[0].ThreadFlows[0].Locations {
		steps = append(steps, fmt.Sprint(step.Location, " ", step.Location.Message.Text))
	}
	want := []string{`my%20src/a.c:6 in main. Lutra's witness: stdin = "x"`, "my%20src/a.c:7 in main", "my%20src/a.c:3 division: division by zero"}
	if diff := cmp.Diff(want, steps); diff != "" {
		t.Error(diff)
	}
	again, err := triage.Read(log)
	if err != nil {
		t.Fatal(err)
	}
	if w := again.Warnings[0]; w.Trace != nil || w.Rule != "" || w.Message != read.Warnings[0].Message {
		t.Errorf("read again, it is %+v", w)
	}
}

func TestFingerprintsSurviveAMove(t *testing.T) {
	fingerprints := func(source string, line int) map[string]string {
		d, _ := judge(t, source, analyserLog("r", line))
		runs, _ := scanned(t, d)
		return runs[0].Results[0].PartialFingerprints
	}
	before, after, other := fingerprints(dividing, 3), fingerprints("\n\n"+strings.ReplaceAll(dividing, "\n", "\r\n"), 5), fingerprints(dividing, 8)
	for name := range before {
		if before[name] != after[name] || before[name] == other[name] {
			t.Errorf("%s is %s, then %s, and %s on another line", name, before[name], after[name], other[name])
		}
	}
}

func TestEachTargetHasALocation(t *testing.T) {
	root, file := checkout(t, dividing+"void unused(void) {}\n")
	program, err := lutra.Load(t.Context(), lutra.Files(file))
	if err != nil {
		t.Fatal(err)
	}
	options := lutra.Options{Targets: []lutra.Target{lutra.Call("unused"), lutra.Call("divide")}}
	found, err := lutra.Reach(t.Context(), program, options)
	if err != nil {
		t.Fatal(err)
	}
	d := report.Search(program, options, found)
	d.Root = root
	if runs, _ := scanned(t, d); len(runs[0].Results) != 2 || runs[0].AutomationDetails.ID != "lutra-reach/" {
		t.Errorf("got %+v", runs)
	}
}

func TestMarkdownKeepsTextAsTextAndFitsAComment(t *testing.T) {
	d, _ := judge(t, dividing, "a.c:3: warning: Division by zero ``` @all <img src=x>`\n")
	var out strings.Builder
	if err := d.WriteMarkdown(&out); err != nil {
		t.Fatal(err)
	}
	want := "**confirmed** ```` " + filepath.Join(d.Root, "my src", "a.c") + ":3: Division by zero ``` @all <img src=x>` ````\n\n````text\n"
	if !strings.Contains(out.String(), want) {
		t.Errorf("got:\n%s", &out)
	}
	d, _ = judge(t, dividing, strings.Repeat("a.c:3: warning: Division by zero\n", 1000))
	out.Reset()
	if err := d.WriteMarkdown(&out); err != nil || out.Len() > 65_536 || !strings.Contains(out.String(), " more are left out") {
		t.Errorf("got %d bytes and %v", out.Len(), err)
	}
}
