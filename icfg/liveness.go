package icfg

import (
	"slices"
	"sort"
)

// Live tells which registers of a function may be read before they are next
// written. It is immutable, and safe for concurrent use.
//
// A call's result counts as written by the Call node, since it is in place when
// control arrives at the ReturnSite. What a long jump would read counts as live
// at every call and return site after the SetJump.
type Live struct {
	// A register is live on a few runs of consecutive nodes, so the size follows
	// the function's rather than nodes times registers.
	runs [][]run // by register, ascending
	// tree is a segment tree over the nodes. The registers that are live at a
	// node are those on the way from its leaf to the root.
	tree   adjacency
	leaves int32
}

// run is the nodes whose Index is at least first and below end.
type run struct{ first, end int32 }

// Liveness analyses f, in time linear in the total length of the live ranges.
func Liveness(f *Function) *Live { return liveness(f, jumpersOf(f)) }

func liveness(f *Function, jumpers []int32) *Live {
	size := int32(len(f.Nodes))
	l := &Live{runs: make([][]run, len(f.Regs)), leaves: size}
	readers, preds, written := readersOf(f), predecessors(f), make([]Reg, size)
	for i, n := range f.Nodes {
		written[i] = n.written()
	}

	liveAt := slices.Repeat([]Reg{NoReg}, int(size)) // the last register found live at each node
	var found []int32
	var entries []edge
	for r := range Reg(len(f.Regs)) {
		found = found[:0]
		mark := func(i int32) {
			if liveAt[i] != r {
				liveAt[i] = r
				found = append(found, i)
			}
		}
		for _, reader := range readers.from(int32(r)) {
			mark(reader.to)
		}
		for k := 0; k < len(found); k++ {
			for _, pred := range preds.from(found[k]) {
				if written[pred.to] == r {
					continue
				}
				mark(pred.to)
				if jumpers != nil && f.Nodes[pred.to].Is(SetJump) {
					for _, i := range jumpers {
						mark(i)
					}
				}
			}
		}
		for _, first := range found {
			if first > 0 && liveAt[first-1] == r {
				continue
			}
			end := first + 1
			for end < size && liveAt[end] == r {
				end++
			}
			l.runs[r] = append(l.runs[r], run{first, end})
			entries = appendSegments(entries, first+size, end+size, r)
		}
		slices.SortFunc(l.runs[r], func(a, b run) int { return int(a.first - b.first) })
	}
	l.tree = newAdjacency(2*int(size), entries)
	return l
}

// appendSegments files r under the tree vertices that cover the leaves from low
// to below high.
func appendSegments(entries []edge, low, high int32, r Reg) []edge {
	for ; low < high; low, high = (low+1)/2, high/2 {
		if low%2 == 1 {
			entries = append(entries, edge{from: low, to: int32(r)})
		}
		if high%2 == 1 {
			entries = append(entries, edge{from: high - 1, to: int32(r)})
		}
	}
	return entries
}

// written returns the register that holds a new value once control has left n.
func (n *Node) written() Reg {
	switch n.Kind {
	case Call:
		return n.Succs[0].Dst
	case ReturnSite:
		return NoReg
	}
	return n.Dst
}

// readersOf leads from each register of f to the nodes that read it.
func readersOf(f *Function) adjacency {
	var reads []edge
	for _, n := range f.Nodes {
		for _, arg := range n.Args {
			if arg.Kind == InRegister {
				reads = append(reads, edge{from: int32(arg.Reg), to: n.Index})
			}
		}
	}
	return newAdjacency(len(f.Regs), reads)
}

// jumpersOf returns the nodes of f that follow a SetJump and from which a long
// jump may come back to one.
func jumpersOf(f *Function) []int32 {
	var work []*Node
	for _, n := range f.Nodes {
		if n.Is(SetJump) {
			work = append(work, n)
		}
	}
	var jumpers []int32
	seen := make([]bool, len(f.Nodes))
	for len(work) > 0 {
		n := work[len(work)-1]
		work = work[:len(work)-1]
		if n.Kind == Call || n.Kind == ReturnSite || n.Is(LongJump) || n.IsOpaque() {
			jumpers = append(jumpers, n.Index)
		}
		for _, s := range n.Succs {
			if !seen[s.Index] {
				seen[s.Index] = true
				work = append(work, s)
			}
		}
	}
	return jumpers
}

// IsLive reports whether r is live just before n.
func (l *Live) IsLive(n *Node, r Reg) bool {
	runs := l.runs[r]
	i := sort.Search(len(runs), func(i int) bool { return runs[i].end > n.Index })
	return i < len(runs) && runs[i].first <= n.Index
}

// In returns the registers that are live just before n, ascending, in a new
// slice.
func (l *Live) In(n *Node) []Reg {
	var regs []Reg
	for v := n.Index + l.leaves; v > 0; v /= 2 {
		for _, entry := range l.tree.from(v) {
			regs = append(regs, Reg(entry.to))
		}
	}
	slices.Sort(regs)
	return regs
}

// Across returns the registers that a frame still needs while the callee of
// call runs, ascending, in a new slice.
func (l *Live) Across(call *Node) []Reg {
	site := call.Succs[0]
	return slices.DeleteFunc(l.In(site), func(r Reg) bool { return r == site.Dst && !l.IsLive(call, r) })
}

// Extent returns the lowest and highest Index of a node before which r is live.
// When there is none, first is above last.
func (l *Live) Extent(r Reg) (first, last int32) {
	runs := l.runs[r]
	if len(runs) == 0 {
		return l.leaves, -1
	}
	return runs[0].first, runs[len(runs)-1].end - 1
}
