package icfg

import (
	"slices"
	"sync"
	"testing"
)

func TestCallGraph(t *testing.T) {
	p := sample()
	count, main := p.Functions[0], p.Functions[1]
	g := NewGraph(p, nil)
	if !slices.Equal(g.Callers(count), main.Nodes[:1]) || len(g.Callers(main)) > 0 {
		t.Errorf("callers: %v and %v", g.Callers(count), g.Callers(main))
	}
	if !slices.Equal(g.Reachable(main), p.Functions) || !slices.Equal(g.Reachable(count), p.Functions[:1]) {
		t.Errorf("reachable: %v and %v", g.Reachable(main), g.Reachable(count))
	}
	if !g.CanReturn(main) || g.MayLongJump(main) {
		t.Error("main should return, and not jump")
	}

	*count.Nodes[4] = Node{Kind: Intrinsic, Primitive: LongJump, Dst: NoReg}
	p.Number()
	if g = NewGraph(p, nil); g.CanReturn(main) || !g.MayLongJump(main) {
		t.Error("main should jump, and not return")
	}
}

func TestLocalDistancesStepOverCalls(t *testing.T) {
	p := sample()
	d := NewGraph(p, nil).LocalDistances(p.Nodes[8:9])
	for id, want := range map[int]int{5: 3, 8: 0, 9: Infinite, 0: Infinite} {
		if got := d.From(p.Nodes[id]); got != want {
			t.Errorf("from node %d: %d, want %d", id, got, want)
		}
	}
}

func TestConcurrentDistances(t *testing.T) {
	p := sample()
	g := NewGraph(p, nil)
	d := g.Distances(p.Nodes[8:9])
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if got := d.From(slices.Values([]*Node{p.Nodes[3], g.Callers(p.Functions[0])[0]})); got != 6 {
				t.Errorf("distance %d, want 6", got)
			}
		})
	}
	group.Wait()
}
