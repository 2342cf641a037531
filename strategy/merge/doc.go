// Package merge makes one state of paths that part at a symbolic branch and soon meet again.
//
// [Fold] joins the paths that leave the same values behind, such as the ways to satisfy a || b.
// [New] also joins those that leave different numbers, which become conditional terms. That is
// veritesting (Avgerinos, Rebert, Cha and Brumley, "Enhancing Symbolic Execution with Veritesting",
// ICSE 2014). It keeps paths apart where later code needs such a number concrete, in the spirit of
// Kuznetsov, Kinder, Bucur and Candea, "Efficient State Merging in Symbolic Execution", PLDI 2012.
//
// At a symbolic branch, the region encoder runs the acyclic code that follows, small callees
// and the rest of the caller included. The result is a summary: for each way out, a guard and the
// changes to registers and memory. The state is then split among the guards.
//
// A summary leaves nothing out and adds nothing. A path stops short of each node that may fault,
// is a target, is watched or makes a name, and the engine executes that node as usual. So verdicts
// and witnesses mean what they do without merging.
package merge
