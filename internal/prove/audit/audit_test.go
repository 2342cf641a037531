package audit_test

import (
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/internal/prove/audit"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/bitblast"
)

// A program that breaks a premise of the prover shows that the audit can fail.
func TestBrokenPremisesAreSeen(t *testing.T) {
	for family, text := range map[audit.Family]string{
		audit.Aliasing: `static void set(void *p) { *(float *)p = 0; }
int main(void) { int n = 1; set(&n); return n; }`,
		audit.Pointers: `static void set(void *p) { *(long *)p = 8; }
int main(void) { char *p; set(&p); return !p; }`,
		audit.Relations: `#include <stdlib.h>
struct table { unsigned n; };
static unsigned use(struct table *t) { return t->n; }
static void *grow(void *p) { return realloc(p, 4); }
int main(void) {
  char *bytes = calloc(1, 4);
  struct table *t = grow(bytes), other = {1};
  return use(t) + use(&other);
}`,
	} {
		program, err := lutra.Load(t.Context(), lutra.Source("a.c", text))
		if err != nil {
			t.Fatal(err)
		}
		solver := solve.New(solve.Options{Backends: []solve.Backend{bitblast.New()}})
		defer solver.Close()
		auditor, err := audit.New(t.Context(), program.IR(), prove.New(icfg.NewGraph(program.IR(), nil), solver, prove.Options{}))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := lutra.Run(t.Context(), program, lutra.RunOptions{Visit: auditor.Begin()}); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(auditor.Violations(), "\n"); !strings.Contains(got, string(family)) {
			t.Errorf("%s: got %q", family, got)
		}
	}
}
