package icfg

import (
	"container/heap"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// frames is an interned list of the nodes that made the enclosing calls.
type frames struct {
	call  *Node
	outer *frames
	depth int
}

type configuration struct {
	node  *Node
	stack *frames
}

type reached struct {
	configuration
	length int
}

type byLength []reached

func (q byLength) Len() int           { return len(q) }
func (q byLength) Less(i, j int) bool { return q[i].length < q[j].length }
func (q byLength) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *byLength) Push(x any)        { *q = append(*q, x.(reached)) }
func (q *byLength) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// bruteForce searches over (node, stack) and returns the distance to every node.
func bruteForce(p *Program, start []*Node) []int {
	interned := map[frames]*frames{}
	push := func(call *Node, outer *frames) *frames {
		key := frames{call, outer, 1}
		if outer != nil {
			key.depth += outer.depth
		}
		if interned[key] == nil {
			interned[key] = &key
		}
		return interned[key]
	}
	var stack *frames
	for _, call := range slices.Backward(start[1:]) {
		stack = push(call, stack)
	}
	// A shortest path never has one function twice on the stack for one purpose,
	// and four functions rarely need more frames than this.
	deepest := len(start) + 4
	jumps := slices.ContainsFunc(p.Nodes, func(n *Node) bool { return n.Is(SetJump) || n.Is(LongJump) })

	lengths := slices.Repeat([]int{Infinite}, len(p.Nodes))
	done := map[configuration]bool{}
	for q := (&byLength{{configuration{start[0], stack}, 0}}); q.Len() > 0; {
		at := heap.Pop(q).(reached)
		if done[at.configuration] {
			continue
		}
		done[at.configuration] = true
		n := at.node
		lengths[n.ID] = min(lengths[n.ID], at.length)
		step := func(to *Node, stack *frames, length int) {
			if stack == nil || stack.depth <= deepest {
				heap.Push(q, reached{configuration{to, stack}, at.length + length})
			}
		}
		special, leaves := 1, n.Kind == Call && n.Callee() == nil
		if n.IsOpaque() {
			special = opaqueLength
		}
		for _, f := range p.Functions {
			indirect := n.IsOpaque() || n.Kind == Call && n.Callee() == nil
			if n.Callee() == f || indirect && f.AddressTaken || n.IsOpaque() && f.Name == "exit" || n.IsUnseen() && !f.Internal {
				step(f.Entry(), push(n, at.stack), special)
			} else if leaves && (!f.Internal || f.Name == "exit") {
				step(f.Entry(), push(n, at.stack), opaqueLength)
			}
		}
		if n.Kind != Call {
			for _, s := range n.Succs {
				step(s, at.stack, 1)
			}
		} else if leaves {
			special = opaqueLength
			step(n.Succs[0], at.stack, special)
		}
		if (n.Kind == Return || n.Is(Refuse)) && at.stack != nil && at.stack.call.Kind == Call {
			step(at.stack.call.Succs[0], at.stack.outer, special)
		}
		if n.Is(LongJump) || (n.IsOpaque() || leaves) && jumps {
			for frame := push(n, at.stack); frame != nil; frame = frame.outer {
				for _, set := range frame.call.Func.Nodes {
					if set.Is(SetJump) {
						step(set.Succs[0], frame.outer, special)
					}
				}
			}
		}
	}
	return lengths
}

func TestDistancesAgreeWithBruteForce(t *testing.T) {
	finite, infinite := 0, 0
	for seed := range uint64(600) {
		r := rand.New(rand.NewPCG(seed, 1))
		p := randomProgram(r)
		g, stack := NewGraph(p, nil), randomStack(r, p)
		lengths := bruteForce(p, stack)
		for _, target := range p.Nodes {
			other := p.Nodes[r.IntN(len(p.Nodes))]
			for _, targets := range [][]*Node{{target}, {target, other}} {
				want := min(lengths[target.ID], lengths[targets[len(targets)-1].ID])
				d := g.Distances(targets)
				if got := d.From(slices.Values(stack)); got != want {
					t.Fatalf("seed %d: distance to node %d is %d, want %d", seed, target.ID, got, want)
				}
				if got := d.Reaches(slices.Values(stack)); got != (want != Infinite) {
					t.Fatalf("seed %d: Reaches node %d is %t at distance %d", seed, target.ID, got, want)
				}
				if want == Infinite {
					infinite++
				} else {
					finite++
				}
			}
		}
	}
	if finite < 1000 || infinite < 1000 {
		t.Errorf("%d finite and %d infinite distances: the generator is lopsided", finite, infinite)
	}
}

func TestFloodVisitsWhatIsReachableOnce(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 2))
		p := randomProgram(r)
		flood := NewGraph(p, nil).NewFlood()
		got, want := make([]int, len(p.Nodes)), make([]int, len(p.Nodes))
		for range 3 {
			stack := randomStack(r, p)
			flood.Add(slices.Values(stack), func(n *Node) { got[n.ID]++ })
			for id, length := range bruteForce(p, stack) {
				if length != Infinite {
					want[id] = 1
				}
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Fatalf("seed %d: visits (-want +got):\n%s", seed, diff)
			}
		}
	}
}
