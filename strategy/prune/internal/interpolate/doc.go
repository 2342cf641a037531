// Package interpolate prunes by interpolation, after Jaffar et al., "TracerX: Dynamic
// Symbolic Execution with Interpolation".
//
// When every path below a fork has ended, the fork gets an interpolant: a formula over
// registers and memory under which no run from there hits an open target. A later state at
// the same node and call stack that satisfies it is subsumed. Interpolants are
// under-approximations of the weakest precondition, carried up the execution tree:
//
//   - a segment, the path from one fork to the next, is executed again over the locations
//     at its start, so that the paper's BACKPROP is a substitution (segment*.go);
//   - at a fork, abduction keeps the formula a conjunction (abduction.go);
//   - the subsumption table stores it and finds it again (table.go).
//
// A formula that cannot be worked out is false, which subsumes nothing.
package interpolate
