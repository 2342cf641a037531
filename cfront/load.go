package cfront

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/lutra/lutra/icfg"
)

// Load reads, checks, links and lowers a program. A fault in its text is
// reported as an [*Error]. Load returns promptly, with the context's error,
// once ctx is done; a parse that is under way then finishes in the background.
func Load(ctx context.Context, config Config) (*icfg.Program, error) {
	switch {
	case len(config.Units) == 0:
		return nil, errors.New("no source files")
	case config.DataModel > ILP32:
		return nil, fmt.Errorf("unknown data model %d", config.DataModel)
	case ctx.Err() != nil:
		return nil, ctx.Err()
	}
	var program *icfg.Program
	done := make(chan error, 1)
	go func() {
		var err error
		program, err = load(ctx, config)
		done <- err
	}()
	select {
	case err := <-done:
		return program, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func load(ctx context.Context, config Config) (program *icfg.Program, err error) {
	t, err := newTranslator(ctx, config)
	if err != nil {
		return nil, err
	}
	units, err := translateAll(t, config.Units)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	l := newLinker(t)
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case bailout:
			program, err = nil, cause.err
		default:
			// cc lets some invalid C through, in shapes that lowering does not expect.
			program, err = nil, &Error{l.working, fmt.Sprintf("%s (%v)", cannotTranslate, cause)}
		}
	}()
	return l.link(units), nil
}

const cannotTranslate = "this code cannot be translated; is it valid C?"

// translateAll parses the units in parallel. The error is that of the first
// unit that has one, whatever the timing.
func translateAll(t *translator, sources []Unit) ([]*unit, error) {
	units := make([]*unit, len(sources))
	errs := make([]error, len(sources))
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(len(sources)) && t.ctx.Err() == nil; i = next.Add(1) - 1 {
			units[i], errs[i] = t.userUnit(sources[i])
			if errs[i] != nil && sources[i].Library {
				units[i], errs[i] = &unit{name: sources[i].name(), err: errs[i]}, nil
			} else if errs[i] != nil {
				next.Store(int64(len(sources)))
			}
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(sources)) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
	for _, err := range errs {
		if err != nil {
			return nil, err
		}
	}
	return units, nil
}
