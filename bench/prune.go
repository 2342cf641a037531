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
			args := []string{"check", "--strategy", "dfs", fmt.Sprint("--prune=", i == 1)}
			r, err := w.runLutra(ctx, t.limit, append(args, p.arguments()...)...)
			switch {
			case err != nil:
				return nil, err
			case r.stopped:
				times[i], forks[i] = sample{math.Inf(1)}, ""
			case !r.Complete:
				return nil, fmt.Errorf("lutra did not explore every path: %s", r.whyUnknown())
			default:
				times[i], forks[i] = append(times[i], r.cpu.Seconds()), strconv.FormatInt(r.Stats.Forks, 10)
			}
		}
	}
	plain, pruned, cost := times[0].median(), times[1].median(), ""
	if !math.IsInf(plain+pruned, 1) {
		cost = fmt.Sprintf("%.2fx", pruned/plain)
	}
	klee, err := w.exploreInKLEE(ctx, p, t.limit)
	return []string{p.Name, forks[0], figure(plain), forks[1], figure(pruned), cost, klee}, err
}

// exploreInKLEE gives KLEE's better time for every path, with --optimize or without.
func (w *workbench) exploreInKLEE(ctx context.Context, p program, limit time.Duration) (string, error) {
	if w.klee == "" {
		return "", nil
	}
	bitcode, err := w.bitcode(ctx, p.Files, p.CFlags)
	if err != nil {
		return "", err
	}
	best := math.Inf(1)
	for _, optimise := range []bool{false, true} {
		run, err := w.runKLEE(ctx, limit, "", nil, "--search=dfs", fmt.Sprint("--optimize=", optimise), bitcode)
		if err != nil {
			return "", err
		}
		if !run.stopped {
			best = min(best, run.cpu.Seconds())
		}
	}
	return figure(best), nil
}
