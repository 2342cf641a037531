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
	// Partition, if set, takes the place of Arrive, for a client that keeps some states apart.
	// Each state that it returns runs the node.
	Partition func(n *icfg.Node, states []M) []M
	// Divert, if set, may run a node in the place of [Step], and return the edges that it leads
	// along. An edge to the node itself is an exit, by which m stops short of it.
	Divert func(m M, n *icfg.Node) (edges []Exit[M], diverted bool)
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

// Encode runs a region from one or more states whose guards exclude each other. It takes them over.
func Encode[V any, M Mergeable[V, M]](region Region[V, M], memory ...M) Encoding[M] {
	var encoding Encoding[M]
	// A node is a key for as long as it is still to come.
	waiting := make(map[*icfg.Node][]M, len(region.Nodes))
	for _, n := range region.Nodes {
		waiting[n] = nil
	}
	waiting[region.Nodes[0]] = memory
	for _, n := range region.Nodes {
		states := waiting[n]
		delete(waiting, n)
		for _, m := range arrive(region, n, states) {
			for _, edge := range run(region, &encoding, m, n) {
				if earlier, inside := waiting[edge.To]; inside {
					waiting[edge.To] = append(earlier, edge.Memory)
				} else {
					encoding.Exits = append(encoding.Exits, edge)
				}
			}
		}
	}
	return encoding
}

// arrive returns the states that run n, in the place of those that have come to it.
func arrive[V any, M Mergeable[V, M]](region Region[V, M], n *icfg.Node, states []M) []M {
	switch {
	case len(states) == 0:
		return nil
	case region.Partition != nil:
		return region.Partition(n, states)
	case region.Arrive == nil:
		return append(states[:0], Join[V](states))
	}
	if m, reached := region.Arrive(n, states); reached {
		return []M{m}
	}
	return nil
}

// run adds the obligations of n to the encoding, and returns the edges that m may take from it.
func run[V any, M Mergeable[V, M]](region Region[V, M], encoding *Encoding[M], m M, n *icfg.Node) []Exit[M] {
	if region.Divert != nil {
		if edges, diverted := region.Divert(m, n); diverted {
			return edges
		}
	}
	operands := Operands[V](m, n)
	for _, o := range check(region, m, n, operands) {
		encoding.Obligations = append(encoding.Obligations, Guarded{o, *m.PathCondition()})
	}
	return follow(m, n, Step(m, n, operands))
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
	var buffer [2]*term.Term
	conditions := buffer[:0]
	for i, next := range n.Succs {
		if condition := t.Condition(i); !IsFalse(condition) {
			edges, conditions = append(edges, Exit[M]{n, next, m}), append(conditions, condition)
		}
	}
	for i, condition := range conditions {
		if i < len(edges)-1 {
			edges[i].Memory = m.Clone()
		}
		edges[i].Memory.PathCondition().Assume(condition)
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
