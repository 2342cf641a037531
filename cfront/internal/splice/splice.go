// Package splice adds nodes to the functions of a program that is linked, and not yet numbered.
package splice

import (
	"slices"

	"github.com/lutra/lutra/icfg"
)

// Beside returns an implicit node at the position of n.
func Beside(n *icfg.Node, kind icfg.Kind, args ...icfg.Operand) *icfg.Node {
	return &icfg.Node{Kind: kind, Dst: icfg.NoReg, Args: args, Pos: n.Pos, FirstLine: n.FirstLine, LastLine: n.LastLine, Implicit: true}
}

// After has each node of f lead first through the nodes that makeNodes gives for it. It must give
// none for a call, or for a node that has no single successor.
func After(f *icfg.Function, makeNodes func(*icfg.Node) []*icfg.Node) {
	var nodes []*icfg.Node
	for _, n := range f.Nodes {
		nodes = append(nodes, n)
		for _, added := range makeNodes(n) {
			last := nodes[len(nodes)-1]
			added.Succs, last.Succs = last.Succs, []*icfg.Node{added}
			nodes = append(nodes, added)
		}
	}
	f.Nodes = nodes
}

// Before has each way to a node of f pass first through the nodes that makeNodes gives for it.
func Before(f *icfg.Function, makeNodes func(*icfg.Node) []*icfg.Node) {
	var nodes []*icfg.Node
	first := map[*icfg.Node]*icfg.Node{}
	for _, n := range f.Nodes {
		run := append(makeNodes(n), n)
		for i, added := range run[:len(run)-1] {
			added.Succs, first[n] = []*icfg.Node{run[i+1]}, run[0]
		}
		nodes = append(nodes, run...)
	}
	if len(first) == 0 {
		return
	}
	for _, n := range f.Nodes {
		n.Succs = slices.Clone(n.Succs)
		for i, next := range n.Succs {
			if first[next] != nil {
				n.Succs[i] = first[next]
			}
		}
	}
	f.Nodes = nodes
}
