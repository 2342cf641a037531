package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// dimension is a way in which a job can grow. write gives the program of size n,
// and the command that decides it.
type dimension struct {
	name  string
	small int
	write func(c *strings.Builder, n int) (args []string)
}

const scalePrelude = "unsigned char __VERIFIER_nondet_uchar(void); void reach_error(void); volatile int sink;\n"

var dimensions = []dimension{
	{"source lines", 10_000, func(c *strings.Builder, n int) []string {
		for i := range n / 10 {
			fmt.Fprintf(c, "static int table%d[4];\nint f%[1]d(int x) {\n  int sum = x;\n  for (int i = 0; i < 4; i++)\n"+
				"    sum += table%[1]d[i] + %[1]d;\n  if (sum < 0)\n    sum = 0;\n  return sum & 255;\n}\n", i)
		}
		c.WriteString("int main(void) { int x = 1;\n")
		for i := range n / 10 {
			fmt.Fprintf(c, "  x = f%d(x);\n", i)
		}
		c.WriteString("if (x == __VERIFIER_nondet_uchar()) reach_error(); }\n")
		return []string{"reach", "--call", "reach_error"}
	}},
	{"path length, in symbolic branches", 10_000, func(c *strings.Builder, n int) []string {
		fmt.Fprintf(c, "int main(void) { for (int i = 0; i < %d; i++) if (__VERIFIER_nondet_uchar() != i %% 200) return 0; reach_error(); }\n", n)
		return []string{"reach", "--call", "reach_error"}
	}},
	{"live states, under bfs", 50_000, func(c *strings.Builder, n int) []string {
		fmt.Fprintf(c, "int main(void) { int low = 0, high = %d;\n"+
			"while (high - low > 1) { if (__VERIFIER_nondet_uchar()) low = (low + high) / 2; else high = (low + high) / 2; sink = low; } }\n", n)
		return []string{"check", "--strategy", "bfs"}
	}},
	{"targets", 1000, func(c *strings.Builder, n int) []string {
		args := []string{"reach"}
		c.WriteString("int main(void) { int x = __VERIFIER_nondet_uchar() << 8; x |= __VERIFIER_nondet_uchar(); switch (x) {\n")
		for i := range n / 2 {
			fmt.Fprintf(c, "case %d: if (x > %[1]d)\n  sink = 1;\n  return %[1]d;\n", i)
			args = append(args, fmt.Sprintf("--line=scale.c:%d", 4+3*i), fmt.Sprintf("--line=scale.c:%d", 5+3*i))
		}
		c.WriteString("} }\n")
		return args
	}},
}

func scale(flags *flag.FlagSet) func(context.Context, *workbench, io.Writer) error {
	only := flags.String("only", "", "measure only the dimensions whose name contains `text`")
	return func(ctx context.Context, w *workbench, out io.Writer) error {
		header(out, "Dimension", "Size", "CPU s", "MiB", "At ten times: CPU s", "MiB")
		for _, d := range dimensions {
			if !strings.Contains(d.name, *only) {
				continue
			}
			cells := []string{d.name, fmt.Sprint(d.small)}
			for _, n := range []int{d.small, 10 * d.small} {
				r, err := w.runAtSize(ctx, d, n)
				if err != nil {
					return fmt.Errorf("%s, %d: %w", d.name, n, err)
				}
				cells = append(cells, figure(r.cpu.Seconds()), fmt.Sprint(r.peak>>20))
			}
			row(out, cells...)
		}
		return nil
	}
}

func (w *workbench) runAtSize(ctx context.Context, d dimension, n int) (*report, error) {
	var c strings.Builder
	c.WriteString(scalePrelude)
	args, file := d.write(&c, n), filepath.Join(w.scratch, "scale.c")
	if err := os.WriteFile(file, []byte(c.String()), 0o644); err != nil {
		return nil, err
	}
	r, err := w.runLutra(ctx, time.Minute, slices.Concat(args, []string{file})...)
	if err == nil && (r.has("unknown") || len(r.Results) == 0 && !r.Complete) {
		err = fmt.Errorf("not decided: %s", r.whyUnknown())
	}
	return r, err
}
