// Package command has the commands of lutra, and their exit statuses. The module that triages on
// many machines makes its own tool of the same parts.
package command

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

// Process is what the commands share of the operating system's process.
type Process struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	quiet          bool
	// status is what to exit with, unless the command returns an error.
	status int
}

// Tool is a program that has commands.
type Tool struct {
	Name, Short string
	Commands    func(*Process) []*cobra.Command
}

// Lutra is the tool of cmd/lutra.
var Lutra = Tool{
	Name:  "lutra",
	Short: "Lutra tells whether a line or a fault of a C program can be reached",
	Commands: func(p *Process) []*cobra.Command {
		return []*cobra.Command{p.reachCommand(), p.checkCommand(), p.runCommand(), p.replayCommand(), p.coverCommand(), p.TriageCommand(judgeHere), p.graphCommand()}
	},
}

// Main runs the command line of this process, and exits.
func (t Tool) Main() {
	useHugePages()
	tuneCollector()
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	context.AfterFunc(ctx, stop) // a second signal kills
	os.Exit(t.Execute(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// Execute runs a command line, and returns its exit status.
func (t Tool) Execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	p := &Process{stdin: stdin, stdout: stdout, stderr: stderr}
	var profile cpuProfile
	stopWatching := func() {}
	defer func() { stopWatching() }()
	root := &cobra.Command{
		Use: t.Name, Short: t.Short, Version: version(),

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
	root.AddCommand(t.Commands(p)...)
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

// Warn prints to the standard error, unless the command is to be quiet.
func (p *Process) Warn(warnings ...string) {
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
