package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// workloads holds the C programs, seen from this module's folder.
const workloads = "../examples/programs"

// workbench is the tools under test and a folder for what they write.
type workbench struct {
	lutra, klee, clang, linker string
	extra                      []string // further flags for lutra
	scratch                    string
	objects                    map[string]string // by the command that compiled them
}

func (w *workbench) prepare(ctx context.Context) (err error) {
	if w.scratch, err = os.MkdirTemp("", "lutra-bench"); err != nil {
		return err
	}
	if w.klee != "" {
		// KLEE runs in a folder of its own.
		if w.klee, err = exec.LookPath(w.klee); err != nil {
			return err
		}
		if w.klee, err = filepath.Abs(w.klee); err != nil {
			return err
		}
	}
	if w.lutra != "" {
		return nil
	}
	w.lutra = filepath.Join(w.scratch, "lutra")
	return tool(ctx, "go", "-C", "..", "build", "-o", w.lutra, "./cmd/lutra")
}

// tool runs a step that is not measured.
func tool(ctx context.Context, name string, args ...string) error {
	if printed, err := exec.CommandContext(ctx, name, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s %s: %w\n%s", name, strings.Join(args, " "), err, printed)
	}
	return nil
}

// compile compiles one file, unless it has been with the same command, and returns the object.
func (w *workbench) compile(ctx context.Context, compiler string, args ...string) (string, error) {
	key := fmt.Sprintf("%s %q", compiler, args)
	if object, ok := w.objects[key]; ok {
		return object, nil
	}
	object := filepath.Join(w.scratch, fmt.Sprintf("unit%d.o", len(w.objects)))
	if err := tool(ctx, compiler, append([]string{"-c", "-o", object}, args...)...); err != nil {
		return "", err
	}
	if w.objects == nil {
		w.objects = map[string]string{}
	}
	w.objects[key] = object
	return object, nil
}

func jsmnFlag(flags *flag.FlagSet) *string {
	return flags.String("jsmn", "/usr/include/jsmn.h", "the `path` of jsmn.h")
}

// isolateHeader returns an -I flag that finds one header alone, since the rest of
// its folder may be a C library.
func (w *workbench) isolateHeader(path string) (string, error) {
	return "-I" + w.scratch, copyFile(filepath.Join(w.scratch, filepath.Base(path)), path)
}

func copyFile(to, from string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return writeFile(to, data)
}

// writeFile makes the file's folder too.
func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
