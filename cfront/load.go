package cfront

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/lutra/lutra/cfront/internal/device"
	"github.com/lutra/lutra/icfg"
)

// Load reads, checks, links and lowers a program. A fault in its text is
// reported as an [*Error]. Once ctx is done, Load stops promptly with the
// context's error, and leaves no work running.
func Load(ctx context.Context, config Config) (*icfg.Program, error) {
	t, err := startLoading(ctx, config)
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
	return t.finish(units)
}

func startLoading(ctx context.Context, config Config) (*translator, error) {
	switch {
	case len(config.Units) == 0:
		return nil, errors.New("no source files")
	case config.DataModel > ILP32:
		return nil, fmt.Errorf("unknown data model %d", config.DataModel)
	case ctx.Err() != nil:
		return nil, ctx.Err()
	}
	t, err := newTranslator(ctx, config)
	if err != nil {
		return nil, err
	}
	t.devices, err = device.Merge(config.Devices, uint8(8*t.machine.PointerSize))
	return t, err
}

// finish makes a program of parsed units.
func (t *translator) finish(units []*unit) (*icfg.Program, error) {
	program, err := linkAll(t, units)
	if err == nil {
		device.Map(program, t.devices)
	}
	return program, err
}

// linkAll links the units. An error in one that has the embedded headers may come of a
// type that only the installed ones define, so that unit is read again.
func linkAll(t *translator, units []*unit) (*icfg.Program, error) {
	var first error
	for {
		l := newLinker(t)
		program, err := l.try(units)
		fault, isFault := errors.AsType[*Error](err)
		if !isFault {
			return program, err
		}
		if first != nil && isSystemHeader(fault.Pos.File) {
			return nil, first // the installed headers are of no use
		}
		at := slices.Index(units, l.current)
		if at < 0 || units[at].againstInstalled == nil {
			return nil, err
		}
		u, readErr := units[at].againstInstalled()
		if readErr != nil {
			return nil, cmp.Or(t.ctx.Err(), err)
		}
		u.library = units[at].library
		units[at], first = u, err
	}
}

func (l *linker) try(units []*unit) (program *icfg.Program, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case bailout:
			program, err = nil, cause.err
		default:
			// Lowering is not a compiler's whole checker, and invalid C may take a shape that it does not expect.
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
