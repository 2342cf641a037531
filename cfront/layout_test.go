package cfront_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
)

// randomRecords writes a program that prints the layouts of random structs and unions.
func randomRecords(r *rand.Rand, count int) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	var types, main strings.Builder
	types.WriteString(`#include <stddef.h>
		#include <stdio.h>
		enum __attribute__((packed)) small { A = 200 };
		typedef int half __attribute__((mode(HI)));
		typedef long long loose __attribute__((aligned(2)));
		static void first_bit(unsigned char *p) { int i = 0; while (!(p[i / 8] >> i % 8 & 1)) i++; printf(" bit %d", i); }
	`)
	integers := []string{"char", "enum small", "short", "half", "int", "unsigned", "long long", "unsigned long long"}
	last := "float"
	for i := range count {
		keyword := pick("struct", "struct", "struct", "union")
		name := fmt.Sprintf("%s s%d", keyword, i)
		fmt.Fprintf(&main, `printf("\n%s %%zu %%zu", sizeof(%[1]s), _Alignof(%[1]s));`+"\n", name)
		members := ""
		for j := range 1 + r.IntN(6) {
			attribute := pick("", "", "", "", "", "__attribute__((packed))", "__attribute__((aligned("+pick("1", "2", "8", "32")+")))")
			k := r.IntN(len(integers))
			if width := r.IntN(8<<(k/2) + 1); r.IntN(2) == 0 {
				t := pick(integers[k], integers[k], "double", "long double", "void *", last)
				if attribute == "" {
					t = pick(t, t, t, "loose")
				}
				members += fmt.Sprintf(pick("%s m%d%s %s; ", "%[4]s %[1]s m%[2]d%[3]s; "), t, j, pick("", "", "[3]"), attribute)
				fmt.Fprintf(&main, `printf(" %%zu", offsetof(%s, m%d));`+"\n", name, j)
			} else if width == 0 || r.IntN(8) == 0 {
				members += fmt.Sprintf("%s : %d; ", integers[k], width)
			} else {
				members += fmt.Sprintf("%s m%d : %d %s; ", integers[k], j, width, attribute)
				fmt.Fprintf(&main, "{ static %s x = {.m%d = -1}; first_bit((void *)&x); }\n", name, j)
			}
		}
		own := pick("", "", "", "__attribute__((packed))", "__attribute__((aligned(16)))", "__attribute__((packed, aligned(4)))")
		fmt.Fprintf(&types, "#pragma pack(%s)\n", pick("", "", "", "", "", "1", "2", "4"))
		fmt.Fprintf(&types, pick("%s %s s%d { %s char z; };\n", "%[1]s s%[3]d { %[4]s char z; } %[2]s;\n"), keyword, own, i, members)
		last = pick(name, "float")
	}
	return types.String() + "int main(void) {\n" + main.String() + "}\n"
}

func TestRandomLayouts(t *testing.T) {
	compareWithGCC(t, filepath.Join(writeFiles(t, "layouts.c", randomRecords(rand.New(rand.NewPCG(1, 2)), 200)), "layouts.c"))
}
