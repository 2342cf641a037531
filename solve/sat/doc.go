// Package sat is an incremental CDCL solver for Boolean circuits, made for a
// long stream of small, related queries with a hard one now and then.
//
// A [Solver] holds one growing circuit. [Solver.Input] adds a free variable;
// [Solver.And], [Solver.Xor], [Solver.Ite] and their kin add gates, folding
// constants and sharing equal gates. Nothing is ever asserted for good:
// [Solver.Solve] asks whether some literals, the assumptions, can be true at
// once. It finds values for the inputs, or a core of the assumptions that
// conflict, or runs out of its budget.
//
// A query pays only for its cone, the gates that its assumptions are computed
// from. A gate is connected to its operands when an assumption first needs it
// and disconnected when that assumption goes, and the assumptions that a query
// shares with the start of the previous one stay connected and propagated.
// Gates propagate by table look-up and have no clauses. The only clauses are
// learnt ones, which follow from the circuit alone and so serve later queries.
//
// Work is counted and never timed, so the same calls give the same answers.
package sat
