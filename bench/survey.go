package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// surveyor loads files one at a time.
type surveyor struct {
	*workbench
	compiler string
	flags    []string
	limit    time.Duration
	failures []string
}

// loadCount counts the files of one folder or database.
type loadCount struct {
	accepted, loaded int
	cpu              time.Duration
}

// probe is a function for "lutra graph" to print, in place of the whole program.
const probe = "lutra_survey_probe"

func survey(flags *flag.FlagSet) func(context.Context, *workbench, io.Writer) error {
	var s surveyor
	var paths []string
	flags.Func("in", "a `folder` of sources, one source, or a compile_commands.json; repeatable", func(path string) error {
		path, err := filepath.Abs(path)
		paths = append(paths, path)
		return err
	})
	headers := flags.Bool("headers", false, "include each header of the folders alone, and leave out their .c files")
	cflags := flags.String("cflags", "", "compiler `flags` for the files of the folders, separated by spaces")
	flags.StringVar(&s.compiler, "gcc", "gcc", "the `compiler` that must accept a file of a folder for it to count")
	flags.DurationVar(&s.limit, "limit", 30*time.Second, "CPU time for each file")
	return func(ctx context.Context, w *workbench, out io.Writer) error {
		if len(paths) == 0 {
			return errors.New("survey needs -in")
		}
		s.workbench, s.flags = w, strings.Fields(*cflags)
		if err := writeFile(s.probeFile(), []byte("void "+probe+"(void) {}\n")); err != nil {
			return err
		}
		header(out, "Where", "Valid", "Load", "CPU seconds")
		for _, path := range paths {
			var t loadCount
			var err error
			if filepath.Ext(path) == ".json" {
				err = s.database(ctx, path, &t)
			} else {
				err = s.folder(ctx, path, *headers, &t)
			}
			if err != nil {
				return err
			}
			row(out, path, fmt.Sprint(t.accepted), fmt.Sprint(t.loaded), figure(t.cpu.Seconds()))
		}
		for _, failure := range s.failures {
			fmt.Fprintf(out, "\n- %s", failure)
		}
		fmt.Fprintln(out)
		return nil
	}
}

func (s *surveyor) probeFile() string { return filepath.Join(s.scratch, "probe.c") }

func (s *surveyor) folder(ctx context.Context, root string, headers bool, t *loadCount) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		source := path
		switch {
		case err != nil || entry.IsDir():
			return err
		case headers && filepath.Ext(path) == ".h":
			source = filepath.Join(s.scratch, "header.c")
			if err := writeFile(source, []byte(`#include "`+path+"\"\n")); err != nil {
				return err
			}
		case headers || filepath.Ext(path) != ".c":
			return nil
		}
		check := exec.CommandContext(ctx, s.compiler, append([]string{"-w", "-fsyntax-only", source}, s.flags...)...)
		if err := check.Run(); err != nil {
			if _, refused := errors.AsType[*exec.ExitError](err); refused {
				return ctx.Err()
			}
			return err
		}
		args := []string{source}
		for _, flag := range s.flags {
			args = append(args, "--cflag="+flag)
		}
		return s.load(ctx, path, t, args...)
	})
}

// database loads each C file of a compilation database. Its commands are not run.
func (s *surveyor) database(ctx context.Context, path string, t *loadCount) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	type command struct {
		Directory string   `json:"directory"`
		File      string   `json:"file"`
		Command   string   `json:"command,omitempty"`
		Arguments []string `json:"arguments,omitempty"`
	}
	var commands []command
	if err := json.Unmarshal(text, &commands); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	one := filepath.Join(s.scratch, "compile_commands.json")
	for _, c := range commands {
		if filepath.Ext(c.File) != ".c" {
			continue
		}
		if !filepath.IsAbs(c.Directory) {
			c.Directory = filepath.Join(filepath.Dir(path), c.Directory)
		}
		text, err := json.Marshal([]command{c})
		if err != nil {
			return err
		}
		if err := writeFile(one, text); err != nil {
			return err
		}
		if err := s.load(ctx, c.File, t, "--compile-commands", one); err != nil {
			return err
		}
	}
	return nil
}

func (s *surveyor) load(ctx context.Context, name string, t *loadCount, args ...string) error {
	args = append([]string{"graph", "--quiet", "--timeout", "0", "--function", probe, s.probeFile()}, args...)
	cmd := exec.Command(s.lutra, append(args, s.extra...)...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	used, err := measure(ctx, cmd, s.limit, nil)
	if err != nil {
		return err
	}
	t.accepted, t.cpu = t.accepted+1, t.cpu+used.cpu
	if cmd.ProcessState.Success() {
		t.loaded++
		return nil
	}
	reason, _, _ := strings.Cut(stderr.String(), "\n")
	s.failures = append(s.failures, name+": "+reason)
	return nil
}
