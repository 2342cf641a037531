package ccbse

import "slices"

// Limits on what is recorded. They cost the backward search paths, never a verdict.
const (
	longestPath   = 1 << 16 // decisions; this also ends a state that spins
	mostPaths     = 1 << 10 // from one function to one target
	mostDecisions = 1 << 21 // in all paths, each of which counts for pathCost more
	mostJoins     = 32      // in one path; recursion would build on each path for ever
	pathCost      = 32
)

// decision is the way that a Branch or a Switch went, as the IDs of two nodes. It
// does not say whether the state forked: what was unknown in the middle may be
// concrete for a caller. Only the user's functions are recorded, since a model may
// treat concrete and symbolic data differently.
type decision struct{ at, to int32 }

// decisionList is the decisions of a state, last first. States share their beginnings.
type decisionList struct {
	decision
	before *decisionList
}

// hit is a list of targets.
type hit struct {
	target int
	before *hit
}

func (h *hit) has(target int) bool {
	for h != nil && h.target != target {
		h = h.before
	}
	return h != nil
}

// cursor is what the search knows of one of its own states.
type cursor struct {
	origin    *function // nil for a follower from the entry, which records nothing
	decisions *decisionList
	length    int
	hits      *hit // where it has been

	// A follower is at guide, and keeps to the paths that are numbered above since.
	guide *pathNode
	since int
}

// paths are the partial paths of one function. They form a tree, so that one
// attempt follows them all, and what they share is executed once.
type paths struct {
	all    []partialPath
	root   *pathNode
	counts map[int]int // by target
	newest int         // the number of the last
	turns  int         // that it took to find them
}

type partialPath struct {
	decisions              *decisionList
	length, number, target int
	turns                  int
	joins                  int // how many paths it was built on, one within another
}

// pathNode is a place on some partial paths, just after a decision.
type pathNode struct {
	decision
	newest         int // the number of the last path through it
	joins          int // those of the first
	first, sibling *pathNode
	ends           *hit // the targets of the paths that end here
}

func (j *pathNode) after(d decision) *pathNode {
	next := j.first
	for next != nil && next.decision != d {
		next = next.sibling
	}
	return next
}

// leadsTo reports whether some beginning of decisions is a path to target.
func (j *pathNode) leadsTo(target int, decisions []decision) bool {
	for ; j != nil; j, decisions = j.after(decisions[0]), decisions[1:] {
		if j.ends.has(target) {
			return true
		}
		if len(decisions) == 0 {
			break
		}
	}
	return false
}

// add reports whether path is new. A state that follows a path into a callee goes on
// into it by itself too, so the same path may be found many times.
func (p *paths) add(path partialPath) bool {
	decisions := make([]decision, path.length)
	for t, i := path.decisions, path.length-1; t != nil; t, i = t.before, i-1 {
		decisions[i] = t.decision
	}
	if p.root.leadsTo(path.target, decisions) {
		return false
	}
	if p.root == nil {
		p.root, p.counts = &pathNode{joins: path.joins}, map[int]int{}
	}
	at := p.root
	for _, d := range decisions {
		next := at.after(d)
		if next == nil {
			next = &pathNode{decision: d, joins: path.joins, sibling: at.first}
			at.first = next
		}
		at, next.newest = next, path.number
	}
	at.ends = &hit{path.target, at.ends}
	p.counts[path.target]++
	p.all, p.turns = append(p.all, path), p.turns+path.turns
	return true
}

// hasRoom reports whether f can take a path to some target.
func (c *searcher) hasRoom(f *function) bool {
	return len(f.paths.all) < mostPaths*len(c.search.Options().Targets) && c.decisions < mostDecisions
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
			c.decisions -= p.length + pathCost
		} else {
			f.paths.add(p)
		}
	}
}
