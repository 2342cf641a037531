package strategy_test

import (
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/difftest"
	"github.com/lutra/lutra/symbolic"
)

const samplingPrelude = `#include <getopt.h>
#include <lutra.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
int __VERIFIER_nondet_int(void);
_Bool __VERIFIER_nondet_bool(void);
void __VERIFIER_assume(int);
void hit(void) { *(volatile char *)0 = 0; }
static const struct reader { int step; } narrow = {1};
static int is_word(const struct reader *r, const char *at, const char *word) {
  unsigned differences = 0;
  for (; *word; at += r->step)
    differences |= *at ^ *word++;
  return !differences;
}
`

// Each program has one fault, which each of the named strategies must find within a little work.
func TestSamplingStrategiesFindFaults(t *testing.T) {
	const both = "fuzz concolic"
	stdin := lutra.Options{Inputs: lutra.Inputs{SymbolicStdin: 64}}
	args := lutra.Options{Inputs: lutra.Inputs{Args: []string{"-v"}, SymbolicArgs: []int{10, 4}}}
	file := lutra.Options{Inputs: lutra.Inputs{Files: []symbolic.InputFile{{Name: "in", Data: []byte("ab"), Symbolic: 12}}}}
	for _, c := range []struct {
		name, strategies string
		options          lutra.Options
		main             string
	}{
		{"magic number", both, stdin, `unsigned h[4]; if (read(0, h, 16) == 16 && h[2] == 0xfeedface) hit();`},
		{"big-endian number", both, stdin, `unsigned char b[8]; if (read(0, b, 8) == 8 && (b[4] << 24 | b[5] << 16 | b[6] << 8 | b[7]) == 0x1badcafe) hit();`},
		{"keyword", both, stdin, `char s[32]; if (fgets(s, 32, stdin) && !strncmp(s, "GET ", 4) && !strcmp(s + 4, "/private\n")) hit();`},
		{"keyword of a helper", "fuzz", stdin, `char s[80] = ""; read(0, s, 64); if (s[0] == '<' && is_word(&narrow, s + 1, "NOTATION") && is_word(&narrow, s + 9, "REQUIRED")) hit();`},
		{"loop that compares", "concolic", stdin, `for (char *k = "correct horse battery"; *k; k++) if ((getchar() ^ 9) != *k) return 0; hit();`},
		{"exact length", both, stdin, `char b[64]; if (read(0, b, 64) == 37) hit();`},
		{"deep nesting", both, stdin, `char open[20]; int n = 0; for (int c; (c = getchar()) == '[' || c == '{';) open[n++] = c; return open[0];`},
		{"long input", both, lutra.Options{Inputs: lutra.Inputs{SymbolicStdin: symbolic.Unbounded}}, `int n = 0; while (getchar() != EOF) n++; if (n > 150) hit();`},
		{"checksum", both, stdin, `unsigned char b[20]; unsigned sum = 7, given; if (read(0, b, 20) < 20) return 0; memcpy(&given, b + 16, 4);
			for (int i = 0; i < 16; i++) sum = sum * 31 + b[i] ^ sum >> 3;
			if (sum == given) hit();`},
		{"option", both, args, `for (int c; (c = getopt(argc, argv, "vqe:")) != -1;) if (c == 'e' && optarg[0] == '7') hit();`},
		{"long option", both, args, `if (argc == 4 && !strcmp(argv[2], "--recurse") && !strcmp(argv[3], "yes")) hit();`},
		{"file", both, file, `char b[14]; if (fread(b, 1, 14, fopen("in", "r")) == 14 && !memcmp(b + 6, "\0\1magic", 7)) hit();`},
		{"struct", both, lutra.Options{}, `struct { char tag[12]; long key; } s; lutra_symbolic(&s, sizeof s, "s"); if (s.tag[3] == 'k' && s.key == -99999999999) hit();`},
		{"sequence", both, lutra.Options{}, `int state = 0;
			while (__VERIFIER_nondet_bool()) switch (__VERIFIER_nondet_int()) {
			case 3: if (state == 0) state = 1; break;
			case 700: if (state == 1) state = 2; break;
			case -5: if (state == 2) hit(); }`},
		{"failed allocation", both, lutra.Options{MallocMayFail: true}, `for (int i = 0; i < 9; i++) { char *p = malloc(1); if (p || i == 6) *p = 0; free(p); }`},
		{"failed call", both, lutra.Options{CallsMayFail: true}, `if (write(1, "a", 1) == 1 && write(1, "b", 1) < 0) hit();`},
		{"clock", "fuzz", lutra.Options{}, `if (time(0) % 8 == 5) hit();`},
		{"long set-up", both, stdin, `unsigned h = 1; for (int i = 0; i < 200000; i++) h = h * 33 ^ i; if (getchar() == (h & 127)) hit();`},
		{"long run", both, stdin, `unsigned h = getchar(); for (int i = 0; i < 100000; i++) h = h * 33 ^ i; hit();`},
		{"equation", "concolic", lutra.Options{}, `int x = __VERIFIER_nondet_int(), y = __VERIFIER_nondet_int(); if (x > 1000 && 3 * x + 5 * y == 77777) hit();`},
		{"assumptions", "concolic", lutra.Options{}, `for (int i = 1; i < 50; i++) __VERIFIER_assume(__VERIFIER_nondet_int() - i == 1000); hit();`},
		{"division", "concolic", lutra.Options{}, `return 5 / (__VERIFIER_nondet_int() * 3 - 370371);`},
		{"index", "concolic", lutra.Options{}, `static char t[100000]; return t[(unsigned)__VERIFIER_nondet_int() % 100001];`},
		{"overflow", "concolic", lutra.Options{Detect: []lutra.FaultKind{symbolic.SignedOverflow}}, `return (__VERIFIER_nondet_int() ^ 0x13572468) + 1;`},
	} {
		p, err := lutra.Load(t.Context(), lutra.Source("a.c", samplingPrelude+"int main(int argc, char **argv) {\n"+c.main+"\n}\n"))
		if err != nil {
			t.Fatal(err)
		}
		for name := range strings.FieldsSeq(c.strategies) {
			t.Run(c.name+"/"+name, func(t *testing.T) {
				s, err := lutra.ParseStrategy(name)
				if err != nil {
					t.Fatal(err)
				}
				options := c.options
				options.Strategy, options.First, options.Solver = difftest.Limited(s, 40_000_000), true, lutra.BuiltinSolver
				report, err := lutra.Check(t.Context(), p, options)
				if err != nil || len(report.Results) != 1 {
					t.Fatalf("got %+v, %v", report, err)
				}
				t.Logf("%d instructions, %v", report.Stats.Instructions, report.Stats.Counters)
				found := report.Results[0]
				outcome, err := lutra.Run(t.Context(), p, lutra.RunOptions{Witness: found.Witness, Detect: options.Detect})
				if err != nil || len(outcome.Faults) != 1 || outcome.Faults[0].Fault.String() != found.Fault.String() {
					t.Errorf("the witness of the %s gives %+v, %v", found.Fault, outcome, err)
				}
			})
		}
	}
}
