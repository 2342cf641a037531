package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/cmdline"
)

// arguments gives f a command's own arguments.
func arguments(f *cmdline.Program) cobra.PositionalArgs {
	return func(cmd *cobra.Command, _ []string) error { return f.TakeArguments(cmd.Flags()) }
}

func (p *process) load(ctx context.Context, f *cmdline.Program) (*lutra.Program, error) {
	program, err := atOnce(ctx, func() (*lutra.Program, error) { return lutra.Load(ctx, f.Options()...) })
	if wasStopped(ctx, err) {
		_, detail := whyStopped(ctx, "loading")
		return nil, stoppedError(detail)
	}
	if err == nil {
		p.warn(program.IR().Warnings...)
	}
	return program, err
}

// warnOfUnmodelled names, before a search starts, the functions at which it will
// have to give paths up.
func (p *process) warnOfUnmodelled(program *lutra.Program, entry string, havoc bool) {
	if p.quiet {
		return
	}
	names, _ := program.Unmodelled(entry) // the search reports a bad entry
	if len(names) == 0 {
		return
	}
	advice := "a path that calls one is given up; define them, or pass --havoc-externals"
	if havoc {
		advice = "they may return anything, and nothing after a call of one is proved"
	}
	p.warn("no body or model for " + strings.Join(names, ", ") + ": " + advice)
}
