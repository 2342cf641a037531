package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lutra/lutra/symbolic"
)

//go:embed native/replay.c
var replayRuntime []byte

// replayLimit ends a test that does not end by itself.
const replayLimit = 200 * time.Millisecond

// gcovBuild is a program that gcc has built to count the lines of some of its files.
type gcovBuild struct {
	dir, executable string
	objects         map[string]string // of the files that count, by their absolute names
}

// lineCount says how many lines ran, of how many.
type lineCount struct{ Covered, Total int }

func (w *workbench) buildForGcov(ctx context.Context, p program) (*gcovBuild, error) {
	dir, err := os.MkdirTemp(w.scratch, "gcov")
	if err != nil {
		return nil, err
	}
	b := &gcovBuild{dir, filepath.Join(dir, "program"), map[string]string{}}
	runtime := filepath.Join(w.scratch, "replay.c")
	if err := writeFile(runtime, replayRuntime); err != nil {
		return nil, err
	}
	link := []string{"--coverage", "-Wl,--wrap=_exit", "-o", b.executable, runtime}
	for _, file := range p.Files {
		if file, err = filepath.Abs(file); err != nil {
			return nil, err
		}
		args := append([]string{"-w", "-O0", file}, p.CFlags...)
		if p.counts(file) {
			args = append(args, "--coverage")
		}
		object, err := w.compile(ctx, "gcc", args...)
		if err != nil {
			return nil, err
		}
		if link = append(link, object); p.counts(file) {
			b.objects[file] = object
		}
	}
	if len(b.objects) == 0 {
		return nil, fmt.Errorf("none of its files is among %q", p.Count)
	}
	return b, tool(ctx, "gcc", append(link, "-lm")...)
}

// count runs tests for real, and returns what they cover together.
func (b *gcovBuild) count(ctx context.Context, tests []*symbolic.Witness) (total lineCount, err error) {
	for _, object := range b.objects {
		if err := os.Remove(strings.TrimSuffix(object, ".o") + ".gcda"); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return total, err
		}
	}
	for _, test := range tests {
		if err := b.run(ctx, test); err != nil {
			return total, err
		}
	}
	for file, object := range b.objects {
		printed, err := exec.CommandContext(ctx, "gcov", "--json-format", "--stdout", object).Output()
		if err != nil {
			return total, fmt.Errorf("gcov %s: %w", object, err)
		}
		lines, err := linesOf(file, printed)
		if err != nil {
			return total, err
		}
		total.Covered, total.Total = total.Covered+lines.Covered, total.Total+lines.Total
	}
	return total, nil
}

// linesOf reads gcov's JSON, which lists a line once for each function that has code on it.
func linesOf(file string, printed []byte) (count lineCount, err error) {
	var report struct {
		Files []struct {
			File  string
			Lines []struct {
				Number int `json:"line_number"`
				Count  int64
			}
		}
	}
	if err := json.NewDecoder(bytes.NewReader(printed)).Decode(&report); err != nil {
		return count, fmt.Errorf("cannot read what gcov printed for %s: %w", file, err)
	}
	all, ran := map[int]bool{}, map[int]bool{}
	for _, f := range report.Files {
		if f.File != file {
			continue
		}
		for _, line := range f.Lines {
			if all[line.Number] = true; line.Count > 0 {
				ran[line.Number] = true
			}
		}
	}
	return lineCount{len(ran), len(all)}, nil
}

// run runs one test in a folder of its own, with no environment.
func (b *gcovBuild) run(ctx context.Context, test *symbolic.Witness) (err error) {
	work, input := filepath.Join(b.dir, "work"), filepath.Join(b.dir, "stdin")
	if err := errors.Join(os.RemoveAll(work), os.Mkdir(work, 0o755), writeFile(input, test.Stdin)); err != nil {
		return err
	}
	for _, f := range test.Files {
		if !filepath.IsLocal(f.Name) {
			return fmt.Errorf("the file %q would lie outside the folder in which the test runs", f.Name)
		}
		if err := writeFile(filepath.Join(work, f.Name), f.Bytes); err != nil {
			return err
		}
	}
	stdin, err := os.Open(input)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stdin.Close()) }()
	cmd := &exec.Cmd{Path: b.executable, Args: []string{"program"}, Env: []string{}, Dir: work, Stdin: stdin}
	for _, arg := range test.Args {
		cmd.Args = append(cmd.Args, string(arg))
	}
	// A test that sleeps uses no CPU time. So does one that has corrupted the heap, and waits for its lock.
	const mostWall = 10 * replayLimit
	asleep := make(chan struct{})
	defer time.AfterFunc(mostWall, func() { close(asleep) }).Stop()
	_, err = measure(ctx, cmd, replayLimit, asleep)
	return err
}

// counts reports whether the lines of a file count towards p's coverage.
func (p program) counts(file string) bool {
	return len(p.Count) == 0 || slices.ContainsFunc(p.Count, func(name string) bool { return strings.HasSuffix("/"+file, "/"+name) })
}
