package triage_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/triage"
)

// everyOutcome returns findings that have one result of each.
func everyOutcome(t *testing.T) (*lutra.Program, *triage.Report, *triage.Findings) {
	t.Helper()
	program := load(t, lutra.Source("a.c", "int f(void) { int z = 0; return 1 / z; }\nint g(int n) { return 1 / (n | 1); }\nint h(int n) { return 1 / n; }"))
	report := read(t, "a.c:1: warning: Division by zero\na.c:2: warning: Division by zero\na.c:3: warning: Division by zero\n"+
		"a.c:3: style: The scope of 'n' can be reduced.\na.c:3: warning: something odd\n")
	findings := judge(t, program, report.Warnings, triage.Options{})
	if diff := cmp.Diff([]string{"confirmed", "refuted", "conditional", "no-claim", "undecided"}, words(findings)); diff != "" {
		t.Fatal(diff)
	}
	return program, report, findings
}

func stored(t *testing.T, f *triage.Findings) string {
	t.Helper()
	data, err := json.Marshal(f)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestOutcomesAreStoredAndMerged(t *testing.T) {
	program, report, findings := everyOutcome(t)
	parsed, err := triage.ParseFindings([]byte(stored(t, findings)))
	if err != nil || stored(t, parsed) != stored(t, findings) {
		t.Fatal(parsed, err)
	}
	if r := parsed.Results[2]; r.Verdict != lutra.Unknown || r.Witness == nil || r.Word() != "undecided" {
		t.Errorf("the conditional result is %+v", r)
	}
	unjudged := judge(t, program, report.Warnings, triage.Options{Search: lutra.Options{Timeout: 1}})
	for _, parts := range [][]*triage.Findings{{unjudged, parsed}, {parsed, unjudged}} {
		if merged, err := triage.Merge(parts...); err != nil || !cmp.Equal(words(merged), words(findings)) {
			t.Errorf("merged to %v, %v", merged, err)
		}
	}
	want := []string{"fail", "pass, suppressed", "review", "informational", "open"}
	if log := validSARIF(t, findings, report); !cmp.Equal(want, kindsOf(t, log)) || !strings.Contains(log, `"outcome": "conditional"`) {
		t.Error(log)
	}
	if _, err := triage.ParseFindings([]byte(strings.Replace(stored(t, findings), `"refuted"`, `"conditional"`, 1))); err == nil {
		t.Error("accepted an outcome that contradicts its verdict")
	}
	if style := judge(t, program, report.Warnings[3:4], triage.Options{}); !style.Complete {
		t.Error("a warning about style leaves the findings incomplete")
	}
}

func TestOlderRevisionIsJudgedAgain(t *testing.T) {
	program, report, findings := everyOutcome(t)
	old, err := triage.ParseFindings([]byte(stored(t, findings)))
	if err != nil {
		t.Fatal(err)
	}
	old.Revision, old.Results[0].Result, old.Results[0].Outcome = 0, lutra.Result{Verdict: lutra.Unreachable}, ""
	resumed := judge(t, program, report.Warnings, triage.Options{Earlier: old})
	if !cmp.Equal(words(resumed), words(findings)) || !strings.Contains(strings.Join(resumed.Warnings, ""), "older release") {
		t.Errorf("resumed to %q, with %q", words(resumed), resumed.Warnings)
	}
	if _, err := triage.Merge(old, findings); err == nil || !strings.Contains(err.Error(), "different releases") {
		t.Errorf("merging two revisions gave %v", err)
	}
}

// What OnChange is given, which --resume writes, must grow no faster than the report.
func TestSnapshotsAreLinearInTheReport(t *testing.T) {
	for _, count := range []int{200, 2000} {
		program, warnings := longReport(t, count, "", refutedFunction, "")
		var last *triage.Findings
		results := 0
		judge(t, program, warnings, triage.Options{
			Search: lutra.Options{Timeout: -1}, OnChange: func(f *triage.Findings) { last, results = f, results+len(f.Results) },
		})
		// There are nine calls, and one more for each second that a slow machine takes.
		if results > 60*count || last.CountOutcome(triage.Refuted) != count {
			t.Errorf("%d warnings gave snapshots of %d results, and %d refuted in the last", count, results, last.CountOutcome(triage.Refuted))
		}
	}
}

func TestRepeatedWarningIsSearchedOnce(t *testing.T) {
	program, line := load(t, lutra.Source("a.c", dividing)), "a.c:4: warning: Division by zero\n"
	once := judge(t, program, read(t, line).Warnings, triage.Options{})
	often := judge(t, program, read(t, strings.Repeat(line, 500)).Warnings, triage.Options{})
	if often.CountOutcome(triage.Confirmed) != 500 || often.Results[499].Index != 499 || often.Stats.Instructions > 10*once.Stats.Instructions {
		t.Errorf("got %d confirmed, with %+v", often.CountOutcome(triage.Confirmed), often.Stats)
	}
}

func TestRefutationCoversEveryPlace(t *testing.T) {
	program := load(t, lutra.Source("a.c", dividing))
	w := read(t, "a.c:5: warning: Division by zero").Warnings[0]
	var warnings []triage.Warning
	for _, line := range []int{5, 4, 900} {
		w.Others = []triage.Step{{File: "a.c", Line: line}}
		warnings = append(warnings, w)
	}
	if got := words(judge(t, program, warnings, triage.Options{})); !cmp.Equal(got, []string{"refuted", "undecided", "undecided"}) {
		t.Error(got)
	}
}
