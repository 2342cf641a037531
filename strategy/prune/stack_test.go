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

func TestStackObjectsAreAddedUp(t *testing.T) {
	for _, c := range []struct {
		body    string
		premise bool
	}{
		{"char v[9 << 20]; v[0] = 1;", true},
		{"char v[7 << 20]; v[0] = 1;", false},
		{"char v[5 << 20], w[4 << 20]; v[0] = w[0] = 1;", true},
		{"char v[5 << 20]; v[0] = large();", true},
		{"large(); large(); large();", false},
		{"for (int i = 0; i < 9; i++) { char v[1 << 20]; v[i] = 1; }", false},
		{"for (int i = 0; i < 9; i++) *(char *)__builtin_alloca(1 << 20) = 1;", true},
		{"if (any()) nest(9000);", true},
		{"nest(5000); nest(5000);", false},
	} {
		program, err := lutra.Load(t.Context(), lutra.Source("a.c", `int __VERIFIER_nondet_int(void);
			#define any __VERIFIER_nondet_int
			int large(void) { char v[4 << 20]; return v[0] = 1; }
			int nest(int n) { char v[1024]; v[0] = 1; return n ? nest(n - 1) + v[0] : 0; }
			int main(void) { `+c.body+` return 0; }`))
		if err != nil {
			t.Fatal(err)
		}
		for _, options := range []lutra.Options{{}, {Strategy: forward.DFS()}, {Strategy: forward.DFS(), Extensions: []symbolic.Extension{prune.New()}}} {
			report, err := lutra.Check(t.Context(), program, options)
			if err != nil {
				t.Fatal(err)
			}
			if !report.Complete || len(report.Results) != 0 || slices.Contains(report.Premises, symbolic.OnStack) != c.premise {
				t.Errorf("%s: %d faults and the premises %v", c.body, len(report.Results), report.Premises)
			}
		}
	}
}
