package icfg

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// readLater reports whether some path from n reads r before writing it.
func readLater(n *Node, r Reg, jumpers []int32, seen map[*Node]bool) bool {
	if seen[n] {
		return false
	}
	seen[n] = true
	if slices.Contains(n.Args, Operand{Kind: InRegister, Reg: r}) {
		return true
	}
	from := []*Node{n}
	if slices.Contains(jumpers, n.Index) {
		from = append(from, slices.DeleteFunc(slices.Clone(n.Func.Nodes), func(n *Node) bool { return !n.Is(SetJump) })...)
	}
	for _, m := range from {
		for _, s := range m.Succs {
			if m.written() != r && readLater(s, r, jumpers, seen) {
				return true
			}
		}
	}
	return false
}

func TestLivenessAgreesWithSearch(t *testing.T) {
	for seed := range uint64(500) {
		for _, f := range randomProgram(rand.New(rand.NewPCG(seed, 3))).Functions {
			live := Liveness(f)
			for _, n := range f.Nodes {
				var want []Reg
				for r := range Reg(len(f.Regs)) {
					read := readLater(n, r, jumpersOf(f), map[*Node]bool{})
					if read {
						want = append(want, r)
					}
					if live.IsLive(n, r) != read {
						t.Fatalf("seed %d: IsLive(node %d, r%d) is not %t", seed, n.ID, r, read)
					}
				}
				if diff := cmp.Diff(want, live.In(n)); diff != "" {
					t.Fatalf("seed %d, node %d (-want +got):\n%s", seed, n.ID, diff)
				}
			}
		}
	}
}

// straight returns a function that runs nodes in order.
func straight(registers int, nodes ...*Node) *Function {
	for i, n := range nodes[1:] {
		nodes[i].Succs = append([]*Node{n}, nodes[i].Succs...)
	}
	f := &Function{Nodes: nodes, Regs: make([]Register, registers), Varargs: NoReg}
	(&Program{Functions: []*Function{f}}).Number()
	return f
}

func reading(r Reg) []Operand { return []Operand{{Kind: InRegister, Reg: r}} }

func TestLongJumpKeepsRegistersLive(t *testing.T) {
	call := &Node{Kind: Call, Dst: NoReg, Args: []Operand{{}}}
	site := &Node{Kind: ReturnSite, Dst: 2}
	live := Liveness(straight(3,
		&Node{Kind: Intrinsic, Primitive: SetJump, Dst: 1},
		&Node{Kind: Move, Dst: 1, Args: reading(0)}, // only a jump back reads r0 again
		call, site,
		&Node{Kind: Return, Dst: NoReg, Args: reading(2)}))
	if diff := cmp.Diff([][]Reg{{0}, {0, 2}}, [][]Reg{live.Across(call), live.In(site)}); diff != "" {
		t.Errorf("across the call and at its return (-want +got):\n%s", diff)
	}
}

func TestLivenessOfHugeFunctionIsSmall(t *testing.T) {
	const size = 100_000
	nodes := make([]*Node, size)
	for i := range nodes {
		nodes[i] = &Node{Kind: Assign, Dst: Reg(i + 1), Args: append(reading(0), reading(Reg(i))...)}
	}
	live := Liveness(straight(size+1, nodes...))
	if diff := cmp.Diff([]Reg{0, size / 2}, live.In(nodes[size/2])); diff != "" {
		t.Error(diff)
	}
	if entries := len(live.tree.arcs); entries > 2*size {
		t.Errorf("%d entries for %d nodes", entries, size)
	}
}
