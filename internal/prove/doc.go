// Package prove shows that a statement cannot fault, from the entry of its function or of
// that function's callers, with the help of facts about the whole program. Those are found
// on demand, and kept for later claims.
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
//   - prover.go chooses the entries, and analysis.go runs the passes from one of them.
//   - machine.go, state.go, value.go and cells.go are the memory model.
//     prefix.go adds how much of each object is initialised.
//   - loop.go cuts loops, candidates.go guesses their invariants, and relevance.go says which need any.
//   - call.go follows calls. effects.go, reach.go and outputs.go summarise the rest.
//   - check.go, bounds.go, confine.go and leak.go turn a [Claim] into obligations.
//   - nullness.go and aliasing.go find the pointers that are never null, or that a test protects.
//   - invariants.go and conditions.go find the values of variables, results and parameters, and
//     statics.go who may write a variable.
//   - reasons.go finds which of those facts a proof needs.
//
// A proof rests on three premises:
//
//   - A write that leaves its object, or that goes to a dead one, changes no other object.
//     Such a write is an earlier fault, at which the engine would end the run.
//   - Threads share plain objects only under a lock, or after a volatile or atomic read.
//   - A pointer that the program did not compute is null or points into an object. That
//     concerns what outside code hands in, and bytes that were stored as another type
//     or as a member of a struct that starts otherwise, unless through a union or by copying
//     just one pointer's size.
package prove
