package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lutra/lutra/internal/testfile"
	"github.com/lutra/lutra/symbolic"
)

// generator is a tool that makes tests, from nothing.
type generator struct {
	name string
	// version changes with the tool and its settings.
	version string
	// generate also returns the CPU time that it took. It is nil if the tool was not given.
	generate func(ctx context.Context, p program, seed int, limit time.Duration) ([]*symbolic.Witness, time.Duration, error)
}

// lutraTests is "lutra cover". Its time includes compiling the program.
func (w *workbench) lutraTests(name string, flags ...string) generator {
	path, _ := exec.LookPath(w.lutra)
	binary, _ := os.ReadFile(path) // running it reports the error
	version := fmt.Sprintf("%.6x %s", sha256.Sum256(binary), strings.Join(slices.Concat(flags, w.extra), " "))
	return generator{name, version, func(ctx context.Context, p program, seed int, limit time.Duration) ([]*symbolic.Witness, time.Duration, error) {
		dir, err := os.MkdirTemp(w.scratch, "suite")
		if err != nil {
			return nil, 0, err
		}
		// A limit on wall time would cut a run short on a busy machine.
		r, err := w.runLutra(ctx, limit, slices.Concat([]string{"cover", "--out", dir, "--timeout=0", fmt.Sprint("--seed=", seed)}, flags, p.arguments())...)
		if err != nil {
			return nil, 0, err
		}
		if r.Stats.Instructions == 0 {
			return nil, 0, fmt.Errorf("lutra made no suite: %s", r.whyUnknown())
		}
		tests, err := readTests(filepath.Join(dir, "witnesses", "*.json"), symbolic.ParseWitness)
		return tests, r.cpu, errors.Join(err, os.RemoveAll(dir))
	}}
}

// libFuzzerTests is libFuzzer with AddressSanitizer, built as its manual says. After a crash it
// starts again from its corpus. Its time leaves out compiling.
func (w *workbench) libFuzzerTests(size int) generator {
	maxLen := fmt.Sprint("-max_len=", size)
	fuzzers := map[string]string{}
	return generator{"libFuzzer", w.clang + " " + maxLen, func(ctx context.Context, p program, seed int, limit time.Duration) (_ []*symbolic.Witness, used time.Duration, _ error) {
		dir, err := os.MkdirTemp(w.scratch, "libfuzzer")
		if err != nil {
			return nil, 0, err
		}
		corpus, crashes := filepath.Join(dir, "inputs-corpus"), filepath.Join(dir, "inputs-crashes")
		if err := errors.Join(os.Mkdir(corpus, 0o755), os.Mkdir(crashes, 0o755)); err != nil {
			return nil, 0, err
		}
		if fuzzers[p.Name] == "" {
			fuzzer := filepath.Join(dir, "fuzzer")
			if err := tool(ctx, w.clang, slices.Concat([]string{"-w", "-O1", "-fsanitize=fuzzer,address", "-o", fuzzer}, p.CFlags, p.Files, []string{"-lm"})...); err != nil {
				return nil, 0, err
			}
			fuzzers[p.Name] = fuzzer
		}
		const mostStarts = 100
		for start := 0; start < mostStarts && used < limit; start++ {
			// Naming each new function would take a symboliser's time.
			cmd := exec.Command(fuzzers[p.Name], maxLen, "-print_funcs=0", fmt.Sprint("-seed=", seed*mostStarts+start), "-artifact_prefix="+crashes+"/", corpus)
			var log bytes.Buffer
			cmd.Dir, cmd.Stderr = dir, &log
			u, err := measure(ctx, cmd, limit-used, nil)
			if err != nil {
				return nil, 0, err
			}
			if start == 0 && !u.stopped && !bytes.Contains(log.Bytes(), []byte("INITED")) {
				return nil, 0, fmt.Errorf("libFuzzer did not start: %s", log.Bytes())
			}
			used += u.cpu
		}
		tests, err := readTests(filepath.Join(dir, "inputs-*", "*"), func(data []byte) (*symbolic.Witness, error) { return &symbolic.Witness{Stdin: data}, nil })
		// It always runs the empty input, and does not store it.
		return append(tests, &symbolic.Witness{}), used, err
	}}
}

// kleeTests is KLEE with its default search. At the limit it writes the tests of the states that
// have covered something new. Its time leaves out compiling.
func (w *workbench) kleeTests() generator {
	settings := []string{"--optimize", "--only-output-states-covering-new"}
	g := generator{name: "KLEE", version: strings.Join(settings, " ")}
	if w.klee == "" {
		return g
	}
	g.generate = func(ctx context.Context, p program, seed int, limit time.Duration) ([]*symbolic.Witness, time.Duration, error) {
		args, files, err := w.kleeArguments(ctx, p)
		if err != nil {
			return nil, 0, err
		}
		run, err := w.startKLEE(ctx, limit, "", files, slices.Concat(settings, []string{fmt.Sprint("--rng-initial-seed=", seed)}, args)...)
		if err != nil {
			return nil, 0, err
		}
		tests, err := readTests(filepath.Join(run.out, "*.ktest"), func(data []byte) (*symbolic.Witness, error) {
			if len(data) == 0 {
				return &symbolic.Witness{}, nil // KLEE was killed as it wrote this one
			}
			return testfile.ParseKTest(data)
		})
		return tests, run.cpu, err
	}
	return g
}

func readTests(pattern string, parse func([]byte) (*symbolic.Witness, error)) ([]*symbolic.Witness, error) {
	paths, err := filepath.Glob(pattern)
	if err != nil {
		return nil, err
	}
	tests := make([]*symbolic.Witness, len(paths))
	for i, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if tests[i], err = parse(data); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return tests, nil
}
