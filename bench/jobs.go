package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"time"
)

// jobs compares wall times, and so needs an idle machine.
func jobs(flags *flag.FlagSet) func(context.Context, *workbench, io.Writer) error {
	runs := flags.Int("runs", 5, "runs of each; the median counts")
	many := flags.Int("jobs", 2, "the `number` of jobs to compare with one")
	jsmn := jsmnFlag(flags)
	return func(ctx context.Context, w *workbench, out io.Writer) error {
		include, err := w.isolateHeader(*jsmn)
		if err != nil {
			return err
		}
		header(out, "Workload", "One job, wall s", fmt.Sprintf("%d jobs", *many), "Speed-up")
		for _, p := range []program{workload("speed_sort.c", "-DN=8"), workload("real_jsmn.c", "-DN=7")} {
			p.CFlags = append(p.CFlags, include)
			var times [2]sample
			for range max(*runs, 1) {
				for i, n := range []int{1, *many} {
					start := time.Now()
					if _, err := w.explore(ctx, speedLimit, p, fmt.Sprint("--jobs=", n)); err != nil {
						return fmt.Errorf("%s: %w", p.Name, err)
					}
					times[i] = append(times[i], time.Since(start).Seconds())
				}
			}
			one, several := times[0].median(), times[1].median()
			row(out, p.Name, figure(one), figure(several), fmt.Sprintf("%.2fx", one/several))
		}
		return nil
	}
}
