package prune

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/memory"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/strategy/internal/hold"
	"github.com/lutra/lutra/symbolic"
)

// Generalise returns an extension that proves loops whose states never repeat. At
// the head of a loop it replaces a state by a wider one, described by linear
// equalities, congruences, bounds and orderings, and widens that until a further
// turn adds nothing: it is then an inductive invariant.
//
// A wider state may hit a target that no run does. The search then starts again,
// with more precision, and after a few attempts gives up. So it seldom finds a
// witness, and belongs in a plan of its own, beside one that does:
//
//	Plans: []symbolic.Plan{
//		{Strategy: forward.DFS(), Extensions: []symbolic.Extension{prune.New()}},
//		{Strategy: forward.BFS(), Extensions: []symbolic.Extension{prune.Generalise()}},
//	}
func Generalise() symbolic.Extension { return generalisation{} }

type generalisation struct{}

// precision is that of one attempt.
type precision struct {
	// few is how many values a cell may take and still keep states apart.
	few int
	// pairs bounds sums and differences, and cuts keeps apart the values of a
	// variable that the program's inequalities do.
	pairs, cuts bool
}

func precisions() []precision {
	return []precision{{few: 1}, {few: 1, cuts: true}, {few: 1, pairs: true}, {few: 6}, {few: 24, cuts: true}}
}

const (
	invariantBudget = 1_000_000
	// attemptWork is what each attempt but the last may take.
	attemptWork = 60_000_000
	// mostShapes ends an attempt in which a heap or the stack keeps growing.
	mostShapes  = 4000
	mostWidened = 96
)

// generaliser is the extension's part of one search. Each invariant, as it last
// stood, has been explored to the next loop heads, where all that arrived was
// admitted. So when no state is left, every run lies within the invariants.
type generaliser struct {
	symbolic.Searcher
	x         *symbolic.Search
	prover    *prover
	camera    *camera
	landmarks *landmarks
	start     *symbolic.Snapshot
	states    hold.Bag
	trails    *symbolic.Slot[trail]
	widenings *int64

	attempts   []precision // the current one is first; none are left once it has given up
	deadline   int64
	misses     int
	tolerated  bool
	families   map[digest][]cellHistory
	invariants map[digest]*invariant
}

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

func (generalisation) Attach(x *symbolic.Search) error {
	g := &generaliser{
		x: x, prover: newProver(x, invariantBudget), attempts: precisions(),
		trails: symbolic.NewSlot[trail](x), widenings: x.Counter("invariants_widened"),
	}
	x.Wrap(func(inner symbolic.Searcher) symbolic.Searcher {
		g.Searcher = inner
		return g
	})
	x.Hook(symbolic.Hooks{Started: g.started, Missed: g.missed, CutShort: func(s *symbolic.State, _ symbolic.Reason) {
		if !s.IsAuxiliary() {
			g.retry()
		}
	}})
	return nil
}

func (g *generaliser) started(s *symbolic.State) {
	g.start, g.camera, g.landmarks = g.x.Snapshot(s), newCamera(g.x), newLandmarks(g.x)
	g.reset()
	heads := slices.DeleteFunc(loopHeads(g.x), func(n *icfg.Node) bool { return n.Func.Model })
	if len(heads) == 0 || slices.Contains(g.x.Options().Detect, symbolic.Uninitialised) {
		g.attempts = nil
		g.giveUp(s)
		return
	}
	for _, n := range heads {
		g.x.Watch(n, g.visit)
	}
}

func (g *generaliser) reset() {
	g.families, g.invariants, g.deadline = map[digest][]cellHistory{}, map[digest]*invariant{}, g.x.Work()+attemptWork
}

func (g *generaliser) giveUp(s *symbolic.State) {
	g.x.GiveUp(s, symbolic.Approximation, "no loop invariant was found that is strong enough")
}

func (g *generaliser) Add(s, parent *symbolic.State) {
	g.states.Add(s)
	g.Searcher.Add(s, parent)
}

// Remove forgets the trail of a suspended state, which may visit a head again
// without having moved.
func (g *generaliser) Remove(s *symbolic.State) {
	g.trails.Set(s, trail{})
	g.states.Remove(s)
	g.Searcher.Remove(s)
}

func (g *generaliser) Next() *symbolic.State {
	if len(g.attempts) > 1 && g.x.Work() > g.deadline {
		g.retry()
	}
	for len(g.states.States) > 0 {
		s := g.Searcher.Next()
		if s == nil || s.IsAuxiliary() {
			return s
		}
		if t := g.trails.Get(s); t.invariant == nil || t.invariant.version == t.version || !isOurs(s) {
			return s
		}
		g.x.End(s, symbolic.Pruned)
	}
	return nil
}

// missed lets the last attempt go on for a while, since it may prove other targets.
func (g *generaliser) missed(s *symbolic.State, _ func() bool) {
	if s.IsAuxiliary() {
		return
	}
	if g.misses++; len(g.attempts) > 1 || g.misses >= 4*len(g.x.Options().Targets) {
		g.retry()
	} else {
		g.tolerated = true // the engine is about to cut s short
	}
}

// retry ends every state, and starts the next attempt from the entry.
func (g *generaliser) retry() {
	if g.tolerated || len(g.attempts) == 0 {
		g.tolerated = false
		return
	}
	g.attempts, g.misses = g.attempts[1:], 0
	root := g.x.Restore(g.start)
	for len(g.states.States) > 0 {
		g.x.End(g.states.States[0], symbolic.Retired)
	}
	g.reset()
	if g.x.Resume(root, nil); len(g.attempts) == 0 {
		g.giveUp(root)
	}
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
	*g.widenings++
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
