// Package prove shows that a statement cannot fault, from the entry of its function or of
// that function's callers, with the help of facts about the whole program. Those are found
// on demand, and kept for later claims. docs/prover.md lists them, and the premises of a proof.
//
// It over-approximates. Parameters, variables and whatever unknown pointers lead to are
// arbitrary. A write through an unknown pointer, like a call that is not followed, forgets
// all that it may modify. Any allocation may fail. So a proof holds for every input, and a
// failure to find one means nothing.
//
// The method is verification-condition generation. [semantics.Encode] turns a function, cut
// at its back edges, into guards and obligations, and the solver shows that none of those
// can be violated. The cost is that of a few queries, however many paths there are.
//
//   - prover.go chooses the entries, analysis.go runs the passes from one of them, and
//     relevance.go says which calls and loops deserve more effort.
//   - machine.go, state.go, value.go and cells.go are the memory model. access.go tells accesses
//     apart, prefix.go adds how much of each object is initialised, and strings.go its terminators.
//     tables.go reads constant tables.
//   - loop.go cuts loops, and candidates.go guesses their invariants.
//   - call.go follows calls, and targets.go resolves those through pointers. summarised.go and
//     library.go stand in for the rest, by origins.go, writes.go, outputs.go and reach.go.
//   - check.go, bounds.go, confine.go, leak.go and route.go turn a [Claim] into obligations.
//   - nullness.go and aliasing.go find the pointers that are never null, or that a test protects,
//     and garbage.go the values that may be uninitialised.
//   - invariants.go and conditions.go find the values of variables, results and parameters, and
//     statics.go who may write a variable.
//   - relations.go and relation_guesses.go find the invariants of structs, and views.go, with
//     view_escapes.go and view_overruns.go, who may write one.
//   - reasons.go finds which of those facts a proof needs, and facts.go gives them out.
package prove
