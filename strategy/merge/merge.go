package merge

import (
	"math/bits"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/friend"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve"
	"github.com/lutra/lutra/solve/term"
	"github.com/lutra/lutra/symbolic"
)

// Fold returns the extension that folds conditions. It makes no value symbolic.
func Fold() symbolic.Extension { return extension{regionSize: 48} }

// New returns the extension that folds conditions and merges values.
func New() symbolic.Extension { return extension{regionSize: 256, mergesValues: true} }

type extension struct {
	regionSize   int // the most nodes of one function
	mergesValues bool
}

func (extension) Traits() symbolic.Traits { return symbolic.Traits{Merges: true, Movable: true} }

func (e extension) Attach(x *symbolic.Search) error {
	program, detect := x.Engine().Program(), x.Options().Detect
	// A summary does not say which values are used, and another thread may run between any two nodes.
	if slices.Contains(detect, symbolic.Uninitialised) || program.MayStartThread() {
		return nil
	}
	g := &merger{
		extension: e, x: x, leaks: semantics.HasLeak(detect), functions: make([]*function, len(program.Functions)),
		encoded: x.Counter("regions_encoded"), merged: x.Counter("regions_merged"),
	}
	friend.Of(x).OnBranching(g.branching)
	x.Hook(symbolic.Hooks{Shed: func() { g.cache = nil }})
	return nil
}

// merger is the extension's part of one search.
type merger struct {
	extension
	x *symbolic.Search
	// leaks says that dead variables matter, since they may hold the last pointer to an object.
	leaks     bool
	functions []*function // by Function.Index; nil until needed
	hot       *hotness    // nil until needed
	cache     *cache
	objects   renaming // for the summary that is in use

	encoded, merged *int64
	avoided         int64 // regions with one exit, whose values were merged
}

// branch is what the search has learnt of a node at which a region starts.
type branch struct {
	// Each summary that was of no use doubles the visits that pass before the next is made.
	failures, pause int
	uses            uint
}

const mostFailures = 16

func (b *branch) fail() {
	b.failures = min(b.failures+1, mostFailures)
	b.pause = 1 << b.failures / 4
}

// branching takes over the node of s if it can, and reports whether it has.
func (g *merger) branching(s *symbolic.State) bool {
	r := g.regionAt(s.Node())
	if !r.mayJoin {
		return false
	}
	sum := g.summaryFor(s, &r.branch)
	if sum == nil {
		return false
	}
	// A node that no input gets to stays uncovered, and would cost a query at each use.
	const eagerUses = 8
	if r.uses++; r.uses <= eagerUses || bits.OnesCount(r.uses) == 1 {
		sum.cover(g.x, s)
	}
	if !friend.Of(g.x).Split(s, sum.guards, sum.steps, func(s *symbolic.State, i int) { sum.exits[i].apply(g.x, s, g.objects) }) {
		r.mayJoin = false // its guards are too hard
		return false
	}
	*g.merged++
	if len(sum.exits) == 1 && sum.hasConditionals {
		g.noteAvoidedFork()
	}
	return true
}

// noteAvoidedFork asks for more of the time while merging avoids more forks than the search makes.
func (g *merger) noteAvoidedFork() {
	if g.avoided++; g.avoided > g.x.Stats().Forks {
		g.x.Advanced()
	}
}

// summaryFor returns the summary of the region at which s stands, or nil if that is not worth using.
func (g *merger) summaryFor(s *symbolic.State, b *branch) *summary {
	if g.cache == nil {
		g.cache = &cache{}
	}
	set := g.cache.setFor(g.x, s)
	sum := set.find(g.x, s, &g.objects)
	switch {
	case sum != nil && (sum.exits == nil || sum.hasConditionals && g.isDecided(s)):
		return nil
	case sum != nil:
		return sum
	case b.pause > 0:
		b.pause--
		return nil
	case g.isDecided(s):
		return nil
	}
	*g.encoded++
	sum, g.objects = g.summarise(s), g.objects[:0]
	set.add(sum)
	if sum.exits == nil {
		b.fail()
		return nil
	}
	b.failures = max(b.failures-1, 0)
	return sum
}

// isDecided reports whether it is cheap to see that s can go only one way at its node.
func (g *merger) isDecided(s *symbolic.State) bool {
	n := s.Node()
	if n.Kind != icfg.Branch {
		return false
	}
	cond := g.x.Memory(s).Compare(n.Op, g.x.Operand(s.Frame(), n.Args[0]), g.x.Operand(s.Frame(), n.Args[1]), n.Args[0].Width)
	const smallTerm = 16
	if cond.SoleVar() == nil || cond.Size() > smallTerm || cond.HasFloat() {
		return cond.IsConst()
	}
	if s.Path().Eval(cond) != 0 {
		cond = term.Not(cond)
	}
	return g.x.Solver().Check(g.x.Context(), s.Path(), cond) == solve.Unsat
}
