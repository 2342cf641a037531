package widen

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/strategy/internal/hold"
	"github.com/lutra/lutra/strategy/prune/internal/budget"
	"github.com/lutra/lutra/strategy/prune/internal/canon"
	"github.com/lutra/lutra/symbolic"
)

// precision is that of one attempt.
type precision struct {
	// few is how many values a cell may take and still keep states apart.
	few int
	// pairs bounds sums and differences, and partitions keeps apart the values of a
	// variable that the program's inequalities do.
	pairs, partitions bool
}

func precisions() []precision {
	return []precision{{few: 1}, {few: 1, partitions: true}, {few: 1, pairs: true}, {few: 6}, {few: 24, partitions: true}}
}

const (
	invariantBudget = 1_000_000
	// attemptWork is what each attempt but the last may take.
	attemptWork = 30_000_000
	// mostShapes ends an attempt in which a heap or the stack keeps growing.
	mostShapes  = 4000
	mostWidened = 96
	// missesPerTarget is how many false hits the last attempt tolerates.
	missesPerTarget = 4
)

// widener is the extension's part of one search. Each invariant, as it last
// stood, has been explored to the next loop heads, where all that arrived was
// admitted. So when no state is left, every run lies within the invariants.
type widener struct {
	symbolic.Searcher
	x             *symbolic.Search
	prover        *budget.Prover
	canonicaliser *canon.Canonicaliser
	thresholds    *thresholds
	start         *symbolic.Snapshot
	states        hold.Bag
	histories     *symbolic.Slot[history]
	widenings     *int64

	attempts   []precision // the current one is first; none are left once it has given up
	deadline   int64
	misses     int
	tolerated  bool
	shapes     map[canon.Digest][]cellHistory
	invariants map[canon.Digest]*invariant
}

// Attach makes x look for loop invariants. Its plan must have no other pruning.
func Attach(x *symbolic.Search) {
	g := &widener{
		x: x, prover: budget.NewProver(x, invariantBudget), attempts: precisions(),
		histories: symbolic.NewSlot[history](x), widenings: x.Counter("invariants_widened"),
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
}

func (g *widener) started(s *symbolic.State) {
	g.start, g.canonicaliser, g.thresholds = g.x.Snapshot(s), canon.NewCanonicaliser(g.x), newThresholds(g.x)
	g.reset()
	heads := slices.DeleteFunc(canon.LoopHeads(g.x), func(n *icfg.Node) bool { return n.Func.Model })
	if len(heads) == 0 || slices.Contains(g.x.Options().Detect, symbolic.Uninitialised) {
		g.attempts = nil
		g.giveUp(s)
		return
	}
	for _, n := range heads {
		g.x.Watch(n, g.visit)
	}
}

func (g *widener) reset() {
	g.shapes, g.invariants, g.deadline = map[canon.Digest][]cellHistory{}, map[canon.Digest]*invariant{}, g.x.Work()+attemptWork
}

func (g *widener) giveUp(s *symbolic.State) {
	g.x.GiveUp(s, symbolic.Approximation, "no loop invariant was found that is strong enough")
}

func (g *widener) Add(s, parent *symbolic.State) {
	g.states.Add(s)
	g.Searcher.Add(s, parent)
}

// Remove forgets the history of a suspended state, which may visit a head again
// without having moved.
func (g *widener) Remove(s *symbolic.State) {
	g.histories.Set(s, history{})
	g.states.Remove(s)
	g.Searcher.Remove(s)
}

func (g *widener) Next() *symbolic.State {
	if len(g.attempts) > 1 && g.x.Work() > g.deadline {
		g.retry()
	}
	for len(g.states.States) > 0 {
		s := g.Searcher.Next()
		if s == nil || s.IsAuxiliary() {
			return s
		}
		if t := g.histories.Get(s); t.invariant == nil || t.invariant.version == t.version || !canon.IsPrunable(s) {
			return s
		}
		g.x.End(s, symbolic.Pruned)
	}
	return nil
}

// missed lets the last attempt go on for a while, since it may prove other targets.
func (g *widener) missed(s *symbolic.State, _ func() bool) {
	if s.IsAuxiliary() {
		return
	}
	g.misses++
	if len(g.attempts) > 1 || g.misses >= missesPerTarget*len(g.x.Options().Targets) {
		g.retry()
	} else {
		g.tolerated = true // the engine is about to cut s short
	}
}

// retry ends every state, and starts the next attempt from the entry.
func (g *widener) retry() {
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
	g.x.Resume(root, nil)
	if len(g.attempts) == 0 {
		g.giveUp(root)
	}
}
