package cfront_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/lutra/lutra/cfront"
)

// shapes are the ways in which a program can be large. Each gives about so many lines.
func shapes() map[string]func(lines int) string {
	each := func(count int, format string) string {
		var b strings.Builder
		for i := range count {
			b.WriteString(strings.ReplaceAll(format, "#", fmt.Sprint(i)))
		}
		return b.String()
	}
	return map[string]func(int) string{
		"functions": generated,
		"one function": func(n int) string {
			return "int f(int x) {\n" + each(n/4, "int v#;\nif (x > #) goto l#;\nv# = x;\nl#: x += v#;\n") + "return x; }"
		},
		"switch": func(n int) string {
			return "int f(int x) { switch (x) {\n" + each(n/2, "case #:\nreturn x * #;\n") + "} return 0; }"
		},
		"table":   func(n int) string { return "struct { int n; char *s; } t[] = {\n" + each(n, "{#, \"#\"},\n") + "};" },
		"casts":   func(n int) string { return "int in(void); void f(int x) { x =\n" + each(n/2, "(char)\n") + "in(); }" },
		"globals": func(n int) string { return each(n/2, "enum { E# = # };\nint g# = E#;\n") },
	}
}

func generated(lines int) string {
	var b strings.Builder
	b.WriteString("struct node { int key; struct node *next; };\nint f0(struct node *p, int k) { return k; }\n")
	for i := 1; i < lines/8; i++ {
		fmt.Fprintf(&b, "int f%d(struct node *p, int k) {\n  int a[4] = {0};\n  for (; p; p = p->next)\n    if (p->key == k + %[1]d)\n"+
			"      a[k & 3]++;\n  k += a[0];\n  return f%d(p, k);\n}\n", i, i-1)
	}
	return b.String()
}

// allocated returns how many bytes loading a program allocates.
func allocated(t *testing.T, text string) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if _, err := cfront.Load(t.Context(), sources(text)); err != nil {
		t.Fatal(err)
	}
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

// A table as "xxd -i" writes it costs little more than its tokens, twice over. A node for
// each value would take over 500 bytes.
func TestALargeTableIsCheap(t *testing.T) {
	const values, most = 120_000, 250
	text := "unsigned char blob[] = {\n" + strings.Repeat(strings.Repeat(" 0xa7,", 12)+"\n", values/12) + "};"
	if each := allocated(t, text) / values; each > most {
		t.Errorf("each value takes %.0f bytes, and may take %d", each, most)
	}
}

func TestMemoryGrowsLinearly(t *testing.T) {
	for name, shape := range shapes() {
		if ratio := allocated(t, shape(3000)) / allocated(t, shape(300)); ratio > 13 {
			t.Errorf("%s: ten times the lines allocate %.1f times the memory", name, ratio)
		}
	}
}
