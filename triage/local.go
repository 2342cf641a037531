package triage

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/internal/prove"
	"github.com/lutra/lutra/internal/semantics"
	"github.com/lutra/lutra/symbolic"
)

// claims returns what a local proof must show: one claim for each reading of the warning.
func (q *task) claims() []prove.Claim {
	claim := prove.Claim{Kind: semantics.Kind(q.kind), Nodes: q.nodes}
	for _, c := range q.unchecked {
		claim.Dead = append(claim.Dead, c.nodes...)
	}
	if q.leak != nil {
		claim.Allocations, claim.NeverLost = q.leak.own, q.leak.lostLater
		claim.MayBeAtOnce = q.leak.isLostHere
	}
	if len(distinctNodes(slices.Clone(claim.Dead))) == len(q.nodes) || q.leak != nil && q.leak.own == nil {
		return []prove.Claim{{Nodes: q.nodes}} // that the statement never runs
	}
	claim.Below = q.inCallees
	var claims []prove.Claim
	for _, kind := range q.reading.OtherKinds {
		other := claim
		other.Kind = kind
		claims = append(claims, other)
	}
	claim.Arguments, claim.Pointer = q.scope.nonNull, q.scope.pointer
	// An analyser that has followed a path, or has seen a test, says that the pointer equals NULL.
	claim.ZeroOnly = q.reading.Tested || q.reading.Known && len(q.warning.Trace) > 0
	claim.Variable, claim.AssignedOnly = q.scope.variable, q.reading.Assigned && (q.scope.variable != "" || q.scope.valuesOnly || q.reading.Exact)
	claim.Copied = claim.AssignedOnly && q.reading.Copied && !q.scope.isFirstUse
	claim.FromWithin = claim.AssignedOnly && q.scope.valuesOnly && q.run.startsInFunction(q)
	claim.ValuesOnly, claim.Values, claim.Objects = q.scope.valuesOnly, q.scope.values, q.scope.objects
	claims = append(claims, claim)
	for i := range claims {
		bounds := claims[i].Kind == semantics.OutOfBounds
		claims[i].Subobjects, claims[i].Addresses = bounds, bounds && q.reading.Indexed
	}
	return claims
}

func (c *run) proveLocally(ctx context.Context, a *attempt) {
	q := a.task
	// A proof may outlast all its turns. So the cheaper one goes first in every other, and in a large
	// function in the first.
	const largeFunction = 1000 // nodes
	isEven, isLarge := a.tries%2 == 0, len(q.nodes[0].Func.Nodes) >= largeFunction
	isTraceFirst := isEven == isLarge && !a.byZeroOnly
	if a.tries++; isTraceFirst && c.proveAlongTrace(ctx, q) != nil {
		return
	}
	var all prove.Proof
	for _, claim := range q.claims() {
		claim.ByZeroOnly = a.byZeroOnly
		proof, err := c.prover.Prove(ctx, claim)
		if err != nil {
			q.unshown, _ = errors.AsType[*prove.Obstacle](err)
			a.done = errors.Is(err, prove.ErrNotShown) && (a.byZeroOnly || isTraceFirst || c.proveAlongTrace(ctx, q) == nil)
			return
		}
		all.Entries, all.Reasons = appendNew(all.Entries, proof.Entries), appendNew(all.Reasons, proof.Reasons)
	}
	a.done = true
	c.refuteLocally(q, all, a.byZeroOnly)
}

func appendNew[T comparable](to, more []T) []T {
	return append(to, slices.DeleteFunc(more, func(item T) bool { return slices.Contains(to, item) })...)
}

func (c *run) refuteLocally(q *task, proof prove.Proof, byZeroOnly bool) {
	var names []string
	for _, f := range proof.Entries {
		names = append(names, f.Name)
	}
	detail := "proved for any call of " + list(slices.Compact(names))
	if !slices.Equal(proof.Entries, q.functions()) {
		detail += ", through which every call of " + q.nodes[0].Func.Name + " comes"
	}
	detail += ", in runs with no earlier fault"
	if len(proof.Reasons) > 0 {
		detail += ", since " + list(proof.Reasons)
	}
	if byZeroOnly {
		detail = "that the divisor is not zero is " + detail + "; a division of the lowest number by -1 is not ruled out"
	}
	c.record.decide(q, Refuted, lutra.Result{Detail: detail})
}

// leastGroup is the fewest warnings in one function that are worth a proof together.
const leastGroup = 32

// proveTogether refutes at once the many warnings that a function may have, whose proofs would
// each take a pass over all of it. A group that fails is halved.
func (c *run) proveTogether(ctx context.Context) {
	type groupKey struct {
		function         *icfg.Function
		kind             symbolic.FaultKind
		below, addresses bool
	}
	var keys []groupKey
	groups := map[groupKey][]*task{}
	for _, q := range c.tasksInRound() {
		if q.of.outcome.isFinal() || q.of.isSettled || q.isImplied || q.kind == "" || len(q.unchecked) > 0 || q.leak != nil || len(q.reading.OtherKinds) > 0 || len(q.scope.nonNull) > 0 || len(q.functions()) > 1 {
			continue
		}
		claim := q.claims()[0]
		key := groupKey{q.nodes[0].Func, q.kind, claim.Below, claim.Addresses}
		if groups[key] == nil {
			keys = append(keys, key)
		}
		groups[key] = append(groups[key], q)
	}
	for _, key := range keys {
		const mostHalvings = 3
		c.proveGroup(ctx, groups[key], mostHalvings)
	}
}

// proveGroup proves that no statement of some tasks has their kind of fault, on any value.
func (c *run) proveGroup(whole context.Context, group []*task, halvings int) {
	if len(group) < leastGroup || whole.Err() != nil {
		return
	}
	// It may take a small part of what its tasks would have in the first round.
	const part = 0.05
	ctx, cancel := context.WithTimeout(whole, time.Duration(part*float64(len(group))*float64(shareLeft(whole, firstShare, float64(len(c.tasks))))))
	defer cancel()
	claim := group[0].claims()[0]
	claim.Nodes, claim.Pointer, claim.Variable, claim.AssignedOnly, claim.FromWithin = nil, nil, "", false, false
	claim.Copied, claim.ValuesOnly, claim.Arguments, claim.Values, claim.Objects, claim.ZeroOnly = false, false, nil, nil, nil, false
	for _, q := range group {
		claim.Nodes = append(claim.Nodes, q.nodes...)
	}
	claim.Nodes = distinctNodes(claim.Nodes)
	proof, err := c.prover.Prove(ctx, claim)
	switch {
	case err == nil:
		proof.Reasons = nil // nothing tells which of the warnings needs which
		for _, q := range group {
			c.refuteLocally(q, proof, false)
		}
	case errors.Is(err, prove.ErrNotShown) && halvings > 0:
		c.proveGroup(whole, group[:len(group)/2], halvings-1)
		c.proveGroup(whole, group[len(group)/2:], halvings-1)
	}
}
