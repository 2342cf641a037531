package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

// fuzzing compares Lutra with libFuzzer on libFuzzer's harnesses.
func fuzzing(flags *flag.FlagSet) func(context.Context, *workbench, io.Writer) error {
	size := flags.Int("size", 64, "the most `bytes` of input")
	e := newExperiment(flags, 5, 20*time.Second)
	return func(ctx context.Context, w *workbench, out io.Writer) error {
		e.generators = []generator{w.lutraTests("auto", fmt.Sprint("--fuzz-size=", *size)), w.libFuzzerTests(*size)}
		return e.run(ctx, w, out)
	}
}

// covering is the coverage experiment of TracerX (Jaffar et al., 2020), with lines in place of
// basic blocks: the default search, pruning alone, and KLEE.
func covering(flags *flag.FlagSet) func(context.Context, *workbench, io.Writer) error {
	e := newExperiment(flags, 1, 10*time.Second)
	return func(ctx context.Context, w *workbench, out io.Writer) error {
		e.generators = []generator{w.lutraTests("auto"), w.lutraTests("prune", "--strategy=dfs", "--prune"), w.kleeTests()}
		return e.run(ctx, w, out)
	}
}

// experiment has several generators make tests for each program, and counts the lines that
// those run natively.
type experiment struct {
	generators                     []generator // the first is compared with each other one
	programs, names, running, keep string
	seeds                          int
	limit                          time.Duration
}

func newExperiment(flags *flag.FlagSet, seeds int, limit time.Duration) *experiment {
	e := &experiment{}
	flags.StringVar(&e.programs, "programs", "", "a JSON `file` that lists the programs, which run for real on the tests; see program.go")
	flags.StringVar(&e.names, "only", "", "the `names` of some of the programs, with spaces between")
	flags.StringVar(&e.running, "run", "", "the `columns` to run, with spaces between; the others come from -record (default all)")
	flags.StringVar(&e.keep, "record", "", "add each run to this `file`, and repeat none that it has")
	flags.IntVar(&e.seeds, "seeds", seeds, "runs of each; the median counts")
	flags.DurationVar(&e.limit, "limit", limit, "CPU time for each run")
	return e
}

// among reports whether a list of a flag's has a name. An empty one has all.
func among(list, name string) bool { return list == "" || slices.Contains(strings.Fields(list), name) }

func (e *experiment) runs(g generator) bool { return g.generate != nil && among(e.running, g.name) }

func (e *experiment) run(ctx context.Context, w *workbench, out io.Writer) error {
	if e.programs == "" || e.seeds < 1 {
		return errors.New("name the programs with -programs, and at least one of -seeds")
	}
	programs, err := readPrograms(e.programs)
	if err != nil {
		return err
	}
	programs = slices.DeleteFunc(programs, func(p program) bool { return !among(e.names, p.Name) })
	record, err := openRecord(e.keep)
	if err != nil {
		return err
	}
	columns := []string{"Program", "Lines"}
	for _, g := range e.generators {
		columns = append(columns, g.name)
	}
	header(out, columns...)
	medians := make([][]float64, len(programs))
	var errs []error
	for i, p := range programs {
		if err := e.measure(ctx, w, p, record); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", p.Name, err))
		}
		cells := []string{p.Name, ""}
		for _, g := range e.generators {
			version := ""
			if e.runs(g) {
				version = g.version
			}
			covered, total := record.lines(p.Name, g.name, version, e.limit, e.seeds)
			median, text := 0.0, ""
			if len(covered) > 0 {
				median, cells[1] = covered.median(), fmt.Sprint(total)
				text = fmt.Sprintf("%.0f (%.1f%%)", median, 100*median/float64(total))
			}
			if len(covered) < e.seeds {
				text += fmt.Sprintf(" [%d of %d runs]", len(covered), e.seeds)
			}
			cells, medians[i] = append(cells, text), append(medians[i], median)
		}
		row(out, cells...)
	}
	fmt.Fprintln(out)
	for i, g := range e.generators[1:] {
		fmt.Fprintf(out, "%s against %s: %s\n", e.generators[0].name, g.name, compareColumns(medians, i+1))
	}
	return errors.Join(errs...)
}

// measure makes the runs on p that the record lacks.
func (e *experiment) measure(ctx context.Context, w *workbench, p program, record *record) error {
	var build *gcovBuild
	for _, g := range e.generators {
		for seed := 1; seed <= e.seeds && e.runs(g); seed++ {
			key := runKey{Program: p.Name, Generator: g.name, Version: g.version, Seed: seed, Limit: e.limit.String()}
			if record.has(key) {
				continue
			}
			tests, used, err := g.generate(ctx, p, seed, e.limit)
			if err == nil && build == nil {
				build, err = w.buildForGcov(ctx, p)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", g.name, err)
			}
			lines, err := build.count(ctx, tests)
			if err != nil {
				return err
			}
			if err := record.add(recordedRun{key, lines, len(tests), used.Seconds()}); err != nil {
				return err
			}
		}
	}
	return nil
}

// compareColumns compares the first figure of each row with another, where it has both.
func compareColumns(rows [][]float64, other int) string {
	var ahead, level, behind int
	var sum float64
	for _, r := range rows {
		switch {
		case r[0] == 0 || r[other] == 0:
			continue
		case r[0] > r[other]:
			ahead++
		case r[0] == r[other]:
			level++
		default:
			behind++
		}
		sum += r[0] / r[other]
	}
	if sum == 0 {
		return "no program has both"
	}
	return fmt.Sprintf("ahead on %d, level on %d, behind on %d; the mean ratio of lines is %.3f", ahead, level, behind, sum/float64(ahead+level+behind))
}
