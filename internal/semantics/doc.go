// Package semantics is the one definition of what a node of the IR means to an
// analysis: how it can fault, what it may read and write, and what a library function
// promises. The interpreter, pruning, points-to analysis, the prover and triage all take
// these from here, so that they cannot disagree.
//
//   - [Faults] gives the obligations of a node: the conditions under which it faults.
//     [MayFault] asks the same of the node alone, with nothing known of its operands.
//   - [EffectOf] gives the memory that a node touches, and where its result comes from.
//   - [ContractOf] gives all that a function of the C library may do.
//   - [FindsLeaks] and the functions beside it say when an object counts as leaked.
//   - [Encode] gives the guards, obligations and updates of an acyclic region, and [Step]
//     those of one node. The client supplies the memory.
//
// The tables are total, and a test fails when a node kind or a primitive has no entry.
// The interpreter's fast loop repeats the concrete cases for speed; a lock-step test
// holds it to the reference interpreter, which asks this package.
package semantics
