package tape

import "github.com/lutra/lutra/solve/term"

// orderGraph has an edge from each term to those that are no less than it.
type orderGraph struct {
	edges   []orderEdge
	first   []int32 // by slot: one more than the index of its newest edge
	reached []reach // by slot
	pending []Slot
}

type orderEdge struct {
	to     Slot
	next   int32
	strict bool
}

// reach says how a term is known to compare with the start of a search.
type reach uint8

const (
	unreached reach = iota
	noLess
	greater
)

func (t *Tape) relationAt(g Goal) (relation, bool) {
	in := &t.code[g.Slot]
	if in.op < term.OpEq || in.op > term.OpSle {
		return relation{}, false
	}
	return relationOf(in, g.Set.Contains(1)), true
}

// BreaksOrder reports whether the last goal is a comparison that contradicts a
// chain of the others, as c < a does a <= b and b <= c.
func (t *Tape) BreaksOrder() bool {
	asked, ok := t.relationAt(t.Goals[len(t.Goals)-1])
	if !ok {
		return false
	}
	if asked.op != term.OpEq && asked.op != term.OpNe {
		t.buildOrder(asked.signed())
		found := t.order.search(asked.right, asked.left)
		return found == greater || found == noLess && asked.strict()
	}
	for _, signed := range [...]bool{true, false} {
		t.buildOrder(signed)
		up, down := t.order.search(asked.left, asked.right), t.order.search(asked.right, asked.left)
		if asked.op == term.OpEq && max(up, down) == greater || asked.op == term.OpNe && min(up, down) >= noLess {
			return true
		}
	}
	return false
}

func (t *Tape) buildOrder(signed bool) {
	t.Work += int64(len(t.Goals))
	g := &t.order
	g.edges = g.edges[:0]
	g.first = append(g.first[:0], make([]int32, len(t.code))...)
	for _, goal := range t.Goals[:len(t.Goals)-1] {
		switch r, ok := t.relationAt(goal); {
		case !ok || r.op == term.OpNe:
		case r.op == term.OpEq:
			g.connect(r.left, r.right, false)
			g.connect(r.right, r.left, false)
		case r.signed() == signed:
			g.connect(r.left, r.right, r.strict())
		}
	}
}

func (g *orderGraph) connect(from, to Slot, strict bool) {
	g.edges = append(g.edges, orderEdge{to, g.first[from], strict})
	g.first[from] = int32(len(g.edges))
}

func (g *orderGraph) search(from, to Slot) reach {
	g.reached = append(g.reached[:0], make([]reach, len(g.first))...)
	g.reached[from] = noLess
	for g.pending = append(g.pending[:0], from); len(g.pending) > 0; {
		at := g.pending[len(g.pending)-1]
		g.pending = g.pending[:len(g.pending)-1]
		for i := g.first[at]; i > 0; i = g.edges[i-1].next {
			e, how := g.edges[i-1], g.reached[at]
			if e.strict {
				how = greater
			}
			if how > g.reached[e.to] {
				g.reached[e.to] = how
				g.pending = append(g.pending, e.to)
			}
		}
	}
	return g.reached[to]
}
