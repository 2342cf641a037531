package lutra_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/fuzz"
	"github.com/lutra/lutra/symbolic"
)

const witnessPrelude = `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void reach_error(void);
int __VERIFIER_nondet_int(void);
`

// reachError returns the report of a search for reach_error in a program, which it must reach.
func reachError(t *testing.T, text string, o lutra.Options) *lutra.Report {
	t.Helper()
	p, err := lutra.Load(t.Context(), lutra.Source("a.c", witnessPrelude+text))
	if err != nil {
		t.Fatal(err)
	}
	o.Targets = []lutra.Target{lutra.Call("reach_error")}
	report, err := lutra.Reach(t.Context(), p, o)
	if err != nil || report.Results[0].Verdict != lutra.Reachable {
		t.Fatalf("got %+v, %v", report, err)
	}
	outcome, err := lutra.Run(t.Context(), p, lutra.RunOptions{Witness: report.Results[0].Witness})
	if err != nil || len(outcome.Faults) != 1 || outcome.Faults[0].Fault.Kind != symbolic.Assertion {
		t.Fatalf("the witness gives %+v, %v", outcome, err)
	}
	return report
}

func describeWitness(w *lutra.Witness) string {
	var values []string
	for _, in := range append(w.Inputs, w.Files...) {
		values = append(values, in.Value())
	}
	return fmt.Sprintf("%q %q %s %d", w.Args, w.Stdin, values, len(w.Assumes))
}

func TestWitnessesShrinkWithinTheDeclaredInputs(t *testing.T) {
	const scans = `int main(void) { char b[99] = ""; fread(b, 1, 98, stdin); if (strstr(b, "key")) reach_error(); }`
	number := func(b ...byte) symbolic.Input { return symbolic.Input{Bytes: b} }
	for name, c := range map[string]struct {
		text   string
		inputs lutra.Inputs
		seed   lutra.Witness
		want   string
	}{
		"stdin":       {scans, lutra.Inputs{SymbolicStdin: 40}, lutra.Witness{Stdin: []byte("x\xff\x01 the key, and more")}, `[] "key" [] 0`},
		"fixed start": {scans, lutra.Inputs{Stdin: []byte("\x01\x02"), SymbolicStdin: 40}, lutra.Witness{Stdin: []byte("\x01\x02junkkey")}, `[] "\x01\x02key" [] 0`},
		"junk": {
			`int main(void) { char b[4]; if (fread(b, 1, 4, stdin) == 4 && b[1] && b[3] == '!') reach_error(); }`,
			lutra.Inputs{SymbolicStdin: 9}, lutra.Witness{Stdin: []byte("\x91\x92\x93!tail")}, `[] "\x00a\x00!" [] 0`,
		},
		"arguments": {
			`int main(int n, char **v) { while (--n) if (strlen(v[n]) > 2 && v[n][0] == '-') reach_error(); }`,
			lutra.Inputs{Args: []string{"kept"}, SymbolicArgs: []int{2, 9, 9}},
			lutra.Witness{Args: []symbolic.Bytes{[]byte("kept"), []byte("zz"), []byte("-\x80\x81\x82"), []byte("y")}}, `["kept" "" "-aa"] "" [] 0`,
		},
		"file": {
			`int main(void) { char b[4]; fread(b, 1, 4, fopen("f", "r")); if (b[2] == '!') reach_error(); }`,
			lutra.Inputs{Files: []symbolic.InputFile{{Name: "f", Data: []byte{1}, Symbolic: 3}}},
			lutra.Witness{Files: []symbolic.Input{{Name: "f", Bytes: []byte("\x01\x99!\x99")}}}, `[] "" ["\x01\x00!\x00"] 0`,
		},
		"numbers": {
			`int main(void) { int a = __VERIFIER_nondet_int(), b = __VERIFIER_nondet_int(), c = __VERIFIER_nondet_int(); if (a > 1000 && c < -5) reach_error(); }`,
			lutra.Inputs{}, lutra.Witness{Inputs: []symbolic.Input{number(1, 2, 3, 4), number(5, 6, 7, 8), number(9, 9, 9, 0x99)}}, `[] "" [1001 0 -6] 0`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			o := lutra.Options{Inputs: c.inputs, Seeds: []*lutra.Witness{&c.seed}, Strategy: fuzz.New()}
			if got := describeWitness(reachError(t, c.text, o).Results[0].Witness); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
			o.KeepWitnesses = true
			if got := describeWitness(reachError(t, c.text, o).Results[0].Witness); got == c.want {
				t.Errorf("the witness is %s without shrinking too", got)
			}
		})
	}
}

func TestAWitnessThatAssumesNothingIsPreferred(t *testing.T) {
	for text, want := range map[string]int{
		`int main(void) { int u; if (u == 7) reach_error(); if (__VERIFIER_nondet_int() == 12345) reach_error(); }`: 1,
		`int main(void) { int u, n = __VERIFIER_nondet_int(); if (n == 12345) u = 7; if (u == 7) reach_error(); }`:  0,
		`int main(void) { if (!malloc(1) || __VERIFIER_nondet_int() == 12345) reach_error(); }`:                     0,
		`int main(void) { if (!malloc(1)) reach_error(); }`:                                                         1,
	} {
		o := lutra.Options{MallocMayFail: true, Strategy: forward.BFS()}
		if w := reachError(t, text, o).Results[0].Witness; len(w.Assumes) != want {
			t.Errorf("%s: got %s, want %d assumptions", text, describeWitness(w), want)
		}
	}
}

func TestHotspotsNameTheUsersLineAndWhatWouldHelp(t *testing.T) {
	const text = `
static int count(const char *s) { int n = 0;
  for (int i = 0; i < 8; i++) if (s[i] == 'x') n++;
  return n; }
static unsigned hash(unsigned h) { for (int i = 0; i < 2; i++) h = (h ^ h >> 7) * 0x9e3779b1;
  if (h == 0x1234) return 1;
  return 0; }
int main(void) { char s[9] = ""; int n = __VERIFIER_nondet_int();
  fread(s, 1, SIZE, stdin);
  if (CALL == 1) reach_error(); }`
	p := func(call string, size int) string {
		return strings.NewReplacer("CALL", call, "SIZE", fmt.Sprint(size)).Replace(text)
	}
	for source, want := range map[string]string{
		p("count(s) - 7", 8): "count:8 : chop.Skip count",
		p("hash(n)", 0):      "hash:11 : lutra.Stub",
		p(`sscanf(s, "%d %d %d", &n, &n, &n) - 2`, 5): "main:15 sscanf: lutra.Stub",
		p("(s[7] == 3)", 8):                           "main:14 fread: Options.Seeds",
		p("(n > 0 && n < 200 && n * 3.0L == 597)", 0): "main:15 : Options.Seeds",
	} {
		spots := reachError(t, source, lutra.Options{Inputs: lutra.Inputs{SymbolicStdin: 8}, Strategy: forward.BFS()}).Hotspots
		place, advice, _ := strings.Cut(want, ": ")
		if s := spots[0]; fmt.Sprintf("%s:%d %s", s.Function, s.Line, s.Callee) != place || !strings.Contains(s.Advice, advice) {
			t.Errorf("got %+v, want %s", spots, want)
		}
	}
}
