package libc_test

import (
	"fmt"
	"testing"

	"github.com/lutra/lutra/symbolic/symtest"
)

func TestVerdicts(t *testing.T) { symtest.Run(t, "testdata/symbolic") }

// TestPaths holds each model to a number of paths, on a string s of at most four
// symbolic bytes and a symbolic int n.
func TestPaths(t *testing.T) {
	const program = `#define _GNU_SOURCE
#include <lutra.h>
#include <%s.h>
int main(void) {
  char s[5], to[16], *end;
  int n;
  lutra_symbolic(s, 4, "s");
  lutra_symbolic(&n, sizeof n, "n");
  s[4] = 0;
  %s;
  return 0;
}
`
	for _, c := range []struct {
		header, calls string
		paths         int64
	}{
		{"ctype", "isalpha(*s); isspace(*s); ispunct(n & 255); toupper(*s); tolower(n)", 1},
		{"wctype", "iswalnum(n); iswprint(n); towupper(n)", 1},
		{"string", `strcmp(s, "abc"); strncmp(s, s + 1, 2); strcasecmp(s, "A"); memcmp(s, "abcd", 4)`, 1},
		{"string", `strchr("+-*/", n); strrchr("abc", *s); memchr(s, n, 4)`, 1},
		{"string", `strchr(s, '=')`, 9},
		{"string", `strspn(s, "abcdef")`, 5},
		{"string", `strstr(s, "ab")`, 8},
		{"string", "strlen(s); strcpy(to, s); strcat(to, s)", 5},
		{"stdlib", "atoi(s); strtol(s, &end, 0); strtoul(s, &end, 16); abs(n)", 1},
		{"stdio", `printf("%d %5s %c %x %f\n", n, s, *s, n, (double)n); puts(s); putchar(n); fputs(s, stderr); perror(s)`, 1},
		{"stdio", `sprintf(to, "%hhu", n)`, 4},
		{"stdio", `sscanf(s, "%2s", to)`, 15},
		{"error", `error(0, n, "%s", s)`, 1},
		{"math", "floor(n); round(n); fabs(n); isnan((double)n)", 1},
		{"unistd", `getopt(2, (char *[]){"p", s, 0}, "abcdefghi:j:k:")`, 8},
	} {
		t.Run(c.calls, func(t *testing.T) {
			stats := symtest.Options{}.RunSource(t, "paths.c", fmt.Sprintf(program, c.header, c.calls))
			if stats.Paths != c.paths {
				t.Errorf("%d paths, want %d", stats.Paths, c.paths)
			}
		})
	}
}
