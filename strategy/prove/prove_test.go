package prove_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/strategy/prove"
	"github.com/lutra/lutra/symbolic"
)

// source has a loop with no bound before each target. The marked faults are those that triage's premises would hide.
const source = `#include <stdio.h>
#include <stdlib.h>
struct cell { int n; };
static int step = 1;
static void die(const char *why, ...) { exit(1); }
static void clear(void *p, ...) { *(float *)p = 0; }
static int *same(int *p, ...) { return p; }
static struct cell *make(int c) { struct cell *p = malloc(sizeof *p); if (!p) die("full"); if (c) p->n = 1; return p; }
static int use(struct cell *p, ...) { return 8 / p->n; } // reachable
int main(void) {
  int c, sum = 0, one = 1, *p = same(&one);
  while ((c = getchar()) != EOF) {
    if (c > 1) step = c;
    sum ^= 1000 / step; // unreachable
  }
  if (!sum) die("none");
  sum = 8 / sum; // unreachable
  printf("%d\n", sum); // unreachable
  if (getchar() == 'a') return use(make(getchar()));
  if (getchar() == 'b') printf("%s", (char *)(long)sum); // reachable
  *p = 1, clear(same(p));
  return 8 / *p; // reachable
}`

func load(t *testing.T, text string) *lutra.Program {
	t.Helper()
	program, err := lutra.Load(t.Context(), lutra.Source("a.c", text))
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestProver(t *testing.T) {
	program := load(t, source).IR()
	prover := prove.NewProver(program)
	var reasons []string
	for i, line := range strings.Split(source, "\n") {
		_, want, isMarked := strings.Cut(line, "// ")
		if !isMarked {
			continue
		}
		nodes := slices.DeleteFunc(slices.Clone(program.Nodes), func(n *icfg.Node) bool { return n.Func.Model || int(n.Pos.Line) != i+1 })
		proof, err := prover.Unreachable(t.Context(), symbolic.Target{Nodes: nodes, Fault: true})
		if (err == nil) != (want == "unreachable") || err != nil && !errors.Is(err, prove.ErrNotShown) {
			t.Errorf("line %d is %s, but got %v", i+1, want, err)
		}
		reasons = append(reasons, proof.Reasons...)
	}
	if !slices.Contains(reasons, "die never returns") {
		t.Errorf("the reasons are %q", reasons)
	}
}
