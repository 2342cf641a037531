package simplify

import (
	"slices"

	"github.com/lutra/lutra/icfg"
)

// Liveness by path exploration: a walk back from each use to the definitions.

// settleUndefined keeps just the Undefine nodes whose value may be read. It
// finds where their registers are live, 64 at a time, by going back from each
// read; so its work follows the live ranges, not the size of the function.
func (f *body) settleUndefined() {
	f.number()
	slot := make([]int32, len(f.regs)) // plus one
	var batches []undefinedBatch
	count := int32(0)
	for _, n := range f.nodes {
		if n.Kind != icfg.Undefine {
			continue
		}
		if slot[n.Dst] == 0 {
			if count%64 == 0 {
				batches = append(batches, undefinedBatch{})
			}
			count++
			slot[n.Dst] = count
		}
		batch := &batches[(slot[n.Dst]-1)/64]
		batch.undefines = append(batch.undefines, n)
	}
	if count == 0 {
		return
	}
	for _, n := range f.nodes {
		for _, arg := range n.Args {
			if arg.Kind == icfg.InRegister && slot[arg.Reg] != 0 {
				s := slot[arg.Reg] - 1
				batches[s/64].reads = append(batches[s/64].reads, liveAt{n.Index, 1 << (s % 64)})
			}
		}
	}
	first, predecessors := f.predecessors()
	live := make([]uint64, len(f.nodes)) // on entry to each node
	var touched []int32
	for b, batch := range batches {
		bit := func(r icfg.Reg) uint64 {
			if r == icfg.NoReg || slot[r] == 0 || int(slot[r]-1)/64 != b {
				return 0
			}
			return 1 << ((slot[r] - 1) % 64)
		}
		for work := batch.reads; len(work) > 0; {
			at := work[len(work)-1]
			work = work[:len(work)-1]
			if at.registers&^live[at.node] == 0 {
				continue
			}
			live[at.node], touched = live[at.node]|at.registers, append(touched, at.node)
			for _, p := range predecessors[first[at.node]:first[at.node+1]] {
				work = append(work, liveAt{p, live[at.node] &^ bit(f.nodes[p].Dst)})
			}
		}
		dead := slices.DeleteFunc(batch.undefines, func(n *icfg.Node) bool { return live[n.Succs[0].Index]&bit(n.Dst) != 0 })
		for _, n := range dead {
			Erase(n)
		}
		for _, node := range touched {
			live[node] = 0
		}
		touched = touched[:0]
	}
}

type undefinedBatch struct {
	undefines []*icfg.Node
	reads     []liveAt
}

type liveAt struct {
	node      int32
	registers uint64
}

// predecessors lists those of node i at list[first[i]:first[i+1]].
func (f *body) predecessors() (first, list []int32) {
	first = append(f.countPredecessors(), 0)
	for i := 1; i < len(first); i++ {
		first[i] += first[i-1]
	}
	list = make([]int32, first[len(first)-1])
	for _, n := range f.nodes {
		for _, s := range n.Succs {
			first[s.Index]--
			list[first[s.Index]] = n.Index
		}
	}
	return first, list
}
