package triage_test

import (
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/triage"
)

// Analysers point at an uninitialised object by its pointer, or by the operator that follows that.
func TestPointeeAsSubject(t *testing.T) {
	program := load(t, lutra.Source("a.c", `#include <stdlib.h>
int f(void) {
  int *p = malloc(sizeof *p), r = 0;
  if (p && *p)
    r = 1;
  free(p);
  return r;
}`))
	report := read(t, `a.c:4:12: warning: Branch condition evaluates to a garbage value [core.uninitialized.Branch]
a.c:4:13: error: Memory is allocated but not initialized: p [uninitdata]
a.c:4:12: warning: Dereference of undefined pointer value [core.NullDereference]
`)
	for i, f := range judge(t, program, report.Warnings, triage.Options{}).Results {
		if (f.Outcome == triage.Confirmed) != (i < 2) {
			t.Errorf("%s is %s: %s", f.Warning.Message, f.Outcome, f.Detail)
		}
	}
}
