package chop

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/icfg/slice"
	"github.com/lutra/lutra/symbolic"
)

const (
	// A call is skipped once so many forks have happened inside it.
	forksToChoose = 4
	// It is run again once its recoveries outnumber, by this much, the paths that
	// ended without needing it.
	freeRecoveries, recoveriesPerSpared = 16, 4
	// A fork counts for so many of the calls around it.
	deepestBlame = 32
	// An optional plan gives up after so many forks with nothing to skip.
	patience = 512
	// It starts to choose after this much work for each node of the program, so that
	// an easy question is answered before anything is analysed.
	warmUp = 500
	// The search starts again after a choice if that loses little work.
	mostRestarts, mostWorkLost = 16, 50_000_000
)

// record is what has been seen of a site.
type record struct {
	forks          []*icfg.Node // where the first few were
	needed, spared int
	judged         bool
}

// chooser picks calls to skip while the search runs.
type chooser struct {
	*chopper
	bySite  []*site // of each direct call that has been around a fork, by Node.ID
	chosen  int     // sites that are being skipped
	waiting int     // forks since there was one

	rootWork int64 // when the search last left its root
	restarts int
	restart  bool
}

func (a *chooser) begin(s *symbolic.State) {
	if a.mayGiveUp() && !slices.ContainsFunc(a.x.Engine().Program().Nodes, a.isCandidate) {
		a.giveUp(s)
		return
	}
	a.rootWork = a.x.Work()
}

func (a *chooser) mayGiveUp() bool { return a.Optional && len(a.Skip) == 0 }

func (a *chooser) giveUp(s *symbolic.State) {
	a.x.GiveUp(s, symbolic.Approximation, "no call is worth skipping")
}

// isCandidate makes the tests that need no points-to analysis.
func (a *chooser) isCandidate(n *icfg.Node) bool {
	f := n.Callee()
	if f == nil || n.Func.Model || f.IsExternal() || !a.x.Engine().Graph().CanReturn(f) || !slices.ContainsFunc(f.Nodes, mayFork) {
		return false
	}
	at := a.siteOf(edge{n, f})
	if a.leadsToTarget(at) {
		return false
	}
	return a.Slice || !at.usesResultAtOnce()
}

func (at *site) usesResultAtOnce() bool {
	holders := []icfg.Reg{at.result}
	for next := range straightAfter(at.call) {
		if !slices.ContainsFunc(holders, func(r icfg.Reg) bool { return reads(next, r) }) {
			continue
		}
		if next.Kind != icfg.Move {
			return true
		}
		holders = append(holders, next.Dst)
	}
	return false
}

func mayFork(n *icfg.Node) bool { return len(n.Succs) > 1 || n.Kind == icfg.Call }

// straightAfter yields the nodes that surely follow a call, up to the next branch.
func straightAfter(call *icfg.Node) func(yield func(*icfg.Node) bool) {
	const longest = 64
	return func(yield func(*icfg.Node) bool) {
		n := call
		for i := 0; i < longest && len(n.Succs) == 1; i++ {
			n = n.Succs[0]
			if !yield(n) {
				return
			}
		}
	}
}

// isWorthSkipping judges a call that has been seen to fork.
func (a *chooser) isWorthSkipping(at *site) bool {
	if !a.isCandidate(at.call) || a.obstacle(at) != "" {
		return false
	}
	// With no target to steer by, skipping most of the program would only hide it.
	if len(a.x.Options().Targets) == 0 && 2*userNodes(at.effects.Functions) > userNodes(a.x.Engine().Program().Functions) {
		return false
	}
	atOnce := slice.Criterion{Result: at.usesResultAtOnce()}
	for next := range straightAfter(at.call) {
		if next.Kind != icfg.Load && next.Kind != icfg.Copy {
			continue
		}
		if read := at.source.At(next).Ref; read.Intersects(at.effects.Mod) {
			atOnce.Memory.Add(read)
		}
	}
	if !atOnce.Result && atOnce.Memory.IsEmpty() {
		return true
	}
	slicer := a.slicerOf(at)
	return slicer != nil && !at.forksIn(slicer.Backward(atOnce))
}

// forksIn reports whether a recovery runs a node at which the call was seen to fork.
// A nil slice is the whole call.
func (at *site) forksIn(part *slice.Slice) bool {
	return part == nil || slices.ContainsFunc(at.forks, func(n *icfg.Node) bool { return part.Covers(n.Func) && part.Keeps(n) })
}

func userNodes(functions []*icfg.Function) int {
	count := 0
	for _, f := range functions {
		if !f.Model {
			count += len(f.Nodes)
		}
	}
	return count
}

// forked blames a fork on the calls that are under way.
func (a *chooser) forked(s, _ *symbolic.State) {
	if s.IsAuxiliary() || a.views.Get(s).isRecovery() {
		return
	}
	if a.bySite == nil {
		nodes := len(a.x.Engine().Program().Nodes)
		if a.Optional && a.x.Work() < warmUp*int64(nodes) {
			return
		}
		a.bySite = make([]*site, nodes)
	}
	a.waiting++
	for f, depth := s.Frame().Caller(), 0; f != nil && depth < deepestBlame; f, depth = f.Caller(), depth+1 {
		n := f.Node()
		if n.Func.Model || n.Callee() == nil {
			continue
		}
		if a.bySite[n.ID] == nil {
			a.bySite[n.ID] = a.siteOf(edge{n, n.Callee()})
		}
		at := a.bySite[n.ID]
		if len(at.forks) < forksToChoose {
			at.forks = append(at.forks, s.Node())
		}
		if len(at.forks) < forksToChoose || at.judged || at.named || a.leadsToTarget(at) {
			continue
		}
		at.judged = true
		if a.isWorthSkipping(at) {
			a.activate(at)
			a.chosen++
			a.restart = true
		}
	}
}

func (a *chooser) ended(s *symbolic.State, how symbolic.Ending) {
	if v := a.views.Get(s); v != nil && v.recovery == nil && how != symbolic.Retired {
		for _, at := range v.sites {
			at.spared++
		}
	}
}

func (a *chooser) recovered(at *site, part *slice.Slice) {
	if !at.forksIn(part) {
		return
	}
	at.needed++
	if at.active && !at.named && at.needed >= freeRecoveries+recoveriesPerSpared*at.spared {
		at.active = false
		a.chosen--
	}
}

// betweenTurns makes the changes that cannot be made while a state runs.
func (a *chooser) betweenTurns() {
	if a.chosen > 0 {
		a.waiting = 0
	}
	switch {
	case a.waiting > patience && a.mayGiveUp():
		a.forAll(a.giveUp)
	case a.restart && a.mayRestart():
		// The states that are already inside the chosen call would each explore all
		// that follows it.
		a.forAll(func(s *symbolic.State) { a.x.End(s, symbolic.Retired) })
		a.x.Resume(a.x.Restore(a.root), nil)
		a.restarts++
		a.rootWork = a.x.Work()
	}
	a.restart = false
}

func (a *chooser) mayRestart() bool {
	return a.isAlone() && a.restarts < mostRestarts && a.x.Work()-a.rootWork < mostWorkLost
}

func (a *chooser) forAll(end func(*symbolic.State)) {
	for _, s := range slices.Concat(a.queue.states.States, a.queue.inRecovery.States) {
		end(s)
	}
}
