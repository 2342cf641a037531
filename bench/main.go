// Command bench measures Lutra, and KLEE beside it when given a binary. It is a
// module of its own, so that its dependencies stay out of the library's.
//
// Run it from its folder, or with "go -C bench run .":
//
//	go run . speed    every path of the speed workloads, or of real programs with default flags
//	go run . concrete one run of any program, beside another binary of Lutra and native code
//	go run . table    each strategy on each program, over many seeds
//	go run . prune    depth-first search with pruning and without
//	go run . svcomp   right, wrong and unknown verdicts on SV-COMP tasks
//	go run . sat      the built-in SAT solver beside another, on the hard queries of induction
//	go run . scale    time and memory at one size and at ten times it
//	go run . jobs     the wall time of several jobs beside that of one
//	go run . edits    triage of faults that are edited into a library; none may be refuted
//	go run . fuzz     the lines that Lutra and libFuzzer cover in libFuzzer's harnesses
//	go run . cover    the lines that the default search, pruning alone and KLEE cover in programs
//	go run . triage   the share of labelled warnings on real projects that triage decides
//	go run . survey   how many of the valid units or headers in some folders load
//
// Each takes -help. Every run is a process of its own, and every time and limit
// is CPU time, so that a busy machine disturbs the figures as little as it can.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
)

// A benchmark declares its flags, and returns what to do once they are parsed.
type benchmark func(*flag.FlagSet) func(context.Context, *workbench, io.Writer) error

var benchmarks = map[string]benchmark{
	"speed": speed, "table": table, "prune": pruning, "svcomp": svcomp, "sat": satSolvers, "scale": scale, "jobs": jobs, "edits": edits,
	"survey": survey, "concrete": concrete, "fuzz": fuzzing, "cover": covering, "triage": triaging, "facts": facts,
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) (err error) {
	if len(args) == 0 || benchmarks[args[0]] == nil {
		return errors.New("usage: bench speed|concrete|table|prune|svcomp|sat|scale|jobs|edits|fuzz|cover|triage|facts|survey [flags] [-- flags for lutra]")
	}
	flags := flag.NewFlagSet(args[0], flag.ExitOnError)
	var w workbench
	flags.StringVar(&w.lutra, "lutra", "", "the lutra `binary` (default: build the parent folder's)")
	flags.StringVar(&w.klee, "klee", "", "a KLEE `binary` to run beside Lutra")
	flags.StringVar(&w.clang, "clang", "clang-14", "the `compiler` for sanitizers, and for KLEE, whose LLVM it must match")
	flags.StringVar(&w.linker, "llvm-link", "llvm-link-14", "the bitcode `linker` that matches KLEE's LLVM")
	measure := benchmarks[args[0]](flags)
	if err := flags.Parse(args[1:]); err != nil {
		return err
	}
	w.extra = flags.Args()
	defer func() { err = errors.Join(err, os.RemoveAll(w.scratch)) }()
	if err := w.prepare(ctx); err != nil {
		return err
	}
	return measure(ctx, &w, out)
}
