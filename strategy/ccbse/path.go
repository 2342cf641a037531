package ccbse

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic"
)

// Limits on what is recorded. They cost the backward search paths, never a verdict.
const (
	longestPath   = 1 << 16 // decisions; this also ends a state that spins
	mostPaths     = 1 << 10 // of one function
	mostDecisions = 1 << 21 // in all paths
)

// decision is the way that a Branch or a Switch went, as the IDs of two nodes. It
// does not say whether the state forked: what was unknown in the middle may be
// concrete for a caller. Only the user's functions are recorded, since a model may
// treat concrete and symbolic data differently.
type decision struct{ at, to int32 }

// trail is the decisions of a state, last first. States share their beginnings.
type trail struct {
	decision
	before *trail
}

// hit lists the targets that a state has been to.
type hit struct {
	target int
	before *hit
}

// cursor is what the search knows of one of its own states.
type cursor struct {
	origin *function // nil for a follower from the entry, which records nothing
	trail  *trail
	length int
	hits   *hit

	// A follower is at guide, and keeps to the paths that are numbered above since.
	guide *junction
	since int
}

// paths are the partial paths of one function. They form a tree, so that one
// attempt follows them all, and what they share is executed once.
type paths struct {
	all    []partialPath
	root   *junction
	newest int // the number of the last
	turns  int // that it took to find them
}

type partialPath struct {
	trail                  *trail
	length, number, target int
	turns                  int
}

// junction is a place on some partial paths, just after a decision.
type junction struct {
	decision
	newest         int // the number of the last path through it
	first, sibling *junction
}

func (j *junction) after(d decision) *junction {
	next := j.first
	for next != nil && next.decision != d {
		next = next.sibling
	}
	return next
}

func (p *paths) add(path partialPath) {
	decisions := make([]decision, 0, path.length)
	for t := path.trail; t != nil; t = t.before {
		decisions = append(decisions, t.decision)
	}
	if p.root == nil {
		p.root = &junction{}
	}
	at := p.root
	for _, d := range slices.Backward(decisions) {
		next := at.after(d)
		if next == nil {
			next = &junction{decision: d, sibling: at.first}
			at.first = next
		}
		at, next.newest = next, path.number
	}
	p.all, p.turns = append(p.all, path), p.turns+path.turns
}

func (c *searcher) hasRoom(f *function) bool {
	return len(f.paths.all) < mostPaths && c.decisions < mostDecisions
}

// dropDecidedPaths forgets the paths of f to targets that have their verdicts.
func (c *searcher) dropDecidedPaths(f *function) {
	old := f.paths
	isDecided := func(p partialPath) bool { return !c.search.IsOpen(p.target) }
	if !slices.ContainsFunc(old.all, isDecided) {
		return
	}
	f.paths = paths{newest: old.newest}
	for _, p := range old.all {
		if isDecided(p) {
			c.decisions -= p.length
		} else {
			f.paths.add(p)
		}
	}
}

func (c *searcher) forked(_, child *symbolic.State) {
	if shared := c.cursors.Get(child); shared != nil {
		own := *shared
		c.cursors.Set(child, &own)
	}
}

// stepped records a decision, and ends a follower that has left its paths.
func (c *searcher) stepped(s *symbolic.State, step *symbolic.Step) {
	n := step.Node
	if n.Kind != icfg.Branch && n.Kind != icfg.Switch || n.Func.Model {
		return
	}
	at := c.cursors.Get(s)
	if at == nil {
		return
	}
	d := decision{n.ID, s.Node().ID}
	if at.guide != nil {
		if at.guide = at.guide.after(d); at.guide == nil || at.guide.newest <= at.since {
			c.search.End(s, symbolic.Retired)
			return
		}
	}
	if at.origin == nil {
		return
	}
	at.trail, at.length = &trail{d, at.trail}, at.length+1
	if at.length > longestPath {
		c.search.End(s, symbolic.Retired)
	}
}

// steer names the way on, where a follower's paths have only one.
func (c *searcher) steer(s *symbolic.State) *icfg.Node {
	at := c.cursors.Get(s)
	if at == nil || at.guide == nil {
		return nil
	}
	var only *icfg.Node
	for next := at.guide.first; next != nil; next = next.sibling {
		if next.at != s.Node().ID || next.newest <= at.since {
			continue
		}
		if only != nil {
			return nil
		}
		only = c.search.Engine().Program().Nodes[next.to]
	}
	return only
}

// stepsPerTurn is the least that a state is expected to get through in a turn
// without a fork.
const stepsPerTurn = 50

// arrived gives the origin of s a partial path. It is update_paths of the paper's
// figure 6, but asks whether there were paths before it adds one.
func (c *searcher) arrived(s *symbolic.State, target int) {
	at := c.cursors.Get(s)
	if at == nil {
		return
	}
	for h := at.hits; h != nil; h = h.before {
		if h.target == target {
			return
		}
	}
	at.hits = &hit{target, at.hits}
	if f := at.origin; c.hasRoom(f) {
		if f.paths.newest == 0 {
			c.goals.reached = append(c.goals.reached, f)
			c.openCallers(f.ir)
		}
		c.goals.stale = c.goals.stale || len(f.paths.all) == 0
		f.paths.newest++
		f.paths.add(partialPath{at.trail, at.length, f.paths.newest, target, 1 + s.Forks() + int(s.Steps()/stepsPerTurn)})
		c.decisions += at.length
		*c.paths++
		c.recall(f)
	}
	if len(c.search.Options().Targets) == 1 {
		c.search.End(s, symbolic.Retired)
	}
}
