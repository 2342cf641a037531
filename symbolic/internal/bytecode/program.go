package bytecode

import (
	"slices"
	"sync"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/memory"
)

// Program holds what has been decoded of a program. It is safe for concurrent use.
type Program struct {
	space     *memory.Space
	functions []function // by Function.Index
	// changing says, by Site.Index, what [icfg.Unseen.MayChange] does, and is nil if no site may.
	changing func() []bool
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
	return &Program{space: space, functions: make([]function, len(p.Functions)), changing: sync.OnceValue(func() []bool {
		unseen, changing := icfg.NewUnseenBesideThreads(p), make([]bool, len(p.Sites))
		for i, site := range p.Sites {
			changing[i] = unseen.MayChange(site)
		}
		if !slices.Contains(changing, true) {
			return nil
		}
		return changing
	})}
}

// MayChange reports whether a volatile or atomic object of a site may change between reads.
func (p *Program) MayChange(site *icfg.Site) bool {
	changing := p.changing()
	return site != nil && changing != nil && site.Index >= 0 && site.Index < len(changing) && changing[site.Index]
}

// IsUnstable reports whether n is a volatile or atomic read of an object that may change.
func (p *Program) IsUnstable(n *icfg.Node) bool {
	if !n.Volatile && !n.Atomic || semantics.IsSynchronised(n) {
		return false
	}
	return slices.ContainsFunc(semantics.EffectOf(n).Accesses, func(a semantics.Access) bool {
		from := n.Args[a.Pointer]
		return a.Mode == semantics.Reads && p.changing() != nil && (from.Kind != icfg.SiteAddress || p.MayChange(from.Site))
	})
}

// Layout returns that of the frames of f.
func (p *Program) Layout(f *icfg.Function) *Layout {
	known := &p.functions[f.Index]
	known.laidOut.Do(func() { known.layout = newLayout(p, f) })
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
