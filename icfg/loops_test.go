package icfg

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// leadsTo reports whether a path of allowed edges leads from one node to another.
func leadsTo(from, to *Node, allowed func(from, to *Node) bool, seen map[*Node]bool) bool {
	if seen[from] {
		return false
	}
	seen[from] = true
	return slices.ContainsFunc(from.Succs, func(s *Node) bool {
		return allowed(from, s) && (s == to || leadsTo(s, to, allowed, seen))
	})
}

func TestEveryCycleHasABackEdge(t *testing.T) {
	backEdges := 0
	for seed := range uint64(1000) {
		for _, f := range randomProgram(rand.New(rand.NewPCG(seed, 4))).Functions {
			loops := Loops(f)
			for _, n := range f.Nodes {
				if leadsTo(n, n, func(a, b *Node) bool { return !loops.IsBackEdge(a, b) }, map[*Node]bool{}) {
					t.Fatalf("seed %d: a cycle through node %d has no back edge", seed, n.ID)
				}
				for _, s := range n.Succs {
					if !loops.IsBackEdge(n, s) {
						continue
					}
					backEdges++
					if !loops.IsHead(s) || !leadsTo(s, n, func(_, _ *Node) bool { return true }, map[*Node]bool{}) {
						t.Fatalf("seed %d: the back edge from node %d has no head, or is on no cycle", seed, n.ID)
					}
				}
			}
		}
	}
	if backEdges < 100 {
		t.Errorf("only %d back edges were generated", backEdges)
	}
}
