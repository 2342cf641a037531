package command

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/cmdline"
	"github.com/lutra/lutra/internal/describe"
	"github.com/lutra/lutra/internal/testfile"
	"github.com/lutra/lutra/symbolic"
)

// concreteFlags describe one run, for run and replay.
type concreteFlags struct {
	program   cmdline.Program
	inputs    cmdline.Inputs
	semantics cmdline.Semantics
	timeout   cmdline.TimeLimit
	path      string
}

func (f *concreteFlags) register(flags *pflag.FlagSet) {
	flags.StringVarP(&f.path, "witness", "w", "", "the `file` that holds the input, which for a libFuzzer harness may be raw; - for the standard input")
	f.program.Register(flags)
	f.inputs.RegisterConcrete(flags)
	f.semantics.RegisterDetect(flags)
	f.timeout.Register(flags)
	new(cmdline.MemoryLimit).Register(flags)
}

// witness reads the witness, and lays the flags over it. That of a harness may be raw bytes.
func (f *concreteFlags) witness(stdin io.Reader, isHarness bool) (*lutra.Witness, error) {
	w := &lutra.Witness{}
	if f.path != "" {
		read := os.ReadFile
		if f.path == "-" {
			read = func(string) ([]byte, error) { return io.ReadAll(stdin) }
		}
		data, err := read(f.path)
		if err != nil {
			return nil, err
		}
		parse := symbolic.ParseWitness
		if isHarness {
			parse = testfile.ParseSample
		}
		if w, err = parse(data); err != nil {
			return nil, fmt.Errorf("%s: %w", f.path, err)
		}
	}
	// A witness holds the arguments that its search was given, and then its own.
	if len(w.Args) == 0 {
		for _, arg := range f.program.Args {
			w.Args = append(w.Args, symbolic.Bytes(arg))
		}
	}
	for i, arg := range f.program.Args {
		if i >= len(w.Args) || string(w.Args[i]) != arg {
			return nil, fmt.Errorf("%s has arguments of its own, which differ from those after --", f.path)
		}
	}
	if len(w.Stdin) <= len(f.inputs.Stdin) {
		w.Stdin = f.inputs.Stdin
	}
	if most := f.inputs.FuzzSize; isHarness && most > 0 {
		w.Stdin = w.Stdin[:min(len(w.Stdin), most)]
	}
	for _, file := range f.inputs.Files {
		w.Files = slices.DeleteFunc(w.Files, func(old symbolic.Input) bool { return old.Name == file.Name })
		w.Files = append(w.Files, symbolic.Input{Name: file.Name, Bytes: file.Data})
	}
	return w, nil
}

func (p *Process) runCommand() *cobra.Command {
	var f concreteFlags
	var options lutra.RunOptions
	cmd := &cobra.Command{
		Use:   "run FILE... [--witness W] [flags] [-- ARG...]",
		Short: "Run the program once, concretely, in the engine",
		Long: `Run the program once, concretely, in the engine. It touches no real file.
Without a witness or --stdin, it reads the standard input.

The exit status is the program's, 134 after a fault or abort, and 125 for an
error of Lutra's own.`,
		Example:     "  lutra run parse.c --witness faults/witness-1.json",
		Annotations: map[string]string{errorStatus: ""},
		Args:        arguments(&f.program),
		RunE:        func(cmd *cobra.Command, _ []string) error { return p.run(cmd, &f, options) },
	}
	f.register(cmd.Flags())
	cmd.Flags().BoolVar(&options.HavocExternals, "havoc-externals", false, "let a function with no body return zero, or what the witness says")
	cmd.Flags().BoolVar(&options.InitialGlobals, "initial-globals", false, "with --entry, variables have their initial values")
	cmd.Flags().Var(cmdline.Into(&options.LazyLength, "4", cmdline.ParseCount), "lazy-length", "the `N` of the search that found the witness")
	acceptSearchFlags(cmd.Flags())
	return cmd
}

// acceptSearchFlags lets a script repeat the flags of the search that found a
// witness. The witness holds all that they would say, so they have no effect.
func acceptSearchFlags(flags *pflag.FlagSet) {
	search := pflag.NewFlagSet("", pflag.ContinueOnError)
	new(cmdline.Search).Register(search)
	search.VisitAll(func(flag *pflag.Flag) {
		if flags.Lookup(flag.Name) == nil {
			flag.Hidden = true
			flags.AddFlag(flag)
		}
	})
}

func (p *Process) run(cmd *cobra.Command, f *concreteFlags, o lutra.RunOptions) (err error) {
	ctx, cancel := f.timeout.Apply(cmd.Context())
	defer cancel()
	program, err := p.load(ctx, &f.program)
	if err != nil {
		return err
	}
	isHarness := program.IsHarness(f.program.Entry)
	if o.Witness, err = promptly(ctx, func() (*lutra.Witness, error) { return f.witness(p.stdin, isHarness) }); err != nil {
		return err
	}
	streams := &streams{stdin: p.stdin, stdout: bufio.NewWriter(p.stdout), stderr: p.stderr, eager: isTerminal(p.stdout)}
	o.Entry, o.Detect, o.Stdout, o.Stderr = f.program.Entry, f.semantics.Detect, writerFunc(streams.writeOut), writerFunc(streams.writeErr)
	if f.path == "" && !cmd.Flags().Changed("stdin") {
		o.Stdin = streams
		if most := f.inputs.FuzzSize; isHarness && most > 0 {
			o.Stdin = io.LimitReader(streams, int64(most))
		}
	}
	outcome, err := promptly(ctx, func() (*lutra.Outcome, error) { return lutra.Run(ctx, program, o) })
	if wasStopped(ctx, err) {
		_, detail := whyStopped(ctx, "the run")
		err = stoppedError(detail)
	}
	if err = errors.Join(err, streams.flush()); outcome == nil {
		return err
	}
	for _, r := range outcome.Faults {
		r.Witness = nil
		describe.NewText(p.stderr, program.IR().Files).Result("lutra: "+describe.FaultHeadline(r), r)
	}
	if outcome.RanOut {
		p.Warn("the program read more inputs than were given; the rest were zero")
	}
	if outcome.Infeasible {
		p.Warn("the run ended at an assumption that does not hold")
	}
	if p.status = outcome.Status; len(outcome.Faults) > 0 {
		p.status = statusAborted
	}
	return err
}

// streams buffers a program's output, and keeps it in order with its errors and its
// reads.
type streams struct {
	mu     sync.Mutex // a run that was abandoned may still write
	stdin  io.Reader
	stdout *bufio.Writer
	stderr io.Writer
	eager  bool
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }

func (s *streams) writeOut(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	n, err := s.stdout.Write(data)
	if s.eager && err == nil {
		err = s.stdout.Flush()
	}
	return n, err
}

func (s *streams) writeErr(data []byte) (int, error) {
	_ = s.flush() // the last flush returns the error again
	return s.stderr.Write(data)
}

func (s *streams) Read(data []byte) (int, error) {
	_ = s.flush()
	return s.stdin.Read(data)
}

func (s *streams) flush() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.stdout.Flush()
}
