package syntax_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra/cfront/internal/cpp"
	"github.com/lutra/lutra/cfront/internal/syntax"
)

// parse reads a unit in which the lines after `#line 1 "system.h"` are a system header's.
func parse(t *testing.T, text string) (*syntax.Unit, error) {
	file, err := cpp.Lex("a.c", text)
	if err != nil {
		t.Skip(err)
	}
	never := func(string) bool { return false }
	source, err := cpp.Run(t.Context(), cpp.Config{
		Open: func(string) (*cpp.File, error) { return nil, nil }, HasBuiltin: never, HasAttribute: never,
	}, file)
	if err != nil {
		t.Skip(err)
	}
	return syntax.Parse(t.Context(), source, syntax.Config{IsSystemHeader: func(name string) bool { return name == "system.h" }})
}

func mustParse(t *testing.T, text string) *syntax.Unit {
	t.Helper()
	u, err := parse(t, text)
	if err != nil || u == nil {
		t.Fatalf("%s\n%v", text, err)
	}
	return u
}

// spell describes derivations from the name inwards.
func spell(steps []syntax.Derivation) string {
	var words []string
	for _, step := range slices.Backward(steps) {
		switch step.Kind {
		case syntax.Pointer:
			words = append(words, "pointer")
		case syntax.Array:
			words = append(words, "array")
		case syntax.Function:
			var params []string
			for _, p := range step.Params {
				params = append(params, strings.TrimSpace(p.Name+" "+spell(p.Type.Derived)))
			}
			words = append(words, "function("+strings.Join(params, ", ")+")")
		}
	}
	return strings.Join(words, " ")
}

func declarators() map[string]string {
	return map[string]string{
		"int *x[2];":                                    "array pointer",
		"int (*x)[2];":                                  "pointer array",
		"int (*(*x)(int a))(int b);":                    "pointer function(a) pointer function(b)",
		"void x(int (*(*)(int a))[3]);":                 "function(pointer function(a) pointer array)",
		"void x(int (T), int (a), T T, int ([2]));":     "function(function(), a, T, array)",
		"void x(int a[static const 2], int [*]);":       "function(a array, array)",
		"int (__attribute__((unused)) *const x)(a, b);": "pointer function(a, b)",
		"[[gnu::unused]] int x [[maybe_unused]] [2];":   "array",
	}
}

func TestDeclarators(t *testing.T) {
	for text, want := range declarators() {
		if got := spell(mustParse(t, "typedef int T; "+text).Decls[0].Type.Derived); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", text, got, want)
		}
	}
}

func TestKeywordsOfOtherDialectsStayNames(t *testing.T) {
	for _, text := range []string{
		"typedef enum { false, true } bool; bool b = true;",
		"int nullptr, constexpr, thread_local, alignas, typeof, asm; int f(void) { return asm + typeof * constexpr; }",
		"typedef float _Float32; struct { int bool, alignof; } s;",
		"static thread_local bool b = true; constexpr int n = alignof(int); alignas(8) typeof_unqual(n) m; static_assert(n);",
	} {
		mustParse(t, text)
	}
}

func TestUnusedSystemDeclarationsAreDropped(t *testing.T) {
	u := mustParse(t, `#line 1 "system.h"
		struct used; struct unused { int a; }; enum { A, B }; typedef struct used *handle;
		int spare(struct unused *), helper(void); int other(void);
		static inline int inner(handle h) { return B + other(); }
		static inline int idle(void) { return helper(); }
		struct used { int b; };
		int defined = 1;
		#line 1 "a.c"
		int main(void) { return inner(0); }`)
	var kept []string
	for _, d := range u.Decls {
		kept = append(kept, d.Name)
	}
	for _, d := range u.Definitions {
		if tag, ok := d.(*syntax.Tag); ok {
			kept = append(kept, "tag "+tag.Name)
		}
	}
	for _, c := range [][2][]string{
		{kept, {"other", "inner", "defined", "main", "tag ", "tag used"}},
		{u.Dropped, {"spare", "helper", "idle"}},
		{u.Uses, {"inner", "other"}},
	} {
		if !slices.Equal(c[0], c[1]) {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range declarators() {
		f.Add("typedef int T; " + text)
	}
	f.Add(`int f(a) char a; { l: for (struct { int i : 2; } s = {.i = 1};;) asm goto("" : : "r"(a ?: ({ 1; })) : : l); }`)
	f.Fuzz(func(t *testing.T, text string) {
		u, err := parse(t, text)
		if fault, ok := errors.AsType[*syntax.Error](err); err != nil && (!ok || fault.Pos.Line < 1) {
			t.Fatalf("the error has no place: %v", err)
		}
		if err != nil {
			return
		}
		for _, d := range u.Decls {
			if d.Init != nil && d.Init.X != nil && u.Describe(d.Init.X.Extent()).Text == "" {
				t.Errorf("the initialiser of %s has no text", d.Name)
			}
		}
	})
}
