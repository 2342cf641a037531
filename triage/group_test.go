package triage_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/triage"
)

func TestGroups(t *testing.T) {
	program := load(t, lutra.Source("a.c", `void *malloc(unsigned long); int getchar(void);
int main(void) {
  int *p = malloc(4), c = getchar();
  int *q = malloc(4);
  if (c == 1)
    *p = 1;
  if (c == 2)
    *q = 1;
  if (c == 3)
    *p = 2;
  return 1 / (c | 1);
}`))
	report := read(t, `a.c:6: warning: null dereference
a.c:8: warning: null dereference
a.c:11: warning: division by zero
a.c:10: warning: null dereference
a.c:11: warning: Division by zero [core.DivideZero]
`)
	if diff := cmp.Diff([][]int{{0, 3}, {1}, {2, 4}}, judge(t, program, report.Warnings, triage.Options{}).Groups()); diff != "" {
		t.Error(diff)
	}
}
