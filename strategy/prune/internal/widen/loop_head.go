package widen

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/prune/internal/canon"
	"github.com/lutra/lutra/symbolic"
)

// history is what a state has been through.
type history struct {
	loops *enteredLoop
	// It descends from this version of an invariant, and is spare once that widens.
	invariant *invariant
	version   int
}

// enteredLoop lists loops, innermost first.
type enteredLoop struct {
	head  *icfg.Node
	frame uint64
	depth int
	outer *enteredLoop
}

// cellHistory has the values that a cell of some shape has had, unless they are many.
type cellHistory struct {
	values []uint64
	many   bool
}

// enter notes that s is at the head of a loop, and reports whether it has come round.
func (g *widener) enter(s *symbolic.State) bool {
	t, f := g.histories.Get(s), s.Frame()
	for t.loops != nil && t.loops.depth >= f.Depth() && t.loops.frame != f.ID() {
		t.loops = t.loops.outer
	}
	same := t.loops
	for same != nil && same.frame == f.ID() && same.head != s.Node() {
		same = same.outer
	}
	again := same != nil && same.frame == f.ID()
	if !again {
		same = &enteredLoop{s.Node(), f.ID(), f.Depth(), t.loops}
	}
	t.loops = same
	g.histories.Set(s, t)
	return again
}

// visit leaves a loop's first iteration exact, since what holds after one often does
// not before any.
func (g *widener) visit(s *symbolic.State) {
	if !canon.IsPrunable(s) || len(g.attempts) == 0 {
		return
	}
	if again := g.enter(s); !again {
		return
	}
	p, cost := g.canonicaliser.Canonicalise(s)
	g.prover.Spend(passesOverState * cost)
	if p == nil || p.Rigid {
		g.deadline -= attemptWork / mostShapes
		return
	}
	widened := g.widenedCells(p)
	if len(g.shapes) > mostShapes || len(widened) > mostWidened {
		g.retry()
		return
	}
	values, widths, sample := make([]*term.Term, len(widened)), make([]uint8, len(widened)), make([]uint64, len(widened))
	for i, at := range widened {
		values[i], widths[i] = p.Cells[at].Value(), p.Cells[at].Width
	}
	key, ok := g.classify(s, p, widened)
	if !ok {
		return
	}
	v, version := g.invariants[key], -1
	if v != nil {
		version = v.version
	} else {
		for i, t := range values {
			sample[i] = s.Path().Eval(t)
		}
		v = newInvariant(widths, sample, func(i int) []int64 { return g.thresholds.forCell(s, &p.Cells[widened[i]]) }, g.attempts[0].pairs)
		g.invariants[key] = v
	}
	v.admit(g.prover, s.Path(), values)
	if v.version == version {
		g.x.End(s, symbolic.Pruned)
		return
	}
	// Most invariants are found soon or never.
	*g.widenings++
	if g.x.Work() < attemptWork {
		g.x.Advanced()
	}
	g.become(s, p, widened, v)
}

// widenedCells returns those that have had too many values to keep states apart.
func (g *widener) widenedCells(p *canon.State) (widened []int) {
	histories := g.shapes[p.Shape]
	if histories == nil {
		histories = make([]cellHistory, len(p.Cells))
		g.shapes[p.Shape] = histories
	}
	for i, c := range p.Cells {
		h := &histories[i]
		if !h.many && !slices.Contains(h.values, c.Bits) {
			h.values = append(h.values, c.Bits)
		}
		h.many = h.many || c.Term != nil || len(h.values) > g.attempts[0].few
		if h.many {
			widened = append(widened, i)
		}
	}
	return widened
}

// classify names the invariant that s belongs to. If its runs belong to several, it
// leaves all but one kind to new states.
func (g *widener) classify(s *symbolic.State, p *canon.State, widened []int) (key canon.Digest, ok bool) {
	text := slices.Clone(p.Shape[:])
	for i, c := range p.Cells {
		if !slices.Contains(widened, i) {
			text = binary.AppendUvarint(append(text, 0), c.Bits)
			continue
		}
		text = append(text, 1)
		if !g.attempts[0].partitions {
			continue
		}
		for _, k := range g.thresholds.predicatesOf(s, c.Place) {
			side := term.Binary(k.op, c.Value(), term.Const(c.Width, k.value))
			holds := s.Path().Eval(side)
			text = append(text, byte(holds))
			if holds == 0 {
				side = term.Not(side)
			}
			other := g.prover.Assume(s.Path(), term.Not(side))
			if other.Status != solve.Sat {
				continue // an invariant admits whatever comes, of its kind or not
			}
			own := g.prover.Assume(s.Path(), side)
			if own.Status != solve.Sat {
				return key, false
			}
			rest := g.x.Restore(g.x.Snapshot(s))
			rest.SetPath(other.Path)
			g.histories.Set(rest, g.histories.Get(s))
			g.x.Resume(rest, s)
			s.SetPath(own.Path)
		}
	}
	return sha256.Sum256(text), true
}

// become makes s the widest state that v allows. It keeps nothing of the old path,
// and so writes every cell.
func (g *widener) become(s *symbolic.State, p *canon.State, widened []int, v *invariant) {
	origin := memory.FromEngine
	if p.Foreign {
		origin = memory.FromExternal
	}
	values, path := v.instance(g.prover, len(widened), origin)
	for i, c := range p.Cells {
		number := memory.Number(c.Bits)
		if at, found := slices.BinarySearch(widened, i); found {
			number = memory.FromTerm(values[at])
		}
		if value := memory.Pointer(c.Base, number); c.Place.Object != nil {
			g.x.Memory(s).Write(c.Place.Object, c.Place.Offset, uint64(c.Width/8), value)
		} else {
			g.x.SetRegister(s, int(c.Place.Depth), c.Place.Reg, value)
		}
	}
	s.Widen(path)
	g.histories.Set(s, history{g.histories.Get(s).loops, v, v.version})
}
