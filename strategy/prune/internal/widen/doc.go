// Package widen finds inductive loop invariants during a search. It is abstract
// interpretation with widening (Cousot and Cousot, 1977), where symbolic execution of the
// loop's body is the transfer function.
//
// The domain is a product of affine relations, intervals that widen to thresholds, and
// orderings, kept apart by the canonical shape of the state and by partitioning predicates.
// A state is joined to an invariant through the solver's counterexamples, as in Reps, Sagiv
// and Yorsh, "Symbolic Implementation of the Best Transformer" (2004).
package widen
