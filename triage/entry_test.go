package triage_test

import (
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/triage"
)

// A search from an entry does not know the handlers that earlier code has registered.
func TestHandlersFromBeforeTheEntry(t *testing.T) {
	for _, c := range []struct {
		registers, ends string
		refuted         bool
	}{
		{"signal(SIGABRT, on_signal)", "abort()", false},
		{"signal(SIGALRM, on_signal)", "return", false},
		{"atexit(divide)", "exit(1)", false},
		{"on_signal(0)", "abort()", true},
	} {
		program := load(t, lutra.Source("a.c", `#include <signal.h>
			#include <stdlib.h>
			static int d;
			static void divide(void) { d = 4 / d; }
			static void on_signal(int number) { divide(); }
			__attribute__((constructor)) static void start(void) { `+c.registers+`; }
			void api(int k) { d = 1; divide(); d = 0; `+c.ends+`; }`))
		warnings := read(t, "a.c:4: warning: division by zero\n").Warnings
		f := judge(t, program, warnings, triage.Options{Search: lutra.Options{Entry: "api"}}).Results[0]
		if (f.Outcome == triage.Refuted) != c.refuted {
			t.Errorf("with %s and %s: got %s: %s", c.registers, c.ends, f.Outcome, f.Detail)
		}
	}
}
