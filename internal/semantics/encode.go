package semantics

// This file holds the region encoder. It is symbolic execution with state merging: one
// pass over an acyclic region in topological order, which joins the states that meet at a
// node into one, with conditional terms. Bounded model checkers encode a program so (Clarke,
// Kroening and Lerda, "A Tool for Checking ANSI-C Programs", TACAS 2004). Each node is
// visited once, however many paths lead to it.

import (
	"slices"

	"github.com/lutra/lutra/icfg"
	"github.com/lutra/lutra/solve/term"
)

// Mergeable is a [Machine] that can stand for several paths at once. M is its own type. An
// implementation embeds a [Guard], which says which runs it stands for.
type Mergeable[V, M any] interface {
	Machine[V]
	// Clone returns a copy, with its Guard, that changes independently.
	Clone() M
	// Merge keeps what the receiver holds in the runs where own holds, and takes what other
	// holds in the rest. It leaves the Guard alone, and may use other up.
	Merge(own *term.Term, other M)

	// PathCondition returns the Guard of the runs that the receiver stands for.
	PathCondition() *Guard
}

// Region is a part of one function that is entered at one node.
type Region[V, M any] struct {
	// Nodes start with the entry. An edge belongs to the region if it leads to a later one
	// of them, and any other is an exit. So reverse postorder cuts each loop at its back edge.
	Nodes []*icfg.Node
	// Arrive, if set, takes the place of [Join] for the states that come to a node. It may
	// weaken the result, as at the head of a loop. False drops them.
	Arrive func(n *icfg.Node, states []M) (M, bool)
	// Check, if set, takes the place of [FaultsOf], for a client that wants only some faults.
	Check func(m M, n *icfg.Node, operands []V) Obligations
}

// Encoding is the meaning of a region.
//
// Its guards speak of control alone. A run keeps to the encoding up to the first of the
// obligations that it violates and that ends a run; what follows means nothing for it.
type Encoding[M any] struct {
	// Exits have guards that exclude each other. A run that satisfies none was ended by an
	// assumption, or inside [Machine.Perform].
	Exits []Exit[M]
	// Obligations are in the order in which any one run meets them.
	Obligations []Guarded
}

// Exit is a way out of a region.
type Exit[M any] struct {
	// To is nil if From has no successor: it returns, or ends the run.
	From, To *icfg.Node
	// Memory has the guard of the runs that leave so, and their updates.
	Memory M
}

// Guarded is an obligation of the runs that get to its node.
type Guarded struct {
	Obligation
	Guard Guard
}

// Encode runs a region from the state in memory, which it takes over.
func Encode[V any, M Mergeable[V, M]](region Region[V, M], memory M) Encoding[M] {
	var encoding Encoding[M]
	// A node is a key for as long as it is still to come.
	waiting := make(map[*icfg.Node][]M, len(region.Nodes))
	for _, n := range region.Nodes {
		waiting[n] = nil
	}
	waiting[region.Nodes[0]] = []M{memory}
	for _, n := range region.Nodes {
		states := waiting[n]
		delete(waiting, n)
		m, reached := arrive(region, n, states)
		if !reached {
			continue
		}
		operands := Operands[V](m, n)
		for _, o := range check(region, m, n, operands) {
			encoding.Obligations = append(encoding.Obligations, Guarded{o, *m.PathCondition()})
		}
		for _, edge := range follow(m, n, Step(m, n, operands)) {
			if earlier, inside := waiting[edge.To]; inside {
				waiting[edge.To] = append(earlier, edge.Memory)
			} else {
				encoding.Exits = append(encoding.Exits, edge)
			}
		}
	}
	return encoding
}

func arrive[V any, M Mergeable[V, M]](region Region[V, M], n *icfg.Node, states []M) (m M, reached bool) {
	switch {
	case len(states) == 0:
		return m, false
	case region.Arrive != nil:
		return region.Arrive(n, states)
	}
	return Join[V](states), true
}

func check[V any, M Mergeable[V, M]](region Region[V, M], m M, n *icfg.Node, operands []V) Obligations {
	if region.Check != nil {
		return region.Check(m, n, operands)
	}
	return FaultsOf(m, n, operands)
}

// follow returns the edges that m may take from n, each with a state of its own.
func follow[V any, M Mergeable[V, M]](m M, n *icfg.Node, t Transfer) []Exit[M] {
	switch {
	case t.Stops():
		return nil
	case len(n.Succs) == 0:
		return []Exit[M]{{From: n, Memory: m}}
	}
	var edges []Exit[M]
	for i, next := range n.Succs {
		condition := t.Condition(i)
		if isNever(condition) {
			continue
		}
		taken := m
		if i < len(n.Succs)-1 {
			taken = m.Clone()
		}
		taken.PathCondition().Assume(condition)
		edges = append(edges, Exit[M]{n, next, taken})
	}
	return edges
}

// Join merges one or more states whose guards exclude each other. It takes them over.
func Join[V any, M Mergeable[V, M]](states []M) M {
	const mostCompared = 64 // keeps the join after a large switch linear
	for len(states) > 1 {
		// Those that parted last go first, so that their conditions cancel.
		best, longest := 0, -1
		for i := range min(len(states)-1, mostCompared) {
			if shared := states[i].PathCondition().sharedWith(*states[i+1].PathCondition()).length(); shared >= longest {
				best, longest = i, shared
			}
		}
		kept, other := states[best], states[best+1]
		kept.Merge(kept.PathCondition().disjoin(*other.PathCondition()), other)
		states = slices.Delete(states, best+1, best+2)
	}
	return states[0]
}
