package cfront_test

import (
	"encoding/binary"
	"flag"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/machine"
	"github.com/lutra/lutra/internal/machine/crosstest"
)

var (
	updateLayouts = flag.Bool("update-layouts", false, "ask gcc 12 and Debian's cross compilers for testdata/layouts.txt anew")
	layoutSeed    = flag.Uint64("layout-seed", 1, "with -update-layouts, the seed of the random types")
	layoutCount   = flag.Int("layout-count", 40, "with -update-layouts, the number of random types")
)

// layoutQuestions writes random types, and constants that show their layouts. The array
// "numbers" holds the value of each question. The variable bitN has only one bit-field set.
func layoutQuestions(r *rand.Rand, count int) (text string, questions []string, bitFields int) {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	var b strings.Builder
	b.WriteString(`#include <float.h>
		#include <stdarg.h>
		#include <stddef.h>
		#include <stdint.h>
		enum small { A = 200 }; enum medium { B = -200 }; enum large { C = 70000 }; enum huge { D = 1LL << 40 };
		typedef struct { char c; } __attribute__((aligned)) widest;
	`)
	const kind = `_Generic((%s)0, char: 1, signed char: 2, unsigned char: 3, short: 4, unsigned short: 5, int: 6, unsigned: 7, long: 8, unsigned long: 9, default: 10)`
	for _, t := range strings.Split("size_t,ptrdiff_t,wchar_t,int32_t,uint32_t,int64_t,intptr_t,int_fast8_t,uint_fast16_t,int_least32_t,intmax_t,"+
		"enum small,enum medium,enum large,enum huge,__typeof__(L'a'),__typeof__(INT32_MAX),__typeof__(UINTPTR_MAX),__typeof__(UINT32_C(1))", ",") {
		questions = append(questions, fmt.Sprintf(kind, t))
	}
	for _, t := range strings.Split("long,long long,double,long double,va_list,max_align_t,widest,wchar_t", ",") {
		questions = append(questions, "sizeof("+t+")", "_Alignof("+t+")")
	}
	questions = append(questions, `'\xff'`, "(char)-1", "WCHAR_MIN", "WCHAR_MAX", "INT_FAST8_MAX", "LDBL_MANT_DIG", "DECIMAL_DIG", `sizeof L"ab"`,
		"_Generic(1.0 + 1.0L, double: 1, long double: 2)")
	integers, last := []string{"char", "_Bool", "short", "unsigned short", "int", "long", "long long", "unsigned long long"}, "float"
	for i := range count {
		keyword := pick("struct", "struct", "struct", "union")
		name, members, variables := fmt.Sprintf("%s s%d", keyword, i), "", ""
		questions = append(questions, "sizeof("+name+")", "_Alignof("+name+")")
		for j := range 1 + r.IntN(5) {
			attribute := pick("", "", "", "", "", "", "", "__attribute__((packed))", "__attribute__((aligned("+pick("1", "2", "8", "32")+")))")
			k := r.IntN(len(integers))
			width := r.IntN([]int{8, 1, 16, 16, 32, 32, 64, 64}[k] + 1)
			switch {
			case r.IntN(2) == 0:
				t := pick(integers[k], integers[k], "double", "long double", "void *", "enum small", "enum medium", "wchar_t", last)
				members += fmt.Sprintf("%s m%d%s %s; ", t, j, pick("", "", "[3]"), attribute)
				questions = append(questions, fmt.Sprintf("offsetof(%s, m%d)", name, j))
			case width == 0 || r.IntN(4) == 0:
				members += fmt.Sprintf("%s : %d; ", integers[k], width*r.IntN(2))
			default:
				members += fmt.Sprintf("%s m%d : %d %s; ", integers[k], j, width, attribute)
				variables += fmt.Sprintf("const %s bit%d = {.m%d = 1};\n", name, bitFields, j)
				bitFields++
			}
		}
		own := pick("", "", "", "", "__attribute__((packed))", "__attribute__((aligned))", "__attribute__((packed, aligned(4)))")
		fmt.Fprintf(&b, "#pragma pack(%s)\n%s { %s char z; } %s;\n%s", pick("", "", "", "", "", "1", "2", "4"), name, members, own, variables)
		last = pick(name, "float")
	}
	return b.String() + "const int numbers[] = {\n" + strings.Join(questions, ",\n") + "};\n", questions, bitFields
}

// layoutAnswers reads the answers off the initial values of the variables.
func layoutAnswers(values map[string][]byte, questions, bitFields int) (answers []string) {
	numbers := append(values["numbers"], make([]byte, 4*questions)...)
	for i := range questions {
		answers = append(answers, fmt.Sprint(int32(binary.LittleEndian.Uint32(numbers[4*i:]))))
	}
	for i := range bitFields {
		bytes := slices.Clone(values[fmt.Sprint("bit", i)])
		slices.Reverse(bytes)
		answers = append(answers, fmt.Sprint(new(big.Int).SetBytes(bytes).TrailingZeroBits()))
	}
	return answers
}

// assembledValues reads the data that gcc wrote as assembly.
func assembledValues(assembly string) map[string][]byte {
	sizes := map[string]int{"byte": 1, "value": 2, "short": 2, "hword": 2, "half": 2, "2byte": 2, "long": 4, "word": 4, "4byte": 4, "quad": 8, "xword": 8, "dword": 8, "8byte": 8}
	values, label := map[string][]byte{}, ""
	for _, match := range regexp.MustCompile(`(?m)^(\w+):|^\s+\.(\w+)\s+(-?\w+)$`).FindAllStringSubmatch(assembly, -1) {
		switch n, _ := strconv.ParseInt(match[3], 0, 64); {
		case match[1] != "":
			label = match[1]
		case match[2] == "zero" || match[2] == "space":
			values[label] = append(values[label], make([]byte, n)...)
		default:
			values[label] = append(values[label], binary.LittleEndian.AppendUint64(nil, uint64(n))[:sizes[match[2]]]...)
		}
	}
	return values
}

// Each line of the file has a triple, flags, a colon, and gcc's answers.
func TestLayoutsOfOtherMachines(t *testing.T) {
	const path = "testdata/layouts.txt"
	recorded, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	text, questions, bitFields := layoutQuestions(rand.New(rand.NewPCG(*layoutSeed, 2)), *layoutCount)
	var updated strings.Builder
	for line := range strings.Lines(string(recorded)) {
		command, answers, _ := strings.Cut(line, ":")
		words, want := strings.Fields(command), strings.Fields(answers)
		if *updateLayouts {
			assembly := crosstest.Compile(t, words[0], text, slices.Concat(words[1:], []string{"-S", "-ffreestanding"})...)
			want = layoutAnswers(assembledValues(assembly), len(questions), bitFields)
			fmt.Fprintf(&updated, "%s: %s\n", command, strings.Join(want, " "))
		}
		config := sources(text)
		config.Triple, config.Flags = words[0], words[1:]
		values := map[string][]byte{}
		for _, site := range load(t, config).Sites {
			values[site.Name] = site.Init
		}
		for i, got := range layoutAnswers(values, len(questions), bitFields) {
			if got != want[i] {
				question := fmt.Sprint("bit", i-len(questions))
				if i < len(questions) {
					question = questions[i]
				}
				definition := regexp.MustCompile(`.*\n.* ` + regexp.MustCompile(`s\d+|$`).FindString(question) + ` \{.*`).FindString(text)
				t.Errorf("%s: %s is %s, and gcc says %s\n%s", command, question, got, want[i], definition)
				break
			}
		}
	}
	if *updateLayouts {
		if err := os.WriteFile(path, []byte(updated.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// The models must work with each machine's char, wchar_t, va_list and long double.
func TestLibraryOnEveryMachine(t *testing.T) {
	for _, triple := range machine.Triples() {
		config := file("testdata/machines/library.c")
		config.Triple = triple
		if e := execute(t, config); e.refused != nil || e.wrong != "" {
			t.Errorf("%s: %+v", triple, e)
		}
	}
}

// Nothing may compute with a long double of 128 bits as if it were the x87's.
func TestQuadruplePrecisionIsRefused(t *testing.T) {
	for _, statement := range []string{"x = 1", "x = 1.5L", "return x > x", "x = -x", "return x", "return !x", "x = fabsl(x)", "return isnan(x)", `printf("%Lf", x)`,
		`x = strtold("1", 0)`, `sscanf("1", "%Lf", &x)`, "x = HUGE_VALL", "x = floorl(x)", "return signbit(x)", "return (double)LDBL_MAX > 0"} {
		config := sources("#include <float.h>\n#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\nlong double x;\nint main(void) { long double y = x; x = y; " + statement + "; }")
		config.Triple = "aarch64-linux-gnu"
		if e := execute(t, config); e.refused == nil || !strings.Contains(e.refused.Error(), "long double of 128 bits") {
			t.Errorf("%s: %v %s", statement, e.refused, e.wrong)
		}
	}
}

// A model must not fill a structure that another library's header lays out.
func TestModelsThatNeedTheirOwnHeaders(t *testing.T) {
	const newlib = "struct stat { short mode; } s; int stat(const char *, struct stat *); long long time(long long *), now;\n"
	for _, c := range []struct{ triple, call, want string }{
		{"aarch64-linux-gnu", `stat(".", &s)`, "stat has no body"}, {"arm-none-eabi", "time(&now)", "time has no body"},
	} {
		config := sources(newlib + "int main(void) { " + c.call + "; }")
		config.Triple = c.triple
		if e := execute(t, config); e.refused == nil || !strings.Contains(e.refused.Error(), c.want) {
			t.Errorf("%s: %v %s", c.call, e.refused, e.wrong)
		}
	}
}

func TestOrderOfArguments(t *testing.T) {
	for triple, first := range map[string]string{"i686-linux-gnu": "2", "arm-none-eabi": "1", "aarch64-linux-gnu": "1", "riscv64-linux-gnu": "1"} {
		config := sources("int n; int next(void) { return ++n; } int first(int a, int b) { return a; } int main(void) { return first(next(), next()) != " + first + "; }")
		config.Triple = triple
		succeeds(t, config)
	}
}

func TestAConcreteRunSaturatesOffX86(t *testing.T) {
	config := sources(`double large = 1e30, zero; float low = -300;
		int main(void) { return (int)large != 0x7fffffff || (unsigned long long)large != ~0ULL || (signed char)low != -128 || (unsigned)low || (int)(zero / zero); }`)
	config.Triple = "aarch64-linux-gnu"
	succeeds(t, config)
}

func TestHintInstructions(t *testing.T) {
	for statement, isHint := range map[string]bool{
		`"pause"`: true, `"rep; nop" ::: "memory"`: true, `"lock; addl $0,0(%%rsp)" ::: "memory"`: true, `"mfence\n\tsti"`: true,
		`"cpsid i" ::: "memory"`: true, `"dsb 0xF\n isb @ flush"`: true, `"WFI"`: true, `"dmb ish"`: true, `"MSR primask, %0" :: "r"(x)`: true,
		`"mrs %0, PRIMASK" : "=r"(x)`: true, `"mov %0, %1\n msr basepri, %0\n isb" : "=r"(x) : "i"(80)`: true, `"msr daifset, #2"`: true,
		`"fence rw, rw"`: true, `"csrci mstatus, 8"`: true, `"csrrci %0, mstatus, 8" : "=r"(x)`: true, `"fence.i # flush"`: true,
		`"nop" : "=r"(x)`: false, `"mov %0, %1" :: "r"(x), "r"(x)`: false, `"msr msp, %0" :: "r"(x)`: false, `"nop; svc 0"`: false, `"bkpt #0"`: false,
		`"lock; addl $1,(%%rsp)"`: false, `"rep; movsb"`: false, `"csrw mstatus, %0" :: "r"(x)`: false, `"sti\n#x\nint3"`: false,
	} {
		p := load(t, sources("void f(int x) { __asm__ volatile("+statement+"); }"))
		if slices.ContainsFunc(p.Nodes, func(n *icfg.Node) bool { return n.Kind == icfg.Unsupported }) == isHint {
			t.Errorf("%s: want a hint: %v", statement, isHint)
		}
	}
}
