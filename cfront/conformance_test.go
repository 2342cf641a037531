package cfront_test

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic"
)

var (
	all    = flag.Bool("all", false, "run every program of the corpus, not a sample")
	csmith = flag.Int("csmith", 3, "how many programs to take from csmith")
)

func needTool(t testing.TB, name string) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		if os.Getenv("LUTRA_REQUIRE_TOOLS") == "1" {
			t.Fatal(err)
		}
		t.Skipf("needs %s", name)
	}
}

// execution is what a program did in the engine.
type execution struct {
	stdout  string
	wrong   string // how it failed, if it did
	refused error  // why it could not be loaded or run
}

func execute(t testing.TB, config cfront.Config) execution {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	program, err := cfront.Load(ctx, config)
	if err != nil {
		return execution{refused: err}
	}
	if err := icfg.Verify(program); err != nil {
		t.Fatal(err)
	}
	var stdout bytes.Buffer
	outcome, err := symbolic.NewEngine(program, nil).Run(ctx, symbolic.RunOptions{Stdout: &stdout})
	e := execution{stdout: stdout.String(), refused: err}
	switch {
	case err != nil:
	case len(outcome.Faults) > 0:
		e.wrong = fmt.Sprintf("%s at %s", outcome.Faults[0].Fault.Kind, outcome.Faults[0].Target)
	case outcome.Status != 0:
		e.wrong = fmt.Sprintf("exit status %d", outcome.Status)
	}
	return e
}

func file(path string) cfront.Config { return cfront.Config{Units: []cfront.Unit{{Path: path}}} }

// corpus returns a sample of the files that match, or all of them with -all.
func corpus(t *testing.T, pattern string, every int) []string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("..", "..", "shared", "corpus", pattern))
	if len(paths) == 0 {
		t.Skip("the corpus is absent")
	}
	if *all {
		return paths
	}
	if testing.Short() {
		every *= 10
	}
	var sample []string
	for i := 0; i < len(paths); i += every {
		sample = append(sample, paths[i])
	}
	return sample
}

// A program may be refused, up to a share of them, but none may run wrongly.
func TestConformance(t *testing.T) {
	for _, suite := range []struct {
		name    string
		percent int
	}{{"c-testsuite", 97}, {"gcc-torture", 88}} {
		t.Run(suite.name, func(t *testing.T) {
			paths, passed := corpus(t, suite.name+"/*.c", 8), 0
			for _, path := range paths {
				e := execute(t, file(path))
				want, err := os.ReadFile(path + ".expected")
				switch {
				case e.refused != nil:
					t.Logf("%s is refused: %v", filepath.Base(path), e.refused)
				case strings.HasPrefix(e.wrong, "division") && filepath.Base(path) == "20101011-1.c":
					t.Logf("%s divides by zero on purpose, to catch the signal", filepath.Base(path))
				case e.wrong != "":
					t.Errorf("%s: %s", path, e.wrong)
				case err == nil && string(want) != e.stdout:
					t.Errorf("%s printed\n%s\nand should print\n%s", path, e.stdout, want)
				default:
					passed++
				}
			}
			t.Logf("%d of %d pass", passed, len(paths))
			if 100*(passed+1) < suite.percent*len(paths) {
				t.Errorf("fewer than %d%% pass", suite.percent)
			}
		})
	}
}

func TestVerificationTasksLoad(t *testing.T) {
	for _, path := range corpus(t, "svcomp/*/*.[ci]", 20) {
		config := file(path)
		config.DataModel = cfront.ILP32
		program, err := cfront.Load(t.Context(), config)
		if err == nil {
			err = icfg.Verify(program)
		}
		if err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

// native compiles a file with gcc and returns what it prints. ok is false if
// it runs for longer than limit.
func native(t *testing.T, path string, limit time.Duration, flags ...string) (stdout string, ok bool) {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "program")
	if out, err := exec.Command("gcc", append(flags, "-w", "-fwrapv", "-o", binary, path, "-lm")...).CombinedOutput(); err != nil {
		t.Fatalf("gcc: %v\n%s", err, out)
	}
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	defer cancel()
	out, err := exec.CommandContext(ctx, binary).Output()
	if err != nil && ctx.Err() == nil {
		t.Fatalf("%s fails natively: %v\n%s", path, err, out)
	}
	return string(out), err == nil
}

func TestCsmith(t *testing.T) {
	needTool(t, "csmith")
	needTool(t, "gcc")
	if testing.Short() {
		t.Skip("slow")
	}
	const headers = "/usr/include/csmith"
	for seed, done := 1, 0; done < *csmith; seed++ {
		generate := exec.Command("csmith", "--seed", fmt.Sprint(seed), "--output", "random.c")
		generate.Dir = t.TempDir()
		if out, err := generate.CombinedOutput(); err != nil {
			t.Fatalf("csmith: %v\n%s", err, out)
		}
		path := filepath.Join(generate.Dir, "random.c")
		want, ok := native(t, path, 3*time.Second, "-I", headers)
		if !ok {
			continue // some never end
		}
		if done++; done%20 == 0 {
			t.Logf("%d programs, up to seed %d", done, seed)
		}
		config := file(path)
		config.IncludeDirs = []string{headers}
		if e := execute(t, config); e.refused != nil || e.wrong != "" || e.stdout != want {
			t.Errorf("seed %d: got %+v, want %s", seed, e, strings.TrimSpace(want))
		}
	}
}
