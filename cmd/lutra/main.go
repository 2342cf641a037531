// Lutra executes C programs symbolically. It answers whether a line or a fault can
// be reached: with an input that gets there, with a proof that none does, or with
// the reason why it does not know.
//
// Usage:
//
//	lutra reach FILE... --line F:L    a verdict for each target
//	lutra check FILE...               every distinct fault, each with a witness
//	lutra run FILE... --witness W     one concrete run in the engine
//	lutra replay FILE... --witness W  the same run natively, under sanitizers
//	lutra cover FILE... --out DIR     a test suite and its coverage
//	lutra triage --report R FILE...   a verdict for each warning of an analyser
//	lutra graph FILE...               the control-flow graph as text or DOT
//
// "lutra help COMMAND" lists a command's flags.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/lutra/lutra/internal/ccflags"
	"github.com/lutra/lutra/internal/cmdline"
	"github.com/lutra/lutra/internal/describe"
)

// The exit statuses. Those of run and replay are the program's own, but for the
// last two.
const (
	statusDecided = 0
	statusFault   = 1
	statusUsage   = 2
	statusUnknown = 3

	statusOwnError = 125
	statusAborted  = 134
)

// errorStatus is the annotation of a command whose errors give statusOwnError.
const errorStatus = "own-error"

// process is what the commands share of the operating system's process.
type process struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	quiet          bool
	// status is what to exit with, unless the command returns an error.
	status int
}

func main() {
	useHugePages()
	tuneCollector()
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	context.AfterFunc(ctx, stop) // a second signal kills
	p := &process{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	os.Exit(p.execute(ctx, os.Args[1:]))
}

func (p *process) execute(ctx context.Context, args []string) int {
	var profile cpuProfile
	stopWatching := func() {}
	defer func() { stopWatching() }()
	root := &cobra.Command{
		Use:     "lutra",
		Short:   "Lutra tells whether a line or a fault of a C program can be reached",
		Version: version(),

		SilenceErrors: true, SilenceUsage: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			stopWatching = limitMemory(cmd)
			return profile.start()
		},
	}
	root.PersistentFlags().BoolVarP(&p.quiet, "quiet", "q", false, "print no progress and no warnings")
	profile.register(root.PersistentFlags())
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see \"%s --help\"", err, cmd.CommandPath())
	})
	root.AddCommand(p.reachCommand(), p.checkCommand(), p.runCommand(), p.replayCommand(), p.coverCommand(), p.triageCommand(), p.graphCommand())
	if cmd, _, err := root.Find(args); err == nil {
		cmd.InitDefaultHelpFlag() // which also adds the root's flags to the command's
		args = ccflags.Divert(args, cmd.Flags())
	}
	root.SetArgs(args)
	root.SetOut(p.stdout)
	root.SetErr(p.stderr)
	if len(args) == 0 {
		fmt.Fprint(p.stderr, root.UsageString())
		return statusUsage
	}

	cmd, err := root.ExecuteContextC(ctx)
	if err = errors.Join(err, profile.stop()); err == nil {
		return p.status
	}
	fmt.Fprintf(p.stderr, "lutra: %s\n", describe.Printable(cmdline.Reword(err.Error())))
	if _, ok := cmd.Annotations[errorStatus]; ok {
		return statusOwnError
	}
	if errors.As(err, new(stoppedError)) {
		return statusUnknown
	}
	return statusUsage
}

func (p *process) warn(warnings ...string) {
	if p.quiet {
		return
	}
	for _, text := range warnings {
		fmt.Fprintf(p.stderr, "lutra: warning: %s\n", describe.Printable(cmdline.Reword(text)))
	}
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(unknown)"
}
