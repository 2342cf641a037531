// Package prove shows that a statement cannot fault, from the entry of its function or of
// that function's callers, and with no knowledge of the rest of the run.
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
//   - loop.go infers loop invariants. call.go follows calls, and effects.go summarises the rest.
//   - check.go, bounds.go and leak.go turn a [Claim] into obligations.
//   - nullness.go finds, for the whole program, the pointers that a test for null protects.
//
// A proof rests on three premises:
//
//   - A write that leaves its object, or that goes to a dead one, changes no other object.
//     Such a write is an earlier fault, at which the engine would end the run.
//   - Threads share plain objects only under a lock, or after a volatile or atomic read.
//   - A pointer that the program did not compute is null or points into an object. That
//     concerns what outside code hands in, and bytes that were stored as another type,
//     unless through a union or by copying just one pointer's size.
package prove
