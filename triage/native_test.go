package triage_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/triage"
)

// Each confirmation fails natively, with its calls failed and its driver built.
func TestConfirmationsFailNatively(t *testing.T) {
	if _, err := exec.LookPath("gcc"); err != nil && os.Getenv("LUTRA_REQUIRE_TOOLS") == "" {
		t.Skip("gcc is not installed")
	}
	for name, test := range map[string]struct{ code, warning, want string }{
		"the third allocation, through a pointer": {`#include <stdlib.h>
			static void *(*get)(size_t) = malloc;
			int main(void) {
				for (int i = 0; i < 3; i++) {
					char *p = get(1);
					if (p || i == 2) *p = 0; // here
					free(p);
				}
			}`, "dereference of possibly-NULL 'p'", "reproduced natively: null-dereference"},
		"a stream's error, with errno": {`#include <errno.h>
			#include <stdio.h>
			int main(void) {
				char line[4], *p = line;
				if (fgetc(stdin) == EOF && ferror(stdin) && errno == EIO) p = 0;
				return *p = 0; // here
			}`, "dereference of NULL 'p'", "reproduced natively: null-dereference"},
		"a short write": {`#include <unistd.h>
			int main(void) {
				return 8 / (int)(write(1, "abc", 3) - 2); // here
			}`, "Division by zero", "reproduced natively: division"},
		"after an over-read in memcmp": {`#include <string.h>
			int main(int count, char **args) {
				if (memcmp("monday", "#", count + 5) == 0) return 0;
				return 8 / (count - 1); // here
			}`, "Division by zero", "reproduced natively: division"},
		"a null pointer that is not used": {`#include <string.h>
			int main(int count, char **args) {
				static char *nothing;
				return memcmp(args, nothing, count - 1 > 99); // here
			}`, "Null pointer passed to 2nd parameter expecting 'nonnull'", "natively: invalid-value"},
		"a driver": {`#include <stdlib.h>
			#include <string.h>
			struct note { char *text; };
			struct note *note_parse(const char *text) {
				struct note *n = calloc(1, sizeof *n);
				if (n && text[0] == '"' && text[1] == '\n') n->text = strdup(text);
				return n;
			}
			void note_free(struct note *n) {
				free(n); // here
			}`, "memory leak [CWE-401]", "reproduced natively: leak"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			program := load(t, lutra.Source("a.c", test.code))
			report := read(t, "a.c:1:1: warning: "+test.warning+"\n")
			before, _, _ := strings.Cut(test.code, "// here")
			report.Warnings[0].Line, report.Warnings[0].Column = 1+strings.Count(before, "\n"), 0
			f := judge(t, program, report.Warnings, triage.Options{}).Results[0]
			if f.Outcome != triage.Confirmed {
				t.Fatalf("got %s: %s", f.Outcome, f.Detail)
			}
			options := lutra.ReplayOptions{Witness: f.Witness, Compiler: "gcc"}
			if f.Fault.Kind.IsOptional() {
				options.Detect = []lutra.FaultKind{f.Fault.Kind}
			}
			run, err := lutra.Replay(t.Context(), program, options)
			if err != nil {
				t.Fatal(err)
			}
			if !strings.HasPrefix(run.String(), test.want) || len(run.Warnings) > 0 {
				t.Errorf("got %q with the warnings %q, want %q\n%+v\n%s", run, run.Warnings, test.want, f.Witness, run.Log)
			}
		})
	}
}
