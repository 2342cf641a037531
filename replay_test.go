package lutra_test

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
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

func TestReplayTurnsOnTheMatchingSanitizer(t *testing.T) {
	if _, err := exec.LookPath("gcc"); err != nil && os.Getenv("LUTRA_REQUIRE_TOOLS") != "1" {
		t.Skip("no gcc")
	}
	program, err := lutra.Load(t.Context(), lutra.Source("a.c", `#include <stdio.h>
#include <string.h>
struct { char name[4]; int rest; } s;
int main(void) {
  volatile int four = 4, sink;
  volatile double huge = 1e20;
  _Alignas(8) char text[16] = "abcdefgh", *volatile p = text;
  s.name[four] = 1;
  sink = huge;
  *(int *)(p + 1) = 0x61616161;
  sink = four << 29;
  sink = __builtin_clz(four - 4) & 0;
  printf("%.0ld", 0);
  strcpy(p, p + 1);
}
`))
	if err != nil {
		t.Fatal(err)
	}
	run, err := lutra.Replay(t.Context(), program, lutra.ReplayOptions{Compiler: "gcc", Detect: lutra.AllKinds()})
	if err != nil {
		t.Fatal(err)
	}
	const want = "[array-index at a.c:8 float-cast at a.c:9 misaligned at a.c:10 signed-overflow at a.c:11 invalid-value at a.c:12 overlap at a.c:14]"
	if got := fmt.Sprint(run.Confirmed); got != want || !slices.Contains(run.Warnings, "no sanitizer of this build shows format") {
		t.Errorf("confirmed %s, with the warnings %q\n%s", got, run.Warnings, run.Log)
	}
}
