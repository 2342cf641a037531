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
	search := &proof{Prover: p, claim: &claim, effort: newEffort(0)}
	var chain []link
	for i, leg := range route[1:] {
		chain = append(chain, link{route[i].Call, leg.Function})
	}
	_, err := search.from(ctx, route[0].Function, chain)
	return err
}

// waypoint is a statement of a leg.
type waypoint struct{ leg, statement int }

// waypointsAt returns those that a node of the current invocation belongs to.
func (s *state) waypointsAt(n *icfg.Node) (found []waypoint) {
	if leg := len(s.claim.route) - 1 - len(s.in.chain); s.in.leads && len(s.claim.route) > 0 {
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
