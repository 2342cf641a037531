package setup

import (
	"context"
	"slices"
	"sync"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/icfg/pointsto"
	"github.com/lutra/lutra/symbolic"
)

// Engines holds the engines of one program, which differ in how their graphs resolve
// indirect calls. It is safe for concurrent use.
type Engines struct {
	program *icfg.Program
	plain   *symbolic.Engine

	mu       sync.Mutex
	resolved map[*icfg.Function]*symbolic.Engine // by entry; nil stands for main
}

// NewEngines prepares to run p.
func NewEngines(p *icfg.Program) *Engines {
	return &Engines{program: p, plain: symbolic.NewEngine(p, nil)}
}

// Plain returns the engine whose graph holds for a run from any function: an indirect
// call may enter any function whose address is taken.
func (e *Engines) Plain() *symbolic.Engine { return e.plain }

// ready returns what From would, if that takes no analysis, and else nil.
func (e *Engines) ready(entry *icfg.Function) *symbolic.Engine {
	if !slices.ContainsFunc(e.program.Functions, func(f *icfg.Function) bool { return f.AddressTaken }) {
		return e.plain
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.resolved[entry]
}

// From returns the engine for runs from entry, which is nil for main. Points-to analysis
// resolves its indirect calls. If ctx ends first, the result is the plain engine.
func (e *Engines) From(ctx context.Context, entry *icfg.Function) *symbolic.Engine {
	if engine := e.ready(entry); engine != nil {
		return engine
	}
	var entries []*icfg.Function
	if entry != nil {
		entries = append(entries, entry)
	}
	result, err := pointsto.Analyze(ctx, e.program, entries...)
	if err != nil {
		return e.plain
	}
	engine := symbolic.NewEngine(e.program, result)
	e.mu.Lock()
	defer e.mu.Unlock()
	// An analysis is large, and triage may start at each function in turn.
	const mostKept = 8
	if e.resolved == nil || len(e.resolved) == mostKept {
		e.resolved = map[*icfg.Function]*symbolic.Engine{}
	}
	e.resolved[entry] = engine
	return engine
}
