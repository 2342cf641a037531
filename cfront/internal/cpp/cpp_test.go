package cpp

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
)

// run preprocesses text, which may include the headers.
func run(ctx context.Context, text string, headers map[string]string) (*Output, error) {
	file, err := Lex("a.c", text)
	if err != nil {
		return nil, err
	}
	lexed := map[string]*File{}
	config := Config{
		Dirs:         []Dir{{Path: "one"}, {Path: "two"}},
		HasBuiltin:   func(name string) bool { return name == "__builtin_trap" },
		HasAttribute: func(name string) bool { return name == "packed" },
		Open: func(name string) (file *File, err error) {
			if text, ok := headers[name]; ok && lexed[name] == nil {
				lexed[name], err = Lex(name, text)
			}
			return lexed[name], err
		},
	}
	return Run(ctx, config, file)
}

func words(out *Output) string {
	texts := make([]string, len(out.Tokens))
	for i, t := range out.Tokens {
		texts[i] = t.Text
	}
	return strings.Join(texts, " ")
}

func TestExpansion(t *testing.T) {
	headers := map[string]string{
		"one/h.h": "first\n#include_next <h.h>", "two/h.h": "second", "h.h": "beside",
		"once.h": "#pragma once\nonce", "one/sub/a.h": `#include "b.h"`, "one/sub/b.h": "__FILE__ __INCLUDE_LEVEL__", "/abs.h": "absolute",
	}
	for _, c := range [][2]string{
		{"#define OP(o) a o##= 2\nOP(+) OP(<<)", "a += 2 a <<= 2"},
		{"#define T(a,b,c) x a##b##c\nT(,,5) T(1,,) T(,,) T(.,5,e3)", "x 5 x 1 x x .5e3"},
		{"#define D(f, rest...) g(f, ## rest)\nD(1) D(1,2,3) D(1,)", "g ( 1 ) g ( 1 , 2 , 3 ) g ( 1 , )"},
		{"#define D(...) g(0,##__VA_ARGS__)\nD() D(D(1))", "g ( 0 ) g ( 0 , D ( 1 ) )"},
		{"#define E\n#define O(a, ...) a __VA_OPT__(, (a) ## __VA_OPT) #__VA_ARGS__\nO(1) O(1, E)", `1 "" 1 "E"`},
		{"#define O(a, ...) f(a __VA_OPT__(,) __VA_ARGS__) #__VA_OPT__(a b)\nO(1) O(1,2)", `f ( 1 ) "" f ( 1 , 2 ) "1 b"`},
		{"#define S(x) #x\n#define X(x) S(x)\n#define P a+ b\nS( a  \"b\\n\"\n'\"' ) X((P)) X(- P)", `"a \"b\\n\" '\"'" "(a+ b)" "- a+ b"`},
		{"#define x 1 + x\n#define f(a) a f(a)\nf(x) f", "1 + x f ( 1 + x ) f"},
		{"#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g"},
		{"#define id(a) a\n#define call id\ncall\n(1) id(id)(2) id(call(3))", "1 id ( 2 ) 3"},
		{"#define E()\n#define LATER(m) m E()\n#define A() done\n#define id(a) a\nLATER(A)() id(LATER(A)())", "A ( ) done"},
		{"#define f(a, b) b\nf((1,2),\n#ifdef f\nyes\n#endif\n)", "yes"},
		{"#define F (a)\n#define G() 1\nF G() G", "( a ) 1 G"},
		{"#if 0\nit's \"\n#bogus\n#line 9\n#if 1/0\n#endif\n#elif 1\n__LINE__\n#elif 1/0\n#else\nno\n#endif", "8"},
		{"#if -1 < 0u || 1 << 63 > 0 || (1 ? -1 : 0u) < 0 || -7 / 2 != -3 || '\\377' > 0 || 0 && 1 / 0\nno\n#else\nyes\n#endif", "yes"},
		{"#define D defined(D) && !defined E\n#if D && 2 + 3 * 4 == 14 && (8 >> 1 | 1) == 5 && !unknown\nyes\n#endif", "yes"},
		{"#if __has_include(<h.h>) && !__has_include(\"no.h\") && __has_builtin(__builtin_trap) && !__has_attribute(x)\nyes\n#endif", "yes"},
		{"#include <h.h>\n#define H \"h.h\"\n#include H\n#define G <sub/a.h>\n#include G\n#include \"/abs.h\"", `first second beside "one/sub/b.h" 2 absolute`},
		{"#include \"once.h\"\n#include \"./once.h\"", "once"},
		{"#define N 40\n#line N \"b.y\"\n__LINE__ __FILE__\n# 7 \"c\\\\d\" 3\n__LINE__ __FILE__", `40 "b.y" 7 "c\\d"`},
		{"a\\\nb \\ \t\n__LINE__ /*\n*/ __LINE__ // \\\nhidden\n__LINE__", "ab 3 4 6"},
		{"#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA _Pragma(\"pop_macro(\\\"A\\\")\") A __COUNTER__ __COUNTER__", "A 1 0 1"},
		{"%:define A <: :> <% %>\nA 1e+3 a+++b 0x1p-2 1..x u8\"a\"", `[ ] { } 1e+3 a ++ + b 0x1p-2 1..x u8"a"`},
	} {
		if out, err := run(t.Context(), c[0], headers); err != nil {
			t.Errorf("%s\n%v", c[0], err)
		} else if got := words(out); got != c[1] {
			t.Errorf("%s\ngot  %s\nwant %s", c[0], got, c[1])
		}
	}
}

// doubling defines M0 to M40, each of which stands for two of the one before.
func doubling(first, format string) string {
	text := first + "\n"
	for i := 1; i <= 40; i++ {
		text += fmt.Sprintf(format+"\n", i, i-1)
	}
	return text
}

func TestErrors(t *testing.T) {
	headers := map[string]string{"self.h": "\n#include \"self.h\"", "open.h": "#if 1"}
	for i := range 40 {
		headers[fmt.Sprint(i)] = fmt.Sprintf("#include \"%d\"\n#include \"%[1]d\"", i+1)
	}
	headers["40"] = ""
	var chain strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&chain, "#define M%d f(M%d)\n", i+1, i)
	}
	for _, c := range [][2]string{
		{"\n#inclde <a.h>", "a.c:2: #inclde is not a directive"},
		{"#include <no.h>", "a.c:1: the header no.h is not found"},
		{"#include", "a.c:1: #include needs"},
		{"#include \"self.h\"", "self.h:2: includes nest deeper"},
		{"#include \"open.h\"\n#endif", "a.c:2: #endif without #if"},
		{"#include \"open.h\"", "open.h:1: this conditional has no #endif"},
		{"#if 1\n#else\n#elif 1\n#endif", "a.c:3: #elif after #else"},
		{"\n/* open", "a.c:2: unterminated comment"},
		{"#error  stop  here", "a.c:1: #error stop here"},
		{"#if 1 +\n#endif", "a.c:1: this condition is cut short"},
		{"#if 1.5\n#endif", "a.c:1: 1.5 is not an integer"},
		{"#if 1 % 0\n#endif", "a.c:1: this condition divides by zero"},
		{"#define f(a, a) 1", "a.c:1: the parameters of this macro are malformed"},
		{"#define f(a) #b", `a.c:1: "#" is not followed`},
		{"#define f(a) a\nf(1,2)", "a.c:2: the macro f takes 1 arguments, and is given 2"},
		{"#define f(a) a\nf(1", "a.c:2: the arguments of the macro f have no end"},
		{"#define f(a) a##+\nf(x)", "a.c:2: pasting x and +"},
		{doubling("#define M0", "#define M%d M%d M%[2]d") + "M40", "a.c:42: macros or includes expand to more than the limit"},
		{"#define P(a) a##a\n" + doubling("#define M0(a) P(a)", "#define M%d(a) M%d(M%[2]d(a))") + "M40(x)", "more text than the limit"},
		{"#include \"0\"", "expand to more than the limit"},
		{"#if " + strings.Repeat("(", 100000) + "\n#endif", "nests deeper than the limit"},
		{"#define f(a) a\n" + chain.String() + "M5000", "macro arguments nest deeper than the limit"},
	} {
		if _, err := run(t.Context(), c[0], headers); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.60s\ngot  %v\nwant %s", c[0], err, c[1])
		}
	}
}

func TestStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := run(ctx, doubling("#define M0", "#define M%d M%d M%[2]d")+"M20", nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzRun(f *testing.F) {
	f.Add("#define f(a, ...) #a a##a __VA_OPT__(,) f\nf(1, 2)\n#if defined f && 'a' > 1 ? 2 : 3\n_Pragma(\"once\")\n#else\n#endif\n")
	f.Add("#line 3 \"x\"\n#include \"h\"\n#pragma push_macro(\"a\")\n#if __has_include(<h>)\n#endif\n")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := run(t.Context(), text, map[string]string{"h": "#define h h(\n"}); err != nil {
			if _, ok := errors.AsType[*Error](err); !ok {
				t.Errorf("an error without a place: %v", err)
			}
		}
	})
}
