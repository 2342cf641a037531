package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"
)

const speedLimit = 5 * time.Minute

func speed(flags *flag.FlagSet) func(context.Context, *workbench, io.Writer) error {
	runs := flags.Int("runs", 3, "runs of each; the median counts")
	only := flags.String("only", "", "measure only the workloads whose name contains `text`")
	jsmn := jsmnFlag(flags)
	programs := flags.String("programs", "", "measure the real programs of this JSON `file` with default flags, and not the workloads")
	limit := flags.Duration("limit", 20*time.Second, "with -programs, the CPU time within which KLEE must finish a size")
	return func(ctx context.Context, w *workbench, out io.Writer) error {
		if *programs != "" {
			return w.raceRealPrograms(ctx, out, *programs, *only, *limit, max(*runs, 1))
		}
		all := []program{
			workload("speed_concrete.c"), workload("speed_forks.c"), workload("speed_sort.c"),
			workload("speed_table.c", "-DN=6"), workload("real_jsmn.c", "-DN=6"),
		}
		include, err := w.isolateHeader(*jsmn)
		if err != nil {
			return err
		}
		columns := []string{"Workload", "Paths", "Lutra, CPU s", "Default flags"}
		if w.klee != "" {
			columns = append(columns, "KLEE", "KLEE `--optimize`", "Speed-up")
		}
		header(out, columns...)
		var ratios []float64
		for _, p := range all {
			if !strings.Contains(p.Name, *only) {
				continue
			}
			p.CFlags = append(p.CFlags, include)
			r, err := w.race(ctx, p, max(*runs, 1))
			if err != nil {
				return fmt.Errorf("%s: %w", p.Name, err)
			}
			cells := []string{p.Name, strconv.FormatInt(r.paths, 10), fmt.Sprintf("%.3f", r.lutra.median()), fmt.Sprintf("%.3f", r.byDefault.median())}
			if w.klee != "" {
				plain, optimised := r.klee[0].median(), r.klee[1].median()
				ratio := math.Min(plain, optimised) / r.lutra.median()
				ratios = append(ratios, ratio)
				cells = append(cells, figure(plain), figure(optimised), fmt.Sprintf("%.1fx", ratio))
				if r.kleePaths != r.paths {
					cells[1] += fmt.Sprintf(" (KLEE: %d)", r.kleePaths)
				}
			}
			row(out, cells...)
		}
		if len(ratios) > 1 {
			row(out, "geometric mean", "", "", "", "", "", fmt.Sprintf("%.1fx", geometricMean(ratios)))
		}
		return nil
	}
}

type race struct {
	paths, kleePaths int64
	lutra, byDefault sample
	klee             [2]sample // without and with --optimize
}

// race explores every path of p with each tool in turn, so that a change in the
// machine's load falls on both.
func (w *workbench) race(ctx context.Context, p program, runs int) (r race, err error) {
	var bitcode string
	if w.klee != "" {
		if bitcode, err = w.bitcode(ctx, p.Files, p.CFlags); err != nil {
			return r, err
		}
	}
	for range runs {
		ours, err := w.explore(ctx, speedLimit, p)
		if err != nil {
			return r, err
		}
		r.paths, r.lutra = ours.Stats.Paths, append(r.lutra, ours.cpu.Seconds())
		if ours, err = w.checkWholly(ctx, speedLimit, p); err != nil {
			return r, err
		}
		r.byDefault = append(r.byDefault, ours.cpu.Seconds())
		for i := 0; i < len(r.klee) && w.klee != ""; i++ {
			theirs, err := w.exploreInKLEE(ctx, speedLimit, bitcode, i == 1)
			if err != nil {
				return r, err
			}
			r.klee[i] = append(r.klee[i], theirs.cpu.Seconds())
			if i == 0 {
				r.kleePaths = theirs.paths
			}
		}
	}
	return r, nil
}
