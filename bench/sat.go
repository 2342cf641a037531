package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/bitblast"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/induction"
)

// satSolvers times the built-in SAT solver and another on the first hard query of induction in each task.
func satSolvers(flags *flag.FlagSet) func(context.Context, *workbench, io.Writer) error {
	dir := flags.String("corpus", "", "the `folder` that holds tasks.tsv")
	only := flags.String("only", "", "a regular `expression` that a task must match")
	limit := flags.Duration("limit", 10*time.Second, "CPU time for each solver on each query")
	peer := flags.String("solver", "cadical", "a SAT solver's `binary`")
	keep := flags.String("keep", "", "the `folder` to leave the DIMACS files in")
	return func(ctx context.Context, w *workbench, out io.Writer) error {
		tasks, err := readTasks(filepath.Join(*dir, "tasks.tsv"), *only, "")
		if err != nil {
			return err
		}
		if *keep == "" {
			*keep = w.scratch
		}
		header(out, "Task", "Size", "Built-in, s", filepath.Base(*peer)+", s")
		for _, t := range tasks {
			query, err := hardQuery(ctx, *dir, t, *limit)
			if err != nil {
				return err
			}
			if query == nil {
				continue
			}
			var formula bytes.Buffer
			file := filepath.Join(*keep, filepath.Base(t.file)+".cnf")
			if err = bitblast.WriteDIMACS(ctx, &formula, query); err == nil {
				err = writeFile(file, formula.Bytes())
			}
			if err != nil {
				return err
			}
			size, _, _ := bytes.Cut(formula.Bytes(), []byte("\n"))
			own, ownTime := solveWithin(ctx, query, *limit)
			cmd := exec.Command(*peer, file)
			used, err := measure(ctx, cmd, *limit, nil)
			if err != nil {
				return err
			}
			// These are the exit statuses of the SAT competition.
			other := map[int]solve.Status{10: solve.Sat, 20: solve.Unsat}[cmd.ProcessState.ExitCode()]
			if own != other && own != solve.Unknown && other != solve.Unknown {
				return fmt.Errorf("%s: the solvers disagree", file)
			}
			row(out, t.file, string(size), fmt.Sprintf("%.2f %s", ownTime.Seconds(), own), fmt.Sprintf("%.2f %s", used.cpu.Seconds(), other))
		}
		return nil
	}
}

func hardQuery(ctx context.Context, dir string, t task, limit time.Duration) (query []*term.Term, err error) {
	options := []lutra.LoadOption{lutra.Files(filepath.Join(dir, t.file))}
	if t.dataModel == "ILP32" {
		options = append(options, lutra.ILP32())
	}
	program, err := lutra.Load(ctx, options...)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	strategy := induction.With(induction.Options{OnHardQuery: func(constraints []*term.Term) {
		if query == nil {
			query = slices.Clone(constraints)
			cancel()
		}
	}})
	_, err = lutra.Reach(ctx, program, lutra.Options{Targets: []lutra.Target{lutra.Call("reach_error")}, Strategy: strategy})
	return query, err
}

func solveWithin(ctx context.Context, query []*term.Term, limit time.Duration) (solve.Status, time.Duration) {
	const slice = 1_000_000
	start, backend := ownCPU(), bitblast.New()
	for {
		if answer := backend.Check(ctx, query, slice); answer.Why != bitblast.OverBudget || ownCPU()-start > limit {
			return answer.Status, ownCPU() - start
		}
	}
}

func ownCPU() time.Duration {
	var used syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &used) != nil {
		return 0
	}
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}
