package symcall_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/merge"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/symbolic/symcall"
)

func load(t *testing.T, source string) *lutra.Program {
	t.Helper()
	p, err := lutra.Load(t.Context(), lutra.Source("a.c", "#include <stdlib.h>\n#include <string.h>\n"+source))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func pathsOf(t *testing.T, c symcall.Call) (all []*symcall.Path, _ error) {
	for p, err := range c.Paths(t.Context()) {
		if err != nil {
			return all, err
		}
		all = append(all, p)
	}
	return all, nil
}

var x = term.Named(32, "x")

// For each argument exactly one path holds, and its terms give what Go computes.
func TestPathsPartitionTheArguments(t *testing.T) {
	p := load(t, `static const char digits[] = "0123456789abcdef";
int escape(const unsigned char *in, char *out) {
  char *at = out;
  for (int i = 0; i < 2; i++)
    if (in[i] < 32 || in[i] == '%') *at++ = '%', *at++ = digits[in[i] >> 4], *at++ = digits[in[i] & 15];
    else *at++ = in[i] > 127 ? '?' : in[i];
  return at - out;
}`)
	in, out := symcall.Symbolic("in", 2), symcall.Bytes("out", make([]byte, 6))
	for _, extensions := range [][]symbolic.Extension{nil, {merge.New()}} {
		call := symcall.Of(p, "escape", in, out)
		call.Options.Extensions = extensions
		paths, err := pathsOf(t, call)
		if err != nil {
			t.Fatal(err)
		}
		for n := 0; n < 1<<16; n += 37 {
			values := map[string]uint64{"in[0]": uint64(n & 255), "in[1]": uint64(n >> 8)}
			eval := func(t *term.Term) uint64 { return term.Eval(t, func(v *term.Term) uint64 { return values[v.Name()] }) }
			var want, got []byte
			for _, b := range []byte{byte(n), byte(n >> 8)} {
				switch {
				case b < 32 || b == '%':
					want = fmt.Appendf(want, "%%%02x", b)
				case b > 127:
					want = append(want, '?')
				default:
					want = append(want, b)
				}
			}
			for _, path := range paths {
				if eval(path.Condition) != 0 {
					for _, b := range path.Memory(out)[:eval(path.Result)] {
						got = append(got, byte(eval(b)))
					}
				}
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%v with %d extensions: got %q, want %q", values, len(extensions), got, want)
			}
		}
	}
}

func TestEachWayThatAPathEnds(t *testing.T) {
	p := load(t, `static int base; __attribute__((constructor)) void first(void) { base = 40; } __attribute__((destructor)) void last(void) {}
char *f(int x, char *b) {
  switch (x) {
  case 1: exit(base + 2);
  case 2: abort();
  case 3: b[2] = 0;
  case 4: return b + 1;
  case 5: return strdup("hi");
  case 6: free(b);
  }
  return 0;
}
struct pair { short a, b; };
struct pair swap(struct pair p, double scale, _Bool on) { short a = p.a; p.a = p.b * scale, p.b = a + on; return p; }`)
	call := symcall.Of(p, "f", symcall.Term(x), symcall.Bytes("b", []byte("ab")))
	paths, err := pathsOf(t, call)
	more, moreErr := pathsOf(t, symcall.Of(p, "swap", symcall.Bytes("p", []byte{1, 0, 3, 0}), symcall.Float(2), symcall.Int(1)))
	var got []string
	for _, path := range append(paths, more...) {
		got = append(got, fmt.Sprint(path, path.Premises))
	}
	slices.Sort(got)
	want := []string{
		"f exits with 134 []", "f exits with 42 []",
		"f has the fault out-of-bounds at a.c:8 (write of size 1 at offset 2 of b, whose size is 2) []",
		"f returns &b[1] []", "f returns NULL []", "f returns NULL, b is freed []", `f returns a pointer to "hi\x00" [allocations]`,
		`swap returns "\x06\x00\x02\x00" []`,
	}
	if err != nil || moreErr != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v and\n%s", err, moreErr, strings.Join(got, "\n"))
	}
}

func TestMissingPathsAreAnError(t *testing.T) {
	p := load(t, `#include <pthread.h>
int elsewhere(void);
int f(int x) { return x ? elsewhere() : 0; }
int count(unsigned x) { int n = 0; while (x--) n++; return n; }
void *run(void *p) { return p; }
int spawn(int x) { pthread_t t; return x ? pthread_create(&t, 0, run, 0) : 0; }`)
	for function, want := range map[string]symbolic.Reason{"f": symbolic.External, "count": symbolic.Bound, "spawn": symbolic.Unsupported} {
		call := symcall.Of(p, function, symcall.Term(x))
		call.Options.LoopBound = 3
		paths, err := pathsOf(t, call)
		if incomplete, ok := errors.AsType[*symcall.IncompleteError](err); !ok || incomplete.Reason != want || len(paths) == 0 {
			t.Errorf("%s: got %d paths and %v", function, len(paths), err)
		}
	}
	seen := 0
	for _, err := range symcall.Of(p, "count", symcall.Term(x)).Paths(t.Context()) {
		if err != nil {
			t.Fatal(err)
		}
		if seen++; seen == 100 {
			break // which must end a search that has billions of paths
		}
	}
}

func TestMistakesInACall(t *testing.T) {
	p := load(t, "int f(char c, char *p) { return 0; } int g(int n, ...) { return 0; }")
	b, null := symcall.Symbolic("b", 1), symcall.Int(0)
	for want, call := range map[string]symcall.Call{
		"takes 2 arguments, and is given 1":    symcall.Of(p, "f", null),
		"parameter 1 (c) cannot hold 256":      symcall.Of(p, "f", symcall.Int(256), null),
		"needs a term of width 8, and x has 3": symcall.Of(p, "f", symcall.Term(x), null),
		"is not a pointer":                     symcall.Of(p, "f", b, null),
		"is not a float":                       symcall.Of(p, "f", symcall.Float(1), null),
		"the offset 2 of b":                    symcall.Of(p, "f", null, b.At(2)),
		"argument 2 is nil":                    symcall.Of(p, "f", null, nil),
		"variable arguments":                   symcall.Of(p, "g", null),
		"no such function":                     symcall.Of(p, "h"),
		"the program is nil":                   {},
		"leaves paths out":                     {Program: p, Function: "f", Options: lutra.Options{Extensions: []symbolic.Extension{prune.New()}}},
	} {
		if _, err := pathsOf(t, call); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCompare(t *testing.T) {
	for _, c := range []struct{ a, b, want string }{
		{"int f(int x, char *b) { return x * 2; }", "long f(int x, char *b) { return (int)(x + (unsigned)x); }", "they agree"},
		{"int f(int x, char *b) { return x; }", "int f(int x, char *b) { return x == -77 ? 0 : x; }", "x = -77"},
		{"signed char f(int x, char *b) { return x; }", "unsigned f(int x, char *b) { return x & 255; }", "they differ"},
		{"void f(int x, char *b) { b[1] = b[0]; }", "void f(int x, char *b) { b[0] = b[1]; }", "they differ"},
		{"void f(int x, char *b) {}", "void f(int x, char *b) { free(b); }", "b is freed"},
		{"int f(int x, char *b) { return x ? 9 / x : 0; }", "int f(int x, char *b) { return 9 / x; }", "f has the fault division"},
		{"int f(int x, char *b) { return 9 / x; }", "int f(int x, char *b) { return 9 / x; }", "both have a fault"},
		{"int f(int x, char *b) { exit(1); }", "int f(int x, char *b) { return 1; }", "f exits with 1"},
		{"int f(int x, char *b) { exit(1); }", "int f(int x, char *b) { exit(257); }", "they agree"},
		{"int n; int f(int x, char *b) { return ++n; }", "int f(int x, char *b) { return 1; }", "they agree"},
		{"char *f(int x, char *b) { return memchr(b, x, 2); }", "char *f(int x, char *b) { return *b == (char)x ? b : b[1] == (char)x ? b + 1 : 0; }", "they agree"},
		{"char *f(int x, char *b) { return b; }", "char *f(int x, char *b) { return x == 3 ? 0 : b; }", "f returns NULL"},
		{`char *f(int x, char *b) { return x ? "y" : "n"; }`, `char *f(int x, char *b) { return strdup(x ? "y" : "n"); }`, "they agree\n  only if no allocation fails"},
		{`char *f(int x, char *b) { return x ? "y" : "n"; }`, `char *f(int x, char *b) { return x > 0 ? "y" : "n"; }`, "they differ"},
		{`char *f(int x, char *b) { return "y"; }`, `char *f(int x, char *b) { return "y\0"; }`, "unknown (unsupported)"},
		{"int f(int x, char *b) { int u; return u; }", "int f(int x, char *b) { int u; return u; }", "unknown (approximation)"},
		{"int f(int x, char *b) { return 0; }", "int f(int x, char *b) { int u[2]; return u[x & 1]; }", "unknown (approximation)"},
		{"int f(int x, char *b) { return 0; }", "int g(void); int f(int x, char *b) { return x == 1 ? g() : 0; }", "unknown (external)"},
		{"int f(int x, char *b) { return 0; }", "int g(void); int f(int x, char *b) { return x == 1 ? g() : x == 2; }", "x = 2"},
		{"int f(int x, char *b) { return 0; }", "void f(int x, char *b) {}", "cannot compare"},
		{"void __VERIFIER_assume(int); int f(int x, char *b) { __VERIFIER_assume(0); return 0; }", "int f(int x, char *b) { return 1; }", "nothing to compare"},
	} {
		args := []symcall.Arg{symcall.Term(x), symcall.Symbolic("b", 2)}
		comparison, err := symcall.Compare(t.Context(), symcall.Of(load(t, c.a), "f", args...), symcall.Of(load(t, c.b), "f", args...))
		if got := fmt.Sprint(comparison, err); !strings.Contains(got, c.want) {
			t.Errorf("%s\n%s\ngot %s, want %q", c.a, c.b, got, c.want)
		}
	}
}

func TestCompareUnderAnAssumption(t *testing.T) {
	p := load(t, "int divide(int x) { return x / 4; } int shift(int x) { return x >> 2; } int narrow(char x) { return x; }")
	a, b := symcall.Of(p, "divide", symcall.Term(x)), symcall.Of(p, "shift", symcall.Term(x))
	if c, err := symcall.Compare(t.Context(), a, b); err != nil || c.Verdict != symcall.Differ || int32(c.Example.Eval(x)) >= 0 {
		t.Errorf("got %v and %v", c, err)
	}
	b.Assume = term.Binary(term.OpSle, term.Const(32, 0), x)
	if c, err := symcall.Compare(t.Context(), a, b); err != nil || c.Verdict != symcall.Agree {
		t.Errorf("got %v and %v", c, err)
	}
	if _, err := symcall.Compare(t.Context(), a, symcall.Of(p, "narrow", symcall.Term(term.Named(8, "x")))); err == nil {
		t.Error("two variables with one name were taken")
	}
}

// No solver matches these for more than a few bytes.
func TestCompareChecksums(t *testing.T) {
	p := load(t, `typedef unsigned char byte;
unsigned branching(byte *p, int n) { unsigned c = ~0; while (n--) { c ^= *p++; for (int k = 0; k < 8; k++) if (c & 1) c = c >> 1 ^ 0xedb88320; else c >>= 1; } return ~c; }
static unsigned step(unsigned c) { for (int k = 0; k < 8; k++) c = c >> 1 ^ (0xedb88320 & -(c & 1)); return c; }
unsigned masking(byte *p, int n) { unsigned c = ~0; while (n--) c = step(c ^ *p++); return ~c; }
static unsigned by_table(byte *p, int n, int typo) {
  unsigned table[256], c = ~0;
  for (int i = 0; i < 256; i++) table[i] = step(i) ^ (i == typo);
  while (n--) c = table[(c ^ *p++) & 255] ^ c >> 8;
  return ~c;
}
unsigned tabled(byte *p, int n) { return by_table(p, n, -1); }
unsigned mistyped(byte *p, int n) { return by_table(p, n, 201); }
unsigned short high_first(byte *p, int n) { unsigned short c = 0; while (n--) { c ^= *p++ << 8; for (int k = 0; k < 8; k++) c = c & 0x8000 ? c << 1 ^ 0x1021 : c << 1; } return c; }
unsigned short folded(byte *p, int n) { unsigned short c = 0; while (n--) { byte x = c >> 8 ^ *p++; x ^= x >> 4; c = c << 8 ^ x << 12 ^ x << 5 ^ x; } return c; }`)
	for pair, want := range map[[2]string]symcall.Verdict{
		{"branching", "tabled"}: symcall.Agree, {"tabled", "masking"}: symcall.Agree, {"high_first", "folded"}: symcall.Agree, {"masking", "mistyped"}: symcall.Differ,
	} {
		args := []symcall.Arg{symcall.Symbolic("data", 16), symcall.Int(16)}
		if c, err := symcall.Compare(t.Context(), symcall.Of(p, pair[0], args...), symcall.Of(p, pair[1], args...)); err != nil || c.Verdict != want {
			t.Errorf("%s: got %v and %v", pair, c, err)
		}
	}
}

// The two variables differ, though each has the same supposed address in its program.
func TestCompareSupposesNoAddressInAnArray(t *testing.T) {
	const source = `static int x = %d; void put(void **table, unsigned i) { table[i %% 300] = &x; }`
	args := []symcall.Arg{symcall.Bytes("table", make([]byte, 8*300)), symcall.Term(term.Named(32, "i"))}
	a, b := load(t, fmt.Sprintf(source, 1)), load(t, fmt.Sprintf(source, 2))
	if c, err := symcall.Compare(t.Context(), symcall.Of(a, "put", args...), symcall.Of(b, "put", args...)); err != nil || c.Verdict != symcall.Unknown {
		t.Errorf("got %v and %v", c, err)
	}
}
