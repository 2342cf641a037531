package lutra_test

import (
	"io"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
)

func TestReplayOfSourceInMemory(t *testing.T) {
	requireGcc(t)
	p, err := lutra.Load(t.Context(), lutra.Source(`odd "name".c`, `int __VERIFIER_nondet_int(void);
	int divide(int n) { return 1 / n; }
	void start(void) {
		divide(__VERIFIER_nondet_int() - 42);
	}`))
	if err != nil {
		t.Fatal(err)
	}
	report, err := lutra.Check(t.Context(), p, lutra.Options{Entry: "start", InitialGlobals: true})
	if err != nil || len(report.Results) != 1 {
		t.Fatal(report, err)
	}
	run, err := lutra.Replay(t.Context(), p, lutra.ReplayOptions{Witness: report.Results[0].Witness, Compiler: "gcc"})
	if want := `reproduced natively: division at odd "name".c:2`; err != nil || run.String() != want {
		t.Errorf("got %v and %v, want %s", run, err, want)
	}
	if _, err := lutra.Replay(t.Context(), p, lutra.ReplayOptions{Entry: "divide"}); err == nil || !strings.Contains(err.Error(), "parameters") {
		t.Errorf("an entry with parameters gave %v", err)
	}
}

func TestHarnessRefusesValuesAtAnEntry(t *testing.T) {
	w := &lutra.Witness{Assumes: []symbolic.Assumption{{Kind: symbolic.AssumesEntryValue, Site: "n"}}}
	if err := lutra.WriteHarness(io.Discard, w); err == nil {
		t.Error("the value was dropped in silence")
	}
}
