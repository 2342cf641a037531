package lutra

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lutra/lutra/cfront"
	"github.com/lutra/lutra/internal/friend"
	"github.com/lutra/lutra/internal/source"
)

// friendProgram has the methods of a Program that only Lutra's own packages may call, as
// friend.Of(p).WithDriver(ctx, text).
type friendProgram struct{ *Program }

type friendPart = friend.Part[friendProgram]

// WithDriver loads a library again, together with the source of a main that calls it, such as
// a [Witness]'s Driver. That is compiled for the same machine as the first unit.
func (p friendProgram) WithDriver(ctx context.Context, text string) (*Program, error) {
	if p.ir.Start != nil {
		return nil, errors.New("a driver is for a library, and this program has a main of its own")
	}
	config, first := p.config, p.config.Units[0]
	config.Units = append(slices.Clip(config.Units), cfront.Unit{
		Path: source.DriverFile, Source: []byte(text), Dir: first.Dir, Compiler: first.Compiler, Flags: first.Flags,
		IncludeDirs: first.IncludeDirs, Defines: first.Defines, Undefines: first.Undefines,
	})
	ir, err := cfront.Load(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("loading the library with a driver: %w", withCause(ctx, err))
	}
	driven, err := p.withIR(ir, config, p.checkers)
	if err == nil {
		driven.driver = text
	}
	return driven, err
}

// runnerOf returns the program that runs a witness: p, with the witness's driver if it has one.
func (p *Program) runnerOf(ctx context.Context, w *Witness) (*Program, error) {
	if w == nil || w.Driver == p.driver || w.Driver == "" {
		return p, nil
	}
	return friendProgram{p}.WithDriver(ctx, w.Driver)
}
