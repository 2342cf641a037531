package command

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/cmdline"
)

// arguments gives f a command's own arguments.
func arguments(f *cmdline.Program) cobra.PositionalArgs {
	return func(cmd *cobra.Command, _ []string) error { return f.TakeArguments(cmd.Flags()) }
}

func (p *Process) load(ctx context.Context, f *cmdline.Program) (*lutra.Program, error) {
	program, err := loadAtOnce(ctx, f, lutra.Load)
	if err == nil {
		p.Warn(program.IR().Warnings...)
	}
	return program, err
}

// loadBuild loads all the programs and libraries of f, or the one that has its entry.
func (p *Process) loadBuild(ctx context.Context, f *cmdline.Program, api []string) (*lutra.Build, error) {
	if f.Entry != "" && len(api) > 0 {
		return nil, errors.New("--entry and --api both say where runs start; give one")
	}
	if f.Entry != "" {
		program, err := p.load(ctx, f)
		return &lutra.Build{Products: []lutra.Product{{Program: program}}}, err
	}
	build, err := loadAtOnce(ctx, f, lutra.LoadBuild, lutra.API(api...))
	if err == nil {
		p.Warn(build.Warnings...)
	}
	return build, err
}

func loadAtOnce[T any](ctx context.Context, f *cmdline.Program, load func(context.Context, ...lutra.LoadOption) (*T, error), more ...lutra.LoadOption) (*T, error) {
	loaded, err := atOnce(ctx, func() (*T, error) { return load(ctx, append(f.Options(), more...)...) })
	if wasStopped(ctx, err) {
		_, detail := whyStopped(ctx, "loading")
		return nil, stoppedError(detail)
	}
	return loaded, err
}

// warnOfUnmodelled names, before a search starts, the functions at which it will
// have to give paths up.
func (p *Process) warnOfUnmodelled(program *lutra.Program, entry string, havoc bool) {
	p.warnOfUnmodelledIn(&lutra.Build{Products: []lutra.Product{{Program: program}}}, entry, havoc)
}

func (p *Process) warnOfUnmodelledIn(build *lutra.Build, entry string, havoc bool) {
	if p.quiet {
		return
	}
	var names []string
	for _, product := range build.Products {
		more, _ := product.Unmodelled(entry) // the search reports a bad entry
		names = append(names, more...)
	}
	slices.Sort(names)
	names = slices.Compact(names)
	if len(names) == 0 {
		return
	}
	advice := "a path that calls one is given up; define them, or pass --havoc-externals"
	if havoc {
		advice = "they may return anything, and nothing after a call of one is proved"
	}
	p.Warn("no body or model for " + strings.Join(names, ", ") + ": " + advice)
}
