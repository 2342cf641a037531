package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
)

// raceRealPrograms has each tool explore all of each program: Lutra with default flags, and KLEE
// with its better setting. The size of the input is the largest that KLEE finishes within limit,
// so that Lutra's speed has no part in choosing it.
func (w *workbench) raceRealPrograms(ctx context.Context, out io.Writer, file, only string, limit time.Duration, runs int) error {
	if w.klee == "" {
		return errors.New("-programs needs -klee")
	}
	programs, err := readPrograms(file)
	if err != nil {
		return err
	}
	header(out, "Program", "Size", "Lutra: paths", "CPU s", "KLEE: paths", "CPU s", "Setting", "Speed-up")
	var ratios []float64
	for _, p := range programs {
		if !strings.Contains(p.Name, only) {
			continue
		}
		theirs, err := w.largestInKLEE(ctx, p, limit)
		if err != nil {
			return fmt.Errorf("%s: %w", p.Name, err)
		}
		var times sample
		var ours *report
		for range runs {
			if ours, err = w.checkWholly(ctx, speedLimit, p.sized(theirs.size)); err != nil {
				return fmt.Errorf("%s: %w", p.Name, err)
			}
			times = append(times, ours.cpu.Seconds())
		}
		ratio := theirs.cpu.Seconds() / times.median()
		ratios = append(ratios, ratio)
		row(out, p.Name, strconv.Itoa(theirs.size), strconv.FormatInt(ours.Stats.Paths, 10), fmt.Sprintf("%.3f", times.median()),
			strconv.FormatInt(theirs.paths, 10), figure(theirs.cpu.Seconds()), theirs.setting(), fmt.Sprintf("%.1fx", ratio))
	}
	if len(ratios) > 1 {
		row(out, "geometric mean", "", "", "", "", "", "", fmt.Sprintf("%.1fx", geometricMean(ratios)))
	}
	return nil
}

func (p program) sized(n int) program {
	p.CFlags = append(slices.Clip(p.CFlags), fmt.Sprint("-DINPUT_SIZE=", n))
	return p
}

// sizedRun is a run of KLEE on one size of a program.
type sizedRun struct {
	kleeRun
	size      int
	optimised bool
}

func (r sizedRun) setting() string {
	if r.optimised {
		return "`--optimize`"
	}
	return "plain"
}

// largestInKLEE returns the quicker of KLEE's runs at the size of p or, if it has none, at the largest that KLEE finishes.
func (w *workbench) largestInKLEE(ctx context.Context, p program, limit time.Duration) (best sizedRun, err error) {
	best.optimised = true
	for size := max(p.Size, 1); p.Size == 0 || size == p.Size; size++ {
		r, err := w.runSized(ctx, p, size, best.optimised, limit)
		if err == nil && r.stopped {
			r, err = w.runSized(ctx, p, size, !best.optimised, limit)
		}
		if err != nil {
			return best, err
		}
		if r.stopped {
			break
		}
		best = r
	}
	if best.size == 0 {
		return best, fmt.Errorf("KLEE does not finish within %s; raise -limit", limit)
	}
	other, err := w.runSized(ctx, p, best.size, !best.optimised, best.cpu)
	if err == nil && !other.stopped && other.cpu < best.cpu {
		best = other
	}
	return best, err
}

// runSized fails if KLEE ends a path by an error, since it has then explored less than Lutra.
func (w *workbench) runSized(ctx context.Context, p program, size int, optimise bool, limit time.Duration) (sizedRun, error) {
	bitcode, err := w.bitcode(ctx, p.Files, p.sized(size).CFlags)
	if err != nil {
		return sizedRun{}, err
	}
	r, err := w.runKLEE(ctx, limit, "ERROR", nil, slices.Concat(p.KLEEFlags, []string{"--search=dfs", fmt.Sprint("--optimize=", optimise), bitcode})...)
	if err == nil && r.found {
		err = fmt.Errorf("KLEE reports an error at size %d", size)
	}
	return sizedRun{r, size, optimise}, err
}
