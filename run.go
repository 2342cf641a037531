package lutra

import (
	"context"
	"io"

	"github.com/lutra/lutra/internal/memlimit"
	"github.com/lutra/lutra/symbolic"
)

// RunOptions says how to make one concrete run.
type RunOptions struct {
	// Witness is the input, with what it assumes. If it is nil there is none.
	Witness *Witness
	// Stdin, if set, follows the witness's standard input, and is read on demand.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Entry and LazyLength are as in Options; a witness names its entry itself.
	Entry          string
	InitialGlobals bool
	LazyLength     int
	Detect         []FaultKind
	HavocExternals bool
	// Visit, if set, is called before each node executes.
	Visit func(*symbolic.State)
	// OnFault, if set, is called as each fault happens.
	OnFault func(Fault)
	// Monitor, if set, is called before the run begins; see [symbolic.RunOptions].
	Monitor func(*symbolic.Monitor)
	// MaxMemory, unless it is zero, is how many bytes the run may hold. Past that it ends
	// with [ErrMemoryLimit].
	MaxMemory int64
}

// Run executes the program once, concretely, inside the engine. It returns an
// error, with the outcome so far, if the run meets something that Lutra cannot
// execute or ctx ends.
func Run(ctx context.Context, p *Program, o RunOptions) (*Outcome, error) {
	if p == nil {
		return nil, errNoProgram
	}
	p, err := p.runnerOf(ctx, o.Witness)
	if err != nil {
		return nil, err
	}
	options := Options{Entry: o.Entry, InitialGlobals: o.InitialGlobals, LazyLength: o.LazyLength, Detect: o.Detect, HavocExternals: o.HavocExternals}
	p, err = options.instrument(ctx, p)
	if err != nil {
		return nil, err
	}
	semantics, err := options.semantics(p)
	if err != nil {
		return nil, err
	}
	ctx, account := memlimit.Watch(ctx, o.MaxMemory)
	defer account.Close()
	outcome, err := p.engines.Plain().Run(ctx, symbolic.RunOptions{
		Semantics: semantics, Witness: o.Witness, Stdin: o.Stdin, Stdout: o.Stdout, Stderr: o.Stderr, Visit: o.Visit, OnFault: o.OnFault, Monitor: o.Monitor,
	})
	return outcome, withCause(ctx, err)
}
