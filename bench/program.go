package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// program is an entry of the file that -programs names.
type program struct {
	Name   string
	Files  []string // relative to that file
	CFlags []string // -I, -D and -U
	Inputs []string // lutra's flags, such as --sym-args
	// Size is the macro INPUT_SIZE for the speed benchmark, which finds one if it is zero. KLEEFlags are for that
	// benchmark too, such as --libc=uclibc.
	Size      int
	KLEEFlags []string
	// Count names, by suffixes of their paths, the files whose coverage counts; by default all.
	Count []string
	// Faults are the targets, each searched for on its own. With none, the target
	// is a call of reach_error.
	Faults []struct {
		Line string
		// KLEE is what KLEE's report of the fault contains, if not Line: its arguments
		// do not end at their terminators, so it sees an overread some lines later.
		KLEE string
	}
}

func workload(file string, cflags ...string) program {
	name := strings.Join(append([]string{strings.TrimSuffix(file, ".c")}, cflags...), " ")
	return program{Name: strings.ReplaceAll(name, "-D", ""), Files: []string{filepath.Join(workloads, file)}, CFlags: cflags}
}

func (p program) arguments() []string { return slices.Concat(p.Files, p.CFlags, p.Inputs) }

func readPrograms(file string) ([]program, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var programs []program
	if err := json.Unmarshal(text, &programs); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	for i, p := range programs {
		if p.Name == "" || len(p.Files) == 0 {
			return nil, fmt.Errorf("%s: program %d needs a name and files", file, i+1)
		}
		for j, source := range p.Files {
			if !filepath.IsAbs(source) {
				p.Files[j] = filepath.Join(filepath.Dir(file), source)
			}
		}
	}
	return programs, nil
}

// problem is one target in one program.
type problem struct {
	program
	title     string
	target    []string // lutra's flags
	kleeError string   // what KLEE's report of it contains
}

func (p program) problems() []problem {
	if len(p.Faults) == 0 {
		return []problem{{p, p.Name, []string{"--call", "reach_error"}, "reach_error"}}
	}
	var all []problem
	for _, f := range p.Faults {
		title := p.Name
		if len(p.Faults) > 1 {
			title += " " + f.Line
		}
		all = append(all, problem{p, title, []string{"--fault", f.Line}, cmp.Or(f.KLEE, f.Line+":")})
	}
	return all
}
