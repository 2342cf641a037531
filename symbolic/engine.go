package symbolic

import (
	"sync"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/leaks"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

// Engine runs one program, any number of times. It is safe for concurrent use.
type Engine struct {
	program *icfg.Program
	graph   func() *icfg.Graph
	edges   func() *edgeTable
	space   *memory.Space
	code    *bytecode.Program

	readsErrno     bool
	mayStartThread bool
	children       func() *semantics.Children
	descriptors    func() *leaks.Descriptors
}

// NewEngine prepares to run p. resolver is as for [icfg.NewGraph], and must hold
// for the entry that the engine is run from.
func NewEngine(p *icfg.Program, resolver icfg.Resolver) *Engine {
	space := memory.NewSpace(p)
	return &Engine{
		program: p,
		space:   space,
		edges:   sync.OnceValue(func() *edgeTable { return newEdgeTable(p) }),
		code:    bytecode.NewProgram(p, space),
		graph:   sync.OnceValue(func() *icfg.Graph { return icfg.NewGraph(p, resolver) }),

		readsErrno:     semantics.ReadsErrno(p),
		mayStartThread: p.MayStartThread(),
		// The coarse graph, so that a search and a run of its witness agree.
		children:    sync.OnceValue(func() *semantics.Children { return semantics.NewChildren(icfg.NewGraph(p, nil)) }),
		descriptors: sync.OnceValue(func() *leaks.Descriptors { return leaks.NewDescriptors(p) }),
	}
}

// Program returns the program that e runs.
func (e *Engine) Program() *icfg.Program { return e.program }

// Graph returns the graph of the program.
func (e *Engine) Graph() *icfg.Graph { return e.graph() }

// Space returns the static objects of the program.
func (e *Engine) Space() *memory.Space { return e.space }

// Liveness returns that of f's registers.
func (e *Engine) Liveness(f *icfg.Function) *icfg.Live { return e.code.Layout(f).Live }

// CountsByNode reports whether the name of each object, input and invocation that
// f makes depends only on how often its own node has run. If not, leaving out
// some nodes of f renames what the others make.
func (e *Engine) CountsByNode(f *icfg.Function) bool { return !e.code.Layout(f).SharesCounters }
