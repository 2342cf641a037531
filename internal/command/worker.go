package command

import (
	"context"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/cmdline"
)

func registerAPI(flags *pflag.FlagSet, headers *[]string) {
	flags.StringArrayVar(headers, "api", nil, "only what this `header` declares is used from outside a library; may be repeated")
}

// WorkerCommand returns a command, as yet with no name, that takes triage's flags for the program
// and the searches. It loads the build as triage does, and gives it to work. By default it has
// no time limit.
func (p *Process) WorkerCommand(work func(context.Context, *cmdline.Search, *lutra.Build, lutra.Options) error) *cobra.Command {
	var search cmdline.Search
	var api []string
	cmd := &cobra.Command{Args: arguments(&search.Program)}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx, cancel := search.Timeout.Apply(cmd.Context())
		defer cancel()
		options, err := search.Options()
		if err != nil {
			return err
		}
		p.Warn(search.Inputs.Skipped...)
		build, err := p.loadBuild(ctx, &search.Program, api)
		if err != nil {
			return err
		}
		return work(ctx, &search, build, options)
	}
	flags := cmd.Flags()
	registerAPI(flags, &api)
	search.Register(flags)
	search.Timeout, flags.Lookup("timeout").DefValue = 0, "0"
	flags.Lookup("detect").Hidden = true // each warning turns on what it needs
	return cmd
}
