package cfg_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/cfg"
)

// randomFunction has arbitrary edges, so it may be irreducible and have dead nodes.
func randomFunction(r *rand.Rand) *icfg.Function {
	f := &icfg.Function{Nodes: make([]*icfg.Node, 2+r.IntN(9))}
	for i := range f.Nodes {
		f.Nodes[i] = &icfg.Node{Index: int32(i), Func: f}
	}
	for _, n := range f.Nodes {
		for range r.IntN(4) {
			n.Succs = append(n.Succs, f.Nodes[1+r.IntN(len(f.Nodes)-1)])
		}
	}
	return f
}

// reach returns the nodes that paths from roots get to without entering avoided.
func reach(roots []*icfg.Node, avoided *icfg.Node) map[*icfg.Node]bool {
	seen := map[*icfg.Node]bool{}
	for work := slices.Clone(roots); len(work) > 0; work = work[1:] {
		if n := work[0]; n != avoided && !seen[n] {
			seen[n] = true
			work = append(work, n.Succs...)
		}
	}
	return seen
}

func TestDominatorsMeetTheirDefinition(t *testing.T) {
	for seed := range uint64(1000) {
		f := randomFunction(rand.New(rand.NewPCG(seed, 1)))
		roots := f.Nodes[:1+seed%2]
		g := cfg.New(f, roots, func(n *icfg.Node) []*icfg.Node { return n.Succs })
		d, reached := g.Dominators(), reach(roots, nil)
		frontiers := d.Frontiers()
		for _, a := range f.Nodes {
			without := reach(roots, a)
			dominated := func(b *icfg.Node) bool { return reached[b] && !without[b] }
			for _, b := range f.Nodes {
				if d.Dominates(a, b) != dominated(b) {
					t.Fatalf("seed %d: Dominates(%d, %d) is wrong", seed, a.Index, b.Index)
				}
				if a != b && dominated(b) && !d.Dominates(a, d.Immediate(b)) {
					t.Fatalf("seed %d: %d has a nearer dominator", seed, b.Index)
				}
				want := slices.ContainsFunc(g.Preds(b), dominated) && (a == b || !dominated(b))
				if slices.Contains(frontiers[a.Index], b) != want {
					t.Fatalf("seed %d: the frontier of %d is wrong about %d", seed, a.Index, b.Index)
				}
			}
		}
	}
}

func TestOrderAndLoopsMeetTheirDefinitions(t *testing.T) {
	for seed := range uint64(1000) {
		f := randomFunction(rand.New(rand.NewPCG(seed, 2)))
		g, last := cfg.Of(f), f.Nodes[len(f.Nodes)-1]
		repeats, leads := g.OnCycles(), g.LeadingTo([]*icfg.Node{last})
		if len(g.Order) != len(reach(f.Nodes[:1], nil)) {
			t.Fatalf("seed %d: the order has %d nodes", seed, len(g.Order))
		}
		inLoop := map[*icfg.Node]bool{}
		for _, head := range g.Order {
			for _, n := range g.Loop(head) {
				inLoop[n] = true
				if !reach(n.Succs, nil)[head] || !reach(head.Succs, nil)[n] {
					t.Fatalf("seed %d: %d is not on a cycle with its head", seed, n.Index)
				}
			}
		}
		for _, n := range g.Order {
			ahead := reach(n.Succs, nil)
			if repeats[n.Index] != ahead[n] || inLoop[n] != ahead[n] || leads[n.Index] != (n == last || ahead[last]) {
				t.Fatalf("seed %d: what follows %d is wrong", seed, n.Index)
			}
			for _, next := range n.Succs {
				if back := g.IsBackEdge(n, next); back != (g.Rank(next) <= g.Rank(n)) || back && !g.IsHead(next) {
					t.Fatalf("seed %d: the edge from %d to %d is misclassified", seed, n.Index, next.Index)
				}
			}
		}
	}
}

func TestWhatFollowsSetJumpRepeats(t *testing.T) {
	f := &icfg.Function{Nodes: []*icfg.Node{{}, {Index: 1, Kind: icfg.Intrinsic, Primitive: icfg.SetJump}, {Index: 2, Kind: icfg.Return}}}
	f.Nodes[0].Succs, f.Nodes[1].Succs = f.Nodes[1:2], f.Nodes[2:]
	if got := cfg.Of(f).OnCycles(); !slices.Equal(got, []bool{false, false, true}) {
		t.Errorf("got %v", got)
	}
}
