package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// pruning explores each program depth first, with pruning and without.
func pruning(flags *flag.FlagSet) func(context.Context, *workbench, io.Writer) error {
	runs := flags.Int("runs", 5, "runs of each; the median counts")
	limit := flags.Duration("limit", 10*time.Second, "CPU time for each run")
	only := flags.String("only", "", "measure only the programs whose name contains `text`")
	jsmn := jsmnFlag(flags)
	return func(ctx context.Context, w *workbench, out io.Writer) error {
		include, err := w.isolateHeader(*jsmn)
		if err != nil {
			return err
		}
		header(out, "Program", "Forks", "CPU s", "With `--prune`: forks", "CPU s", "Cost", "KLEE, CPU s")
		for _, p := range []program{
			workload("prove_signs.c", "-DN=16"), workload("prove_signs.c", "-DN=2000"),
			workload("prove_shortest_path.c", "-DN=20"), workload("prove_shortest_path.c", "-DN=1000"),
			workload("speed_concrete.c"), workload("speed_forks.c", "-DN=18"), workload("speed_sort.c", "-DN=8"),
			workload("speed_table.c", "-DN=10"), workload("real_jsmn.c", "-DN=7"),
		} {
			if !strings.Contains(p.Name, *only) {
				continue
			}
			p.CFlags = append(p.CFlags, include)
			cells, err := w.pruningRow(ctx, p, trial{max(*runs, 1), *limit})
			if err != nil {
				return fmt.Errorf("%s: %w", p.Name, err)
			}
			row(out, cells...)
		}
		return nil
	}
}

func (w *workbench) pruningRow(ctx context.Context, p program, t trial) ([]string, error) {
	var times [2]sample // without pruning and with it
	var forks [2]string
	for range t.seeds {
		for i := range times {
			if slices.Contains(times[i], math.Inf(1)) {
				continue
			}
			switch r, err := w.explore(ctx, t.limit, p, fmt.Sprint("--prune=", i == 1)); {
			case r != nil && r.stopped:
				times[i], forks[i] = sample{math.Inf(1)}, ""
			case err != nil:
				return nil, err
			default:
				times[i], forks[i] = append(times[i], r.cpu.Seconds()), strconv.FormatInt(r.Stats.Forks, 10)
			}
		}
	}
	plain, pruned, cost := times[0].median(), times[1].median(), ""
	if !math.IsInf(plain+pruned, 1) {
		cost = fmt.Sprintf("%.2fx", pruned/plain)
	}
	klee, err := w.bestOfKLEE(ctx, p, t.limit)
	return []string{p.Name, forks[0], figure(plain), forks[1], figure(pruned), cost, klee}, err
}

// bestOfKLEE gives KLEE's better time for every path, with --optimize or without.
func (w *workbench) bestOfKLEE(ctx context.Context, p program, limit time.Duration) (string, error) {
	if w.klee == "" {
		return "", nil
	}
	bitcode, err := w.bitcode(ctx, p.Files, p.CFlags)
	if err != nil {
		return "", err
	}
	best := math.Inf(1)
	for _, optimise := range []bool{false, true} {
		run, err := w.exploreInKLEE(ctx, limit, bitcode, optimise)
		if err != nil {
			return "", err
		}
		if !run.stopped {
			best = min(best, run.cpu.Seconds())
		}
	}
	return figure(best), nil
}
