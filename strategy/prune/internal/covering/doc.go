// Package covering ends a state that is an instance of one that was explored from the same
// point. It is state matching by subsumption, as in Anand, Păsăreanu and Visser, "Symbolic
// Execution with Abstract Subsumption Checking" (2006), without their abstraction. The
// known parts of two states must be equal, and are compared by digest; the solver shows
// that the symbolic part of one includes that of the other.
package covering
