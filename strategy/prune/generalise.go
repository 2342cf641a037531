package prune

import (
	"errors"
	"slices"

	"github.com/lutra/lutra/icfg"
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
// witness, and belongs beside a plan that does. Its own may have no other pruning:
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
	attemptWork = 30_000_000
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

func (generalisation) Traits() symbolic.Traits { return symbolic.Traits{Prunes: true, Widens: true} }

func (generalisation) Attach(x *symbolic.Search) error {
	// Covering relies on states that a new attempt would drop.
	if x.Plan().Count(func(t symbolic.Traits) bool { return t.Prunes || t.Widens }) > 1 {
		return errors.New("prune.Generalise cannot share a plan with other pruning; give it one of its own")
	}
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
