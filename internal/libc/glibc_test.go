package libc_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/symbolic"
)

// behaviour is what a run shows, with its output in lines.
type behaviour struct {
	status         int
	stdout, stderr []string
}

func behaviourOf(status int, stdout, stderr *bytes.Buffer) behaviour {
	return behaviour{status, strings.Split(stdout.String(), "\n"), strings.Split(stderr.String(), "\n")}
}

func runNatively(t *testing.T, source string, stdin []byte, flags ...string) behaviour {
	program := filepath.Join(t.TempDir(), "program")
	output(t, "", "gcc", append(flags, "-w", "-fno-builtin", source, "-o", program, "-lm")...)
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = t.TempDir(), []string{}, bytes.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return behaviourOf(cmd.ProcessState.ExitCode(), &stdout, &stderr)
}

func runInEngine(t *testing.T, source string, stdin []byte, model cfront.DataModel, flags ...string) behaviour {
	program, err := cfront.Load(t.Context(), cfront.Config{Units: []cfront.Unit{{Path: source, Flags: flags}}, DataModel: model})
	if err != nil {
		t.Fatal(err)
	}
	var stdout, stderr bytes.Buffer
	options := symbolic.RunOptions{Witness: &symbolic.Witness{Stdin: stdin}, Stdout: &stdout, Stderr: &stderr}
	outcome, err := symbolic.NewEngine(program, nil).Run(t.Context(), options)
	if err != nil {
		t.Fatalf("%v, after %q", err, stdout.Bytes()[max(0, stdout.Len()-200):])
	}
	for _, f := range outcome.Faults {
		t.Fatalf("%v: %s", f.Fault, f.Fault.Detail)
	}
	return behaviourOf(outcome.Status, &stdout, &stderr)
}

// compareLines reports the first few lines that differ, around their first difference.
func compareLines(t *testing.T, stream string, got, want []string) {
	if len(got) != len(want) {
		t.Errorf("%s has %d lines, and %d with glibc", stream, len(got), len(want))
	}
	for i, shown := 0, 0; i < min(len(got), len(want)) && shown < 10; i++ {
		if got[i] == want[i] {
			continue
		}
		same := 0
		for same < min(len(got[i]), len(want[i])) && got[i][same] == want[i][same] {
			same++
		}
		from := max(0, same-70)
		t.Errorf("%s:%d, in %.30q:\nengine %.120q\nglibc  %.120q", stream, i+1, want[i], got[i][from:], want[i][from:])
		shown++
	}
}

// TestModelsAgreeWithGlibc runs each program natively and in the engine.
func TestModelsAgreeWithGlibc(t *testing.T) {
	require(t, "gcc")
	sources, err := filepath.Glob("testdata/native/*.c")
	if err != nil || len(sources) == 0 {
		t.Fatalf("no programs: %v", err)
	}
	for _, source := range sources {
		stdin, err := os.ReadFile(strings.TrimSuffix(source, "c") + "stdin")
		if err != nil && !errors.Is(err, os.ErrNotExist) {
			t.Fatal(err)
		}
		compare := func(t *testing.T, source string, model cfront.DataModel, flags ...string) {
			want, got := runNatively(t, source, stdin, flags...), runInEngine(t, source, stdin, model)
			if got.status != want.status {
				t.Errorf("the status is %d, and %d with glibc", got.status, want.status)
			}
			compareLines(t, "stdout", got.stdout, want.stdout)
			compareLines(t, "stderr", got.stderr, want.stderr)
		}
		name := filepath.Base(source)
		t.Run(name+"/LP64", func(t *testing.T) { compare(t, source, cfront.LP64) })
		if testing.Short() {
			continue
		}
		t.Run(name+"/ILP32", func(t *testing.T) {
			require32Bits(t)
			if name == "math.c" {
				t.Skip("on ILP32, glibc's libm computes with the x87's extra precision")
			}
			compare(t, source, cfront.ILP32, "-m32", "-msse2", "-mfpmath=sse", "-D_FILE_OFFSET_BITS=64")
		})
		t.Run(name+"/host headers", func(t *testing.T) {
			preprocessed := filepath.Join(t.TempDir(), "program.i")
			output(t, "", "gcc", "-E", source, "-o", preprocessed)
			compare(t, preprocessed, cfront.LP64)
		})
	}
}

func TestFeatureTestMacrosAgreeWithGlibc(t *testing.T) {
	require(t, "gcc")
	const source = "testdata/features.c"
	for _, line := range []string{
		"", "-std=c11", "-std=c99 -pthread", "-std=c99 -D_GNU_SOURCE", "-std=c99 -D_BSD_SOURCE", "-D_ISOC99_SOURCE", "-D_POSIX_SOURCE",
		"-D_POSIX_C_SOURCE=200112L", "-D_POSIX_C_SOURCE=2 -D_DEFAULT_SOURCE", "-D_POSIX_C_SOURCE=200809L -include getopt.h",
		"-std=c11 -D_XOPEN_SOURCE=700", "-D_XOPEN_SOURCE=500", "-D_XOPEN_SOURCE=", "-ansi -D_XOPEN_SOURCE", "-D_XOPEN_SOURCE=600 -D_POSIX_C_SOURCE=199309L",
	} {
		t.Run(line, func(t *testing.T) {
			flags := strings.Fields(line)
			compareLines(t, "stdout", runInEngine(t, source, nil, cfront.LP64, flags...).stdout, runNatively(t, source, nil, flags...).stdout)
		})
	}
}
