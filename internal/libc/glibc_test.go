package libc_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/symbolic"
)

// behaviour is what a run shows, with its output in lines.
type behaviour struct {
	Status         int
	Stdout, Stderr []string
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

func runInEngine(t *testing.T, source string, stdin []byte, model cfront.DataModel) behaviour {
	program, err := cfront.Load(t.Context(), cfront.Config{Units: []cfront.Unit{{Path: source}}, DataModel: model})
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
			if diff := cmp.Diff(runNatively(t, source, stdin, flags...), runInEngine(t, source, stdin, model)); diff != "" {
				t.Errorf("(-glibc +engine):\n%s", diff)
			}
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
