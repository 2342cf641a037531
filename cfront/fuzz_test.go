package cfront_test

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/icfg"
)

var mutants = flag.Int("mutants", 400, "how many damaged programs to load")

func seeds() []string {
	return []string{
		"struct S { int a : 3; union { char c[2]; long l; }; } s = {1, {.l = 2}}; int f(void) { s = (struct S){s.a}; return s.a++; }",
		"typedef int T[2]; enum E { A = 1 << 2 } e; int f(int n, T t, ...) { int v[n]; switch (n) { case A: goto l; } l: return sizeof v; }",
		"#define M(x, ...) x##x #x\ndouble d = 1.5L; int g(a) float a; { return _Generic(a, float: ({ d * a; }), default: 0) ?: L'a'; }",
		"int (*p)(void), x __attribute__((aligned(8))); void h(void) { for (int i = 0; i < 2 && p(); i++) do *&x += (char){i}; while (!x); }",
		"typedef struct N N; struct N { N *next; typeof(const N *) up; char s[4]; } n[] = {[1] = {n, 0, \"ab\"}}; N k(N a) { return a.up ? a : *n; }",
		"_Complex float z = 1i; _Atomic long c; int m(__int128 w, long double e) { z *= __real__ z + e; return __sync_fetch_and_add(&c, w) + __builtin_add_overflow(w, c, &c); }",
		"typedef int V __attribute__((vector_size(8))); V v = {1}; void q(int n) { void g(void) { n++; } __auto_type a = &&l; asm(\"x\" : \"=r\"(v[n]) : \"m\"(v)); l: goto *a; }",
		"int nondet_int(); int c(char *p, int n) __CPROVER_requires(__CPROVER_is_fresh(p, n)) __CPROVER_ensures(__CPROVER_old(*p) <==> __CPROVER_return_value) { while (n--) __CPROVER_assigns(n) __CPROVER_loop_invariant(n >= 0) assert(__CPROVER_forall { int i; 0 <= i && i < 4 ==> p[i] == 0 }); return __CPROVER_exists { char k; k > n && __CPROVER_r_ok(p + k, nondet_int()) }; }",
		"constexpr bool t = true; union U { int i; void *p; } u(union U w) { static void *s[] = {s, nullptr}; return t ? (union U)1 : u(__builtin_isnan(1.5f)); }",
	}
}

// loadsOrSaysWhy requires a valid program, or an error with a place.
func loadsOrSaysWhy(t *testing.T, text string) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	config := sources(text)
	config.Contracts.Loops = true
	if strings.Contains(text, "int c(") {
		config.Contracts.Enforce = "c"
	}
	program, err := cfront.Load(ctx, config)
	if err == nil {
		err = icfg.Verify(program)
	} else if fault, ok := errors.AsType[*cfront.Error](err); ok && !strings.Contains(fault.Message, "cannot be translated") {
		return
	}
	if err != nil {
		t.Fatalf("%s\n%v", text, err)
	}
}

// Changing whole tokens gets further into the front end than changing bytes does.
func TestDamagedPrograms(t *testing.T) {
	r, token := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile(`L'a'|\d[\w.]*|\w+|\.\.\.|"\w*"|[-+<#&]+|[^ ]`)
	all := token.FindAllString(strings.Join(seeds(), " "), -1)
	for i := range *mutants {
		tokens := token.FindAllString(seeds()[i%len(seeds())], -1)
		for range 1 + r.IntN(2) {
			at := r.IntN(len(tokens))
			tokens = slices.Replace(tokens, at, at+r.IntN(2), all[r.IntN(len(all)):][:r.IntN(2)]...)
		}
		loadsOrSaysWhy(t, strings.ReplaceAll(strings.Join(tokens, " "), "M (", "M("))
	}
}

func FuzzLoad(f *testing.F) {
	for _, seed := range seeds() {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "include") || strings.Contains(text, "line") {
			t.Skip("it might read the host's files")
		}
		loadsOrSaysWhy(t, text)
	})
}
