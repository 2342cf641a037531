package prove

// This file has the obligations of a claim about leaks. Wherever a run leaves the analysis, each
// object of the claim must be dead, or be reachable from a root through cells that are known.

import (
	"maps"
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/solve/term"
)

// longestChain is how many objects may lie between a root and an object that it holds.
const longestChain = 2

// allocatesForClaim reports whether the claim is about all that n allocates.
func (s *state) allocatesForClaim(n *icfg.Node) bool {
	return s.in.allocates || s.in.isClaimed() && slices.Contains(s.claim.Allocations, n) || s.claim.Below && s.isClaimed(n)
}

// claimedObjects returns the heap objects that must not be lost.
func (s *state) claimedObjects() []*object {
	if s.claim.Kind != semantics.Leak {
		return nil
	}
	isAtAllocations := !slices.ContainsFunc(s.claim.Allocations, func(n *icfg.Node) bool { return !s.nodes[n] })
	return slices.DeleteFunc(s.objectsIn(icfg.Heap), func(o *object) bool {
		if isAtAllocations && !o.owner.isClaimed() {
			return !o.owner.allocates
		}
		in := o.owner
		for in != nil && !in.isClaimed() {
			in = in.caller
		}
		return in == nil
	})
}

// passStore leaves out the runs in which a store goes to an object that a free of an unknown pointer
// has ended. That is an earlier fault.
func (s *state) passStore(p value) {
	if s.claim.Kind != semantics.Leak {
		return
	}
	s.Assume(term.Not(p.pointsWhere(func(r referent) *term.Term {
		known := s.status(r.object)
		return term.And(known.dead, term.Not(known.released))
	})))
}

// checkNothingLostOnLeaving is for a run that goes on above the root, with its result if it has one.
func (s *state) checkNothingLostOnLeaving() {
	if !s.claim.NeverLost {
		s.checkHeld(slices.Collect(maps.Values(s.registers)))
		return
	}
	for _, o := range s.claimedObjects() {
		s.forbid(term.And(s.passed, term.Not(s.status(o).dead)))
	}
}

// checkNothingLostOnPassing is for the states that come to n, under [Claim.MayBeAtOnce]. It returns those
// that are not done with.
func (a *analysis) checkNothingLostOnPassing(n *icfg.Node, states []*state) []*state {
	return slices.DeleteFunc(states, func(s *state) bool {
		if !s.in.isClaimed() || !s.isInStatement || a.nodes[n] {
			return false
		}
		s.isInStatement = false
		leaving := s.Clone()
		leaving.endScope(func(o *object) bool { return o.owner == s.in })
		leaving.checkHeld(nil)
		// A run that may come back to the statement goes on.
		return !a.infoOf(n.Func).LeadingTo(a.claim.Nodes)[n.Index]
	})
}

// checkNothingLostOnJump is for a long jump, which discards every frame of the analysis.
func (s *state) checkNothingLostOnJump() {
	s.endScope(func(*object) bool { return true })
	clear(s.registers)
	s.checkNothingLostOnLeaving()
}

// checkNothingLostAtEnd is for a run that ends at n.
func (s *state) checkNothingLostAtEnd(n *icfg.Node) { s.checkHeld(s.roots(n)) }

// checkNothingLostInCall is for a call that is not followed, and does not return.
func (s *state) checkNothingLostInCall(n *icfg.Node, args []value) {
	if s.claim.Kind != semantics.Leak {
		return
	}
	// The handlers that exit runs are no part of the invocation.
	if callee := n.Callee(); !callee.Model || s.claim.NeverLost && s.runsOtherCode(semantics.ContractOf(callee)) {
		s.havoc(args)
	}
	s.checkNothingLostAtEnd(n)
	if s.mayJump(n) {
		s.checkNothingLostOnJump()
	}
}

// checkNothingLostInLoop is for a back edge to n, since the loop may never end. The next iteration
// knows nothing of an object that this one made, so that must have been freed.
func (s *state) checkNothingLostInLoop(head *state, n *icfg.Node) {
	for _, o := range s.claimedObjects() {
		if _, isOlder := head.statuses[o]; !isOlder {
			s.forbid(term.Not(s.status(o).dead))
		}
	}
	s.checkNothingLostAtEnd(n)
}

// roots returns the registers of all frames that hold objects, when the innermost stands at n.
func (s *state) roots(n *icfg.Node) []value {
	if s.claim.Kind != semantics.Leak {
		return nil
	}
	roots := slices.Clone(s.heldByCallers)
	for _, r := range slices.Sorted(maps.Keys(s.registers)) {
		if semantics.IsLeakRootRegister(n, r, s.infoOf(n.Func).liveness()) {
			roots = append(roots, s.registers[r])
		}
	}
	return roots
}

func (s *state) checkHeld(roots []value) {
	for _, o := range s.claimedObjects() {
		s.forbid(term.And(s.passed, term.Not(term.Or(s.status(o).dead, s.isHeld(o, roots, longestChain)))))
	}
}

// isHeld returns a condition under which a root points to o, through at most so many other objects.
func (s *state) isHeld(o *object, roots []value, depth int) *term.Term {
	held := term.Bool(false)
	for _, v := range roots {
		r, _ := v.referentIn(o)
		held = term.Or(held, r.when)
	}
	for _, c := range s.cells {
		if r, points := c.value.referentIn(o); points {
			held = term.Or(held, term.And(r.when, s.isReachable(c.pointer, roots, depth)))
		}
	}
	return held
}

// isReachable returns a condition under which the memory at p is a root, or is held by one.
func (s *state) isReachable(p value, roots []value, depth int) *term.Term {
	if len(p.referents) == 0 {
		return s.isAnchorReachable(p, roots, depth)
	}
	isUnlisted := term.And(term.Bool(p.unlisted), term.Not(p.hasReferent()))
	return term.Or(term.And(isUnlisted, s.isAnchorReachable(p, roots, depth)), p.pointsWhere(func(r referent) *term.Term {
		live := term.Not(s.status(r.object).dead)
		switch {
		case semantics.IsLeakRoot(r.object.site.Storage):
			return live
		case depth == 0:
			return term.Bool(false)
		}
		return term.And(live, s.isHeld(r.object, roots, depth-1))
	}))
}

// isAnchorReachable is isReachable for a pointer of unknown provenance. The object that it leads
// to may itself be lost, unless the caller passed the pointer or something still holds it.
func (s *state) isAnchorReachable(p value, roots []value, depth int) *term.Term {
	isAnchor := func(v value) bool { return term.Equal(v.bits, p.anchor) }
	switch {
	case p.anchor == nil:
		return term.Bool(false)
	case slices.ContainsFunc(s.arguments, isAnchor):
		return term.Bool(true)
	case slices.ContainsFunc(s.objectsIn(icfg.Stack), func(o *object) bool { return s.mayPointInto(p, o) }):
		return term.Bool(false) // it may lead to a variable whose life has ended
	}
	reachable := term.Bool(slices.ContainsFunc(roots, isAnchor))
	for _, c := range s.cells {
		if depth > 0 && isAnchor(c.value) {
			reachable = term.Or(reachable, s.isReachable(c.pointer, roots, depth-1))
		}
	}
	return reachable
}
