package bytecode

import (
	"cmp"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/cfg"
	"github.com/lutra/lutra/internal/semantics"
)

// Layout places a function's registers in the slots of a frame, which a fork
// copies and so must be small. Each variable has a slot, since the search for
// leaks looks at all. Counters follow, and then temporaries, which share slots by
// linear-scan allocation (Poletto and Sarkar, 1999).
type Layout struct {
	Function *icfg.Function
	Live     *icfg.Live
	Slots    []int32 // by register
	// Counters gives, by Node.Index, the slot that counts the runs of a node which
	// makes a name, or None if it runs once at most.
	Counters       []int32
	SharesCounters bool
	Zeroed, Size   int32 // the first slots start at zero
	firstCounter   int32
	// readsUnwritten says that a variable may be read before the graph shows a write, as after a
	// goto past its declaration or a longjmp.
	readsUnwritten, setsJump bool
}

// maxCounters is the most slots that a frame spends on counters. Further nodes share them.
const maxCounters = 24

func newLayout(p *Program, f *icfg.Function) *Layout {
	l := &Layout{Function: f, Live: icfg.Liveness(f), Slots: make([]int32, len(f.Regs))}
	var temporaries []icfg.Reg
	for r, reg := range f.Regs {
		if reg.Name == "" {
			temporaries = append(temporaries, icfg.Reg(r))
			continue
		}
		l.Slots[r] = l.Size
		l.Size++
	}
	l.setsJump = slices.ContainsFunc(f.Nodes, func(n *icfg.Node) bool { return n.Is(icfg.SetJump) })
	l.readsUnwritten = l.setsJump || slices.ContainsFunc(l.Live.In(f.Entry()), func(r icfg.Reg) bool { return !slices.Contains(f.Params, r) })
	l.firstCounter = l.Size
	l.placeCounters(p)
	l.Zeroed = l.Size
	l.placeTemporaries(temporaries)
	return l
}

// IsDead reports whether nothing reads what n writes.
func (l *Layout) IsDead(n *icfg.Node) bool {
	return n.Dst == icfg.NoReg || !l.Live.IsLive(n.Succs[0], n.Dst)
}

// MakesName reports whether a run of n takes a name from its frame.
func (l *Layout) MakesName(p *Program, n *icfg.Node) bool {
	return n.Kind == icfg.Load && p.IsUnstable(n) || semantics.EffectOf(n).Named && !n.IsOpaque() && (n.Kind != icfg.Undefine || !l.IsDead(n))
}

func (l *Layout) placeCounters(p *Program) {
	nodes, repeats := l.Function.Nodes, cfg.Of(l.Function).OnCycles()
	l.Counters = make([]int32, len(nodes))
	var count int32
	for i, n := range nodes {
		l.Counters[i] = None
		if repeats[i] && l.MakesName(p, n) {
			l.Counters[i] = l.Size + count%maxCounters
			count++
		}
	}
	l.SharesCounters = count > maxCounters
	l.Size += min(count, maxCounters)
}

// placeTemporaries is a linear scan over the order of the nodes.
func (l *Layout) placeTemporaries(temporaries []icfg.Reg) {
	f := l.Function
	first, last := make([]int32, len(f.Regs)), make([]int32, len(f.Regs))
	for _, r := range temporaries {
		first[r], last[r] = l.Live.Extent(r)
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
			free = append(free, l.Slots[byEnd[0]])
		}
		if len(free) == 0 {
			free = append(free, l.Size)
			l.Size++
		}
		l.Slots[r], free = free[len(free)-1], free[:len(free)-1]
	}
}
