package chop_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/lutra/lutra/strategy/ccbse"
	"github.com/lutra/lutra/strategy/chop"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/strategy/prune"
	"github.com/lutra/lutra/strategy/sdse"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/symbolic/symtest"
)

// skipping returns options that skip each function of a file whose name starts with "skip_".
func skipping(t *testing.T, path string, options chop.Options) symtest.Options {
	t.Helper()
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	names := regexp.MustCompile(`skip_\w+`).FindAllString(string(source), -1)
	options.Skip = slices.Compact(slices.Sorted(slices.Values(names)))
	return symtest.Options{Extensions: []symbolic.Extension{chop.New(options)}}
}

func TestPrograms(t *testing.T) {
	files, err := filepath.Glob("testdata/*.c")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name     string
		options  chop.Options
		strategy symbolic.Strategy
		beside   []symbolic.Extension
	}{
		{name: "whole"},
		{name: "sliced", options: chop.Options{Slice: true}, strategy: forward.DFS()},
		{name: "eager", options: chop.Options{Recovery: forward.RandomPath(), RecoveryChance: 1}, strategy: sdse.New()},
		{name: "pruned", options: chop.Options{Slice: true}, strategy: forward.DFS(), beside: []symbolic.Extension{prune.New()}},
		{name: "mixed", options: chop.Options{Slice: true}, strategy: ccbse.Mix(forward.KLEE(), forward.RandomPath())},
	} {
		for _, file := range files {
			t.Run(c.name+"/"+filepath.Base(file), func(t *testing.T) {
				o := skipping(t, file, c.options)
				o.Strategy, o.Extensions = c.strategy, append(o.Extensions, c.beside...)
				if stats := o.RunFile(t, file); len(chop.Usage(stats)) == 0 {
					t.Error("nothing was skipped")
				}
			})
		}
	}
}

func TestRecoveriesAndForks(t *testing.T) {
	for _, c := range []struct {
		file              string
		slice             bool
		recoveries, forks int64
	}{
		// Only the side that reads p.y recovers. Its slice leaves out the first branch.
		{"figure2.c", false, 1, 4},
		{"figure2.c", true, 1, 2},
		// f2 and, for it, f1. The cache then has p.y.
		{"figure3.c", false, 2, 0},
		{"figure3.c", true, 2, 0},
		// Each call once, or for p and for each field that is read from it.
		{"figure4.c", false, 2, 0},
		{"figure4.c", true, 5, 0},
		{"overwritten.c", false, 0, 1},
	} {
		file := "testdata/" + c.file
		if stats := skipping(t, file, chop.Options{Slice: c.slice}).RunFile(t, file); stats.Recoveries != c.recoveries || stats.Forks != c.forks {
			t.Errorf("%s, sliced %t: %d recoveries and %d forks, want %d and %d", c.file, c.slice, stats.Recoveries, stats.Forks, c.recoveries, c.forks)
		}
	}
}
