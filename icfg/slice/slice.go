package slice

import (
	"iter"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/icfg/pointsto"
	"github.com/lutra/lutra/internal/semantics"
)

// Criterion is what a slice must get right when the call returns.
type Criterion struct {
	Memory pointsto.Set // the contents of these bytes, and whether their objects live
	Result bool
}

// Slicer makes slices of one call. It is not safe for concurrent use.
type Slicer struct {
	graph   *icfg.Graph
	callee  *icfg.Function
	flows   map[*icfg.Function]*controlFlow
	effects map[*icfg.Node]*pointsto.Effects // of the nodes that use memory
	users   []*icfg.Node                     // the keys of effects, in order
	size    int

	countsByNode func(*icfg.Function) bool
}

// NewSlicer prepares to slice a call of callee that has the given effects. It
// returns nil if the call may long-jump, has unknown effects, or asks whether an object
// is live. countsByNode is the engine's method of that name: where it holds, no node
// needs to be passed.
func NewSlicer(g *icfg.Graph, callee *icfg.Function, effects *pointsto.Effects, countsByNode func(*icfg.Function) bool) *Slicer {
	s := &Slicer{
		graph: g, callee: callee, countsByNode: countsByNode,
		flows: map[*icfg.Function]*controlFlow{}, effects: map[*icfg.Node]*pointsto.Effects{},
	}
	if effects.Unknown {
		return nil
	}
	for _, f := range effects.Functions {
		s.flows[f] = controlFlowOf(g, f)
		s.size += len(f.Nodes)
		for _, n := range f.Nodes {
			switch {
			case n.Is(icfg.LongJump), semantics.EffectOf(n).Lifetimes:
				return nil
			case len(semantics.EffectOf(n).Accesses) > 0:
				s.effects[n] = effects.At(n)
				s.users = append(s.users, n)
			}
		}
	}
	return s
}

// Size returns the number of nodes in the functions that the call may run.
func (s *Slicer) Size() int { return s.size }

// Slice is a part of a call. It is immutable.
type Slice struct {
	parts map[*icfg.Function]*part
	// What the dropped nodes may write, and free.
	unwritten, unfreed pointsto.Set
	result             bool
	size               int
}

// part is a slice's view of one function.
type part struct {
	*controlFlow
	roles  []role       // by node
	next   []*icfg.Node // by node
	params map[icfg.Reg]bool
	result bool // some caller needs it
	names  bool // it makes something whose name matters
	calls  []*icfg.Node
	read   map[use]bool
}

type role uint8

const (
	dropped role = iota
	passed
	kept
)

// Size returns the number of nodes that the slice keeps.
func (s *Slice) Size() int { return s.size }

// Covers reports whether f is among the functions of the effects that were sliced.
// The other methods take only the nodes of such a function.
func (s *Slice) Covers(f *icfg.Function) bool { return s.parts[f] != nil }

// Keeps reports whether a sliced run executes n.
func (s *Slice) Keeps(n *icfg.Node) bool { return s.parts[n.Func].roles[n.Index] == kept }

// Passes reports whether a sliced run counts n without executing it, and goes on
// to its successor.
func (s *Slice) Passes(n *icfg.Node) bool { return s.parts[n.Func].roles[n.Index] == passed }

// Next returns the first node from n on that is kept or passed. It returns nil if
// the function cannot return from n. A model's refusal is always kept.
func (s *Slice) Next(n *icfg.Node) *icfg.Node { return s.parts[n.Func].next[n.Index] }

// Computes reports whether a sliced run has given r, an operand of the kept node
// n, its true value. It need not have for a result or an argument that nothing in
// the slice uses.
func (s *Slice) Computes(n *icfg.Node, r icfg.Reg) bool { return s.parts[n.Func].read[use{n.Index, r}] }

// GivesResult reports whether a sliced run returns the true result.
func (s *Slice) GivesResult() bool { return s.result }

// Gives reports whether a sliced run leaves the life of o, and the size bytes at
// offset in it, as the whole call does. That holds for the criterion, and often
// for more.
func (s *Slice) Gives(o pointsto.Object, offset, size uint64) bool {
	return !s.unfreed.Overlaps(o, 0, 1) && (size == 0 || !s.unwritten.Overlaps(o, offset, size))
}

// Given yields, as offsets and sizes, the runs among the size bytes at offset in o
// that a sliced run leaves as the whole call does, if o is live after both.
func (s *Slice) Given(o pointsto.Object, offset, size uint64) iter.Seq2[uint64, uint64] {
	return s.unwritten.Without(o, offset, size)
}
