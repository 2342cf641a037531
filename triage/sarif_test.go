package triage_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/sarif/sariftest"
	"github.com/lutra/lutra/triage"
)

func validSARIF(t *testing.T, findings *triage.Findings, report *triage.Report) string {
	t.Helper()
	var log bytes.Buffer
	if err := findings.WriteSARIF(&log, report); err != nil {
		t.Fatal(err)
	}
	if errs := sariftest.SchemaErrors(t, log.Bytes()); len(errs) > 0 {
		t.Errorf("invalid SARIF: %v", errs)
	}
	return log.String()
}

func TestSchemaRejects(t *testing.T) {
	if len(sariftest.SchemaErrors(t, []byte(`{"version": "2.1.0", "runs": [], "stray": 1}`))) == 0 {
		t.Error("the schema allows anything")
	}
}

func kindsOf(t *testing.T, log string) (kinds []string) {
	t.Helper()
	var parsed struct {
		Runs []struct {
			Results []struct {
				Kind         string
				Suppressions []struct{}
			}
		}
	}
	if err := json.Unmarshal([]byte(log), &parsed); err != nil {
		t.Fatal(err)
	}
	for _, run := range parsed.Runs {
		for _, r := range run.Results {
			kinds = append(kinds, r.Kind+strings.Repeat(", suppressed", len(r.Suppressions)))
		}
	}
	return kinds
}

func TestSARIFKeepsTheOriginal(t *testing.T) {
	program := load(t, lutra.Source("a.c", "int main(void) {\n int *p = 0, n = 1;\n\n\n\n\n n = *p;\n\n return 1 / (n | 1); }"))
	report := read(t, samples["sarif"])
	report.Append(read(t, "C:\\a b\\#c.c:1: warning: <b>\x01\"odd\""))
	log := validSARIF(t, judge(t, program, report.Warnings, triage.Options{}), report)
	want := []string{"fail", "pass", "pass, suppressed", "open"}
	if diff := cmp.Diff(want, kindsOf(t, log)); diff != "" {
		t.Error(diff)
	}
	for _, kept := range []string{`"mine": 12345678901234567890`, `"originalLevel": "warning"`, `"uriBaseId": "ROOT"`, `"witness"`, "file:///C:/a%20b/%23c.c"} {
		if !strings.Contains(log, kept) {
			t.Errorf("the log lacks %s", kept)
		}
	}
	again := read(t, log)
	if second := validSARIF(t, judge(t, program, again.Warnings, triage.Options{}), again); !cmp.Equal(want, kindsOf(t, second)) {
		t.Errorf("judged again, it has %q", kindsOf(t, second))
	}
	validSARIF(t, judge(t, program, nil, triage.Options{}), nil)
}

func TestSARIFOfASearch(t *testing.T) {
	report, err := lutra.Check(t.Context(), load(t, lutra.Source("a.c", dividing)), lutra.Options{
		Targets: []lutra.Target{lutra.FaultAt("a.c", 5), lutra.Call("main")},
	})
	if err != nil {
		t.Fatal(err)
	}
	var log bytes.Buffer
	if err := triage.WriteSARIF(&log, report); err != nil {
		t.Fatal(err)
	}
	if errs, kinds := sariftest.SchemaErrors(t, log.Bytes()), kindsOf(t, log.String()); len(errs) > 0 || !cmp.Equal(kinds, []string{"pass", "fail", "fail", "fail"}) {
		t.Error(errs, kinds)
	}
}
