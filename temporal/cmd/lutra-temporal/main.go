// Lutra-temporal is "lutra triage" on many machines, which a Temporal server connects.
//
// Usage:
//
//	lutra-temporal work FILE...               in a checkout on each machine
//	lutra-temporal triage --report R FILE...  once, with the flags and the output of lutra triage
//
// Both take the server's address, TLS and the API key from TEMPORAL_ADDRESS and the other
// variables and files of Temporal's own tools. See docs/temporal.md.
package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/cmdline"
	"github.com/lutra/lutra/internal/command"
	"github.com/lutra/lutra/triage"
)

var tool = command.Tool{
	Name:  "lutra-temporal",
	Short: "Triage a static analyser's warnings on many machines",
	Commands: func(p *command.Process) []*cobra.Command {
		return []*cobra.Command{triageCommand(p), workCommand(p)}
	},
}

func main() { tool.Main() }

const connectionHelp = `

The server is that of TEMPORAL_ADDRESS and TEMPORAL_NAMESPACE. TEMPORAL_API_KEY and
TEMPORAL_TLS, or a profile of the temporal command, secure the connection.`

func triageCommand(p *command.Process) *cobra.Command {
	c := &coordinator{connection: &connection{}, warn: p.Warn}
	var cmd *cobra.Command
	cmd = p.TriageCommand(func(ctx context.Context, flags *cmdline.Search, build *lutra.Build, warnings []triage.Warning, options triage.Options) (*triage.Findings, error) {
		if err := c.dial(ctx, logOf(cmd)); err != nil {
			return nil, err
		}
		defer c.Close()
		c.flags = flags
		return c.judge(ctx, build, warnings, options)
	})
	cmd.Short = "Have the workers give a verdict for each warning"
	cmd.Long += "\n\nThe workers do the judging. They go on if this command is interrupted, and the same\ncommand attaches to them again." + connectionHelp
	cmd.Example = "  lutra-temporal triage --queue $COMMIT --report clang.sarif src/*.c --timeout 10m --sarif judged.sarif"
	flags := cmd.Flags()
	c.register(flags)
	flags.Var(cmdline.Into(&c.each, "", cmdline.ParseDuration), "each", "give each warning at most this `time` of the workers'")
	flags.IntVar(&c.mostEvents, "max-events", mostEvents, "continue the workflow as new when its history has `N` events")
	flags.Lookup("max-events").Hidden = true
	return cmd
}

func workCommand(p *command.Process) *cobra.Command {
	w := &worker{connection: &connection{}}
	var cmd *cobra.Command
	cmd = p.WorkerCommand(func(ctx context.Context, flags *cmdline.Search, build *lutra.Build, options lutra.Options) error {
		w.flags, w.build, w.options, w.log = flags, build, options, logOf(cmd)
		if err := w.dial(ctx, w.log); err != nil {
			return err
		}
		defer w.Close()
		return w.serve(ctx)
	})
	cmd.Use = "work FILE... [flags] [-- ARG...]"
	cmd.Short = "Judge the warnings that the queue has for this checkout"
	cmd.Long = `Load a program once, and judge the warnings that "lutra-temporal triage" hands out for it.
Give both the same files, and the same flags for the program, its inputs and the search.

The exit status is 0 after a signal, --idle or --timeout. It is 2 for bad input, and if a
job has other sources or flags.` + connectionHelp
	cmd.Example = "  lutra-temporal work --queue $COMMIT src/*.c --idle 2m"
	w.register(cmd.Flags())
	cmd.Flags().Var(cmdline.Into(&w.mostIdle, "", cmdline.ParseDuration), "idle", "stop when no task has come for this `time`")
	return cmd
}

// logOf returns where a command tells of its work.
func logOf(cmd *cobra.Command) io.Writer {
	if quiet, _ := cmd.Flags().GetBool("quiet"); quiet {
		return io.Discard
	}
	return cmd.ErrOrStderr()
}
