package presolve

// This file is difference logic: comparisons are the edges of a weighted graph, and a
// cycle of positive length is a contradiction.

import (
	"cmp"
	"math"
	"slices"

	"github.com/lutra/lutra/solve/term"
)

const (
	unreached   = math.MinInt64
	maxDistance = 1 << 40 // of one edge, so that no path overflows
	maxPath     = 1 << 60
)

// orderGraph holds facts of the form "to >= from + distance", about terms read
// as integers that are all signed or all unsigned.
type orderGraph struct {
	*DAG
	signed  bool
	edges   []orderEdge
	first   []int32 // by slot: one more than the index of its newest edge
	longest []int64 // by slot, from the start of a search
	pending []Slot
	offsets []offsetTerm
}

type orderEdge struct {
	to       Slot
	next     int32
	distance int64
}

// offsetTerm is a slot that holds base plus a constant.
type offsetTerm struct {
	slot, base Slot
	offset     int64
}

func (t *DAG) relationAt(g Goal) (relation, bool) {
	in := &t.code[g.Slot]
	if !in.op.IsIntegerComparison() {
		return relation{}, false
	}
	return relationOf(in, g.Set.Contains(1)), true
}

// BreaksOrder reports whether the last goal is a comparison that contradicts a
// chain of the others, as c < a does a <= b and b <= c. With sums, a chain may
// pass through additions that the intervals show not to wrap.
func (t *DAG) BreaksOrder(sums bool) bool {
	asked, ok := t.relationAt(t.Goals[len(t.Goals)-1])
	if !ok {
		return false
	}
	g := &t.order
	g.DAG = t
	if asked.op != term.OpEq && asked.op != term.OpNe {
		g.build(asked.signed(), sums)
		above := g.search(asked.right, asked.left)
		return above > 0 || above == 0 && asked.strict()
	}
	for _, signed := range [...]bool{true, false} {
		g.build(signed, sums)
		up, down := g.search(asked.left, asked.right), g.search(asked.right, asked.left)
		if asked.op == term.OpEq && max(up, down) > 0 || asked.op == term.OpNe && min(up, down) >= 0 {
			return true
		}
	}
	return false
}

func (g *orderGraph) build(signed, sums bool) {
	g.Work += int64(len(g.Goals))
	g.signed, g.edges = signed, g.edges[:0]
	g.first = append(g.first[:0], make([]int32, len(g.code))...)
	for _, goal := range g.Goals[:len(g.Goals)-1] {
		switch r, ok := g.relationAt(goal); {
		case !ok || r.op == term.OpNe:
		case r.op == term.OpEq:
			g.between(r.left, r.right, 0, 0)
		case r.signed() != signed:
		case r.strict():
			g.connect(r.left, r.right, 1)
		default:
			g.connect(r.left, r.right, 0)
		}
	}
	if sums {
		g.connectSums()
	}
}

func (g *orderGraph) connectSums() {
	g.Work += int64(len(g.code))
	g.offsets = g.offsets[:0]
	for i := range g.code {
		switch s, in := Slot(i), &g.code[i]; {
		case in.op == term.OpZExt && !g.signed, in.op == term.OpSExt && g.signed:
			g.between(in.a, s, 0, 0)
		case in.op == term.OpAdd && g.code[in.b].op == term.OpConst:
			g.offsets = append(g.offsets, offsetTerm{in.a, in.a, 0}, offsetTerm{s, in.a, term.Signed(in.width, g.values[in.b])})
		case in.op == term.OpAdd:
			g.connectSum(in.a, s, g.bounds[in.b])
			g.connectSum(in.b, s, g.bounds[in.a])
		case in.op == term.OpSub:
			g.connectSum(s, in.a, g.bounds[in.b])
		}
	}
	// That x+8 < y shows that x+9 does not wrap from x+8, whatever it does from x.
	slices.SortFunc(g.offsets, func(a, b offsetTerm) int { return cmp.Or(cmp.Compare(a.base, b.base), cmp.Compare(a.offset, b.offset)) })
	for i := 1; i < len(g.offsets); i++ {
		if a, b := g.offsets[i-1], g.offsets[i]; a.base == b.base && a.slot != b.slot {
			step := uint64(b.offset - a.offset)
			g.connectSum(a.slot, b.slot, interval(g.code[a.slot].width, step, step))
		}
	}
}

// connectSum adds that to is from plus a value in step, unless that can wrap.
func (g *orderGraph) connectSum(from, to Slot, step term.Interval) {
	least, most := step.Signed()
	if least < -maxDistance || most > maxDistance {
		return
	}
	up, down := uint64(max(most, 0)), uint64(max(-least, 0))
	fromBelow, fromAbove := g.room(from)
	toBelow, toAbove := g.room(to)
	if (up <= fromAbove || up <= toBelow) && (down <= fromBelow || down <= toAbove) {
		g.between(from, to, least, most)
	}
}

// room returns how far a slot surely lies from the least and the greatest integer.
func (g *orderGraph) room(s Slot) (below, above uint64) {
	i := g.bounds[s]
	if g.signed {
		half := term.Mask(i.Width)>>1 + 1
		i = interval(i.Width, i.Lo+half, i.Hi+half)
	}
	lo, hi := i.Unsigned()
	return lo, term.Mask(i.Width) - hi
}

func (g *orderGraph) between(from, to Slot, least, most int64) {
	g.connect(from, to, least)
	g.connect(to, from, -most)
}

func (g *orderGraph) connect(from, to Slot, distance int64) {
	g.edges = append(g.edges, orderEdge{to, g.first[from], distance})
	g.first[from] = int32(len(g.edges))
}

// search returns a distance that to surely lies above from, or unreached. Any
// path gives one, so it may stop before it has the longest.
func (g *orderGraph) search(from, to Slot) int64 {
	g.longest = g.longest[:0]
	for range g.first {
		g.longest = append(g.longest, unreached)
	}
	g.longest[from] = 0
	g.pending = append(g.pending[:0], from)
	for next := 0; next < min(len(g.pending), 4*len(g.edges)) && g.longest[to] <= 0; next++ {
		at := g.pending[next]
		g.Work++
		for i := g.first[at]; i > 0; i = g.edges[i-1].next {
			e := g.edges[i-1]
			if d := g.longest[at] + e.distance; d > g.longest[e.to] && d > -maxPath && d < maxPath {
				g.longest[e.to] = d
				g.pending = append(g.pending, e.to)
			}
		}
	}
	return g.longest[to]
}
