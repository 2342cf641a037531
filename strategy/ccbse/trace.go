package ccbse

import (
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/symbolic"
)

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
		at.guide = at.guide.after(d)
		if at.guide == nil || at.guide.newest <= at.since {
			c.search.End(s, symbolic.Retired)
			return
		}
	}
	if at.origin == nil {
		return
	}
	at.decisions, at.length = &decisionList{d, at.decisions}, at.length+1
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
// figure 6, which as printed would never add the callers.
func (c *searcher) arrived(s *symbolic.State, target int) {
	at := c.cursors.Get(s)
	if at == nil || at.hits.has(target) {
		return
	}
	at.hits = &hit{target, at.hits}
	f := at.origin
	path := partialPath{
		decisions: at.decisions, length: at.length, number: f.paths.newest + 1, target: target,
		turns: 1 + s.Forks() + int(s.Steps()/stepsPerTurn),
	}
	if at.guide != nil {
		path.joins = at.guide.joins + 1
	}
	isNew := false
	if path.joins <= mostJoins && c.hasRoom(f) && f.paths.counts[target] < mostPaths {
		isNew = f.paths.add(path)
	}
	if isNew {
		f.paths.newest++
		if f.paths.newest == 1 {
			c.goals.reached = append(c.goals.reached, f)
			c.openCallers(f.ir)
		}
		c.goals.stale = c.goals.stale || len(f.paths.all) == 1
		c.decisions += at.length + pathCost
		*c.paths++
		c.recall(f)
	}
	if len(c.search.Options().Targets) == 1 || at.guide != nil && at.guide.first == nil {
		c.search.End(s, symbolic.Retired)
	}
}
