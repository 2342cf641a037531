package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The columns of the paper's table 1, and then Lutra's other strategies.
const everyStrategy = "sdse intra-sdse ccbse(random-path) ccbse(sdse) ccbse(intra-sdse) " +
	"klee mix(klee,random-path) sage mix(sage,random-path) random-path mix(random-path,random-path) " +
	"dfs bfs random-state covnew auto"

// cell is the runs of one contender on one problem.
type cell struct {
	work, time sample // in thousands and in milliseconds; KLEE has no work
	// floor is the least work at which a run was stopped. An infinite median exceeds it.
	floor float64
}

func (c cell) workText() string {
	if len(c.work) > 0 && math.IsInf(c.work.median(), 1) && c.floor > 0 {
		return "> " + figure(c.floor)
	}
	return c.work.String()
}

// results has a row for each contender, and a column for each problem.
type results struct {
	contenders, problems []string
	cells                map[[2]string]cell // by contender and problem
}

// trial says how to measure a cell.
type trial struct {
	seeds int
	limit time.Duration
}

func table(flags *flag.FlagSet) func(context.Context, *workbench, io.Writer) error {
	var ours, theirs trial
	flags.IntVar(&ours.seeds, "seeds", 41, "runs of each strategy on each program")
	flags.DurationVar(&ours.limit, "limit", 500*time.Millisecond, "CPU time for each run")
	flags.IntVar(&theirs.seeds, "klee-seeds", 5, "runs of KLEE on each program, with and without --optimize")
	flags.DurationVar(&theirs.limit, "klee-limit", 30*time.Second, "CPU time for each run of KLEE")
	strategies := flags.String("strategies", everyStrategy, "the `strategies`, separated by spaces")
	described := flags.String("programs", "", "a JSON `file` that describes the programs (default: the paper's three)")
	only := flags.String("only", "", "a regular `expression` that a program's name must match")
	slots := flags.Int("slots", 10, "SLOTS of directed_args.c")
	bits := flags.Int("bits", 4, "BITS of directed_backward.c and directed_mixed.c")
	picture := flags.String("plot", "", "draw every run's work in this .svg or .png `file`")
	return func(ctx context.Context, w *workbench, out io.Writer) error {
		if ours.seeds < 1 || theirs.seeds < 1 {
			return fmt.Errorf("-seeds and -klee-seeds must be at least 1")
		}
		problems, err := chooseProblems(*described, *only, *slots, *bits)
		if err != nil {
			return err
		}
		r := results{contenders: strings.Fields(*strategies), cells: map[[2]string]cell{}}
		for _, p := range problems {
			r.problems = append(r.problems, p.title)
			if err = w.fillColumn(ctx, &r, p, ours, theirs); err != nil {
				err = fmt.Errorf("%s: %w", p.title, err)
				break // and print the cells so far
			}
		}
		r.print(out)
		if err == nil && *picture != "" {
			err = r.beeswarm(*picture)
		}
		return err
	}
}

func chooseProblems(described, only string, slots, bits int) ([]problem, error) {
	filter, err := regexp.Compile(only)
	if err != nil {
		return nil, fmt.Errorf("-only: %w", err)
	}
	width := fmt.Sprintf("-DBITS=%d", bits)
	programs := []program{
		workload("directed_args.c", fmt.Sprintf("-DSLOTS=%d", slots)),
		workload("directed_backward.c", width), workload("directed_mixed.c", width),
	}
	if described != "" {
		if programs, err = readPrograms(described); err != nil {
			return nil, err
		}
	}
	var problems []problem
	for _, p := range programs {
		if filter.MatchString(p.Name) {
			problems = append(problems, p.problems()...)
		}
	}
	if len(problems) == 0 {
		return nil, fmt.Errorf("no program matches %q", only)
	}
	return problems, nil
}

var kleeContenders = [...]string{"KLEE", "KLEE --optimize"}

func (w *workbench) fillColumn(ctx context.Context, r *results, p problem, ours, theirs trial) error {
	fill := func(contender string, t trial, run func(seed string) (work float64, u usage, found bool, err error)) error {
		c, err := t.repeat(run)
		if err == nil {
			r.cells[[2]string{contender, p.title}] = c
			fmt.Fprintf(os.Stderr, "%s, %s: %s ms\n", p.title, contender, c.time)
		}
		return err
	}
	for _, strategy := range r.contenders {
		err := fill(strategy, ours, func(seed string) (float64, usage, bool, error) {
			args := slices.Concat([]string{"reach", "--strategy", strategy, "--seed", seed}, p.target, p.arguments())
			report, err := w.runLutra(ctx, ours.limit, args...)
			if err != nil {
				return 0, usage{}, false, err
			}
			if report.failure != "" || report.has("unreachable") {
				err = fmt.Errorf("%s, seed %s: no report, or a proof: %s", strategy, seed, report.failure)
			}
			return float64(report.work()) / 1000, report.usage, report.has("reachable"), err
		})
		if err != nil {
			return err
		}
	}
	if w.klee == "" {
		return nil
	}
	args, files, err := w.kleeArguments(ctx, p.program)
	for i := 0; i < len(kleeContenders) && err == nil; i++ {
		err = fill(kleeContenders[i], theirs, func(seed string) (float64, usage, bool, error) {
			settings := []string{"--rng-initial-seed=" + seed, fmt.Sprintf("--optimize=%t", i == 1)}
			run, err := w.runKLEE(ctx, theirs.limit, p.kleeError, files, append(settings, args...)...)
			return math.NaN(), run.usage, run.found, err
		})
	}
	return err
}

func (w *workbench) kleeArguments(ctx context.Context, p program) (args []string, files map[string]string, err error) {
	inputs, files, err := kleeInputs(p.Inputs)
	if err != nil {
		return nil, nil, err
	}
	bitcode, err := w.bitcode(ctx, p.Files, p.CFlags)
	if len(p.Faults) == 0 && len(inputs) == 0 {
		return []string{bitcode}, files, err
	}
	return append([]string{"--libc=uclibc", "--posix-runtime", bitcode}, inputs...), files, err
}

// repeat runs each seed, and stops early once most of them have missed: the
// median is then infinite whatever the rest do.
func (t trial) repeat(run func(seed string) (work float64, u usage, found bool, err error)) (cell, error) {
	c := cell{floor: math.Inf(1)}
	for seed, missed := 1, 0; seed <= t.seeds && missed <= t.seeds/2; seed++ {
		work, u, found, err := run(strconv.Itoa(seed))
		if err != nil {
			return c, err
		}
		ms := u.cpu.Seconds() * 1000
		if !found {
			c.floor = min(c.floor, work)
			work, ms = work+math.Inf(1), math.Inf(1)
			missed++
		}
		c.time = append(c.time, ms)
		if !math.IsNaN(work) {
			c.work = append(c.work, work)
		}
	}
	return c, nil
}

func (r *results) print(out io.Writer) {
	section := func(title string, of func(cell) string) {
		header(out, append([]string{title}, r.problems...)...)
		for _, contender := range slices.Concat(r.contenders, kleeContenders[:]) {
			cells, filled := []string{"`" + contender + "`"}, false
			for _, problem := range r.problems {
				text := of(r.cells[[2]string{contender, problem}])
				cells, filled = append(cells, text), filled || text != ""
			}
			if filled {
				row(out, cells...)
			}
		}
	}
	section("Work, thousands", cell.workText)
	fmt.Fprintln(out)
	section("CPU time, ms", func(c cell) string { return c.time.String() })
}
