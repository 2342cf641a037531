package command

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/describe"
	"github.com/lutra/lutra/internal/output"
	"github.com/lutra/lutra/internal/replay"
)

type replayCommand struct {
	*Process
	flags            concreteFlags
	compiler         string
	harness, headers string
}

func (p *Process) replayCommand() *cobra.Command {
	c := &replayCommand{Process: p}
	cmd := &cobra.Command{
		Use:   "replay FILE... --witness W [flags]",
		Short: "Run a witness natively, under the host compiler's sanitizers",
		Long: `Build the program with the host's C compiler and its sanitizers, run it on a
witness, and say whether the fault that the engine sees happens natively too.

The program runs for real and with your rights, in a scratch folder.

The exit status is the program's, 134 after a fault or abort, and 125 for an
error of Lutra's own.`,
		Example: `  lutra replay parse.c --witness faults/witness-1.json
  lutra replay --witness faults/witness-1.json --harness harness.c`,
		Annotations: map[string]string{errorStatus: ""},
		Args:        arguments(&c.flags.program), RunE: c.run,
	}
	c.flags.register(cmd.Flags())
	cmd.Flags().StringVar(&c.compiler, "cc", "", "the compiler's `command` (default $CC, or else cc, gcc or clang)")
	cmd.Flags().StringVar(&c.harness, "harness", "", "run nothing, and write the witness as C to this `file`; - for the standard output")
	cmd.Flags().StringVar(&c.headers, "headers", "", "run nothing, and write lutra.h and klee/klee.h to this `folder`, for a build with a harness")
	acceptSearchFlags(cmd.Flags())
	return cmd
}

func (c *replayCommand) run(cmd *cobra.Command, _ []string) error {
	ctx, cancel := c.flags.timeout.Apply(cmd.Context())
	defer cancel()
	if c.headers != "" {
		if err := replay.WriteHeaders(c.headers); err != nil || c.harness == "" {
			return err
		}
	}
	if c.flags.path == "" && !cmd.Flags().Changed("stdin") {
		return errors.New("no witness was given; name one with --witness")
	}
	var program *lutra.Program
	if c.harness == "" {
		var err error
		if program, err = c.load(ctx, &c.flags.program); err != nil {
			return err
		}
	}
	isHarness := program != nil && program.IsHarness(c.flags.program.Entry)
	w, err := promptly(ctx, func() (*lutra.Witness, error) { return c.flags.witness(c.stdin, isHarness) })
	if err != nil {
		return err
	}
	if c.harness != "" {
		return c.writeHarness(w)
	}
	native, err := lutra.Replay(ctx, program, lutra.ReplayOptions{
		Witness: w, Entry: c.flags.program.Entry, Compiler: c.compiler, Detect: c.flags.semantics.Detect, Stdout: c.stdout, Stderr: c.stderr,
	})
	if wasStopped(ctx, err) {
		_, detail := whyStopped(ctx, "the native build or run")
		return stoppedError(detail)
	}
	if err != nil {
		return err
	}
	if !c.quiet {
		fmt.Fprint(c.stderr, describe.Printable(native.Log))
	}
	c.Warn(native.Warnings...)
	if native.Diverged != "" {
		return fmt.Errorf("the native run left the witness's path: %s", native.Diverged)
	}
	describe.NewText(c.stderr, nil).Line("lutra: %s", native)
	if c.status = native.Status; len(native.Faults) > 0 {
		c.status = statusAborted
	}
	return nil
}

func (c *replayCommand) writeHarness(w *lutra.Witness) error {
	if c.harness == "-" {
		return lutra.WriteHarness(c.stdout, w)
	}
	// "--harness *.c" would otherwise take the first of the sources.
	if old := output.ReadRegular(c.harness); len(old) > 0 && !replay.IsHarness(old) {
		return fmt.Errorf("%s exists and is not a harness; choose another name, or remove it", c.harness)
	}
	return output.Save(c.harness, func(to io.Writer) error { return lutra.WriteHarness(to, w) })
}
