package prune

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/strategy/prune/internal/budget"
	"github.com/lutra/lutra/strategy/prune/internal/canon"
	"github.com/lutra/lutra/symbolic"
)

// policy decides where and when to try to prune: at the heads of loops and where
// states fork, for as long as that pays. A cut point that does not pay is no longer
// watched, and so costs nothing, until the next round. Rounds grow geometrically.
type policy struct {
	symbolic.Searcher
	prover *budget.Prover
	eager  bool
	visit  func(*cutPoint, *symbolic.State)
	points map[*icfg.Node]*cutPoint
	all    []*cutPoint
	// loopsPending says that the heads of loops are to be watched once the plan first runs, if it does.
	loopsPending bool
	// nextRound is the search's own work at which every cut point gets another chance.
	nextRound int64
	// pruned and forks are the counts of the search at the last round.
	pruned, forks int64
	progress      *symbolic.Slot[progress]

	covering, interpolating budget.Account
}

// cutPoint is a node at which pruning is tried.
type cutPoint struct {
	node *icfg.Node
	// It is the head of a loop; a state has forked at it.
	head, forks bool
	cancel      func() // nil while it is not watched
	idle        int    // visits at which there was nothing to try

	covering, interpolating backOff
}

// backOff counts the attempts that may yet fail at a cut point.
type backOff struct{ left int64 }

// progress is what the policy knows of a state.
type progress struct {
	// moved is false until a state that is new, or was suspended, has passed a cut point
	// or forked. It might otherwise be covered by its own visited entry.
	moved bool
	forks int // when it was last tried for covering
}

// The terms on which the techniques work.
const (
	usualShare   = budget.WholeShare / 16
	eagerShare   = budget.WholeShare * 4
	eagerBalance = 10 * budget.OpeningBalance
	idleVisits   = 64 // count as one failed attempt
	visitCost    = 12
	// A round lasts for firstRound of work, or one roundGrowth-th of all so far.
	firstRound, roundGrowth = 200_000, 8
	// Each round allows the first number of attempts, and one more for each second number of
	// work so far. Cut points that are not loop heads share the latter.
	forkAttempts, workPerForkAttempt = 8, 200_000
	headAttempts, workPerHeadAttempt = 128, 50_000
	// A covered state earns reward times what it cost, and as many more attempts.
	reward = 24
)

func newPolicy(prover *budget.Prover, eager bool, visit func(*cutPoint, *symbolic.State)) *policy {
	p := &policy{
		prover: prover, eager: eager, visit: visit, points: map[*icfg.Node]*cutPoint{},
		nextRound: firstRound, progress: symbolic.NewSlot[progress](prover.X),
	}
	p.covering = budget.NewAccount(prover, budget.OpeningBalance, usualShare)
	if eager {
		p.covering = budget.NewAccount(prover, eagerBalance, eagerShare)
	}
	p.interpolating = p.covering
	prover.X.Wrap(func(inner symbolic.Searcher) symbolic.Searcher {
		p.Searcher = inner
		return p
	})
	return p
}

func (p *policy) watchLoops() {
	for _, n := range canon.LoopHeads(p.prover.X) {
		if !n.Func.Model {
			p.cutPointAt(n, true)
		}
	}
}

func (p *policy) cutPointAt(n *icfg.Node, head bool) *cutPoint {
	at := p.points[n]
	if at == nil {
		at = &cutPoint{node: n, head: head}
		p.points[n], p.all = at, append(p.all, at)
		p.renew(at)
	}
	return at
}

func (p *policy) forked(parent, child *symbolic.State) {
	p.cutPointAt(parent.Node(), false).forks = true
	if !p.progress.Get(parent).moved && child.IsLive() {
		p.progress.Set(parent, progress{moved: true})
		p.progress.Set(child, progress{moved: true})
	}
}

// renew gives a cut point attempts in proportion to the work so far, since a longer
// search may have longer cycles.
func (p *policy) renew(at *cutPoint) {
	attempts := forkAttempts + p.nextRound/workPerForkAttempt/int64(len(p.all))
	if at.head {
		attempts = headAttempts + p.nextRound/workPerHeadAttempt
	}
	at.covering.left, at.interpolating.left = max(at.covering.left, attempts), max(at.interpolating.left, attempts)
	if at.cancel == nil {
		at.cancel = p.prover.X.Watch(at.node, func(s *symbolic.State) { p.arrive(at, s) })
	}
}

func (p *policy) Next() *symbolic.State {
	if p.loopsPending {
		p.loopsPending = false
		p.watchLoops()
	}
	if work := p.prover.OwnWork(); work >= p.nextRound {
		p.nextRound = work + max(work/roundGrowth, firstRound)
		for _, at := range p.all {
			p.renew(at)
		}
		p.reportProgress()
	}
	return p.Searcher.Next()
}

// reportProgress asks for more of the time while many paths are being pruned. An
// eager search does not, since it would win that time from one that prunes the same.
func (p *policy) reportProgress() {
	const rarest = 8
	now := p.prover.X.Stats()
	if !p.eager && rarest*(now.Pruned-p.pruned) > now.Forks-p.forks {
		p.prover.X.Advanced()
	}
	p.pruned, p.forks = now.Pruned, now.Forks
}

func (p *policy) Remove(s *symbolic.State) {
	p.progress.Set(s, progress{})
	p.Searcher.Remove(s)
}

func (p *policy) arrive(at *cutPoint, s *symbolic.State) {
	p.prover.Spend(visitCost)
	w := p.progress.Get(s)
	switch {
	case !w.moved:
		p.progress.Set(s, progress{moved: true, forks: -1})
	case !canon.IsPrunable(s) || !at.head && !p.mayFork(s):
		// A node that seldom forks is not worth stopping at.
		at.idle++
		if at.idle%idleVisits == 0 {
			at.covering.left--
			at.interpolating.left--
		}
	default:
		p.visit(at, s)
	}
	covers := at.covering.left > 0 && p.covering.Has(1)
	if !covers && (at.interpolating.left <= 0 || !p.interpolating.Has(1)) {
		at.cancel()
		at.cancel = nil
	}
}

func (p *policy) mayFork(s *symbolic.State) bool {
	n := s.Node()
	if n.Kind != icfg.Branch && n.Kind != icfg.Switch {
		return true
	}
	return slices.ContainsFunc(n.Args, func(o icfg.Operand) bool {
		v := p.prover.X.Operand(s.Frame(), o)
		return !v.IsPlain() && !v.IsPlainPointer()
	})
}

// settleCovering accounts for one attempt to cover s.
func (p *policy) settleCovering(at *cutPoint, s *symbolic.State, cost int64, covered bool) {
	p.covering.Balance -= cost
	forked := p.progress.Get(s).forks != s.Forks()
	p.progress.Set(s, progress{moved: true, forks: s.Forks()})
	switch {
	case covered:
		p.covering.Balance += reward * cost
		at.covering.left += reward
	case !p.eager || !at.head || !forked:
		at.covering.left--
	}
}
