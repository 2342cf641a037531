package prune_test

import (
	"slices"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/symbolic"
)

// A path whose array fits on the stack must not vouch for one whose array may not, whichever
// is explored first.
func TestSizesOnTheStack(t *testing.T) {
	for _, c := range []struct {
		yes, no string
		faults  int
		premise bool
	}{
		{"4", "any() & 1023", 0, false},
		{"4", "any() & 0xfffffff", 0, true},
		{"any() & 0xfffffff", "4", 0, true},
		{"4", "1 << 24", 1, false},
		{"1 << 24", "4", 1, false},
		{"4", "-3", 1, false},
		{"-3", "4", 1, false},
	} {
		for _, object := range []string{"char v[n];", "char *v = __builtin_alloca(n);"} {
			program, err := lutra.Load(t.Context(), lutra.Source("a.c", `int __VERIFIER_nondet_int(void);
				#define any __VERIFIER_nondet_int
				int g;
				int main(void) {
					long n;
					if (any()) n = `+c.yes+`; else n = `+c.no+`;
					if (any()) g = 1;
					if (any()) g = 2;
					`+object+`
					return 0;
				}`))
			if err != nil {
				t.Fatal(err)
			}
			for _, extensions := range [][]symbolic.Extension{nil, {prune.New()}} {
				report, err := lutra.Check(t.Context(), program, lutra.Options{Strategy: forward.DFS(), Extensions: extensions})
				if err != nil {
					t.Fatal(err)
				}
				if !report.Complete || len(report.Results) != c.faults || slices.Contains(report.Premises, symbolic.OnStack) != c.premise {
					t.Errorf("%s with n = %s or %s, and %d extensions: %d faults and the premises %v", object, c.yes, c.no, len(extensions), len(report.Results), report.Premises)
				}
			}
		}
	}
}
