package ccflags_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/pflag"

	"github.com/lutra/lutra/internal/ccflags"
)

func TestSplitCommand(t *testing.T) {
	for command, want := range map[string]string{
		"env A=1 ccache distcc cc -c a.c -o a.o -MF -Ino -Xlinker -Dno":                 "cc",
		"cc --define-macro A --undefine-macro=B --include h --std c99 --machine=32":     "cc -D A -U B -include h -std=c99 -m32",
		"clang -Xclang -include-pch -Xclang h.pch -Xclang -include -Xclang h -target t": "clang --target=t -include h",
		"gcc -Wp,-MD,a.d,-DLATE -DEARLY -isystem/a -isysroot /b --specs=nano.specs":     "gcc -D EARLY -isystem /a -isysroot /b -D LATE",
		"distcc -O2 a.c": "distcc -O2",
		`"C:\Program Files\VC\cl.exe" /DA#1 /D "B=\"x y\"" /I..\inc -FIconfig.h /J /Zp2 /std:c11 /W4 /Fo:a.obj /c a.c /link /DEBUG`: `C:\Program Files\VC\cl.exe --driver-mode=cl ` +
			`-D A=1 -D B="x y" -I ../inc -include config.h -funsigned-char -fpack-struct=2 -std=gnu11`,
		`clang-cl -imsvc sdk /clang:-fwrapv /Users/me/a.c /volatile:ms -- /Data/b.c`: "clang-cl --driver-mode=cl -isystem sdk -fwrapv -volatile:ms",
	} {
		words, err := ccflags.SplitLine(command)
		if err != nil {
			t.Fatal(err)
		}
		compiler, flags, err := ccflags.SplitCommand(words, "")
		if got := strings.Join(append([]string{string(compiler)}, ccflags.Words(ccflags.Significant(flags))...), " "); got != want || err != nil {
			t.Errorf("%s\ngot  %s (%v)\nwant %s", command, got, err, want)
		}
	}
}

func TestBadCommands(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "loop"), []byte("-O @loop"), 0o666); err != nil {
		t.Fatal(err)
	}
	for command, want := range map[string]string{
		"cc -I": "-I needs a value", "cl /D": "/D needs a value", "cc @absent": "@absent: ", "cc @.": "not a regular file", "cc @loop": "does one name itself",
		"aarch64-linux-gnu-gcc -mabi=ilp32": "-mabi=ilp32 is not supported", "clang --target=armebv7-none-eabi": "big-endian",
		"clang --target=arm64-apple-macos": "not a machine that Lutra knows", "arm-none-eabi-gcc -m64": "-m64 is for x86",
	} {
		if _, err := tryRead(command, dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", command, err, want)
		}
	}
}

func TestOnlyHarmlessFlagsPassInSilence(t *testing.T) {
	const harmless = "-Wall -Werror=vla -g3 -pipe -MMD -MP -fno-strict-aliasing -ffunction-sections -flto=auto -fdiagnostics-color=always -fno-common " +
		"-ffile-prefix-map=a=b -fno-builtin-memcpy -Wl,--gc-sections -lm -L lib --param ssp-buffer-size=4 -mtune=generic -mno-red-zone -fno-trapv"
	if o := read(t, "cc "+harmless); len(o.Warnings) > 0 {
		t.Errorf("got %q", o.Warnings)
	}
	for _, flag := range []string{"-ftrapv", "-fms-extensions", "-fexec-charset=IBM1047", "-fsso-struct=big-endian", "-mfpmath=387", "-std=c3000",
		"-fpack-struct=3", "-ftrivial-auto-var-init=zero", "-undef", "-traditional-cpp", "-I -", "-march=native", "--whatever"} {
		if o := read(t, "cc "+flag); len(o.Warnings) != 1 || !strings.Contains(o.Warnings[0], flag) {
			t.Errorf("%s: got %q", flag, o.Warnings)
		}
	}
}

func TestDivert(t *testing.T) {
	own := pflag.NewFlagSet("", pflag.ContinueOnError)
	own.StringP("out", "o", "", "")
	own.BoolP("quiet", "q", false, "")
	for _, name := range []string{ccflags.Carrier, "include", "fault", "line"} {
		own.String(name, "", "")
	}
	for args, want := range map[string]string{
		"-std=c11 a.c -isystem x -O2":           "--cflag=-std=c11 a.c --cflag=-isystem --cflag=x --cflag=-O2",
		"-include h --include h --sysroot r @f": "--cflag=-include --cflag=h --include h --cflag=--sysroot --cflag=r --cflag=@f",
		"-Xclang -DX -fnew":                     "--cflag=-Xclang --cflag=-DX --cflag=-fnew",
		"-o -O2 -qo -Wall --out -g -- -O2":      "",
		"-fault a.c:1 -line=3 -yz --unknown":    "",
	} {
		if want == "" {
			want = args
		}
		if diff := cmp.Diff(strings.Fields(want), ccflags.Divert(strings.Fields(args), own)); diff != "" {
			t.Errorf("%s:\n%s", args, diff)
		}
	}
}

// Flags that have been given their usual spelling must read the same again.
func FuzzCommand(f *testing.F) {
	f.Add("ccache arm-none-eabi-gcc -mcpu=cortex-m4+nofp -mfpu=neon --std c99 -Wp,-DA,-U,B -isystem=x --sysroot=r -fpack-struct=2 -Ofast")
	f.Add(`cl.exe /DA="b c" /I..\x /Zp4 /clang:-m32 -Xclang -x`)
	f.Add("clang -target riscv32-none-elf -march=rv32imac_zicsr2p0 -mabi=ilp32 -fsanitize=address -mno-sse4")
	f.Fuzz(func(t *testing.T, command string) {
		words, err := ccflags.SplitLine(command)
		if err != nil || strings.Contains(command, "@") {
			return
		}
		_, flags, err := ccflags.SplitCommand(words, "")
		if err != nil {
			return
		}
		flags = ccflags.Significant(flags)
		if again, err := ccflags.Split(ccflags.Words(flags), ""); err != nil || !slices.Equal(flags, again) {
			t.Errorf("%q reads again as %q, %v", flags, again, err)
		}
		if o, err := tryRead(command, ""); err == nil && !strings.Contains(o.Predefined().String(), "#define __CHAR_BIT__ 8\n") {
			t.Errorf("got the macros %v", o.Predefined())
		}
	})
}
