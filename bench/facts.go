package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/internal/prove/audit"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/bitblast"
	"github.com/lutra/lutra/symbolic"
)

// facts times the prover's shared analysis of a program. It then runs the program, and fails if
// any fact of the prover is false at any node. Unlike the other benchmarks, it works in its own process.
func facts(flags *flag.FlagSet) func(context.Context, *workbench, io.Writer) error {
	dir := flags.String("dir", "../examples/table", "the program's `folder`")
	sources := flags.String("sources", "*.c", "the `patterns` of its files, apart by spaces")
	cflags := flags.String("cflags", "", "-D `flags`, and -I with absolute names")
	runs := flags.String("runs", "", "the `arguments` of each run, with semicolons between runs; \"none\" runs nothing")
	files := flags.String("files", "", "the `patterns` of the files that the runs may read, which they know by their base names")
	steps := flags.Int64("steps", 50_000_000, "stop a run after so `many` nodes")
	inference := flags.Int64("inference", 2_000_000, "the `work`, in units of about 10 ns, for the invariants of each variable and struct")
	return func(ctx context.Context, _ *workbench, out io.Writer) error {
		program, err := lutra.Load(ctx, lutra.Files(matches(*dir, *sources)...), lutra.CompilerFlags(strings.Fields(*cflags)...))
		if err != nil {
			return err
		}
		solver := solve.New(solve.Options{Backends: []solve.Backend{bitblast.New()}, Budget: *inference})
		defer solver.Close()
		loaded, _ := ownUsage()
		auditor, err := audit.New(ctx, program.IR(), prove.New(icfg.NewGraph(program.IR(), nil), solver, prove.Options{Inference: *inference}))
		if err != nil {
			return err
		}
		analysed, peak := ownUsage()
		fmt.Fprintf(out, "%d nodes: loaded in %.1f s, analysed in %.1f s, with a peak of %d MiB.\n", len(program.IR().Nodes), loaded.Seconds(), (analysed - loaded).Seconds(), peak>>20)
		if *runs == "none" {
			return nil
		}
		world, err := readWorld(matches(*dir, *files))
		if err != nil {
			return err
		}
		for args := range strings.SplitSeq(*runs, ";") {
			world.Args = nil
			for arg := range strings.FieldsSeq(args) {
				world.Args = append(world.Args, symbolic.Bytes(arg))
			}
			fmt.Fprintf(out, "Run %q: %s.\n", strings.TrimSpace(args), auditRun(ctx, program, auditor, *world, *steps))
		}
		return reportAudit(out, auditor)
	}
}

func matches(dir, patterns string) (paths []string) {
	for pattern := range strings.FieldsSeq(patterns) {
		found, _ := filepath.Glob(filepath.Join(dir, pattern))
		paths = append(paths, found...)
	}
	return paths
}

func readWorld(paths []string) (*lutra.Witness, error) {
	world := &lutra.Witness{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		world.Files = append(world.Files, symbolic.Input{Name: filepath.Base(path), Bytes: data})
	}
	return world, nil
}

// auditRun says how the run ended.
func auditRun(whole context.Context, program *lutra.Program, auditor *audit.Auditor, world lutra.Witness, most int64) string {
	ctx, stop := context.WithCancel(whole)
	defer stop()
	check, steps := auditor.Begin(), int64(0)
	outcome, err := lutra.Run(ctx, program, lutra.RunOptions{Witness: &world, Visit: func(s *symbolic.State) {
		check(s)
		if steps++; steps == most {
			stop()
		}
	}})
	switch {
	case steps >= most:
		return fmt.Sprintf("stopped after %d nodes", steps)
	case err != nil:
		return fmt.Sprintf("%d nodes, and then %v", steps, err)
	case len(outcome.Faults) > 0:
		return fmt.Sprintf("%d nodes, and then %s", steps, outcome.Faults[0].Fault)
	}
	return fmt.Sprintf("%d nodes, to the end", steps)
}

func reportAudit(out io.Writer, auditor *audit.Auditor) error {
	fmt.Fprint(out, "\n| Fact | Checks |\n|---|---|\n")
	for _, family := range audit.Families() {
		fmt.Fprintf(out, "| %s | %d |\n", family, auditor.Checks[family])
	}
	violations := auditor.Violations()
	if len(violations) > 0 {
		return errors.New("some facts do not hold:\n" + strings.Join(violations, "\n"))
	}
	return nil
}

// ownUsage returns the CPU time and the peak memory, in bytes, of this process.
func ownUsage() (time.Duration, int64) {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), usage.Maxrss << 10
}
