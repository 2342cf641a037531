package cfront_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/icfg"
)

// sources makes a program of the units a.c, b.c and so on.
func sources(texts ...string) cfront.Config {
	var config cfront.Config
	for i, text := range texts {
		config.Units = append(config.Units, cfront.Unit{Path: string(rune('a'+i)) + ".c", Source: []byte(text)})
	}
	return config
}

func load(t testing.TB, config cfront.Config) *icfg.Program {
	t.Helper()
	program, err := cfront.Load(t.Context(), config)
	if err == nil {
		err = icfg.Verify(program)
	}
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// succeeds checks that a program exits with status 0.
func succeeds(t *testing.T, config cfront.Config) {
	t.Helper()
	if e := execute(t, config); e.refused != nil || e.wrong != "" {
		t.Errorf("%+v\n%s", e, config.Units[0].Source)
	}
}

func refused(t *testing.T, config cfront.Config, want string) {
	t.Helper()
	_, err := cfront.Load(t.Context(), config)
	if _, ok := errors.AsType[*cfront.Error](err); !ok || !strings.Contains(err.Error(), want) ||
		strings.Contains(err.Error(), "\n") || strings.Contains(err.Error(), ".go:") {
		t.Errorf("%.80s\ngot  %.300v\nwant %s", config.Units[0].Source, err, want)
	}
}

// writeFiles writes files, given as name and text, to a new folder.
func writeFiles(t *testing.T, namesAndTexts ...string) string {
	t.Helper()
	dir := t.TempDir()
	for pair := range slices.Chunk(namesAndTexts, 2) {
		path := filepath.Join(dir, pair[0])
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(pair[1]), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestInvalidCode(t *testing.T) {
	for _, c := range [][2]string{
		{"int x = ;", "unexpected ';'"},
		{"int f(void) { return y; }", "undefined: y"},
		{"#inclde <stdio.h>", "#inclde is not a directive"},
		{"#include <absent.h>", "the header absent.h is not found"},
		{"int f(int); int g(void) { return f(1, 2); }", "this call has 2 arguments, and the function takes 1"},
		{"int f(int); int g(void) { return f(); }", "this call has 0 arguments"},
		{"struct S { int a; } s; void f(void) { int i; i = s; }", "a struct cannot be converted to an integer"},
		{"struct S { int a; } s; struct T { int a; } t; void f(void) { s = t; }", "a struct of another type"},
		{"void f(int x) { switch (x) { case 1: case 0 ... 3:; } }", "a duplicate case value"},
		{"void f(int x) { switch (x) { case x:; } }", ""},
		{"void f(void) {} void f(void) {}", "f is defined twice"},
		{"int x = 1; int x = 2;", "x is defined twice"},
		{"int x; long x;", "x"},
		{"int f(int); long f(int x) { return x; }", "conflicting types for f"},
		{"void f(void) { int x; int x; }", "x"},
		{"void f(void) { goto nowhere; }", "nowhere"},
		{"void f(void) { a: a:; }", "a"},
		{"void f(void) { break; }", "not within"},
		{"void f(int n) { goto in; { int a[n]; in:; } }", "a jump into the scope of the variable-length array a"},
		{"void f(int n) { goto in; typedef int T[n]; in: n = sizeof(T); }", "a jump into the scope of T"},
		{"int f(int n) { goto in; return n * 2 + ({ in: 1; }); }", "a jump into a statement expression"},
		{"void f(void) { 1 = 2; }", ""},
		{"void f(void) { const int c = 1; c = 2; }", "c is const"},
		{"void f(float x) { x % 2; }", ""},
		{"int g(void); int x = g();", "not constant"},
		{"int f(int) = 0;", "the function f has an initialiser"},
		{"unknown_t *x;", "unknown_t is not the name of a type"},
		{"struct S { int a : 33; };", "no valid type or width"},
		{"int a[-1];", "array"},
		{"struct S s;", "the size of s is not known"},
		{"struct S { int int a; };", ""},
		{"struct S { struct S inner; } s = {1};", "the member inner has an incomplete type"},
		{"typedef struct S T; struct S { int a; const T inner[2]; } s = {1};", "the elements of an array have an incomplete type"},
		{"struct S typedef T; struct S { typeof(T) inner; } s = {1};", "the member inner has an incomplete type"},
		{"struct S *p; struct S { typeof(*p) inner; } s = {1};", "the member inner has an incomplete type"},
		{"struct A { struct B b; }; struct B { struct A a; } x = {1};", "the member b has an incomplete type"},
		{"_Static_assert(sizeof(int) == 2, \"small\");", "small"},
		{"char *s = \"open;", "a closing \" is missing"},
		{"int x = 1 @ 2;", `a stray "@"`},
		{"int f(void) { if (1) {", "this { is never closed"},
		{"int f(void) { return (1]; }", "this ] does not match the ( at a.c:2"},
		{"int *", "unexpected end of file"},
		{"enum", "unexpected end of file"},
		{"char c = '\\", "a closing ' is missing"},
		{"char big[1L << 32];", "the limit of 2 GiB"},
		{"int a[3000000] = {[0 ... 2999999] = 1};", "limit"},
	} {
		config := sources("// The fault is on the next line.\n" + c[0])
		refused(t, config, "a.c:2: ")
		refused(t, config, c[1])
	}
}

func TestNestingLimits(t *testing.T) {
	const deep = 210_000
	repeat := func(s string) string { return strings.Repeat(s, deep) }
	statements := func(s string) string { return strings.Repeat(s, 10_000) }
	chain := func(format string) string {
		var b strings.Builder
		for i := range 20_000 {
			fmt.Fprintf(&b, format, i, i+1)
		}
		return b.String()
	}
	wrapper := fmt.Sprintf("#define M(x) %s x %s\n", strings.Repeat("(", 2000), strings.Repeat(")", 2000))
	for _, text := range []string{
		"int x = " + repeat("(") + "1" + repeat(")") + ";",
		"int x = " + repeat("- ") + "1;",
		"int x = " + repeat("1 ? 1 : ") + "1;",
		"int " + repeat("*") + "x;",
		"void f(void) " + repeat("{") + repeat("}"),
		"void f(int x) { " + statements("if (x) ") + "; }",
		"void f(int x) { " + statements("if (x) x++, x++; else ") + "; }",
		"void f(int x) { " + statements("if (x) {} else ") + "; }",
		"void f(int x) { " + statements("if (x) do ; while (x); else ") + "; }",
		"int f(int x) { return (" + strings.Repeat("x + ", 60_000) + "x)" + strings.Repeat(" + x", 60_000) + "; }",
		"int f(void) { int a0; " + chain("typeof(a%d) a%d;") + "struct { typeof(a20000) last; } s; }",
		chain("extern const int c%[2]d; const int c%[1]d = c%[2]d;"),
		wrapper + "int x = M(M(M(1)));",
	} {
		refused(t, sources(text), "deeper than the limit")
	}
	const fine = 1000
	succeeds(t, sources("int main(void) { int x = 0; "+strings.Repeat("if (x) x++; else ", fine)+"return "+
		strings.Repeat("(x + ", fine)+"0"+strings.Repeat(")", fine)+"; }"))
}

func TestSourcesAsSaved(t *testing.T) {
	const clean = "// Café\n#define TWICE(x) \\\n  (2 * (x))\nint f(int x) {\n  return TWICE(x);\n}\n"
	wide := func(text string, high int) string {
		var raw []byte
		for _, unit := range utf16.Encode([]rune(text)) {
			raw = append(raw, byte(unit>>(8*high)), byte(unit>>(8-8*high)))
		}
		return string(raw)
	}
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	want := load(t, sources(clean))
	for name, text := range map[string]string{
		"CRLF": crlf, "CR": strings.ReplaceAll(clean, "\n", "\r"), "BOM": "\uFEFF" + clean,
		"Latin-1": strings.ReplaceAll(clean, "é", "\xe9"), "no last newline": strings.TrimSpace(clean), "Ctrl-Z": crlf + "\x1a",
		"UTF-16LE": wide("\uFEFF"+crlf, 0), "UTF-16BE": wide("\uFEFF"+clean, 1),
		"blank after backslash": strings.ReplaceAll(clean, "\\\n", "\\ \t\n"), "form feed": clean + "\f\n",
	} {
		got := load(t, sources(text))
		if got.Functions[0].String() != want.Functions[0].String() || !strings.HasPrefix(got.Files[0].Text, "// Caf") {
			t.Errorf("%s: got\n%s%q", name, got.Functions[0], got.Files[0].Text)
		}
	}
	succeeds(t, sources("int main(void) { return sizeof \"\xe9\" != 2 || \"\xe9\"[0] != '\\xe9' || '\xe9' != -23; }"))
	refused(t, sources(wide(clean, 0)), "UTF-16 with no byte order mark")
	refused(t, sources("\x7fELF\x02\x01\x01\x00\x00\x00\x03"), "a.c:1: a NUL byte")
	refused(t, sources(strings.Repeat(" ", 64<<20+1)), "a.c: the file is larger than the limit")
}

func TestUnusualForms(t *testing.T) {
	for _, text := range []string{
		"#if 0\ndon't\n#endif\nint main(void) { return 0; }",
		"#include <assert.h>\nstatic_assert(1);\nint main(void) { return 0; }",
		"[[nodiscard, gnu::aligned(64)]] int x; enum { A __attribute__((deprecated)) }; int main(void) { return __alignof__(x) - 64; }",
		"int main(void) { switch (1) { case 1: int x = 0; return x; default: } }",
		"struct S { int a;; int b } s = {1, 2, 3}; int main(void) { return s.b - 2; }",
		"int (*pick(int a, int b))(int c, int b) { return b ? 0 : 0; } int main(void) { return pick(1, 2) != 0; }",
		"typedef struct N N; struct N { N; int; struct T { int a; }; enum { A }; struct { char c; }; } n = {1}; int main(void) { return sizeof n - n.c + A; }",
		"int é$ = 0; main() { return é$; }",
		"struct S { struct S *next, (*f)(struct S), *(all[2]); }; typedef struct U *P, F(void); struct V { P p; F *f; }; int main(void) {}",
	} {
		succeeds(t, sources(text))
	}
}

func TestIncludes(t *testing.T) {
	dir := writeFiles(t, "src/main.c", "#include <once.h>\n#include \"../inc/once.h\"\nint main(void) { return value() + FORCED - N + GONE; }\n",
		"inc/once.h", "#pragma once\nstatic int value(void) { return 1; }\n#ifndef GONE\n#define GONE 0\n#endif\n", "forced.h", "#define FORCED 2\n")
	config := cfront.Config{
		Units:    []cfront.Unit{{Path: "src/main.c", Dir: dir, IncludeDirs: []string{"inc"}, Defines: []string{"N=1", "GONE"}}},
		Defines:  []string{"N=3"},
		Includes: []string{filepath.Join(dir, "forced.h")}, Undefines: []string{"GONE"},
	}
	succeeds(t, config)
	if files := load(t, config).Files; len(files) != 2 || !strings.HasSuffix(files[1].Name, "inc/once.h") {
		t.Errorf("the files are %v", files)
	}
	refused(t, file(filepath.Join(dir, "absent.c")), "absent.c: no such file")
	refused(t, file(dir), "is a directory")
	config.Defines = []string{"1x"}
	refused(t, config, `-D "1x" is not valid`)
}

func TestHostHeaders(t *testing.T) {
	if _, err := os.Stat("/usr/include/elf.h"); err != nil {
		t.Skip("the host has no headers")
	}
	succeeds(t, sources(`#include <elf.h>
		#include <ctype.h>
		#include <klee/klee.h>
		#include <limits.h>
		#include <lutra.h>
		#include <math.h>
		#include <stdio.h>
		#include <stdlib.h>
		#include <sys/stat.h>
		int main(void) {
			char text[8];
			int n;
			snprintf(text, sizeof text, "%d", (int)sizeof(Elf64_Ehdr));
			return sscanf(text, "%d", &n) != 1 || n != 64 || !isdigit(*text) || isnan(1.0) || INT_MAX < 0 || sizeof(register_t) != 8;
		}`))
}

func TestLibraryInASystemHeader(t *testing.T) {
	const header = "# 1 \"/usr/include/all.h\"\nint seven = 7; int get(void) { return seven; } static int spare(void) { return 0; }\n"
	config := sources(header, "int get(void); int main(void) { return get() - 7; }")
	succeeds(t, config)
	if len(load(t, config).FunctionsNamed("spare")) > 0 {
		t.Error("a function that nothing uses is linked")
	}
}

func TestPreprocessedUnitKeepsItsLines(t *testing.T) {
	for _, name := range []string{"src/real.c", `C:\odd "name" é.c`} {
		config := sources(fmt.Sprintf("# 0 \"x.c\"\n# 1 \"<built-in>\" 3\nint linux;\n# 40 %q 2\nint f(void) {\n  return linux;\n}\n", name))
		config.Units[0].Path = "x.i"
		if got := load(t, config).Functions[0].Entry().Pos; got.File != name || got.Line != 41 {
			t.Errorf("got %s, want %s:41", got, name)
		}
	}
}

func TestParallelUnitsLink(t *testing.T) {
	succeeds(t, sources(
		`#include <string.h>
		static int own(void) { return 1; }
		int common, other(void), table[];
		inline int shared(void) { return 5; }
		__attribute__((weak)) int replaced(void) { return 0; }
		int main(void) {
			extern int set;
			char copy[4];
			return own() + other() + common + set + table[2] + shared() + replaced() + strlen(strcpy(copy, "abc")) != 1+2+3+4+7+5+6+100;
		}`,
		`static int own(void) { return 2; }
		int common = 3, set = 4, table[] = {0, 0, 7};
		inline int shared(void) { return 5; }
		extern int shared(void);
		int other(void) { return own(); }
		int replaced(void) { return 6; }`,
		`unsigned long strlen(const char *s) { return 100; }`))
	refused(t, sources("int f(void) { return 1; }", "\nint f(void) { return 2; }"), "b.c:2: f is defined twice; the other definition is at a.c:1")
	refused(t, sources("int f;", "int f(void) { return 2; }"), "both a function and a variable")
	refused(t, sources("int x;", "int y = ;", "int z = ;"), "b.c:1:")
}

func TestLinksOnlyWhatIsUsed(t *testing.T) {
	config := sources("#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n" +
		"int unused(void); int main(void) { return abs(-1) + atoi(\"1\") + sizeof puts(\"\") + !alloca(1); }")
	config.External = []string{"atoi"}
	p := load(t, config)
	var names []string
	for _, f := range p.Functions {
		names = append(names, f.Name)
	}
	if want := []string{"main", "abs", "atoi", "__lutra_start", "__lutra_leave"}; !slices.Equal(names, want) || !p.Functions[2].IsExternal() {
		t.Errorf("got %v, want %v with atoi external", names, want)
	}
	for name, want := range map[string]bool{"unused": true, "puts": true, "strcpy": true, "abs": false, "alloca": false} {
		if slices.Contains(p.Declared, name) != want {
			t.Errorf("%s is among the declared: want %v", name, want)
		}
	}
	if nodes := p.Inlined["alloca"]; len(nodes) != 1 || nodes[0].Kind != icfg.Alloc {
		t.Errorf("alloca is %v", nodes)
	}
}

// cancelling is a context that ends once it has been asked about so many times.
type cancelling struct {
	context.Context
	asked, limit int
}

func (c *cancelling) Err() error {
	if c.asked++; c.asked > c.limit {
		return context.Canceled
	}
	return nil
}

// Wherever in a load the context ends, little more is done.
func TestCancellation(t *testing.T) {
	config := sources(generated(3000))
	whole := &cancelling{Context: context.Background(), limit: 1 << 30}
	if _, err := cfront.Load(whole, config); err != nil {
		t.Fatal(err)
	}
	for _, limit := range []int{0, 2, 5, 7, whole.asked - 5} {
		ctx := &cancelling{Context: context.Background(), limit: limit}
		if _, err := cfront.Load(ctx, config); !errors.Is(err, context.Canceled) || ctx.asked > limit+10 {
			t.Errorf("cancelled at check %d of %d: got %v after %d", limit, whole.asked, err, ctx.asked)
		}
	}
}

func TestC23(t *testing.T) {
	config := sources(`constexpr int three = 3;
		enum colour : unsigned char { RED = three };
		thread_local alignas(64) char line[three];
		static_assert(sizeof(RED) == 1 && alignof(int) == 4);
		[[nodiscard]] static bool first(int x, int) { return x; }
		int main(void) {
			auto half = 0.5;
			int *none = nullptr, empty[line[0] + 2] = {};
			typeof_unqual(three) copy = 0b1'1;
#if 1'000 != 1000
#error
#endif
			switch (copy++) { case three: bool yes = true; return !(yes && first(1, 0) && half == 0.5 && !none && !empty[1]); }
			return 1;
		end:
		}`)
	config.Flags = []string{"-std=gnu23"}
	succeeds(t, config)
	succeeds(t, sources("int main(void) { auto old = 1.5; return old != 1; }"))
}

func TestAConstantOfLibmIsUnknown(t *testing.T) {
	p := load(t, sources("#include <math.h>\ndouble root = 1 + sqrt(2);"))
	if !p.Sites[0].Undefined || len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0], "a.c:2: the initial value of root is not known") {
		t.Errorf("undefined: %v; warnings: %q", p.Sites[0].Undefined, p.Warnings)
	}
}

func TestATypeThatOnlyTheInstalledHeadersDefine(t *testing.T) {
	if _, err := os.Stat("/usr/include/malloc.h"); err != nil {
		t.Skip("the host has no headers")
	}
	succeeds(t, sources("#include <malloc.h>\nint main(void) { return sizeof(struct mallinfo) != 40; }"))
}
