package cfront_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra/cfront"
)

// database writes a compile_commands.json into dir, with each command's last word as its file.
func database(t *testing.T, dir string, commands ...string) string {
	t.Helper()
	var entries []map[string]string
	for _, command := range commands {
		entries = append(entries, map[string]string{"directory": ".", "command": command, "file": command[strings.LastIndex(command, " ")+1:]})
	}
	path := filepath.Join(dir, "compile_commands.json")
	text, err := json.Marshal(entries)
	if err == nil {
		err = os.WriteFile(path, text, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func built(t *testing.T, dir string, commands ...string) cfront.Config {
	t.Helper()
	units, err := cfront.ReadCompileCommands(database(t, dir, commands...), "")
	if err != nil {
		t.Fatal(err)
	}
	return cfront.Config{Units: units}
}

func headerTree(t *testing.T) string {
	var files []string
	for _, name := range []string{"a", "b", "q", "s", "late", "root/usr/include", "root/inc", "real/x"} {
		files = append(files, name+"/h.h", `#define FROM "`+name+`"`)
	}
	dir := writeFiles(t, append(files,
		"n/h.h", "#ifdef SEEN\n#error read twice\n#endif\n#define SEEN\n#include_next <h.h>", "late/limits.h", "#define CHAR_BIT 1", "s/float.h", "#define OWN",
		"one.h", "#undef V\n#define V 1\nint one;", "two.h", "#undef V\n#define V 2\nthis is not C", "a/found.h", "#define V 3",
		"args", "-DV=4 @more", "more", "'-DW=1 + 1'", "real/deep/empty", "", "x/h.h", "#error the wrong file",
	)...)
	if err := os.Symlink("real/deep", filepath.Join(dir, "link")); err != nil {
		t.Skip(err)
	}
	return dir
}

// Each condition must hold under its flags, for Lutra, for gcc, and for gcc with NativeFlags.
func TestFlagsMeanWhatTheyDoToGCC(t *testing.T) {
	from := func(include, folder string) [2]string {
		return [2]string{"#include " + include, `!__builtin_strcmp(FROM, "` + folder + `")`}
	}
	dir := headerTree(t)
	for flags, c := range map[string][2]string{
		"-Ia -iquote q":                  from(`"h.h"`, "q"),
		"-iquote q -Ia":                  from(`<h.h>`, "a"),
		"-isystem s -Ib -Ia":             from(`<h.h>`, "b"),
		"-Is -Ia -isystem s":             from(`<h.h>`, "a"),
		"-idirafter late -isystem s":     from(`<h.h>`, "s"),
		"-idirafter late":                from(`<h.h>`, "late"),
		"-In -I./n -Ia/../n -Ib":         from(`<h.h>`, "b"),
		"--sysroot root -idirafter late": from(`<h.h>`, "root/usr/include"),
		"--sysroot=root -I=/inc":         from(`<h.h>`, "root/inc"),
		"-iprefix real/ -iwithprefix x":  from(`<h.h>`, "real/x"),
		"-Ilink/../x":                    from(`<h.h>`, "real/x"),
		"-I.":                            from(`<link/../x/h.h>`, "real/x"),
		"--include-directory b -Ia":      from(`<h.h>`, "b"),
		"-idirafter late -Ilate":         {"#include <limits.h>", "CHAR_BIT == 8"},
		"-isystem s":                     {"#include <float.h>\nint OWN x;", "!x"},
		"-nostdinc -Ia":                  {"#if __has_include(<stddef.h>)\n#error\n#endif", "1"},
		"-include one.h -imacros two.h":  {"", "V == 1 && !one"},
		"--imacros=two.h":                {"", "V == 2"},
		"-include found.h -Ia":           {"", "V == 3"},
		"@args":                          {"", "V == 4 && W == 2"},
		"-DV=1 -UV -DV=2 -DF(x)=x -UF":   {"int F;", "V == 2"},
		"-UF -DF(x)=x":                   {"", "F(1)"},
		"-Wp,-UV,-DV=5 -DV=1":            {"", "V == 5"},
		"-Xpreprocessor -DV=6":           {"", "V == 6"},
		"-U__GNUC__ -O2 -U__OPTIMIZE__":  {"int __GNUC__, __OPTIMIZE__;", "1"},
		"-Os -pthread":                   {"", "__OPTIMIZE_SIZE__ && _REENTRANT"},
		"-std=c99 --std gnu2x":           {"", `__STDC_VERSION__ == 202000 && linux && sizeof "??!" == 4`},
		"-std=c11":                       {"int typeof = 1, asm = 2, linux;", `typeof + asm == 3 && sizeof "??!" == 2`},
		"-ansi":                          {"#ifndef __STDC_VERSION__\nint inline = 1, restrict = 2;\n#endif", "inline + restrict == 3"},
		"-funsigned-char":                {"#include <limits.h>\n#if '\\xff' > 0\nchar c = -1;\n#endif", `c == CHAR_MAX && c == '\xff' && "\xff"[0] == 255`},
		"-funsigned-char -fsigned-char":  {"", "(char)-1 < 0"},
		"-fshort-wchar":                  {"#include <stddef.h>\nwchar_t s[] = L\"ab\";", `sizeof s == 6 && sizeof L'a' == 2 && L'\xffff' > 0`},
		"-fshort-enums":                  {"enum e { A = 200 }; enum f { B = -200 }; struct s { enum e x, y; };", "sizeof(struct s) == 2 && sizeof(enum f) == 2 && sizeof A == 4"},
		"-fpack-struct":                  {"struct s { char c; int i; };", "sizeof(struct s) == 5"},
		"-fpack-struct=2":                {"#pragma pack(1)\n#pragma pack()\nstruct s { char c; int i; };", "sizeof(struct s) == 6"},
		"-fsingle-precision-constant":    {"#include <float.h>", "sizeof 1.0 == 4 && sizeof 1e3 == 4 && 0x1e == 30  && DBL_MAX != __builtin_inf()"},
		"-funsigned-bitfields": {"#include <stdint.h>\ntypedef int plain; enum e { A = -1 };\n" +
			"struct { int a : 2; plain b : 2; char c : 2; long long d : 2; signed e : 2; int32_t f : 2; enum e g : 2; } s = {-1, -1, -1, -1, -1, -1, -1};",
			"s.a + s.b + s.c + s.d == 12 && s.e + s.f + s.g == -3"},
		"-fgnu89-inline": {"extern inline int f(void) { return 0; } int f(void) { return 1; }", "f()"},
	} {
		t.Run(flags, func(t *testing.T) {
			text := c[0] + "\nint main(void) { return !(" + c[1] + "); }\n"
			if err := os.WriteFile(filepath.Join(dir, "m.c"), []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
			config := built(t, dir, "ccache /usr/bin/gcc-12 "+flags+" -c m.c")
			succeeds(t, config)
			if warnings := load(t, config).Warnings; len(warnings) > 0 {
				t.Errorf("warnings: %q", warnings)
			}
			native, err := config.NativeFlags(config.Units[0])
			if err != nil {
				t.Fatal(err)
			}
			if !testing.Short() {
				succeedsNatively(t, dir, append(strings.Fields(flags), "m.c"))
				succeedsNatively(t, t.TempDir(), append(native, filepath.Join(dir, "m.c")))
			}
		})
	}
}

func succeedsNatively(t *testing.T, dir string, words []string) {
	t.Helper()
	needTool(t, "gcc")
	executable := filepath.Join(t.TempDir(), "m")
	compile := exec.Command("gcc", append(words, "-w", "-o", executable, "--sysroot=/", "-isysroot", sysrootIn(words))...)
	compile.Dir = dir
	if output, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", compile, err, output)
	}
	if err := exec.Command(executable).Run(); err != nil {
		t.Errorf("%s: %v", compile, err)
	}
}

// sysrootIn returns the root of the headers. The tests' roots have no libraries to link with.
func sysrootIn(words []string) string {
	if i := slices.Index(words, "-isysroot"); i >= 0 {
		return words[i+1]
	}
	if slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "--sysroot") }) {
		return "root"
	}
	return "/"
}

func TestSourceAfterSymbolicLink(t *testing.T) {
	dir := headerTree(t)
	for name, text := range map[string]string{"real/m.c": "#include \"x/h.h\"\nint main(void) { return 0; }", "m.c": "#error the wrong file"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	succeeds(t, built(t, dir, "cc link/../m.c"))
	succeeds(t, cfront.Config{Units: []cfront.Unit{{Path: dir + "/link/../m.c"}}})
	succeeds(t, cfront.Config{Units: []cfront.Unit{{Path: "../m.c", Dir: dir + "/link"}}})
}

func TestIncludeStartsFromTheUnitsFolder(t *testing.T) {
	t.Chdir(writeFiles(t, "config.h", "#error the wrong file", "build/q/config.h", "#define V 0", "build/own.h", "#define W 0", "a.c", "int main(void) { return V + W; }"))
	succeeds(t, built(t, "build", "cc -iquote q -include config.h -include own.h ../a.c"))
}

func TestHasIncludeSeesInstalledHeaders(t *testing.T) {
	if _, err := os.Stat("/usr/include/elf.h"); err != nil {
		t.Skip(err)
	}
	succeeds(t, sources("#if __has_include(<elf.h>)\nint main(void) { return 0; }\n#endif"))
	bare := sources("#include <elf.h>")
	bare.Triple = "riscv32-unknown-elf"
	refused(t, bare, "the header elf.h is not found; name its folder with -I or --sysroot, since the host's headers are not for riscv32")
}

func TestHeadersBesideCrossCompiler(t *testing.T) {
	dir := writeFiles(t, "a.c", "#include <reent.h>\n#include <own.h>\nint main(void) { return LIBRARY - OWN; }",
		"tools/arm-none-eabi/include/reent.h", "#define LIBRARY 1", "tools/lib/gcc/arm-none-eabi/13.2.1/include/own.h", "#define OWN 1")
	succeeds(t, built(t, dir, dir+"/tools/bin/arm-none-eabi-gcc -c a.c"))
}

// Distributions build with these flags, which turn on other parts of glibc's headers.
func TestOptimisedAndFortifiedHeaders(t *testing.T) {
	if _, err := os.Stat("/usr/include/arpa/inet.h"); err != nil {
		t.Skip(err)
	}
	config := sources(`#include <arpa/inet.h>
		#include <ctype.h>
		#include <stdio.h>
		#include <stdlib.h>
		#include <sys/select.h>
		int main(void) {
			fd_set set; char text[8];
			FD_ZERO(&set); FD_SET(70, &set);
			snprintf(text, sizeof text, "%c", toupper('a'));
			return !FD_ISSET(70, &set) || FD_ISSET(6, &set) || *text != 'A' || ntohs(atoi("1")) != 256;
		}`)
	config.Flags = []string{"-O2", "-D_FORTIFY_SOURCE=2"}
	succeeds(t, config)
}

func TestWarningsAboutFlags(t *testing.T) {
	dir := writeFiles(t, "a.c", "#ifdef __SSE2__\n#endif\nint main(void) { return 0; }", "b.c", "#if defined __SSE2__\n#endif")
	for want, commands := range map[string][]string{
		"a.c: the compiler's flag -fnew-thing is ignored":    {"cc -msse2 -fnew-thing a.c", "cc -msse2 -fnew-thing b.c"},
		"a.c: the compiler's flag -march=native is ignored":  {"cc -msse2 -march=native a.c"},
		"a.c:1: gcc defines __SSE2__":                        {"cc a.c", "cc b.c"},
		"a.c: it is built for Windows, and is read for x86_": {`C:\VC\cl.exe /nologo /W4 /O2 /U __SSE2__ /Foa.obj /c a.c`},
	} {
		if got := load(t, built(t, dir, commands...)).Warnings; len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestWrapvDefinesOverflow(t *testing.T) {
	for flags, want := range map[string]bool{"": true, "-fwrapv": false, "-fno-strict-overflow": false, "-fwrapv -fno-wrapv": true} {
		config := sources("int f(int x, int y) { return -x * y + 1; }")
		config.Flags = strings.Fields(flags)
		got := false
		for _, n := range load(t, config).Nodes {
			got = got || n.Signed
		}
		if got != want {
			t.Errorf("%q: overflow is undefined: %v", flags, got)
		}
	}
}

func TestMachineOfDatabase(t *testing.T) {
	dir := writeFiles(t, "a.c", "int main(void) { return 0; }", "b.c", "int b;")
	for command, want := range map[string]string{
		"afl-clang-fast a.c": "x86_64-linux-gnu", "musl-gcc -m32 a.c": "i686-linux-gnu", "/opt/bin/arm-none-eabi-gcc-13.2.1 a.c": "arm-none-eabi",
		"clang -target thumbv7em-unknown-none-eabihf a.c": "arm-none-eabi", "clang-17 --target=aarch64-unknown-linux-gnu a.c": "aarch64-linux-gnu",
		"riscv64-unknown-elf-gcc -march=rv32imc -mabi=ilp32 a.c": "riscv32-unknown-elf", "sccache arm-poky-linux-gnueabi-gcc a.c": "arm-linux-gnueabihf",
	} {
		config := built(t, dir, command)
		config.Units = slices.Insert(config.Units, 0, cfront.Unit{Path: "harness.c", Source: []byte("int h;")})
		if p := load(t, config); p.Triple != want || len(p.Warnings) > 0 {
			t.Errorf("%s: got %s and %q, want %s", command, p.Triple, p.Warnings, want)
		}
	}
	for want, commands := range map[string][]string{
		"powerpc-linux-gnu is big-endian":              {"powerpc-linux-gnu-gcc a.c"},
		"-mbig-endian is not supported":                {"arm-none-eabi-gcc -mbig-endian a.c"},
		"avr is not a machine that Lutra knows":        {"avr-gcc -mmcu=atmega328p a.c"},
		"x86_64-w64-mingw32 is not a machine":          {"x86_64-w64-mingw32-gcc a.c"},
		"sdcc is not a machine":                        {"sdcc a.c"},
		"-mx32 is not supported":                       {"gcc -mx32 a.c"},
		"name the machine with lutra.Triple":           {"./wrapper -mcpu=cortex-m4 a.c"},
		"b.c: it is compiled for x86_64-linux-gnu":     {"arm-none-eabi-gcc a.c", "gcc b.c"},
		"b.c: it is compiled for i686-linux-gnu":       {"gcc a.c", "gcc -m32 b.c"},
		"b.c: its flags give double or long double an": {"gcc a.c", "gcc -mlong-double-64 b.c"},
	} {
		refused(t, built(t, dir, commands...), want)
	}

	config := built(t, dir, "xtensa-esp32-elf-gcc a.c")
	config.Triple = "riscv32-unknown-elf"
	if p := load(t, config); p.PointerSize != 4 || len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0], "it is built for xtensa-esp32-elf") {
		t.Errorf("got pointers of %d bytes, and %q", p.PointerSize, p.Warnings)
	}
	config = built(t, dir, "gcc a.c")
	if config.DataModel = cfront.ILP32; load(t, config).Triple != "i686-linux-gnu" {
		t.Error("ILP32 does not turn x86-64 into i686")
	}
	config.Flags = []string{"-m64"}
	refused(t, config, "choose the data model LP64")
}
