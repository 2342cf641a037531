package check

// This file says how far an interval is widened: to thresholds that the program's comparisons
// suggest, as in Blanchet et al., "A Static Analyzer for Large Safety-Critical Software" (2003).

import (
	"slices"

	"github.com/lutra/lutra/solve/term"
)

// limits are the values at which the comparisons of a system change.
type limits struct {
	// By variable, sorted: the first value of each range that its comparisons treat alike, and the
	// same for those of them that are not equations.
	predicates, orders [][]uint64
	thresholds         map[uint8][]int64 // by width, sorted
	own                [][]int64         // fewer of them, by variable
}

func (p *Problem) findLimits() *limits {
	l := &limits{make([][]uint64, len(p.Vars)), make([][]uint64, len(p.Vars)), map[uint8][]int64{}, make([][]int64, len(p.Vars))}
	// sources has the first few variables of which a node may be a copy.
	const mostSources = 4
	sources := make([][]int, len(p.Nodes))
	var constants []int64
	for r, n := range p.Nodes {
		switch op := n.Term.Op(); {
		case op == term.OpVar:
			sources[r] = []int{int(n.Term.Value())}
		case op == term.OpZExt || op == term.OpSExt:
			sources[r] = sources[n.Args[0]]
		case op == term.OpIte:
			both := slices.Compact(slices.Sorted(slices.Values(slices.Concat(sources[n.Args[1]], sources[n.Args[2]]))))
			sources[r] = both[:min(len(both), mostSources)]
		case op.IsComparison() && p.cone[r]:
			for side := range 2 {
				if c := n.Term.Arg(side); c.IsConst() {
					constants = append(constants, term.Signed(c.Width(), c.Value()))
					l.note(op, sources[n.Args[1-side]], edges(op, side == 0, c.Interval()))
				}
			}
		}
	}
	p.Spend(termWork * int64(len(p.Nodes)))
	constants = slices.Compact(slices.Sorted(slices.Values(constants)))
	for v := range p.Vars {
		l.predicates[v] = slices.Compact(slices.Sorted(slices.Values(l.predicates[v])))
		l.orders[v] = slices.Compact(slices.Sorted(slices.Values(l.orders[v])))
		if width := p.Width(v); l.thresholds[width] == nil {
			l.thresholds[width] = thresholdsOf(width, constants, 1)
		}
		var own []int64
		for _, at := range l.predicates[v] {
			own = append(own, int64(at))
		}
		const coarse = 10 // bits from one power of two to the next
		l.own[v] = thresholdsOf(p.Width(v), own, coarse)
	}
	return l
}

func (l *limits) note(op term.Op, variables []int, at [2]uint64) {
	for _, v := range variables {
		if l.predicates[v] = append(l.predicates[v], at[:]...); op != term.OpEq && op != term.OpNe {
			l.orders[v] = append(l.orders[v], at[:]...)
		}
	}
}

// edges returns the two values at which a comparison with a single value changes: each is the
// first of a range. isFirst says that the single value is the first operand.
func edges(op term.Op, isFirst bool, with term.Interval) [2]uint64 {
	next, at := (with.Lo+1)&term.Mask(with.Width), with.Lo
	if isFirst == (op == term.OpUlt || op == term.OpSlt) {
		at = next
	}
	switch op {
	case term.OpEq, term.OpNe:
		return [2]uint64{with.Lo, next}
	case term.OpSlt, term.OpSle:
		return [2]uint64{at, 1 << (with.Width - 1)}
	}
	return [2]uint64{at, 0}
}

// within returns i and the values of anywhere around it, up to the next of some sorted edges on each side.
func within(at []uint64, i, anywhere term.Interval) term.Interval {
	if len(at) > 0 {
		first, _ := slices.BinarySearch(at, i.Lo+1)
		last, _ := slices.BinarySearch(at, i.Hi+1)
		mask := term.Mask(i.Width)
		alike := term.Interval{Lo: at[(first+len(at)-1)%len(at)] & mask, Hi: (at[last%len(at)] - 1) & mask, Width: i.Width}
		if includes([]term.Interval{alike}, []term.Interval{i}) {
			anywhere, _ = anywhere.Intersect(alike)
		}
	}
	return anywhere.Union(i)
}

// widen moves each bound that has grown on to the next threshold. An interval of a few values is
// likely an enumeration, and stays. In a hurry, only the constants that v itself is compared with count.
func (l *limits) widen(v int, old, grown term.Interval, hurry bool) term.Interval {
	if span(grown) < fewValues {
		return grown
	}
	thresholds, mask, wide := l.thresholds[grown.Width], term.Mask(grown.Width), grown
	if hurry {
		thresholds = l.own[v]
	}
	if at, found := slices.BinarySearch(thresholds, term.Signed(grown.Width, grown.Lo)); grown.Lo != old.Lo && !found {
		wide.Lo = uint64(thresholds[at-1]) & mask
	}
	if at, _ := slices.BinarySearch(thresholds, term.Signed(grown.Width, grown.Hi)); grown.Hi != old.Hi {
		wide.Hi = uint64(thresholds[at]) & mask
	}
	return wide.Union(grown)
}

// thresholdsOf returns the numbers of a width that lie next to a constant or to some powers of two.
func thresholdsOf(width uint8, constants []int64, stride uint8) []int64 {
	all := []int64{1<<(width-1) - 1, -1 << (width - 1)}
	for bit := uint8(0); bit < width; bit += stride {
		all = append(all, 1<<bit-1, -1<<bit)
	}
	for _, c := range constants {
		for _, near := range []int64{c - 1, c, c + 1} {
			all = append(all, term.Signed(width, uint64(near)))
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}
