package cfront_test

import (
	"os"
	"testing"
)

// The values are those of gcc 12 and ld.
func TestWhichDefinitionIsLinked(t *testing.T) {
	const weak = "#define WEAK __attribute__((weak))\n#define ALIAS(name) __attribute__((alias(#name)))\n"
	for _, units := range [][2]string{
		{`WEAK int x = 5; int main(void) { return x != 5; }`, `WEAK int x;`},
		{`WEAK int x; WEAK int x = 5; int main(void) { return x != 5; }`, `WEAK int x = 6;`},
		{`inline int f(void) { return 1; } int main(void) { return f() != 2; }`, `extern inline int f(void) { return 2; }`},
		{`WEAK int f(void) { return 1; } int g(void) ALIAS(f); int main(void) { return g() != 1 || f() != 2; }`, `int f(void) { return 2; }`},
		{`WEAK int x = 1; extern int y ALIAS(x); int main(void) { return &x != &y; }`, `WEAK int x = 2;`},
		{`int a(void) { return 1; } WEAK int f(void) ALIAS(a); int main(void) { return f() != 1; }`, `int b(void) { return 2; } WEAK int f(void) ALIAS(b);`},
		{`WEAK int f(void) { return 1; } int main(void) { return f() != 1; }`, `int b(void) { return 2; } WEAK int f(void) ALIAS(b);`},
		{`int x = 1; WEAK extern int y ALIAS(x); int main(void) { return y; }`, `int y;`},
		{`static int f(void) __attribute__((weakref("absent"))); int main(void) { return f != 0; }`, ``},
		{`int n; void b(void), c(void); __attribute__((constructor)) void a(void) { n = 1; }
			__attribute__((constructor)) void b(void) { n *= 2; } int main(void) { return n != 5; }`,
			`extern int n; __attribute__((constructor)) void c(void) { n += 3; }`},
	} {
		succeeds(t, sources(weak+units[0], weak+units[1]))
	}
}

// Without a declaration, gcc knows the results of its builtins only.
func TestImplicitResults(t *testing.T) {
	succeeds(t, sources(`int main(void) {
		return sizeof strlen("a") != 8 || sizeof atol("1") != 4 || atol("4294967297") != 1 || *strchr("ab", 'b') != 'b' || sqrt(4) != 2;
	}`))
	for _, body := range []string{`char text[] = "a b", *p = strtok(text, " "); return *p != 'a';`, `return atof("2.5") != 2.5;`} {
		if e := execute(t, sources("int main(void) {"+body+"}")); e.refused == nil && e.wrong == "" {
			t.Errorf("%s\nruns as if the function were declared", body)
		}
	}
}

func TestConditionsSeeTheMacrosOfGlibc(t *testing.T) {
	if _, err := os.Stat("/usr/include/elf.h"); err != nil {
		t.Skip("the host has no headers")
	}
	for _, condition := range []string{"ifdef MAP_HUGETLB", "if defined _SC_LEVEL1_DCACHE_SIZE", "if F_OFD_SETLK > 0", "ifndef O_BINARY"} {
		succeeds(t, sources("#define _GNU_SOURCE\n#include <fcntl.h>\n#include <sys/mman.h>\n#include <unistd.h>\n"+
			"int main(void) {\n#"+condition+"\nreturn 0;\n#endif\nreturn 1; }"))
	}
	for header, condition := range map[string]string{
		"time.h": "__BYTE_ORDER != __BIG_ENDIAN", "dirent.h": "PATH_MAX == 4096", "stdlib.h": "FD_SETSIZE == 1024",
		"endian.h": "defined __GLIBC__", "stdio.h": "defined __USE_XOPEN2K8", "fcntl.h": "defined st_mtime",
	} {
		succeeds(t, sources("#include <"+header+">\nint main(void) {\n#if "+condition+"\nreturn 0;\n#endif\nreturn 1; }"))
	}
}

// Under these macros, the headers give getopt and signal other names in the assembler.
func TestARenamedFunctionKeepsItsName(t *testing.T) {
	const headers = "#define _POSIX_C_SOURCE 200809L\n#include <signal.h>\n#include <unistd.h>\n"
	const caller = headers + `int main(void) { signal(SIGINT, SIG_IGN); return getopt(0, 0, "") != 5; }`
	const stub = "int getopt(int n, char *const *words, const char *letters) { return 5; }"
	for _, text := range []string{stub, headers + stub} {
		config := sources(caller, text)
		config.Units[1].Stub = true
		succeeds(t, config)
	}
	program := load(t, sources(caller))
	if calls := program.Inlined["signal"]; len(calls) != 1 || calls[0] != program.FunctionsNamed("__sysv_signal")[0].Entry() {
		t.Errorf("calls of signal are at %v", calls)
	}
}
