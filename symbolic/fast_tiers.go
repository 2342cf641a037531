package symbolic

import (
	"math"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic/internal/bytecode"
)

// Tiered execution by sampling: a machine fuses a function once it has spent about as long
// in it as fusing takes. Fused code runs the same nodes and stops at the same ones, so
// nothing but speed depends on when that is.

const (
	samplePeriod = 1021 // nodes between samples; a prime, to keep out of step with loops
	fusionCost   = 24   // of one node, in nodes that run
)

// tiers says which functions of a machine are hot.
type tiers struct {
	functions   map[*icfg.Function]*functionCode
	untilSample int64
}

// functionCode is what a machine keeps for a function that it has patched or sampled.
type functionCode struct {
	code    bytecode.Code // nil while the machine runs the shared code
	isFused bool
	// heat is the nodes that have run, by the samples. It is fused when that reaches due.
	heat, due int64
}

func (t *tiers) of(f *icfg.Function) *functionCode {
	own := t.functions[f]
	if own == nil {
		if t.functions == nil {
			t.functions = map[*icfg.Function]*functionCode{}
		}
		own = &functionCode{due: firstDue(f)}
		t.functions[f] = own
	}
	return own
}

func firstDue(f *icfg.Function) int64 { return samplePeriod + fusionCost*int64(len(f.Nodes)) }

// sample charges the last period to f.
func (m *machine) sample(f *icfg.Function) {
	m.tiers.untilSample = samplePeriod
	own := m.tiers.of(f)
	if own.heat += samplePeriod; own.heat >= own.due {
		m.fuse(f)
	}
}

// fuse fuses a function that has been linked.
func (m *machine) fuse(f *icfg.Function) {
	own := m.ownCode(f)
	own.code.Fuse(m.engine.code.Layout(f), m.pointerWidth(), m.dropsDead)
	m.install(own.code)
	own.isFused, own.due = true, math.MaxInt64
	if slices.ContainsFunc(f.Nodes, func(n *icfg.Node) bool { return m.code[n.ID].Traps != 0 }) {
		own.due = 4 * max(own.heat, firstDue(f)) // more may be fused when traps have gone
	}
}

// unfuse must come before a trap is added to f.
func (m *machine) unfuse(f *icfg.Function) {
	if own := m.tiers.functions[f]; own != nil && own.isFused {
		own.code.Unfuse()
		own.isFused, own.heat, own.due = false, 0, firstDue(f)
	}
}
