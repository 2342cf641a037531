// Package premise adds to a linked program the premises that no model can note, since
// they depend on what the program's own code does.
package premise

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
)

// NoteAtEntry has f note p before it does anything else.
func NoteAtEntry(f *icfg.Function, p semantics.Premise) {
	f.Nodes = slices.Insert(f.Nodes, 0, note(p, f.Nodes[0], f.Nodes[0]))
}

// noteAfter has f note p after each of some nodes, which have one successor.
func noteAfter(f *icfg.Function, after map[*icfg.Node]bool, p semantics.Premise) {
	nodes := make([]*icfg.Node, 0, len(f.Nodes)+len(after))
	for _, n := range f.Nodes {
		if nodes = append(nodes, n); after[n] {
			n.Succs[0] = note(p, n, n.Succs[0])
			nodes = append(nodes, n.Succs[0])
		}
	}
	f.Nodes = nodes
}

// note returns a node that notes p, on the line of another.
func note(p semantics.Premise, beside, next *icfg.Node) *icfg.Node {
	return &icfg.Node{
		Kind: icfg.Intrinsic, Primitive: icfg.Premise, Dst: icfg.NoReg, Succs: []*icfg.Node{next},
		Args: []icfg.Operand{{Kind: icfg.Constant, Width: 32, Value: uint64(p)}},
		Pos:  beside.Pos, FirstLine: beside.FirstLine, LastLine: beside.LastLine, Implicit: true,
	}
}
