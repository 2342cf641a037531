package cfront_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic/symtest"
)

func TestVerdicts(t *testing.T) { symtest.Run(t, "testdata/verdicts") }

// The interpreter's speed depends on there being no more nodes than these.
func TestCodeIsTight(t *testing.T) {
	for _, c := range [][2]string{
		{"int f(int a) { int b; b = a * (2 + 3); b++; return b; }", "b.1:32 = mul a.0, 5; b.1:32 = add b.1, 1; return b.1"},
		{"struct S { int a, b[4]; }; int f(struct S *p) { return p[1].b[2]; }", "r1:32 = load [p.0+32]; return r1"},
		{"int f(char c) { if (!(c >= 'a')) return 1; return 0; }", "if sle 97, c.0 goto 2 else 1; return 1; return 0"},
		{"void f(unsigned char c) { while (1) { c += 2; if (c == 7) break; } }", "nop; c.0:8 = add c.0, 2; if eq c.0, 7 goto 3 else 1; return"},
		{"static const int k[] = {4, 5}; long f(void) { return k[1] + sizeof k; }", "return 13"},
		{"int g(void); int f(int a) { a = g(); g(); return a; }", "call g(); a.0:32 = result; call g(); result; return a.0"},
		{"int f(int a, int b) { return !(a < b) ? a : b & 1; }", "r2:32 = slt a.0, b.1; r3:32 = and b.1, 1; r4:32 = ite r2, r3, a.0; return r4"},
		{"int f(int a, int b) { a = a ? b : 1 / b; return a; }", "if ne a.0, 0 goto 2 else 1; a.0:32 = sdiv 1, b.1; a.0:32 = b.1; return a.0"},
		{"struct S { int a, b; }; void f(struct S *p) { *p = (struct S){p->b, 1}; }", "r1:32 = load [p.0+4]; store [p.0], r1:32; store [p.0+4], 1:32; return"},
		{"int f(char c) { switch (c) { case 1: case 2: return 1; } return 0; }", "switch c.0 [1..2: 1] default 2; return 1; return 0"},
	} {
		var nodes []string
		for _, n := range load(t, sources(c[0])).FunctionsNamed("f")[0].Nodes {
			nodes = append(nodes, n.String())
		}
		if got := strings.Join(nodes, "; "); got != c[1] {
			t.Errorf("%s\ngot  %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestLinesWithCode(t *testing.T) {
	const text = `#define NOTHING(x) ((void)0)
int f(int x) {
  int unset;
  static int kept = 1;
  int a[2] = {0}; // code
  for (;;) { // code
    if (x) // code
      break; // code
    else
      continue; // code
  }
  do {
    x; // code
    NOTHING(x); // code
  } while (0); // code
  if (0) // code
    x++; // code
  goto out; // code
  x--; // code
out: // code
  return x + // code
         a[1]; // code
}
void g(void) {
} // code`
	var got, want []int32
	for i, line := range strings.Split(text, "\n") {
		if strings.HasSuffix(line, "// code") {
			want = append(want, int32(i+1))
		}
	}
	for _, n := range load(t, sources(text)).Nodes {
		if !n.Implicit {
			got = append(got, n.Pos.Line)
		}
	}
	slices.Sort(got)
	if got = slices.Compact(got); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCallsNameTheirInputs(t *testing.T) {
	var got []string
	for _, n := range load(t, sources("int in(void); void f(int *a, int i) { char c = in(); a[i + 1] = (short)in(); i = in() + 1; }")).Nodes {
		if n.Kind == icfg.Call {
			got = append(got, n.Text)
		}
	}
	if want := []string{"c", "a[i + 1]", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
