package cfront_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lutra/lutra/cfront"
)

// builtinRow says how to call the builtins whose names match. In each call, F is the
// builtin; x, y and z are variables of the types X, Y and Z; and r is a union whose
// members are named after types. The result, its size and r are compared with gcc's.
type builtinRow struct {
	names string
	types []string // "X,Y,Z"
	calls []string
}

func builtinRows() []builtinRow {
	integers := []string{"signed char", "unsigned short", "int", "unsigned", "long long", "unsigned long long", "_Bool"}
	mixed := []string{"signed char,unsigned,short", "unsigned long long,int,long long", "long long,long long,unsigned char", "unsigned,unsigned,unsigned long long"}
	floats := []string{"float", "double", "long double"}
	floatPairs := []string{"float,double", "long double,float", "double,int"}
	atomics := []string{"signed char,long long", "unsigned short,int", "int,unsigned long long", "long long,unsigned", "char *,long"}
	return []builtinRow{
		{`bswap\d+|(popcount|parity|ffs|clrsb)l*`, integers, []string{"F(x)"}},
		{`(clz|ctz)l*`, integers, []string{"(unsigned)x ? F(x) : -1"}}, // undefined for zero
		{`(add|sub|mul)_overflow`, mixed, []string{"F(x, y, (Z *)&r)"}},
		{`(add|sub|mul)_overflow_p`, mixed, []string{"F(x, y, z)", "F(x, y, bits.five)"}},
		{`[su](add|sub|mul)l*_overflow`, mixed[:2], []string{"F(x, y, (Z *)&r)"}},
		{`expect`, integers, []string{"F(x, 1)", "F(x / 3.0 > 9 ? 2.5 : 0.5, r.bytes[0]++)"}},
		{`expect_with_probability`, integers, []string{"F(x, 1, 0.5)"}},
		{`assume_aligned`, integers[:1], []string{"(char *)F(&r.bytes[2], 1) - (char *)&r"}},
		{`prefetch`, integers[:1], []string{"(F(&r.bytes[r.bytes[0]++]), 0)"}},
		{`__clear_cache`, integers[:1], []string{"(F(&r.bytes[r.bytes[0]++], &r), 0)"}},
		{`trap|unreachable`, integers[:1], []string{"x == 42 ? (F(), 1) : 0"}},
		{`alloca`, integers[:2], []string{"((char *)F((x & 7) + 1.5))[x & 7] = 1"}},
		{`constant_p`, integers[:1], []string{"F(x)", "F(1.5 * 2)", `F("a")`, "F(sizeof x)", "F(&r)", "F(r.bytes[0]++)", "F(0 && x)"}},
		{`choose_expr`, integers[:3], []string{"F(sizeof x - 1, x, 1.5)", "F(0, r.bytes[0], r.bytes[1]) = x"}},
		{`types_compatible_p`, append(floats, "const int", "char *", "const char *", "enum e"), []string{
			"F(X, int)", "F(X, unsigned)", "F(X, double)", "F(X *, int *)", "F(X[], char *[2])", "F(typeof(X) (*)(X), int (*)(int))",
		}},
		{`(dynamic_)?object_size`, integers[:1], []string{
			"F(&x, 0)", "F(r.bytes + 3, 0)", "F(&outer.name[1], 0)", "F(outer.name, 1)", "F(&outer.name[2], 3)", `F("abc", 2)`,
			"F(unknown, 0)", "F(unknown, 2)",
		}},
		{`classify_type`, append(floats, "_Bool", "char *", "enum e", "double _Complex"), []string{"F(x)", "F(r)", "F(bits)", "F(r.bytes)", "F(main)"}},
		{`isnan|isfinite|isnormal|isinf_sign`, floats, []string{"F(x)"}},
		{`isinf|signbit`, floats, []string{"!F(x)"}}, // only whether the result is zero is specified
		{`(isnan|isinf|signbit)[fl]|finite[fl]?`, append(floats, "int"), []string{"!F(x)"}},
		{`fpclassify`, floats, []string{"F(1, 2.5, 3L, 'a', -1, x)"}},
		{`is(greater|less)(equal)?|islessgreater|isunordered`, floatPairs, []string{"F(x, y)"}},
		{`(inf|huge_val)[fl]?`, floats[:1], []string{"F()"}},
		{`nan[fl]?`, floats[:1], []string{`F("")`}},
		{`fabs[fl]?`, append(floats, "long long"), []string{"F(x)"}},
		{`(creal|cimag|conj)[fl]?`, floatPairs, []string{"F(x)", "F(__builtin_complex(x, (X)y))"}},
		{`complex`, floatPairs, []string{"F(x, (X)y)"}},
		{`__sync_synchronize`, integers[:1], []string{"(F(), 0)"}},
		{`__atomic_(thread|signal)_fence`, integers[:1], []string{"(F(5), 0)"}},
		{`__atomic_(always|is)_lock_free`, integers[:5], []string{"F(sizeof x, 0)"}},
		{`__sync_(fetch_and_\w+|\w+_and_fetch|lock_test_and_set)`, atomics, []string{"(*(X *)&r = x, F((X *)&r, y))"}},
		{`__atomic_(fetch_\w+|\w+_fetch|exchange_n)`, atomics, []string{"(*(X *)&r = x, F((X *)&r, y, 5))"}},
		{`__sync_(val|bool)_compare_and_swap`, atomics, []string{"(*(X *)&r = x, F((X *)&r, y, 300))"}},
		{`__sync_lock_release`, atomics, []string{"(F((X *)&r), 0)"}},
		{`__atomic_load_n`, atomics, []string{"F((X *)&r, 5)"}},
		{`__atomic_store_n`, atomics, []string{"(F((X *)&r, y, 5), 0)"}},
		{`__atomic_clear`, atomics, []string{"(F((X *)&r, 5), 0)"}},
		{`__atomic_test_and_set`, atomics, []string{"(r.bytes[0] = !x, F((X *)&r, 5))"}},
		{`__atomic_compare_exchange_n`, atomics, []string{"(*(X *)&r = x, ((X *)&r)[1] = y, F((X *)&r, (X *)&r + 1, 300, 0, 5, 5))"}},
		{`__atomic_(load|store)`, append(floats[:2:2], "short"), []string{"(*(X *)&r = x, F((X *)&r, (X *)&r + 1, 5), 0)"}},
		{`__atomic_exchange`, append(floats[:2:2], "short"), []string{"(F((X *)&r, &(X){x}, (X *)&r + 1, 5), 0)"}},
		{`__atomic_compare_exchange`, []string{"float,float", "double,double", "short,int"}, []string{
			"(*(X *)&r = x, ((X *)&r)[1] = y, F((X *)&r, (X *)&r + 1, &(X){3}, 0, 5, 5))",
		}},
	}
}

const builtinDriver = `#include <stdio.h>
enum e { E };
union { unsigned char bytes[16]; long long words[2]; } __attribute__((aligned(16))) r;
struct { int five : 5; } bits;
struct { char name[6]; int after; } outer;
char *unknown;
int main(void);
static const long long integers[] = {0, 1, -1, 200, -32768, 0x7fffffff, 0x100000000, 0x8000000000000000};
static const double floats[] = {0, -0.0, -2.5, 1e-40, 1e-310, 1e300, -1 / 0.0, __builtin_nan("")};
static unsigned long long hash;
static void note(unsigned long long n) { hash = (hash ^ n ^ hash >> 29) * 0x100000001b3; }
static void real(double x) { union { double x; unsigned long long n; } u = {x}; note(x != x ? 1 : u.n); }
static void number(double _Complex z) { real(__real__ z), real(__imag__ z); }
static void pointer(void *p) { note((unsigned long)p); }
#define NOTE(v) _Generic(v, float: number, double: number, long double: number, float _Complex: number, \
	double _Complex: number, long double _Complex: number, char *: pointer, default: note)(v)
#define PICK(T, i) _Generic((T)0, float: floats[i], double: floats[i], long double: floats[i], default: integers[i])
#define TRY(label, pairs, call) hash = 0; \
	for (int i = 0; i < (pairs ? 64 : 8); i++) { \
		X x = (X)PICK(X, i % 8); Y y = (Y)PICK(Y, i / 8); Z z = 0; \
		r.words[0] = r.words[1] = 0x0102030405060708; \
		__auto_type result = (call); \
		NOTE(result), note(sizeof result), note(r.words[0]), note(r.words[1]); \
	} \
	printf("%s: %llx\n", label, hash);
`

// Each builtin must do what gcc's does, with operands of other types than its own too.
func TestEveryBuiltinAgainstGCC(t *testing.T) {
	var body strings.Builder
	rows, used := builtinRows(), map[string]bool{}
	usesY := regexp.MustCompile(`\by\b`)
	for _, row := range rows {
		matches := regexp.MustCompile(`^(__builtin_)?(` + row.names + `)$`)
		for _, types := range row.types {
			xyz := append(strings.Split(types, ","), "int", "int")
			fmt.Fprintf(&body, "{ typedef typeof(%s) X; typedef %s Y; typedef %s Z;\n", xyz[0], xyz[1], xyz[2])
			for _, name := range cfront.BuiltinNames() {
				if !matches.MatchString(name) {
					continue
				}
				used[name] = true
				for _, call := range row.calls {
					call = strings.ReplaceAll(call, "F(", name+"(")
					fmt.Fprintf(&body, "TRY(%q, %d, %s)\n", call+" with "+types, len(usesY.FindAllString(call, 1)), call)
				}
			}
			body.WriteString("}\n")
		}
	}
	for _, name := range cfront.BuiltinNames() {
		if !used[name] {
			t.Errorf("%s has no row", name)
		}
	}
	dir := writeFiles(t, "builtins.c", builtinDriver+"int main(void) {\n"+body.String()+"}\n")
	compareWithGCC(t, filepath.Join(dir, "builtins.c"))
}
