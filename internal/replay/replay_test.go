package replay

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/lutra/lutra/internal/semantics"
)

func build(t *testing.T, config Config) *Program {
	t.Helper()
	if _, err := exec.LookPath(config.Compiler); err != nil {
		if os.Getenv("LUTRA_REQUIRE_TOOLS") == "1" {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	p, err := Build(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := p.Close(); err != nil {
			t.Error(err)
		}
	})
	return p
}

func units(t *testing.T, sources ...string) []Unit {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "a folder")
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	var units []Unit
	for i, source := range sources {
		unit := Unit{Dir: dir, File: "-" + strconv.Itoa(i) + ".c"}
		if err := os.WriteFile(filepath.Join(dir, unit.File), []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
		units = append(units, unit)
	}
	return units
}

func choose(choice, second int) *Witness {
	return &Witness{
		Inputs: []Item{
			{Name: "choice", Bytes: binary.LittleEndian.AppendUint32(nil, uint32(choice))},
			{Name: `*/ "\`, Bytes: binary.LittleEndian.AppendUint32(nil, uint32(second))},
		},
		Args: [][]byte{[]byte("??/\"\\\x011")},
	}
}

func run(t *testing.T, p *Program, w *Witness, stdout io.Writer) *Outcome {
	t.Helper()
	outcome, err := p.Run(t.Context(), w, stdout, nil)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func TestEachKindOfFaultIsSeenAtItsLine(t *testing.T) {
	const file = "testdata/faults.c"
	source, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	want := regexp.MustCompile(`/\* (\d+) ([a-z-]+) \*/`)
	for _, compiler := range []string{"gcc", "clang-14"} {
		t.Run(compiler, func(t *testing.T) {
			p := build(t, Config{Units: []Unit{{File: file}}, Compiler: compiler, Detect: []semantics.Kind{semantics.Leak, semantics.SignedOverflow}})
			for i, line := range strings.Split(string(source), "\n") {
				m := want.FindStringSubmatch(line)
				if m == nil {
					continue
				}
				choice, _ := strconv.Atoi(m[1])
				if testing.Short() && choice != 15 || compiler != "gcc" && choice%5 != 0 {
					continue
				}
				got := run(t, p, choose(choice, 0), nil)
				if len(got.Faults) == 0 || !got.Faults[0].Is(m[2], file, i+1, i+1) {
					t.Errorf("choice %d: got %v, want %s on line %d\n%s", choice, got.Faults, m[2], i+1, got.Log)
				}
			}
		})
	}
}

func TestRunFeedsTheWholeWitness(t *testing.T) {
	p := build(t, Config{Units: []Unit{{File: "testdata/faults.c"}}, Compiler: "gcc", Detect: []semantics.Kind{semantics.Leak}})
	w := choose(0, 1)
	w.Stdin = []byte("x")
	w.Files = []Item{{Name: "in/put.txt", Bytes: []byte("line\n")}}
	var stdout strings.Builder
	got := run(t, p, w, &stdout)
	if want := "2 ??/\"\\\x011 x line\n"; stdout.String() != want || got.Status != 7 || got.Faults != nil || got.Diverged != "" {
		t.Errorf("printed %q with %+v, want %q, status 7 and no fault", stdout.String(), got, want)
	}

	if got := run(t, p, choose(0, 2), nil); !strings.Contains(got.Diverged, "assumption") {
		t.Errorf("an input outside its range gave %+v", got)
	}
	if got := run(t, p, &Witness{Inputs: []Item{{Bytes: []byte{1}}}}, nil); !strings.Contains(got.Diverged, "size") {
		t.Errorf("an input of the wrong size gave %+v", got)
	}
}

func TestFilesStayInTheScratchFolder(t *testing.T) {
	for _, name := range []string{"/tmp/x", "../x", "a/../../x", ""} {
		if err := WriteHarness(io.Discard, &Witness{Files: []Item{{Name: name}}}, ""); err == nil {
			t.Errorf("a file named %q was accepted", name)
		}
	}
}

func TestTentativeDefinitionsAndAnotherEntry(t *testing.T) {
	p := build(t, Config{Compiler: "gcc", Entry: "start", Units: units(t,
		"int shared;\nvoid start(void) {\n  if (shared == 3) reach_error();\n}\n",
		"int shared = 3;\n")})
	if got := run(t, p, &Witness{}, nil); len(got.Faults) != 1 || !got.Faults[0].Is("assertion", "a folder/-0.c", 3, 3) {
		t.Errorf("got %+v, want an assertion on line 3", got)
	}
}

func TestOldCAndCallsThroughBadPointers(t *testing.T) {
	const source = `int (*null)(), (*wild)() = 4660;
char data[8];
nothing() { return; }
void something(n) { return undeclared(n); }
undeclared(n) { int *p = &data, (*bad)() = p;
  if (n == 0) null();
  if (n == 1) wild();
  if (n == 2) bad();
}
main() { something(__VERIFIER_nondet_int()); }
`
	for _, compiler := range []string{"gcc", "clang-14"} {
		t.Run(compiler, func(t *testing.T) {
			p := build(t, Config{Compiler: compiler, Units: units(t, source)})
			for choice, kind := range []string{"null-dereference", "invalid-pointer", "invalid-pointer"} {
				if got := run(t, p, choose(choice, 0), nil); len(got.Faults) != 1 || !got.Faults[0].Is(kind, "-0.c", 6+choice, 6+choice) {
					t.Errorf("got %v, want %s on line %d\n%s", got.Faults, kind, 6+choice, got.Log)
				}
			}
		})
	}
}

func TestFramesOfTheRunTimeArePassedOver(t *testing.T) {
	faults := parseLog(`==1==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x10
    #0 0x4a in __asan_memset /build/llvm/compiler-rt/lib/asan/asan_interceptors_memintrinsics.cpp:67:3
    #1 0x4b in memset /build/gcc/libsanitizer/asan/asan_interceptors.cpp:1
    #2 0x4c in expand /src/a.c:48:5
`)
	if len(faults) != 1 || faults[0].String() != "out-of-bounds at /src/a.c:48" {
		t.Errorf("got %v", faults)
	}
}

func TestEndlessRunIsStopped(t *testing.T) {
	p := build(t, Config{Compiler: "gcc", Units: units(t, "int main(void) { for (;;); }")})
	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	if _, err := p.Run(ctx, &Witness{}, nil, nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the deadline", err)
	}
}

func TestFaultsAreToldApart(t *testing.T) {
	fault := Fault{Kinds: []string{"division"}, File: "/src/lib/data.c", Line: 12}
	if !fault.Is("division", "../lib/data.c", 11, 13) {
		t.Error("the same fault was not recognised")
	}
	if fault.Is("shift", "data.c", 12, 12) || fault.Is("division", "a.c", 12, 12) || fault.Is("division", "data.c", 13, 14) {
		t.Error("another kind, file or line passed for the same")
	}
}
