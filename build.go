package lutra

import (
	"context"
	"slices"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/internal/memlimit"
)

// Build is the programs and the libraries that some units make.
type Build struct {
	Products []Product
	// Warnings are those of loading: each product's, and what was left out.
	Warnings []string
}

// Product is a program or a library of a build.
type Product struct {
	*Program
	// Name is the file of a program's main, by which [ProgramOf] chooses it. It is empty for
	// a library.
	Name string
	// Private marks a library whose code one program alone uses. It may be no more than
	// the rest of that program.
	Private bool
}

// API tells [LoadBuild] that code outside the build uses only what some headers declare.
func API(headers ...string) LoadOption {
	return func(l *loading) error { return extend(&l.config.API, headers) }
}

// LoadBuild is [Load] for units that may have several mains and duplicate names.
// [cfront.LoadBuild] says how they are divided.
func LoadBuild(ctx context.Context, options ...LoadOption) (*Build, error) {
	l, err := newLoading(options)
	if err != nil {
		return nil, err
	}
	ctx, account := memlimit.Watch(ctx, l.maxMemory)
	defer account.Close()
	products, warnings, err := cfront.LoadBuild(ctx, l.config)
	if err != nil {
		return nil, withCause(ctx, err)
	}
	account.Keep()
	b := &Build{Warnings: warnings}
	for _, p := range products {
		program, err := l.finish(p.IR, p.Config)
		if err != nil {
			return nil, err
		}
		b.Products = append(b.Products, Product{Program: program, Name: p.Name, Private: p.Private})
		for _, warning := range p.IR.Warnings {
			if !p.Private && !slices.Contains(b.Warnings, warning) {
				b.Warnings = append(b.Warnings, warning)
			}
		}
	}
	return b, nil
}
