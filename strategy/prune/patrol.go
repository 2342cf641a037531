package prune

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic"
)

// patrol decides where and when to try to prune: at the heads of loops and where
// states fork, for as long as that pays. A post that does not pay sleeps, and so
// costs nothing, until the search has done a good deal more work.
type patrol struct {
	symbolic.Searcher
	prover *prover
	eager  bool
	visit  func(*post, *symbolic.State)
	posts  map[*icfg.Node]*post
	all    []*post
	// nextRound is the search's own work at which every post gets another chance.
	nextRound int64
	// pruned and forks are the counts of the search at the last round.
	pruned, forks int64
	walkers       *symbolic.Slot[walker]

	covering, interpolating account
}

type post struct {
	node *icfg.Node
	// It is the head of a loop; a state has forked at it.
	head, forks bool
	cancel      func() // nil while it sleeps
	idle        int

	covering, interpolating patience
}

// patience counts the attempts that may yet fail at a post.
type patience struct{ left int64 }

// walker is what the patrol knows of a state.
type walker struct {
	// steady is false until a state that is new, or was suspended, has passed a post or forked.
	// It might otherwise meet its own picture without having moved.
	steady bool
	forks  int // when it was last pictured
}

// account holds one technique to a part of the search's own work, and to what it
// has saved.
type account struct {
	prover           *prover
	balance, opening int64
	part             int64 // it earns this many sixteenths of the search's own work
	counted          int64
}

// The terms on which the techniques work.
const (
	openingBalance = 2_000_000
	usualPart      = 1
	eagerPart      = 64
	idleVisits     = 64
	visitCost      = 12
	firstRound     = 200_000
	// A covered state earns reward times what it cost, and as many more attempts.
	reward = 24
)

func (p *prover) ownWork() int64 { return p.x.Work() - p.charged }

func (a *account) has(amount int64) bool {
	if a.balance < amount {
		work := a.prover.ownWork()
		a.balance += (work - a.counted) * a.part / 16
		a.counted = work
	}
	return a.balance >= amount
}

func newPatrol(prover *prover, eager bool, visit func(*post, *symbolic.State)) *patrol {
	p := &patrol{
		prover: prover, eager: eager, visit: visit, posts: map[*icfg.Node]*post{},
		nextRound: firstRound, walkers: symbolic.NewSlot[walker](prover.x),
	}
	p.covering = account{prover: prover, balance: openingBalance, part: usualPart}
	if eager {
		p.covering.balance, p.covering.part = 10*openingBalance, eagerPart
	}
	p.covering.opening = p.covering.balance
	p.interpolating = p.covering
	prover.x.Wrap(func(inner symbolic.Searcher) symbolic.Searcher {
		p.Searcher = inner
		return p
	})
	return p
}

// loopHeads returns those of the functions that can run.
func loopHeads(x *symbolic.Search) (heads []*icfg.Node) {
	for _, f := range x.Engine().Graph().Reachable(x.Entry()) {
		loops := icfg.Loops(f)
		for _, n := range f.Nodes {
			if loops.IsHead(n) {
				heads = append(heads, n)
			}
		}
	}
	return heads
}

func (p *patrol) postAtLoops() {
	for _, n := range loopHeads(p.prover.x) {
		if !n.Func.Model {
			p.postAt(n, true)
		}
	}
}

func (p *patrol) postAt(n *icfg.Node, head bool) *post {
	at := p.posts[n]
	if at == nil {
		at = &post{node: n, head: head}
		p.posts[n], p.all = at, append(p.all, at)
		p.wake(at)
	}
	return at
}

func (p *patrol) forked(parent, child *symbolic.State) {
	p.postAt(parent.Node(), false).forks = true
	if !p.walkers.Get(parent).steady && child.IsLive() {
		p.walkers.Set(parent, walker{steady: true})
		p.walkers.Set(child, walker{steady: true})
	}
}

// wake gives a post attempts in proportion to the work so far, since a longer
// search may have longer cycles.
func (p *patrol) wake(at *post) {
	attempts := 8 + p.nextRound/200_000/int64(len(p.all))
	if at.head {
		attempts = 128 + p.nextRound/50_000
	}
	at.covering.left, at.interpolating.left = max(at.covering.left, attempts), max(at.interpolating.left, attempts)
	if at.cancel == nil {
		at.cancel = p.prover.x.Watch(at.node, func(s *symbolic.State) { p.arrive(at, s) })
	}
}

func (p *patrol) Next() *symbolic.State {
	if work := p.prover.ownWork(); work >= p.nextRound {
		p.nextRound = work + max(work/8, firstRound)
		for _, at := range p.all {
			p.wake(at)
		}
		p.reportProgress()
	}
	return p.Searcher.Next()
}

// reportProgress asks for more of the time while many paths are being pruned. An
// eager search does not, since it would win that time from one that prunes the same.
func (p *patrol) reportProgress() {
	const rarest = 8
	now := p.prover.x.Stats()
	if !p.eager && rarest*(now.Pruned-p.pruned) > now.Forks-p.forks {
		p.prover.x.Advanced()
	}
	p.pruned, p.forks = now.Pruned, now.Forks
}

func (p *patrol) Remove(s *symbolic.State) {
	p.walkers.Set(s, walker{})
	p.Searcher.Remove(s)
}

func (p *patrol) arrive(at *post, s *symbolic.State) {
	p.prover.spend(visitCost)
	w := p.walkers.Get(s)
	switch {
	case !w.steady:
		p.walkers.Set(s, walker{steady: true, forks: -1})
	case !isOurs(s) || !at.head && !p.mayFork(s):
		// A node that seldom forks is not worth stopping at.
		if at.idle++; at.idle%idleVisits == 0 {
			at.covering.left--
			at.interpolating.left--
		}
	default:
		p.visit(at, s)
	}
	covers := at.covering.left > 0 && p.covering.has(1)
	if !covers && (at.interpolating.left <= 0 || !p.interpolating.has(1)) {
		at.cancel()
		at.cancel = nil
	}
}

// isOurs is false for a state of a backward search, which proves nothing, and for
// one whose memory lacks the effects of a skipped call.
func isOurs(s *symbolic.State) bool { return !s.IsAuxiliary() && !s.IsIntercepted() }

func (p *patrol) mayFork(s *symbolic.State) bool {
	n := s.Node()
	if n.Kind != icfg.Branch && n.Kind != icfg.Switch {
		return true
	}
	return slices.ContainsFunc(n.Args, func(o icfg.Operand) bool {
		v := p.prover.x.Operand(s.Frame(), o)
		return !v.IsPlain() && !v.IsPlainPointer()
	})
}

// settleCovering accounts for one attempt to cover s.
func (p *patrol) settleCovering(at *post, s *symbolic.State, cost int64, covered bool) {
	p.covering.balance -= cost
	forked := p.walkers.Get(s).forks != s.Forks()
	p.walkers.Set(s, walker{steady: true, forks: s.Forks()})
	switch {
	case covered:
		p.covering.balance += reward * cost
		at.covering.left += reward
	case !p.eager || !at.head || !forked:
		at.covering.left--
	}
}
