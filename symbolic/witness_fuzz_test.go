package symbolic_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/symbolic"
)

const fullWitness = `{"version": 1, "inputs": [{"name": "n", "hex": "25000000", "type": "signed"}], "args": ["2d5a"], "stdin": "0a",
"files": [{"name": "f", "hex": "41"}], "assumes": [{"kind": "uninitialised", "site": "a.c:5", "ordinal": 0, "hex": "01", "offset": 1}]}`

func TestWitnessAsWindowsSavesIt(t *testing.T) {
	wide := []byte("\xff\xfe")
	for _, b := range []byte(fullWitness) {
		wide = append(wide, b, 0)
	}
	for _, data := range [][]byte{[]byte("\ufeff" + fullWitness + "\r\n"), wide} {
		if w, err := symbolic.ParseWitness(data); err != nil || w.Inputs[0].Value() != "37" {
			t.Errorf("%.8q: got %+v and %v", data, w, err)
		}
	}
}

func TestBadWitnessesNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		" \n": "empty", "{\x00}\x00": "UTF-16 with no byte order mark", "[]": "it is a JSON object",
		"{\r\"version\": 1.0}": `line 2: a witness has no number 1.0 as "version"; write a whole number`, `{"version": 1, "stdin": 5}`: `no number as "stdin"`,
	} {
		if _, err := symbolic.ParseWitness([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

// FuzzParseWitness checks that what is accepted is written back in a form that reads
// the same, and that a run of it does not panic.
func FuzzParseWitness(f *testing.F) {
	p, err := cfront.Load(f.Context(), cfront.Config{Units: []cfront.Unit{{Path: "a.c", Source: []byte(`#include <stdio.h>
		#include <stdlib.h>
		int __VERIFIER_nondet_int(void), mystery(void);
		int replayUntil(int *p) { return p && p[1]; }
		int main(int argc, char **argv) { char unset[2], *p = malloc(2); FILE *f = fopen("f", "r");
			return __VERIFIER_nondet_int() + getchar() + *argv[argc - 1] + (f && fgetc(f)) + (unset[1] && p && *p) + mystery(); }`)}}})
	if err != nil {
		f.Fatal(err)
	}
	engine := symbolic.NewEngine(p, nil)
	f.Add([]byte(fullWitness))
	f.Add([]byte(`{"version": 1, "assumes": [{"kind": "entry", "site": "replayUntil", "hex": "01"}, {"kind": "entry-value", "site": "p", "hex": "ff"}]}`))
	f.Add([]byte(`{"version": 1, "assumes": [{"kind": "malloc-failure", "site": "a.c:5", "ordinal": -1}, {"kind": "external", "site": "a.c:6"}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		w, err := symbolic.ParseWitness(data)
		if err != nil {
			return
		}
		first, _ := json.Marshal(w)
		again, err := symbolic.ParseWitness(first)
		if second, _ := json.Marshal(again); err != nil || !bytes.Equal(first, second) {
			t.Fatalf("%s came back as %s, %v", first, second, err)
		}
		_, err = engine.Run(t.Context(), symbolic.RunOptions{Witness: w, MaxInstructions: 1e6})
		if err != nil && bytes.HasPrefix([]byte(err.Error()), []byte("internal error")) {
			t.Fatal(err)
		}
	})
}
