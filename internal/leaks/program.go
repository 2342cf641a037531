package leaks

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/icfg/pointsto"
	"github.com/lutra/lutra/internal/semantics"
)

// Descriptors is what is known of those of one program. It is safe for concurrent use.
type Descriptors struct {
	*semantics.Descriptors
	program *icfg.Program
	// coarse takes all memory that is reached through pointers for one place, and holds from any entry.
	coarse func() *flow

	refining  sync.Mutex
	fromStart atomic.Pointer[flow]
}

// NewDescriptors returns those of p.
func NewDescriptors(p *icfg.Program) *Descriptors {
	return &Descriptors{Descriptors: semantics.FindDescriptors(p), program: p, coarse: sync.OnceValue(func() *flow {
		coarse, _ := findFlow(context.Background(), p, nil)
		return coarse
	})}
}

// Refine has points-to analysis tell objects and members apart, for runs from the program's start.
// It does nothing if ctx ends first.
func (d *Descriptors) Refine(ctx context.Context) {
	if d.Openers == nil || d.program.Start == nil || !d.coarse().memory {
		return
	}
	d.refining.Lock()
	defer d.refining.Unlock()
	if d.fromStart.Load() != nil {
		return
	}
	if pointers, err := pointsto.Analyze(ctx, d.program); err == nil {
		if refined, err := findFlow(ctx, d.program, pointers); err == nil {
			d.fromStart.Store(refined)
		}
	}
}

func (d *Descriptors) flow(fromStart bool) *flow {
	if refined := d.fromStart.Load(); fromStart && refined != nil {
		return refined
	}
	return d.coarse()
}
