package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// bitcode compiles and links a program for KLEE, with the input functions.
func (w *workbench) bitcode(ctx context.Context, files, cflags []string) (string, error) {
	dir, err := os.MkdirTemp(w.scratch, "bitcode")
	if err != nil {
		return "", err
	}
	linked := filepath.Join(dir, "program.bc")
	link := []string{"-o", linked}
	for _, file := range append(slices.Clip(files), filepath.Join(workloads, "klee_inputs.c")) {
		// Without the last pair, --optimize would leave the functions alone.
		compile := []string{"-emit-llvm", "-g", "-w", "-O0", file, "-Xclang", "-disable-O0-optnone"}
		unit, err := w.compile(ctx, w.clang, append(compile, cflags...)...)
		if err != nil {
			return "", err
		}
		link = append(link, unit)
	}
	return linked, tool(ctx, w.linker, link...)
}

// kleeRun is the outcome of one run of KLEE.
type kleeRun struct {
	usage
	out   string // the folder that it wrote
	found bool   // it reported the error that was looked for
	paths int64  // complete or ended by an error; 0 if it was stopped
}

// runKLEE stops KLEE at the first error whose report contains wanted, unless
// that is empty. KLEE makes a program's system calls for real.
func (w *workbench) runKLEE(ctx context.Context, limit time.Duration, wanted string, files map[string]string, args ...string) (kleeRun, error) {
	return w.startKLEE(ctx, limit, wanted, files, append([]string{"--write-no-tests", "--dump-states-on-halt=false"}, args...)...)
}

// startKLEE is runKLEE for a KLEE that may write tests.
func (w *workbench) startKLEE(ctx context.Context, limit time.Duration, wanted string, files map[string]string, args ...string) (kleeRun, error) {
	dir, err := os.MkdirTemp(w.scratch, "klee")
	if err != nil {
		return kleeRun{}, err
	}
	for name, path := range files {
		if err := copyFile(filepath.Join(dir, name), path); err != nil {
			return kleeRun{}, err
		}
	}
	settings := []string{"--use-forked-solver=false", "--output-dir=out"}
	cmd := exec.Command(w.klee, append(settings, args...)...)
	log := &kleeLog{wanted: wanted, found: make(chan struct{})}
	cmd.Dir, cmd.Stderr = dir, log
	u, err := measure(ctx, cmd, limit, log.found)
	if err == nil && !u.stopped && !log.seen && log.paths == 0 {
		err = fmt.Errorf("KLEE ran no path (%s): %s", cmd.ProcessState, log.last)
	}
	return kleeRun{usage: u, out: filepath.Join(dir, "out"), found: log.seen, paths: log.paths}, err
}

// exploreInKLEE has KLEE visit every path, depth first.
func (w *workbench) exploreInKLEE(ctx context.Context, limit time.Duration, bitcode string, optimise bool) (kleeRun, error) {
	return w.runKLEE(ctx, limit, "", nil, "--search=dfs", fmt.Sprint("--optimize=", optimise), bitcode)
}

// kleeLog reads KLEE's messages as they come.
type kleeLog struct {
	wanted  string
	found   chan struct{}
	seen    bool
	paths   int64
	pending []byte
	last    string
}

var pathCount = regexp.MustCompile(`KLEE: done: (?:partially )?completed paths = (\d+)`)

func (l *kleeLog) Write(p []byte) (int, error) {
	l.pending = append(l.pending, p...)
	for {
		line, rest, whole := bytes.Cut(l.pending, []byte("\n"))
		if !whole {
			return len(p), nil
		}
		l.last, l.pending = string(line), rest
		if match := pathCount.FindStringSubmatch(l.last); match != nil {
			n, err := strconv.ParseInt(match[1], 10, 64)
			if err != nil {
				return 0, err
			}
			l.paths += n
		}
		if !l.seen && l.wanted != "" && strings.Contains(l.last, "KLEE: ERROR") && strings.Contains(l.last, l.wanted) {
			l.seen = true
			close(l.found)
		}
	}
}

// kleeInputs translates lutra's flags for arguments and input into those of KLEE's
// POSIX runtime, and the paths of the files that the program is to find, by name.
func kleeInputs(inputs []string) (args []string, files map[string]string, err error) {
	if end := slices.Index(inputs, "--"); end >= 0 {
		inputs, args = inputs[:end], slices.Clone(inputs[end+1:])
	}
	files = map[string]string{}
	for pair := range slices.Chunk(inputs, 2) {
		switch {
		case len(pair) == 2 && pair[0] == "--file":
			name, path, _ := strings.Cut(pair[1], "=")
			if !filepath.IsLocal(name) {
				return nil, nil, fmt.Errorf("the file %q would lie outside the folder in which KLEE runs", name)
			}
			files[name] = path
		case len(pair) == 2 && pair[0] == "--sym-args":
			for lengths := strings.Split(pair[1], ","); len(lengths) > 0; {
				alike := 1
				for alike < len(lengths) && lengths[alike] == lengths[0] {
					alike++
				}
				args = append(args, "--sym-args", "0", strconv.Itoa(alike), lengths[0])
				lengths = lengths[alike:]
			}
		case len(pair) == 2 && pair[0] == "--sym-file" && strings.HasPrefix(pair[1], "A:"):
			args = append(args, "--sym-files", "1", strings.TrimPrefix(pair[1], "A:"))
		case len(pair) == 2 && pair[0] == "--sym-stdin":
			// KLEE has no unbounded stream; its own Coreutils experiments use 8 bytes.
			args = append(args, "--sym-stdin", strings.Replace(pair[1], "unbounded", "8", 1))
		default:
			return nil, nil, fmt.Errorf("no KLEE equivalent of the input %q", strings.Join(pair, " "))
		}
	}
	return args, files, nil
}
