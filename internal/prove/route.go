package prove

// This file confines a claim to the runs that take one route, such as an analyser's trace. Each
// statement on the route has a ghost condition, that the run has passed it.

import (
	"context"
	"maps"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// Leg is the part of a route that lies in one invocation.
type Leg struct {
	Function *icfg.Function
	// Statements are those that the invocation runs, in any order, before Call or the claim's nodes.
	Statements [][]*icfg.Node
	// Once are statements whose condition the invocation tests just once by then.
	Once [][]*icfg.Node
	// OmitsTests says that Once does not count a test after which several branches may lead to the claim.
	OmitsTests bool
	// Call enters the next leg. The last has none.
	Call *icfg.Node
}

// ProveAlong is like [Prover.Prove], but only for the runs that take a route. Its last leg is in the
// one function of the claim's nodes.
func (p *Prover) ProveAlong(ctx context.Context, claim Claim, route []Leg) error {
	if claim.isLeak() || len(claim.Nodes) == 0 {
		return ErrNotShown
	}
	claim.route = route
	isRepeated := false // the leg's function may be called again from the same place
	for i, leg := range route {
		goals := []*icfg.Node{leg.Call}
		if i == len(route)-1 {
			goals = claim.Nodes
		}
		// No analyser follows a path that the graph lacks, so such a route is a trace that has been misread.
		leads := p.infoOf(leg.Function).LeadingTo(goals)
		if slices.ContainsFunc(leg.Statements, func(nodes []*icfg.Node) bool {
			return !slices.ContainsFunc(nodes, func(n *icfg.Node) bool { return leads[n.Index] })
		}) {
			return ErrNotShown
		}
		if leg.OmitsTests && isRepeated {
			leg.Once = nil
		}
		claim.unrepeated = append(claim.unrepeated, p.unrepeatedLoops(leg, goals, leads))
		isRepeated = isRepeated || leg.Call != nil && leads[leg.Call.Succs[0].Index]
	}
	search := &proof{Prover: p, claim: &claim, effort: newEffort(0)}
	var chain []link
	for i, leg := range route[1:] {
		chain = append(chain, link{route[i].Call, leg.Function})
	}
	_, err := search.from(ctx, route[0].Function, chain)
	return err
}

// unrepeatedLoops returns the heads of the loops that a leg cannot go round. Each has an exit that is
// tested once, and lies on every way from the head back to it, or on to a goal. leads marks the
// nodes that lead to one.
func (p *Prover) unrepeatedLoops(leg Leg, goals []*icfg.Node, leads []bool) (heads []*icfg.Node) {
	info, tests := p.infoOf(leg.Function), slices.Concat(leg.Once...)
	tests = slices.DeleteFunc(tests, func(test *icfg.Node) bool {
		ways := slices.DeleteFunc(slices.Clone(test.Succs), func(n *icfg.Node) bool { return !leads[n.Index] })
		return leg.OmitsTests && len(ways) > 1
	})
	for _, head := range info.Order {
		body := info.Loop(head)
		isOutside := func(n *icfg.Node) bool { return !slices.Contains(body, n) }
		if len(body) > 0 && !info.isIrreducible && !slices.Contains(goals, head) && slices.ContainsFunc(tests, func(test *icfg.Node) bool {
			return !isOutside(test) && slices.ContainsFunc(test.Succs, isOutside) && !leadsAround(head, test, append(slices.Clip(goals), head))
		}) {
			heads = append(heads, head)
		}
	}
	return heads
}

// leadsAround reports whether a way from a node gets to one of some others before it gets past an obstacle.
func leadsAround(from, obstacle *icfg.Node, to []*icfg.Node) bool {
	seen := map[*icfg.Node]bool{obstacle: true}
	for work := []*icfg.Node{from}; len(work) > 0; work = work[1:] {
		if n := work[0]; !seen[n] {
			if seen[n] = true; slices.ContainsFunc(n.Succs, func(next *icfg.Node) bool { return slices.Contains(to, next) }) {
				return true
			}
			work = append(work, n.Succs...)
		}
	}
	return false
}

// legOf returns the index of an invocation's part of the route, or -1.
func (a *analysis) legOf(in *invocation) int {
	if !in.leads {
		return -1
	}
	return max(-1, len(a.claim.route)-1-len(in.chain))
}

func (a *analysis) isUnrepeated(in *invocation, head *icfg.Node) bool {
	leg := a.legOf(in)
	return leg >= 0 && slices.Contains(a.claim.unrepeated[leg], head)
}

// leadingOnRoute marks, by index, the nodes that lead to some goals without repeating a loop that the route does not.
func (a *analysis) leadingOnRoute(in *invocation, goals []*icfg.Node) []bool {
	info, leads := a.infoOf(in.function), make([]bool, len(in.function.Nodes))
	for work := slices.Clone(goals); len(work) > 0; work = work[1:] {
		if n := work[0]; n.Func == in.function && !leads[n.Index] {
			leads[n.Index] = true
			for _, before := range info.Preds(n) {
				if !info.IsBackEdge(before, n) || !a.isUnrepeated(in, n) {
					work = append(work, before)
				}
			}
		}
	}
	return leads
}

// waypoint is a statement of a leg.
type waypoint struct{ leg, statement int }

// waypointsAt returns those that a node of the current invocation belongs to.
func (s *state) waypointsAt(n *icfg.Node) (found []waypoint) {
	if leg := s.legOf(s.in); leg >= 0 {
		for i, nodes := range s.claim.route[leg].Statements {
			if slices.Contains(nodes, n) {
				found = append(found, waypoint{leg, i})
			}
		}
	}
	return found
}

// visits holds, for the waypoints that any run has passed, a condition without which it has not.
// States share it, and so do not change it.
type visits map[waypoint]*term.Term

func (v visits) of(w waypoint) *term.Term {
	if passed := v[w]; passed != nil {
		return passed
	}
	return term.Bool(false)
}

func (v visits) merge(own *term.Term, other visits) visits {
	if len(v)+len(other) == 0 {
		return nil
	}
	merged := visits{}
	for _, side := range [...]visits{v, other} {
		for w := range side {
			merged[w] = term.Ite(own, v.of(w), other.of(w))
		}
	}
	return merged
}

func (s *state) visit(n *icfg.Node) {
	for _, w := range s.waypointsAt(n) {
		passed := visits{}
		maps.Copy(passed, s.visits)
		passed[w], s.visits = term.Bool(true), passed
	}
}

// visitLoop is for the head of a loop, whose earlier iterations may have passed any of its waypoints.
func (s *state) visitLoop(head *icfg.Node) {
	if len(s.claim.route) > 0 {
		for _, n := range s.infoOf(head.Func).Loop(head) {
			s.visit(n)
		}
	}
}

// isOnRoute returns a condition without which the run has missed a waypoint.
func (s *state) isOnRoute() *term.Term {
	all := term.Bool(true)
	for i, leg := range s.claim.route {
		for j := range leg.Statements {
			all = term.And(all, s.visits.of(waypoint{i, j}))
		}
	}
	return all
}
