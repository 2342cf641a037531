// Package prove proves that a statement cannot fault, from the entry of its function
// and with no knowledge of the rest of the run.
//
// It over-approximates. Parameters, variables and whatever unknown pointers lead to
// are arbitrary. A write through an unknown pointer, like a call that is not followed,
// forgets all that it may modify. Any allocation may fail. So a proof holds for every
// input, and a failure to find one means nothing.
//
// A pass visits each node once, in reverse postorder, and joins paths with
// conditional terms. Its cost is therefore that of a few queries, however many paths
// there are. At a loop's head it forgets what the loop is known to change, and assumes
// some bounds on the counters. Each back edge then checks that its state is an instance
// of the head's. If not, the loop is known to change more, and the pass is repeated.
//
// As in the engine, a run ends at its first fault: a write that leaves its object does
// not reach another.
package prove
