package symbolic

import (
	"slices"

	"github.com/lutra/lutra/icfg"
)

// goals is what a search knows of the open targets. It may lag behind, and then
// counts some that are decided.
type goals struct {
	distances *icfg.Distances
	nodes     []*icfg.Node
	open      int32
	due       int64 // the Work before which it is not renewed
}

// samplingGoalsLag is how much longer a plan that only runs samples keeps its goals. It decides
// many targets, and uses distances only as a hint.
const samplingGoalsLag = 16

// updateGoals follows the targets as they are decided. It takes time in proportion to
// the program, so it waits until the search has worked as long.
func (c *scheduler) updateGoals() {
	open := c.run.open.Load()
	if len(c.run.options.Targets) == 0 || c.goals.distances != nil && (c.goals.open == open || c.work() < c.goals.due) {
		return
	}
	var nodes []*icfg.Node
	leaks := false
	for i, t := range c.run.options.Targets {
		if c.run.isOpen(i) {
			nodes = append(nodes, t.Nodes...)
			leaks = leaks || c.run.mayLeak[i]
		}
	}
	if leaks {
		nodes = append(nodes, c.run.exits...)
	}
	size := int64(len(c.run.engine.program.Nodes))
	if c.planRun.isConcrete() {
		size *= samplingGoalsLag
	}
	c.goals = goals{distances: c.run.engine.Graph().Distances(nodes), nodes: nodes, open: open, due: c.work() + 4*size}
}

func (c *scheduler) currentGoals() *goals {
	if c.goals.distances == nil {
		c.updateGoals()
	}
	return &c.goals
}

func (c *scheduler) distance(s *State) int {
	d := c.currentGoals().distances
	switch {
	case d == nil:
		return icfg.Infinite
	case isLibrary(s.top.at.Func) && c.hasOpenFaultTarget(s.UserNode()):
		return 0
	}
	distance := d.From(s.Stack)
	if distance == icfg.Infinite && s.threads != nil {
		return d.From(s.origin().Stack) // another thread may get there
	}
	return distance
}

func (c *scheduler) hasOpenFaultTarget(n *icfg.Node) bool {
	return slices.ContainsFunc(c.run.faultTargets[n], c.run.isOpen)
}

func (c *scheduler) isHopeless(s *State) bool {
	d, s := c.goals.distances, s.origin()
	if d == nil || c.run.options.AllFaults || s.aux != nil || d.ReachesBeforeReturn(s.top.at) || c.reachesAfterReturn(d, s) {
		return false
	}
	if len(c.run.faultTargets) > 0 {
		for call := range s.pendingCalls {
			if c.hasOpenFaultTarget(call) {
				return false
			}
		}
	}
	return true
}

// reachesAfterReturn counts the frames that it walks as work, since a recursion may be deep.
func (c *scheduler) reachesAfterReturn(d *icfg.Distances, s *State) bool {
	const frameCost = 4
	return d.Reaches(func(yield func(*icfg.Node) bool) {
		for f := s.top; f != nil && yield(f.at); f = f.caller {
			c.machine.effort += frameCost
		}
	})
}

func (c *scheduler) dropIfHopeless(s *State) bool {
	hopeless := c.isHopeless(s)
	if hopeless {
		c.end(s, Hopeless)
	}
	return hopeless
}
