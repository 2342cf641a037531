package prune

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// trail is what a state has been through.
type trail struct {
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
func (g *generaliser) enter(s *symbolic.State) bool {
	t, f := g.trails.Get(s), s.Frame()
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
	g.trails.Set(s, t)
	return again
}

// visit leaves a loop's first turn exact, since what holds after a turn often does
// not before any.
func (g *generaliser) visit(s *symbolic.State) {
	if !isOurs(s) || len(g.attempts) == 0 || !g.enter(s) {
		return
	}
	p, cost := g.camera.take(s)
	g.prover.spend(2 * cost)
	if p == nil || p.rigid {
		g.deadline -= attemptWork / mostShapes
		return
	}
	widened := g.widenedCells(p)
	if len(g.families) > mostShapes || len(widened) > mostWidened {
		g.retry()
		return
	}
	values, widths, sample := make([]*term.Term, len(widened)), make([]uint8, len(widened)), make([]uint64, len(widened))
	for i, at := range widened {
		values[i], widths[i] = p.cells[at].value(), p.cells[at].width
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
		v = newInvariant(widths, sample, func(i int) []int64 { return g.landmarks.stops(s, &p.cells[widened[i]]) }, g.attempts[0].pairs)
		g.invariants[key] = v
	}
	if v.admit(g.prover, s.Path(), values); v.version == version {
		g.x.End(s, symbolic.Pruned)
		return
	}
	// Most invariants are found soon or never.
	if *g.widenings++; g.x.Work() < attemptWork {
		g.x.Advanced()
	}
	g.become(s, p, widened, v)
}

// widenedCells returns those that have had too many values to keep states apart.
func (g *generaliser) widenedCells(p *picture) (widened []int) {
	histories := g.families[p.shape]
	if histories == nil {
		histories = make([]cellHistory, len(p.cells))
		g.families[p.shape] = histories
	}
	for i, c := range p.cells {
		h := &histories[i]
		if !h.many && !slices.Contains(h.values, c.bits) {
			h.values = append(h.values, c.bits)
		}
		if h.many = h.many || c.term != nil || len(h.values) > g.attempts[0].few; h.many {
			widened = append(widened, i)
		}
	}
	return widened
}

// classify names the invariant that s belongs to. If its runs belong to several, it
// leaves all but one kind to new states.
func (g *generaliser) classify(s *symbolic.State, p *picture, widened []int) (key digest, ok bool) {
	text := slices.Clone(p.shape[:])
	for i, c := range p.cells {
		if !slices.Contains(widened, i) {
			text = binary.AppendUvarint(append(text, 0), c.bits)
			continue
		}
		text = append(text, 1)
		if !g.attempts[0].cuts {
			continue
		}
		for _, k := range g.landmarks.cutsOf(s, c.place) {
			side := term.Binary(k.op, c.value(), term.Const(c.width, k.value))
			holds := s.Path().Eval(side)
			if text = append(text, byte(holds)); holds == 0 {
				side = term.Not(side)
			}
			other := g.prover.assume(s.Path(), term.Not(side))
			if other.Status != solve.Sat {
				continue // an invariant admits whatever comes, of its kind or not
			}
			own := g.prover.assume(s.Path(), side)
			if own.Status != solve.Sat {
				return key, false
			}
			rest := g.x.Restore(g.x.Snapshot(s))
			rest.SetPath(other.Path)
			g.trails.Set(rest, g.trails.Get(s))
			g.x.Resume(rest, s)
			s.SetPath(own.Path)
		}
	}
	return sha256.Sum256(text), true
}

// become makes s the widest state that v allows. It keeps nothing of the old path,
// and so writes every cell.
func (g *generaliser) become(s *symbolic.State, p *picture, widened []int, v *invariant) {
	values, path := v.instance(g.prover, len(widened))
	for i, c := range p.cells {
		number := memory.Number(c.bits)
		if at, found := slices.BinarySearch(widened, i); found {
			number = memory.FromTerm(values[at])
		}
		if value := memory.Pointer(c.base, number); c.place.object != nil {
			g.x.Memory(s).Write(c.place.object, c.place.offset, uint64(c.width/8), value)
		} else {
			g.x.SetRegister(s, int(c.place.depth), c.place.reg, value)
		}
	}
	s.Widen(path)
	g.trails.Set(s, trail{g.trails.Get(s).loops, v, v.version})
}
