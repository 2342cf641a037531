package symtest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/lutra/lutra/checker"
	"github.com/lutra/lutra/symbolic"
)

// Options holds the settings that a comment cannot, and those that many files
// share. The zero value is ready to use.
type Options struct {
	// Args are read before the "lutra:" comments of each file.
	Args []string
	// Strategy orders the search. By default it is breadth-first. A file's own
	// --strategy wins, and "--strategy auto" gives the library's portfolio.
	Strategy   symbolic.Strategy
	Extensions []symbolic.Extension
	// Checkers add kinds of fault, which a comment may want as it does any other.
	Checkers []*checker.Checker
	// Functions stand in for C functions, by name.
	Functions map[string]symbolic.Func
	// Cgo, unless it is empty, is the folder of a package that uses cgo. Each file is then tested
	// together with its C files and preambles, under its #cgo flags. A file may include
	// "_cgo_export.h", and the preamble of x.go as "x.go.h".
	Cgo string
	// Adjust, if set, has the last word on the options of each search.
	Adjust func(*symbolic.Options)
}

// Run tests the C files that pattern names, each as a subtest. pattern is a file, a
// pattern for [filepath.Glob], or a folder, which stands for the C files directly in it.
func Run(t *testing.T, pattern string) {
	t.Helper()
	Options{}.Run(t, pattern)
}

// Run is like the function [Run], with the settings of o.
func (o Options) Run(t *testing.T, pattern string) {
	t.Helper()
	paths, err := filesOf(pattern)
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Helper()
			o.RunFile(t, path)
		})
	}
}

// RunFile tests one C file, and returns the work that its searches took.
func (o Options) RunFile(t testing.TB, path string) symbolic.Stats {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Error(err)
		return symbolic.Stats{}
	}
	return o.RunSource(t, path, string(text))
}

// RunSource is like RunFile for a file that holds text, and need not exist.
func (o Options) RunSource(t testing.TB, path, text string) symbolic.Stats {
	t.Helper()
	failures, stats := o.Check(t.Context(), path, text)
	for _, failure := range failures {
		t.Error(failure)
	}
	return stats
}

// Check is like RunSource outside a test, and returns the failures.
func (o Options) Check(ctx context.Context, path, text string) (failures []string, stats symbolic.Stats) {
	var scratch string
	if o.Cgo != "" {
		var err error
		if scratch, err = os.MkdirTemp("", "lutra-cgo-"); err != nil {
			return []string{err.Error()}, stats
		}
		defer os.RemoveAll(scratch) //nolint:errcheck // the verdicts stand
	}
	test, err := prepare(ctx, o, path, text, scratch)
	if err != nil {
		return []string{err.Error()}, stats
	}
	if err := test.run(ctx); err != nil {
		test.failures = append(test.failures, fmt.Sprintf("%s: %v", path, err))
	}
	return test.failures, test.stats
}

func filesOf(pattern string) ([]string, error) {
	var paths []string
	switch info, err := os.Stat(pattern); {
	case err != nil:
		if paths, err = filepath.Glob(pattern); err != nil {
			return nil, fmt.Errorf("%s: %w", pattern, err)
		}
	case !info.IsDir():
		paths = []string{pattern}
	default:
		entries, err := os.ReadDir(pattern)
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			if !e.IsDir() && filepath.Ext(e.Name()) == ".c" {
				paths = append(paths, filepath.Join(pattern, e.Name()))
			}
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s: no C files to test", pattern)
	}
	return paths, nil
}
