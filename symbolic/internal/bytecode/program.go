package bytecode

import (
	"sync"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
)

// Program holds what has been decoded of a program. It is safe for concurrent use.
type Program struct {
	space     *memory.Space
	functions []function // by Function.Index
}

type function struct {
	laidOut sync.Once
	layout  *Layout

	mu   sync.Mutex
	code map[Checks]Code
}

// Checks are the optional faults that are looked for. A node that may have one is left
// to the reference interpreter.
type Checks struct{ Leak, Overflow, Uninitialised bool }

// NewProgram decodes nothing yet.
func NewProgram(p *icfg.Program, space *memory.Space) *Program {
	return &Program{space: space, functions: make([]function, len(p.Functions))}
}

// Layout returns that of the frames of f.
func (p *Program) Layout(f *icfg.Function) *Layout {
	known := &p.functions[f.Index]
	known.laidOut.Do(func() { known.layout = newLayout(f) })
	return known.layout
}

// Code returns the instructions of f. The caller must not change them.
func (p *Program) Code(f *icfg.Function, checks Checks) Code {
	known := &p.functions[f.Index]
	known.mu.Lock()
	defer known.mu.Unlock()
	if known.code == nil {
		known.code = map[Checks]Code{}
	}
	if known.code[checks] == nil {
		known.code[checks] = decoder{p, p.Layout(f), checks}.decodeFunction(f)
	}
	return known.code[checks]
}
