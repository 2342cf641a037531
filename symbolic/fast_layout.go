package symbolic

import (
	"cmp"
	"slices"

	"github.com/lutra/lutra/icfg"
)

// layout places a function's registers in the slots of a frame, which a fork
// copies and so must be small. Each variable has a slot, since the search for
// leaks looks at all. Counters follow, and then temporaries, which share.
type layout struct {
	function *icfg.Function
	live     *icfg.Live
	slots    []int32 // by register
	// counters gives, by Node.Index, the slot that counts the runs of a node which
	// makes a name, or none if it runs once at most.
	counters       []int32
	sharesCounters bool
	zeroed, size   int32 // the first slots start at zero
}

const (
	none        = -1
	maxCounters = 24
)

func newLayout(f *icfg.Function) *layout {
	l := &layout{function: f, live: icfg.Liveness(f), slots: make([]int32, len(f.Regs))}
	var temporaries []icfg.Reg
	for r, reg := range f.Regs {
		if reg.Name == "" {
			temporaries = append(temporaries, icfg.Reg(r))
			continue
		}
		l.slots[r] = l.size
		l.size++
	}
	l.placeCounters()
	l.zeroed = l.size
	l.placeTemporaries(temporaries)
	return l
}

// isDead reports whether nothing reads what n writes.
func (l *layout) isDead(n *icfg.Node) bool {
	return n.Dst == icfg.NoReg || !l.live.IsLive(n.Succs[0], n.Dst)
}

func (l *layout) makesName(n *icfg.Node) bool {
	return n.Kind == icfg.Call || n.Kind == icfg.Alloc || n.Kind == icfg.Undefine && !l.isDead(n) ||
		n.Is(icfg.Input) || n.Is(icfg.Symbolic) || n.Is(icfg.AllocFails) || n.Is(icfg.Arbitrary)
}

// placeCounters relies on this: a node on a cycle lies between the ends of an
// edge that leads backwards.
func (l *layout) placeCounters() {
	nodes := l.function.Nodes
	opened := make([]int32, len(nodes)+1)
	for _, n := range nodes {
		if n.Is(icfg.SetJump) {
			opened[0]++
		}
		for _, next := range n.Succs {
			if next.Index <= n.Index {
				opened[next.Index]++
				opened[n.Index+1]--
			}
		}
	}
	l.counters = make([]int32, len(nodes))
	var open, count int32
	for i, n := range nodes {
		l.counters[i] = none
		if open += opened[i]; open > 0 && l.makesName(n) {
			l.counters[i] = l.size + count%maxCounters
			count++
		}
	}
	l.sharesCounters = count > maxCounters
	l.size += min(count, maxCounters)
}

// placeTemporaries is a linear scan over the order of the nodes.
func (l *layout) placeTemporaries(temporaries []icfg.Reg) {
	f := l.function
	first, last := make([]int32, len(f.Regs)), make([]int32, len(f.Regs))
	for _, r := range temporaries {
		first[r], last[r] = l.live.Extent(r)
	}
	written := func(r icfg.Reg, at int32) {
		if r != icfg.NoReg {
			first[r], last[r] = min(first[r], at), max(last[r], at)
		}
	}
	for _, r := range f.Params {
		written(r, 0)
	}
	written(f.Varargs, 0)
	for _, n := range f.Nodes {
		written(n.Dst, n.Index)
		if n.Kind == icfg.Call {
			written(n.Succs[0].Dst, n.Index)
		}
	}
	temporaries = slices.DeleteFunc(temporaries, func(r icfg.Reg) bool { return first[r] > last[r] })
	byEnd := slices.Clone(temporaries)
	slices.SortStableFunc(temporaries, func(a, b icfg.Reg) int { return cmp.Compare(first[a], first[b]) })
	slices.SortStableFunc(byEnd, func(a, b icfg.Reg) int { return cmp.Compare(last[a], last[b]) })
	var free []int32
	for _, r := range temporaries {
		for ; last[byEnd[0]] < first[r]; byEnd = byEnd[1:] {
			free = append(free, l.slots[byEnd[0]])
		}
		if len(free) == 0 {
			free = append(free, l.size)
			l.size++
		}
		l.slots[r], free = free[len(free)-1], free[:len(free)-1]
	}
}
