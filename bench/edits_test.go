package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const editable = `int table[2 + 1]; /* if (!p) */
#define CHECK(p) if (!p)
void f(struct s *s, int n) {
  char *p = malloc(n + 1);
  if (p == NULL || (n >= 4 && s->next))
    s->items[n] = 0;
  else
    s->hooks.free(p);
  puts("free(p);");
}
`

func TestFindEdits(t *testing.T) {
	var got []string
	for _, e := range findEdits("a.c", editable) {
		got = append(got, e.operator+": "+editable[e.start:e.end]+" => "+e.plain)
	}
	slices.Sort(got)
	want := []string{
		"drop a free: s->hooks.free(p); => ;",
		"drop a null test: p == NULL => ((p == NULL), 0)",
		"drop a null test: s->next => ((s->next), 1)",
		"drop an initialisation: char *p = malloc(n + 1); => char *p;",
		"drop an initialisation: s->items[n] = 0; => ;",
		"move a bound: 1 => 0",
		"move a bound: n >= 4 => n > 4",
		"repeat a free: s->hooks.free(p); => do { s->hooks.free(p); s->hooks.free(p); } while (0);",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func FuzzFindEdits(f *testing.F) {
	f.Add(editable)
	f.Add("f(){for(;(;=x;case{")
	f.Fuzz(func(t *testing.T, text string) {
		for _, e := range findEdits("a.c", text) {
			if e.start >= e.end || e.end > len(text) {
				t.Errorf("an edit spans %d to %d of %d bytes", e.start, e.end, len(text))
			}
		}
	})
}

func TestAFaultIsPlacedInTheLibrary(t *testing.T) {
	const report = "==1==ERROR: AddressSanitizer: heap-use-after-free on address 0x10\nREAD of size 1\n#0 <null>:0\n"
	sources := []string{"/lib/a.c"}
	got := readFault(report+"#1 /lib/a.c:7\n#2 /lib/a.c:20\n#3 /lib/test.c:3\n#4 /lib/a.c:30\n\nfreed here:\n#0 /lib/a.c:5\n", sources)
	if got == nil || got.kind != "use-after-free" || !slices.Equal(got.places, []string{"/lib/a.c:7", "/lib/a.c:20"}) {
		t.Errorf("got %+v", got)
	}
	if got := readFault(report+"#1 /lib/test.c:3\n#2 /lib/a.c:30\n", sources); got != nil {
		t.Errorf("a fault in the tests gave %+v", got)
	}
}

// The edits of the example library that one seed puts first. It fails if one is refuted, afresh or
// by a proof that the cache has from before the edit.
func TestTriageRefutesNoEditedFault(t *testing.T) {
	if _, err := exec.LookPath("clang-14"); err != nil && os.Getenv("LUTRA_REQUIRE_TOOLS") == "" {
		t.Skip("the sanitizers need clang-14")
	}
	var out strings.Builder
	if err := run(t.Context(), strings.Fields("edits -count 25 -seed 1 -limit 300ms -cache"), &out); err != nil {
		t.Fatalf("%v\n%s", err, &out)
	}
	if !strings.Contains(out.String(), "| all | 25 | 0 | 0 |") || strings.Contains(out.String(), "had 0 refutations") {
		t.Errorf("want 25 faults, and none refuted, though some were before their edits:\n%s", &out)
	}
}
